//! What the network says of one position.

use crate::game::{Move, NO_MOVE};

/// The children that a node has at first. Few nodes are visited often enough to need more.
pub const FIRST_WIDTH: usize = 8;

/// A placeholder child for the moves not yet added. Its prior is that of the likeliest of them.
pub const REST: Move = NO_MOVE;

/// The network's predictions, for the side to move.
#[derive(Default)]
pub struct Evaluation {
    pub value: f32,
    /// The expected lead, in points.
    pub lead: f32,
    pub priors: Vec<(Move, f32)>,
    pub ownership: Vec<f32>,
}

impl Evaluation {
    /// Keeps only the likeliest moves, sorted by prior: at most `width`, counting the [`REST`] placeholder.
    pub fn narrowed(mut self, width: usize) -> Self {
        let order = |&(mv, prior): &(Move, f32)| u64::from(!prior.to_bits()) << 16 | u64::from(mv);
        let mut rest = None;
        if self.priors.len() > width {
            rest = Some((REST, self.priors.select_nth_unstable_by_key(width - 1, order).1.1));
            self.priors.truncate(width - 1);
        }
        self.priors.sort_unstable_by_key(order);
        self.priors.extend(rest);
        self
    }
}
