//! Games that end with a count of the board.

use std::borrow::Borrow;

use super::Defaults;
use crate::game::score::MAX_MARGIN;
use crate::game::{Move, Rules};

/// For a game that ends with a count of the board, as Go does. The network of MCTS then learns the
/// lead in points, and front ends show the territory and the dead stones.
///
/// A game that is played for the best final score needs only [`Rules::margin`].
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
/// impl Rules for Pile {
/// #   six_methods!();
///     // The six required methods, and:
///     fn counting(&self) -> &impl Counting<Self> { self }
/// }
///
/// impl Counting for Pile {
///     /// The last stick is worth a point.
///     fn lead(&self) -> Option<f32> {
///         Some(if self.sticks == 0 { -1.0 } else { 0.0 })
///     }
/// }
///
/// # fn main() -> Result<(), plyad::Error> {
/// plyad::check(&START)?;
/// # Ok(())
/// # }
/// ```
pub trait Counting<R: Rules = Self>: Borrow<R> {
    /// The lead of the side to move in points, if the game ended here and were counted.
    fn lead(&self) -> Option<f32> {
        R::margin(self.borrow()).map(|margin| margin as f32)
    }

    /// The points that the side to move gets besides its cells, in a game that has komi.
    fn compensation(&self) -> Option<f32> {
        None
    }

    /// The score if the players have agreed that just the stones on the `dead` cells are dead.
    fn judge_as_agreed(&self, dead: &[usize]) -> Option<Judgement> {
        let _ = dead;
        None
    }

    /// The score as the players would agree on it. It may be slow, unless there are `owners`:
    /// what a network expects of each cell, from 1 for the side to move to -1.
    fn judge(&self, owners: Option<&[f32]>) -> Option<Judgement> {
        let _ = owners;
        let rules: &R = self.borrow();
        let margin =
            rules.margin()?.clamp(-MAX_MARGIN, MAX_MARGIN) * rules.side_to_move().sign() as i32;
        Some(Judgement { half_points: 2 * margin, ..Judgement::default() })
    }

    /// Whether the game has ended in a count that is a matter of judgement, and so proves nothing.
    fn is_judged(&self) -> bool {
        false
    }

    /// The number of stones that each side has captured.
    fn prisoners(&self) -> Option<[usize; 2]> {
        None
    }
}

impl<R: Rules> Counting<R> for Defaults<R> {}

/// What becomes of a chain of stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It stays on the board.
    Alive,
    /// It would be captured.
    Dead,
    /// It stays because neither side can attack the other.
    Seki,
}

/// A count that takes the dead stones off first. A point is given as the move that would fill it.
#[derive(Clone, Debug, Default)]
pub struct Judgement {
    /// The first player's lead, in half points.
    pub half_points: i32,
    /// Each chain's fate and stones.
    pub chains: Vec<(Fate, Vec<Move>)>,
    /// The points that each side owns without a living stone on them.
    pub territory: [Vec<Move>; 2],
    /// Each side's total: its territory, plus its living stones or its prisoners, as the rules say.
    pub points: [usize; 2],
}
