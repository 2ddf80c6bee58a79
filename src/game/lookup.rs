//! What a game can look up: opening books and endgame tablebases.

use std::any::Any;
use std::ops::Neg;
use std::sync::Arc;

use super::{Game, Move};

/// A book or a tablebase that a user has opened. Only its game knows which it is.
pub type Resource = Arc<dyn Any + Send + Sync>;

/// A tablebase's result, for the side that it is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    Loss = -2,
    /// A loss, but for a rule that limits the length of the game.
    BlessedLoss,
    Draw,
    /// A win, but for that rule.
    CursedWin,
    Win,
}

impl Neg for Wdl {
    type Output = Self;

    /// The result for the other side.
    fn neg(self) -> Self {
        [Self::Win, Self::CursedWin, Self::Draw, Self::BlessedLoss, Self::Loss]
            [(self as i8 + 2) as usize]
    }
}

/// The results that are possible. There are several where a table is missing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WdlRange {
    pub worst: Wdl,
    pub best: Wdl,
}

impl WdlRange {
    pub const UNKNOWN: Self = Self { worst: Wdl::Loss, best: Wdl::Win };

    pub const fn exactly(result: Wdl) -> Self {
        Self { worst: result, best: result }
    }

    /// The result, if only one is possible.
    pub fn known(self) -> Option<Wdl> {
        (self.worst == self.best).then_some(self.worst)
    }

    /// What a side gets that can choose between this and `other`.
    pub fn or(self, other: Self) -> Self {
        Self { worst: self.worst.max(other.worst), best: self.best.max(other.best) }
    }
}

impl Neg for WdlRange {
    type Output = Self;

    fn neg(self) -> Self {
        Self { worst: -self.best, best: -self.worst }
    }
}

/// What a tablebase says of the position that a search starts from.
#[derive(Clone, Debug)]
pub struct TablebaseRoot {
    /// Some move does this well, even where a missing table hides which one.
    pub at_least: Wdl,
    /// Every legal move.
    pub moves: Vec<TablebaseMove>,
}

/// What a tablebase says of a move, for the side that plays it.
#[derive(Clone, Copy, Debug)]
pub struct TablebaseMove {
    pub mv: Move,
    pub result: WdlRange,
    /// The plies until progress that cannot be undone (DTZ), this move included, if that is known.
    pub distance: Option<u32>,
}

/// Books and tablebases. Every default says that the game has no such thing.
pub trait Lookup: Game {
    /// Whether the methods for tablebases can give anything.
    const HAS_TABLEBASES: bool = false;

    /// Takes those of `resources` that are its own. Later positions have them too. A tablebase is
    /// to be probed only with at most `probe_limit` pieces on the board.
    fn attach(&mut self, _resources: &[Resource], _probe_limit: u32) {}

    /// Whether it has been given a tablebase.
    fn has_tablebase(&self) -> bool {
        false
    }

    /// The result for the side to move. Inside a search, this is quick to say that it has none.
    fn probe_tablebase(&self) -> Option<Wdl> {
        None
    }

    /// The results of the moves, if the position is in the tablebase. A result that takes a long
    /// search to be sure of is guessed once `has_time` is false.
    fn tablebase_root(&self, _has_time: &dyn Fn() -> bool) -> Option<TablebaseRoot> {
        None
    }

    /// The legal moves that a user's book has, with their weights.
    fn book_moves(&self) -> Vec<(Move, u16)> {
        Vec::new()
    }

    /// Whether the game has only just begun, so that a seed may choose among the sound moves.
    fn is_opening(&self) -> bool {
        false
    }
}
