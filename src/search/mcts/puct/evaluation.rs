//! What the network says of one position.

use crate::game::{Move, NO_MOVE};

/// The children that a node has at first. Few nodes are visited often enough to need more.
pub const FIRST_WIDTH: usize = 8;

/// The last child of a node that has only its likeliest moves. It has the prior of the next.
pub const REST: Move = NO_MOVE;

/// What is expected for the side to move.
#[derive(Default)]
pub struct Evaluation {
    pub value: f32,
    /// In points.
    pub lead: f32,
    pub priors: Vec<(Move, f32)>,
    pub ownership: Vec<f32>,
}

impl Evaluation {
    /// The same with only the likeliest moves, in order: `width` of them, with the [`REST`].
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
