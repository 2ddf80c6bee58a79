//! Opening books and endgame tablebases, which a user opens from files.

use std::ops::Neg;

use super::Move;

pub use crate::platform::pages::MappedFile;

/// An opening book for the game `R`. [`Game::book`](crate::Game::book) says how to open one.
pub trait Book<R>: Send + Sync + 'static {
    /// The legal moves that the book has for `position`, each with a weight.
    fn moves(&self, position: &R) -> Vec<(Move, u16)>;
}

/// Endgame tables for the game `R`. [`Game::tablebase`](crate::Game::tablebase) says how to open them.
/// A position with more than `most_pieces` pieces is not to be looked up.
pub trait Tablebase<R>: Send + Sync + 'static {
    /// The result for the side to move. It is asked at most nodes, so it must be quick to say `None`.
    fn probe(&self, position: &R, most_pieces: u32) -> Option<Wdl>;

    /// The results of the moves, for the position that a search starts from. If `has_time` turns
    /// false, guess a result that would take long to be sure of.
    fn rank_moves(
        &self,
        position: &R,
        most_pieces: u32,
        has_time: &dyn Fn() -> bool,
    ) -> Option<TablebaseRoot>;
}

/// A tablebase's result, for the side that it is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wdl {
    /// A loss.
    Loss = -2,
    /// A loss, but for a rule that limits the length of the game.
    BlessedLoss,
    /// A draw.
    Draw,
    /// A win, but for that rule.
    CursedWin,
    /// A win.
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
    /// The worst that the result can be.
    pub worst: Wdl,
    /// The best that it can be.
    pub best: Wdl,
}

impl WdlRange {
    /// Any result is possible.
    pub const UNKNOWN: Self = Self { worst: Wdl::Loss, best: Wdl::Win };

    /// Only `result` is possible.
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
    /// The move.
    pub mv: Move,
    /// Its result.
    pub result: WdlRange,
    /// The plies until progress that cannot be undone (DTZ), this move included, if that is known.
    pub distance: Option<u32>,
}
