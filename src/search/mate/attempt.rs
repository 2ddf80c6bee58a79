//! The arguments and the result of a node in the mate search.

use crate::game::{Move, NO_MOVE};

/// The result of a node, for the attacker.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Finding {
    /// A win within so many plies.
    Win(u32),
    /// No win within the plies that are left.
    NoWin,
    /// No win found at this depth, though a deeper search may find one.
    Unknown,
}

/// The arguments of a node's search.
#[derive(Clone, Copy)]
pub struct Attempt {
    pub depth: i32,
    /// The most plies that a win may take from here.
    pub plies: u32,
    pub ply: usize,
    pub last: Move,
    /// The depth that the defender's replies cost at its last unforced turn: the estimate after a quiet move.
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
