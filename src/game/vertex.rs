//! Points of a board, and the verdict on a board of stones.

use std::fmt;

use super::Move;

/// A point, counted from zero at the bottom left. As text it is named as GTP does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Vertex {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl Vertex {
    /// The columns' letters. I is left out, as it looks like J.
    pub const LETTERS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

    /// Reads a name such as `D4`, in either letter case.
    pub fn read(text: &str) -> Option<Self> {
        let (letter, row) = text.split_at_checked(1)?;
        let x = Self::LETTERS.find(&letter.to_ascii_uppercase())? as u8;
        let y = row.parse::<u8>().ok().filter(|_| !row.starts_with('+'))?.checked_sub(1)?;
        Some(Self { x, y })
    }
}

impl fmt::Display for Vertex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(Self::LETTERS.as_bytes()[usize::from(self.x)]), self.y + 1)
    }
}

/// What becomes of a chain of stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It stays.
    Alive,
    /// It would be captured.
    Dead,
    /// It stays because neither side can attack the other.
    Seki,
}

/// A count that takes the dead stones off first.
#[derive(Clone, Debug)]
pub struct Judgement {
    /// The first player's lead, in half points.
    pub half_points: i32,
    /// Each chain, as the moves that would place its stones.
    pub chains: Vec<(Fate, Vec<Move>)>,
}
