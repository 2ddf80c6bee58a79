//! Earlier positions of a game, so that `undo` need not replay it from the start.

use std::sync::Arc;

use anyhow::Result;

use crate::engine::AnyPosition;
use crate::game::Side;

/// A move or a stone that is set up: its side, and the game's name for it.
pub type Stone = (Side, String);

/// Positions, each with the number of stones that lead to it. Older ones are kept further apart, so
/// a game of n stones keeps about log n positions, and undoing all of it replays about n log n moves.
pub struct Snapshots(Vec<(usize, Arc<AnyPosition>)>);

impl Snapshots {
    pub fn new(empty_board: Arc<AnyPosition>) -> Self {
        Self(vec![(0, empty_board)])
    }

    /// The position after `stones`, which must agree with those of the last call as far as both go.
    /// An error has the index of the stone that was refused.
    pub fn after(&mut self, stones: &[Stone]) -> Result<Arc<AnyPosition>, (usize, anyhow::Error)> {
        self.0.retain(|&(count, _)| count <= stones.len());
        let (start, mut position) = self.0.last().expect("the empty board stays").clone();
        for (index, (side, name)) in stones.iter().enumerate().skip(start) {
            position = position.impose(*side, name).map_err(|error| (index, error))?;
            self.0.retain(|&(count, _)| count == 0 || index - count < 4 << count.trailing_zeros());
            self.0.push((index + 1, position.clone()));
        }
        Ok(position)
    }
}
