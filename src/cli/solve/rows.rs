//! What `plyad solve` prints: a row for each position, and its progress on a terminal.

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::{Result, anyhow, ensure};

use super::progress::Progress;
use crate::cli::warn;
use crate::engine::Task;
use crate::game::{Proof, Style};
use crate::search::{Answer, Goal};

pub struct Rows {
    style: Style,
    bar: Option<Progress>,
    has_refused: bool,
}

impl Rows {
    pub fn new(style: Style) -> Result<Self> {
        let bar = io::stderr().is_terminal().then(Progress::start).transpose()?;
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
        self.bar.iter().for_each(|bar| bar.begin(number));
        let columns = answer().map(|answer| self.columns(task, &answer?));
        self.bar.iter().for_each(|bar| bar.end());
        match columns {
            // One write, so that an interrupt leaves no half of a row.
            Some(Ok(columns)) => {
                io::stdout().write_all(format!("{text}\t{columns}\n").as_bytes())?
            }
            Some(Err(error)) => self.refuse(number, &error),
            None => {}
        }
        Ok(())
    }

    pub fn refuse(&mut self, number: u64, error: &anyhow::Error) {
        self.bar.iter().for_each(Progress::hide);
        warn(&anyhow!("line {number}: {error:#}"));
        self.has_refused = true;
    }

    pub fn status(&self) -> ExitCode {
        ExitCode::from(u8::from(self.has_refused))
    }

    /// The columns after the position.
    fn columns(&self, task: &Task, Answer { report, bounds }: &Answer) -> Result<String> {
        let counts_plies = task.limits.goal == Goal::Solve;
        let Some(proof) = (if counts_plies { bounds.exact() } else { bounds.result() }) else {
            ensure!(
                task.limits.movetime.is_some(),
                "this algorithm could not solve it within Hash"
            );
            return Ok(format!("unsolved\t-\t-\t{}", report.nodes));
        };
        let plies = match proof {
            Proof::Win(plies) | Proof::Loss(plies) if counts_plies => plies.to_string(),
            _ => "-".into(),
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
