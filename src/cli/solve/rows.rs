//! What `plyad solve` prints: a row for each position, and its progress on a terminal.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use crate::cli::warn;
use crate::engine::Task;
use crate::search::{Answer, Goal};
use crate::traits::{Proof, Style};

pub struct Rows {
    style: Style,
    bar: ProgressBar,
    has_refused: bool,
}

impl Rows {
    pub fn new(style: Style, reads_file: bool) -> Result<Self> {
        // Whoever types the positions needs no count of them, and the line would be in the way.
        let is_shown = io::stderr().is_terminal() && (reads_file || !io::stdin().is_terminal());
        let bar = if is_shown { ProgressBar::no_length() } else { ProgressBar::hidden() };
        bar.set_style(ProgressStyle::with_template("{pos} done in {elapsed}{msg}")?);
        if is_shown {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        Ok(Self { style, bar, has_refused: false })
    }

    /// Prints the row for the position on line `number`, once `answer` has it. `None` gives no row.
    pub fn add(
        &mut self,
        number: u64,
        text: &str,
        task: &Task,
        answer: impl FnOnce() -> Option<Result<Answer>>,
    ) -> Result<()> {
        self.bar.set_message(format!(", solving line {number}"));
        let columns = answer().map(|answer| self.columns(task, &answer?));
        self.bar.inc(1);
        match columns {
            // One write, so that an interrupt leaves no half of a row.
            Some(Ok(columns)) => {
                let write = || io::stdout().write_all(format!("{text}\t{columns}\n").as_bytes());
                if io::stdout().is_terminal() { self.bar.suspend(write) } else { write() }?
            }
            Some(Err(error)) => self.refuse(number, &error),
            None => {}
        }
        Ok(())
    }

    pub fn refuse(&mut self, number: u64, error: &anyhow::Error) {
        self.bar.suspend(|| warn(&anyhow!("line {number}: {error:#}")));
        self.has_refused = true;
    }

    pub fn status(&self) -> ExitCode {
        ExitCode::from(u8::from(self.has_refused))
    }

    /// The columns after the position.
    fn columns(&self, task: &Task, answer: &Answer) -> Result<String> {
        let (Answer { report, bounds, .. }, goal) = (answer, task.request.limits.goal);
        let solved = match goal {
            Goal::Solve => bounds.exact().map(|proof| match proof {
                Proof::Win(plies) | Proof::Loss(plies) => (proof, plies.to_string()),
                Proof::Draw => (proof, "-".into()),
            }),
            Goal::SolveMargin => {
                bounds.result().zip(answer.exact_margin().map(|it| format!("{it:+}")))
            }
            _ => bounds.result().map(|proof| (proof, "-".into())),
        };
        let Some((proof, plies)) = solved else {
            ensure!(
                task.request.limits.movetime.is_some(),
                "this algorithm could not solve it within Hash"
            );
            return Ok(format!("unsolved\t-\t-\t{}", report.nodes));
        };
        let first = report.lines[0].moves.first().copied();
        let best = task.position.name_each(first.as_slice(), self.style).pop();
        Ok(format!(
            "{}\t{plies}\t{}\t{}",
            proof.word(),
            best.as_deref().unwrap_or("-"),
            report.nodes
        ))
    }
}
