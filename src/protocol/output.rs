//! The engine's side of the conversation.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

/// Lines on their way to stdout. A reply goes out in one piece, and only flushing can fail.
#[derive(Default)]
pub struct Output(String);

impl Output {
    pub fn line(&mut self, text: impl Display) {
        log::debug!(">> {text}");
        writeln!(self.0, "{text}").expect("a string takes any text");
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(self.0.as_bytes())?;
        self.0.clear();
        stdout.flush()
    }
}
