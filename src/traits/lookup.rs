//! What a game can look up: opening books and endgame tablebases.

use std::any::Any;
use std::sync::Arc;

use super::{Game, Move};

/// A book or a tablebase that a user has opened. Only its game knows which it is.
pub type Resource = Arc<dyn Any + Send + Sync>;

/// A tablebase's result, for the side that it is asked about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(syzygy), allow(dead_code))]
pub enum Wdl {
    Loss = -2,
    /// A loss, but for a rule that limits the length of the game.
    BlessedLoss,
    Draw,
    /// A win, but for that rule.
    CursedWin,
    Win,
}

/// What a tablebase says of a move, for the side that plays it.
#[derive(Clone, Copy, Debug)]
pub struct TablebaseMove {
    pub mv: Move,
    pub result: Wdl,
    /// The plies until the winner makes progress that cannot be undone (DTZ), if that is known.
    pub distance: Option<u32>,
}

/// Books and tablebases. Every default says that the game has no such thing.
pub trait Lookup: Game {
    /// Whether the methods for tablebases can give anything.
    const HAS_TABLEBASES: bool = false;

    /// Takes those of `resources` that are its own. Later positions have them too.
    fn attach(&mut self, _resources: &[Resource]) {}

    /// Whether it has been given a tablebase.
    fn has_tablebase(&self) -> bool {
        false
    }

    /// The result for the side to move. Inside a search, this is quick to say that it has none.
    fn probe_tablebase(&self) -> Option<Wdl> {
        None
    }

    /// Every legal move, if the position is in the tablebase.
    fn tablebase_moves(&self) -> Option<Vec<TablebaseMove>> {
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
