//! Results on stdout, and errors and progress on stderr.

use std::io;
use std::io::{IsTerminal, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::app::cli::warn;

pub struct Printer {
    bar: ProgressBar,
    /// Whether results and the bar share the screen.
    is_in_the_way: bool,
    has_refused: bool,
}

impl Printer {
    pub fn new(reads_stdin: bool) -> Result<Self> {
        // Whoever types the input needs no count of it, and the line would be in the way.
        let is_shown = io::stderr().is_terminal() && !(reads_stdin && io::stdin().is_terminal());
        let bar = if is_shown { ProgressBar::no_length() } else { ProgressBar::hidden() };
        bar.set_style(ProgressStyle::with_template("{pos} done in {elapsed}{msg}")?);
        if is_shown {
            bar.enable_steady_tick(Duration::from_millis(200));
        }
        let is_in_the_way = is_shown && io::stdout().is_terminal();
        Ok(Self {
            bar: bar.with_finish(ProgressFinish::AndClear),
            is_in_the_way,
            has_refused: false,
        })
    }

    /// Shows what is being waited for.
    pub fn begin(&self, place: &str) {
        self.bar.set_message(format!(", now at {place}"));
    }

    pub fn print(&mut self, text: Result<String>) -> Result<()> {
        self.bar.inc(1);
        match text {
            Ok(text) => {
                // One write, so that an interrupt leaves no half of a row.
                let write = || io::stdout().write_all(text.as_bytes());
                if self.is_in_the_way { self.bar.suspend(write) } else { write() }?
            }
            Err(error) => {
                self.bar.suspend(|| warn(&error));
                self.has_refused = true;
            }
        }
        Ok(())
    }

    pub fn status(&self) -> ExitCode {
        ExitCode::from(u8::from(self.has_refused))
    }
}
