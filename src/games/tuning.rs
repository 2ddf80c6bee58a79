//! Move ratings that are sums of weights, and so can be fitted to games.

#[cfg(feature = "tune")]
use crate::game::Move;

/// A table of weights, within one long array of them.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "tune"), allow(dead_code))]
pub struct Term {
    /// What the weights are for.
    pub name: &'static str,
    /// The index of the first weight.
    pub start: usize,
    /// The rows and the columns.
    pub shape: [usize; 2],
}

impl Term {
    /// A table that begins at `start`.
    pub const fn new(name: &'static str, start: usize, shape: [usize; 2]) -> Self {
        Self { name, start, shape }
    }

    /// The index of a weight.
    pub const fn at(self, row: usize, column: usize) -> usize {
        self.start + row * self.shape[1] + column
    }

    /// The index after the last weight.
    pub const fn end(self) -> usize {
        self.at(self.shape[0], 0)
    }
}

/// A game that rates its moves by sums of weights, which `plyad tune imitate` can fit.
#[cfg(feature = "tune")]
pub trait Imitable {
    /// The layout of the weights.
    const MOVE_TERMS: &[Term];

    /// The rated moves, each with the indices of its weights.
    fn move_features(&self) -> Vec<(Move, Vec<usize>)>;
}
