//! Playing as people expect.

use std::borrow::Borrow;

use super::Defaults;
use crate::game::{Move, Rules, Score, Side};

/// What people expect of an opponent, beyond strong moves: natural openings, a sensible use of the
/// clock, and passing or resigning at the right time.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
/// impl Rules for Pile {
/// #   six_methods!();
///     // The six required methods, and:
///     fn manners(&self) -> &impl Manners<Self> { self }
/// }
///
/// impl Manners for Pile {
///     /// People like to take two.
///     fn appeal(&self, mv: Move) -> Score {
///         if mv == 2 { 30 } else { 0 }
///     }
/// }
///
/// # fn main() -> Result<(), plyad::Error> {
/// plyad::check(&START)?;
/// # Ok(())
/// # }
/// ```
pub trait Manners<R: Rules = Self>: Borrow<R> {
    /// How much better `mv` looks to a person than it is. The weak levels add this to its score.
    fn appeal(&self, mv: Move) -> Score {
        let _ = mv;
        0
    }

    /// Whether the game has only just begun. Play then varies among the sound moves that have
    /// some [`appeal`](Self::appeal).
    fn is_opening(&self) -> bool {
        false
    }

    /// How many more moves the clock has to last for.
    fn moves_left(&self) -> MovesLeft {
        MovesLeft::within(R::plies_left(self.borrow()))
    }

    /// What is left to do, if a game that ends by passing is nearly over. It may be slow.
    /// `owners` is what a network expects of each cell, from 1 for the side to move to -1.
    fn ending(&self, owners: Option<&[f32]>) -> Option<Ending> {
        let _ = owners;
        None
    }

    /// A move that people would not play, such as a pass that wins only by the letter of the rules.
    /// It is played only if all the others lose. `ending` is this position's [`ending`](Self::ending).
    fn unseemly_move(&self, ending: Option<&Ending>) -> Option<Move> {
        let _ = ending;
        None
    }

    /// Whether `side` has the means to win, however badly the other plays. If not, it only draws when
    /// the other's time runs out.
    fn can_win(&self, side: Side) -> bool {
        let _ = side;
        true
    }

    /// Whether it is late enough in the game to resign on an estimate, without a proof.
    fn may_resign(&self) -> bool {
        false
    }
}

impl<R: Rules> Manners<R> for Defaults<R> {}

/// The last moves of a game that ends when both sides pass.
#[derive(Clone, Debug)]
pub struct Ending {
    /// The pass.
    pub pass: Move,
    /// The moves that change nothing, because their points are settled.
    pub futile: Vec<Move>,
    /// Whether the side to move can still take a point that is nobody's.
    pub has_open_border: bool,
    /// Whether the side to move loses, once the dead stones are off.
    pub is_lost: bool,
}

/// How many more moves one side has to find time for.
#[derive(Clone, Copy, Debug)]
pub struct MovesLeft {
    /// Those that deserve thought.
    pub likely: u32,
    /// Those that may have to be made.
    pub most: u32,
}

impl MovesLeft {
    /// The guess for a game that lasts at most `plies`. Most are decided well before their end.
    pub const fn within(plies: Option<u32>) -> Self {
        match plies {
            Some(plies @ ..80) => Self { likely: plies / 4 + 2, most: plies.div_ceil(2) },
            Some(plies) => Self { likely: 22, most: plies.div_ceil(2) },
            None => Self { likely: 22, most: 50 },
        }
    }
}
