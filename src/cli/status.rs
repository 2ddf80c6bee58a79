//! A line on a terminal that is written over and over.

use std::io::Write;

/// The most columns that it takes, so that it does not wrap.
const WIDTH: usize = 78;

#[derive(Default)]
pub struct StatusLine {
    /// The columns that are in use.
    shown: usize,
}

impl StatusLine {
    /// Overwrites with spaces, which every terminal can do. An empty `text` clears the line.
    pub fn show(&mut self, terminal: &mut impl Write, text: &str) {
        let mut used = 0;
        // Only Hangul is not ASCII here, and it is twice as wide.
        let fits = |symbol: &char| {
            used += if symbol.is_ascii() { 1 } else { 2 };
            used <= WIDTH
        };
        let text: String = text.chars().take_while(fits).collect();
        let before = std::mem::replace(&mut self.shown, used.min(WIDTH));
        if before + self.shown > 0 {
            let blanks = before.saturating_sub(self.shown);
            let _ = write!(terminal, "\r{text}{:blanks$}\r", "").and_then(|()| terminal.flush());
        }
    }
}
