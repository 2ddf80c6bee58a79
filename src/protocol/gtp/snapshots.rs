//! Earlier positions of a game, so that `undo` need not replay it from the start.

use std::sync::Arc;

use anyhow::Result;

use super::record::Stone;
use crate::engine::AnyPosition;

/// Positions, each with the number of stones that lead to it. They thin out with age, so a game of
/// n stones keeps some log n, and taking all of it back replays some n log n.
pub struct Snapshots(Vec<(usize, Arc<dyn AnyPosition>)>);

impl Snapshots {
    pub fn new(empty_board: Arc<dyn AnyPosition>) -> Self {
        Self(vec![(0, empty_board)])
    }

    /// The position after `stones`, which must agree with those of the last call as far as both go.
    /// An error has the index of the stone that was refused.
    pub fn after(
        &mut self,
        stones: &[Stone],
    ) -> Result<Arc<dyn AnyPosition>, (usize, anyhow::Error)> {
        self.0.retain(|&(count, _)| count <= stones.len());
        let (start, mut position) = self.0.last().expect("the empty board stays").clone();
        for (index, &(side, vertex)) in stones.iter().enumerate().skip(start) {
            let name = vertex.map_or("pass".into(), |vertex| vertex.gtp_name());
            position = position.impose(side, &name).map_err(|error| (index, error))?;
            self.0.retain(|&(count, _)| count == 0 || index - count < 4 << count.trailing_zeros());
            self.0.push((index + 1, position.clone()));
        }
        Ok(position)
    }
}
