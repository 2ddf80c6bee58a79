//! The search's objective: distance to the win, or final margin.

use crate::game::score::{margin_score, score_margin};
use crate::game::{Derived, Proof, Rules, Score, Value};

/// What a search tries to get, besides the result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    /// The quickest win, or the slowest loss.
    Distance,
    /// The best final margin.
    Margin,
}

impl Objective {
    #[inline]
    pub fn is_margin(self) -> bool {
        self == Self::Margin
    }

    /// The final margin of a game that has ended, if that is what counts.
    pub fn margin<G: Rules>(self, game: &G) -> Option<i32> {
        if self.is_margin() { game.bounded_margin() } else { None }
    }

    /// The score of a position `ply` plies from the root, whose result is `proof`.
    pub fn score<G: Rules>(self, game: &G, proof: Proof, ply: usize) -> Score {
        self.margin(game).map_or(proof.score(ply), margin_score)
    }

    /// The value that a root score stands for, if it is known to be exact.
    pub fn exact_value(self, score: Score) -> Value {
        match Proof::from_score(score) {
            _ if self.is_margin() => Value::Margin(score_margin(score)),
            proof => proof.map_or(Value::Estimate(score), Value::Proven),
        }
    }

    /// A 112-bit value mixed into table keys, to keep the two objectives' entries apart.
    #[inline]
    pub fn salt(self) -> u128 {
        if self.is_margin() { 0x9e37_79b9_7f4a_7c15_f39c_c060_5ced } else { 0 }
    }
}
