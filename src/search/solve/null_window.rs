//! The solver's only question: a null-window test.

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
    /// This test, `plies` moves later. If `turn_changes`, it is restated for the other side.
    #[inline]
    pub fn after(self, plies: u8, turn_changes: bool) -> Self {
        let beta = if turn_changes { 1 - self.beta } else { self.beta };
        Self { ply: self.ply + usize::from(plies), beta, ..self }
    }
}
