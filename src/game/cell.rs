//! Cells of a board, and their names in each protocol.

use std::fmt;

/// A cell or a point, counted from zero at the bottom left. As text it is `a1`, with no letter skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl Cell {
    /// The columns' letters in GTP. I is left out, as it looks like J.
    pub const GTP_LETTERS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

    /// Reads a GTP vertex such as `D4`, in either letter case.
    pub fn from_gtp(text: &str) -> Option<Self> {
        let (letter, row) = text.split_at_checked(1)?;
        let x = Self::GTP_LETTERS.find(&letter.to_ascii_uppercase())? as u8;
        let y = row.parse::<u8>().ok().filter(|_| !row.starts_with('+'))?.checked_sub(1)?;
        Some(Self { x, y })
    }

    /// Its name as a GTP vertex.
    pub fn gtp_name(self) -> String {
        format!("{}{}", char::from(Self::GTP_LETTERS.as_bytes()[usize::from(self.x)]), self.y + 1)
    }

    /// The cell called `name`, as pbrain has it: from zero at the top left.
    pub fn place_from_top(name: &str, height: u8) -> Option<(u8, u8)> {
        let (column, row) = name.split_at_checked(1)?;
        Some((column.as_bytes()[0].checked_sub(b'a')?, height.checked_sub(row.parse().ok()?)?))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.x), self.y + 1)
    }
}
