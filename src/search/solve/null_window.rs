//! The one question that the solver asks.

use crate::game::Score;

/// What is asked of a position: whether its score, `ply` plies from the root, is at least `beta`.
#[derive(Clone, Copy)]
pub struct Test {
    pub ply: usize,
    pub beta: Score,
    /// Whether scores are final margins, in points, and not distances.
    pub is_margin: bool,
}

impl Test {
    /// The same question, `plies` moves later. If `turn_changes`, it is put to the other side.
    #[inline]
    pub fn after(self, plies: u8, turn_changes: bool) -> Self {
        let beta = if turn_changes { 1 - self.beta } else { self.beta };
        Self { ply: self.ply + usize::from(plies), beta, ..self }
    }
}
