//! Proven bounds on a value.

use crate::game::score::{MAX_MARGIN, MAX_PLY, WIN, margin_score};
use crate::game::{Proof, Score, Value};

/// A value lies in `low..=high`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub low: Score,
    pub high: Score,
}

impl Bounds {
    /// Nothing is proven.
    pub const UNKNOWN: Self = Self { low: -WIN, high: WIN };

    /// The value is `score`.
    pub fn exactly(score: Score) -> Self {
        Self { low: score, high: score }
    }

    /// The result with its exact distance, if that is known.
    pub fn exact(self) -> Option<Proof> {
        Proof::from_score(self.low).filter(|_| self.low == self.high)
    }

    /// The result, if it is known. A win or loss may come sooner than the distance given.
    pub fn result(self) -> Option<Proof> {
        let nearest_draw = 0.clamp(self.low, self.high);
        Proof::from_score(nearest_draw).filter(|_| self.low.signum() == self.high.signum())
    }

    /// The bounds as the other side sees them.
    pub fn negated(self) -> Self {
        Self { low: -self.high, high: -self.low }
    }

    /// Converts bounds on the margin to bounds on the result, in a game that ends within `plies`. The
    /// distance is capped at `MAX_PLY`.
    pub fn of_margin(margin: Self, plies: Option<u32>) -> Self {
        let slowest = Proof::Win(plies.unwrap_or(u32::MAX).min(MAX_PLY as u32)).score(0);
        let low = |margin: Score| [-WIN, 0, slowest][(margin.signum() + 1) as usize];
        Self { low: low(margin.low), high: -low(-margin.high) }
    }

    /// The estimate within these bounds on a margin that is nearest to `guess`.
    pub fn estimate(self, guess: Score) -> Value {
        let [low, high] =
            [self.low, self.high].map(|it| margin_score(it.clamp(-MAX_MARGIN, MAX_MARGIN)));
        Value::Estimate(guess.clamp(low, high))
    }

    /// The value to report: what these bounds prove, or else `guess` clamped to them.
    pub fn value(self, guess: Value) -> Value {
        match (self.exact(), self.result(), guess) {
            (Some(proof), ..) | (_, _, Value::Proven(proof)) => Value::Proven(proof),
            (_, Some(_), _) => Value::Decided { wins: self.low > 0 },
            _ => Value::from_score(guess.score().clamp(self.low, self.high)),
        }
    }
}
