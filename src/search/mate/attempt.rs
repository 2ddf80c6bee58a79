//! What a node of the search for mates is asked, and what it finds.

use crate::game::{Move, NO_MOVE};

/// What the attacker gets from a position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finding {
    /// A win within so many plies.
    Win(u32),
    /// No win within the plies that are left.
    NoWin,
    /// No win at this depth.
    Unknown,
}

/// What a node is asked.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub depth: i32,
    /// The most that a win may take from here.
    pub plies: u32,
    pub ply: usize,
    pub last: Move,
    /// What the defender's replies cost when it was last free to choose. A quiet move expects the same.
    pub freedom: i32,
}

impl Attempt {
    pub fn root(depth: i32, plies: u32) -> Self {
        Self { depth, plies, ply: 0, last: NO_MOVE, freedom: 0 }
    }

    pub fn after(self, mv: Move, cost: i32) -> Self {
        Self {
            depth: self.depth - cost,
            plies: self.plies - 1,
            ply: self.ply + 1,
            last: mv,
            ..self
        }
    }
}
