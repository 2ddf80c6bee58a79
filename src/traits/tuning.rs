//! Evaluations that are sums of weights, and so can be fitted to games.

#[cfg(feature = "tune")]
use super::{Move, Notation, Searchable};

/// The sums in the hidden layer of an evaluation that has one. They fill one vector register.
pub const LANES: usize = 16;

/// A table of weights, within one long array of them.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "tune"), allow(dead_code))]
pub struct Term {
    /// What the weights are for.
    pub name: &'static str,
    /// The index of the first.
    pub start: usize,
    /// The rows and the columns.
    pub shape: [usize; 2],
    /// Whether neighbours should be alike, from row to row and from column to column.
    pub is_smooth: [bool; 2],
}

impl Term {
    /// A table of unrelated weights.
    pub const fn new(name: &'static str, start: usize, shape: [usize; 2]) -> Self {
        Self { name, start, shape, is_smooth: [false; 2] }
    }

    /// The same, with weights that change gradually along each row.
    pub const fn smooth(self) -> Self {
        Self { is_smooth: [false, true], ..self }
    }

    /// The same, with weights that change gradually in both directions.
    pub const fn smooth_both_ways(self) -> Self {
        Self { is_smooth: [true; 2], ..self }
    }

    /// The index of a weight.
    #[inline(always)]
    pub const fn at(self, row: usize, column: usize) -> usize {
        self.start + row * self.shape[1] + column
    }

    /// The index after the last weight.
    pub const fn end(self) -> usize {
        self.at(self.shape[0], 0)
    }
}

/// A position's evaluation, before the weights are put in.
#[cfg(feature = "tune")]
pub struct TermCounts {
    /// How often each weight counts for the side to move.
    pub counts: Vec<i32>,
    /// How much the first and the second number of each weight count.
    pub shares: [f32; 2],
}

/// A game whose evaluation `plyad tune` can fit. A weight is a pair, such as for early and late,
/// or has a number for each of [`LANES`].
#[cfg(feature = "tune")]
pub trait Tunable: Searchable + Notation {
    /// The layout of the weights.
    const TERMS: &[Term];

    /// The features, unless the evaluation here is more than their sum.
    fn term_counts(&self) -> Option<TermCounts>;
}

/// A game that rates its moves by sums of weights, which `plyad tune imitate` can fit.
#[cfg(feature = "tune")]
pub trait Imitable {
    /// The layout of the weights.
    const MOVE_TERMS: &[Term];

    /// The moves that are rated so, each with the indices of its weights.
    fn move_features(&self) -> Vec<(Move, Vec<usize>)>;
}
