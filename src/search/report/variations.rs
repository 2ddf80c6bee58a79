//! The best line found below each ply of a depth-first search.

use crate::game::Move;
use crate::game::score::MAX_PLY;

/// A line for each ply. The vectors keep their capacity, so a search soon stops allocating.
pub struct Variations(Vec<Vec<Move>>);

impl Variations {
    pub fn new() -> Self {
        Self(std::iter::repeat_with(Vec::new).take(MAX_PLY + 2).collect())
    }

    /// Empties the line at `ply`, on entering a node there.
    #[inline]
    pub fn clear(&mut self, ply: usize) {
        self.0[ply].clear();
    }

    /// Makes the line at `ply` be `mv`, and then the line of the next ply.
    pub fn extend(&mut self, ply: usize, mv: Move) {
        if let [line, next, ..] = &mut self.0[ply..] {
            line.clear();
            line.push(mv);
            line.extend_from_slice(next);
        }
    }

    /// The root move `mv`, and the line that was just found after it.
    pub fn after(&mut self, mv: Move) -> Vec<Move> {
        self.extend(0, mv);
        self.at_root()
    }

    /// The best line from the root.
    pub fn at_root(&self) -> Vec<Move> {
        self.0[0].clone()
    }
}
