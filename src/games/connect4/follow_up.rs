//! Bounds from the follow-up strategy, in which the opponent only answers the mover: Allis's *claimeven*,
//! *baseinverse* and *aftereven*.
//!
//! The empty cells of each column are paired off from the top, and the opponent answers a move on
//! the lower cell of a pair by taking the upper. That leaves the lowest cell of some columns. If
//! their number is even, they are paired with each other, and the opponent is never without an
//! answer. It then gets every upper cell that is not yet playable.

use super::{Bits, Connect4};
use crate::game::Proof;

impl<B: Bits> Connect4<B> {
    /// The cells that the opponent gets by following up.
    #[inline(always)]
    fn claimed(&self) -> Option<B> {
        let later = self.empty() & !self.playable();
        if self.empty().count().is_multiple_of(2) {
            return Some(later & self.upper);
        }
        // With an odd number of cells, a threat on a lower cell restores the count: its column ends
        // there, and is paired off from there. Without one, the opponent would run out of answers.
        let threats = self.their_wins & later & !self.upper;
        threats.any().then(|| later & (self.upper ^ B::column(threats.first() / 8)))
    }

    /// The best result for the mover, if following up keeps it from winning.
    #[inline(always)]
    pub(super) fn best_against_follow_up(&self) -> Option<Proof> {
        let (empty, claimed) = (self.empty(), self.claimed()?);
        // The game ends at the opponent's first claimed threat in a column.
        let reach = empty & (self.their_wins & claimed).up_to_lowest();
        let (ours, theirs) = (self.own | (reach & !claimed), self.theirs() | (reach & claimed));
        // A four of the mover's that lies above one of the opponent's, column for column, comes too late.
        let in_time = |step| ours.fours(step) & theirs.fours(step).up_to_lowest();
        if (in_time(1) | in_time(7) | in_time(8) | in_time(9)).any() {
            return None;
        }

        // The mover holds out longest by filling all that it can. That is all but the last pair in
        // each column that ends in a threat, or else all but the cells above the opponent's row.
        let ends = (self.their_wins & claimed & reach).count();
        if ends > 0 {
            return Some(Proof::Loss(reach.count() + 2 - 2 * ends));
        }
        // If the row's highest cell is filled already, the game ends sooner still, so the bound holds.
        let highest_cells =
            theirs.fours(7) | theirs.fours(8) | theirs.fours(9) << 3 | theirs.fours(1) << 3;
        Some(match highest_cells.lowest_row() {
            Some(row) => Proof::Loss(empty.count() + row + 1 - u32::from(self.size.height)),
            None => Proof::Draw,
        })
    }
}
