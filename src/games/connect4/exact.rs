//! Connect Four's bounds, move order and book for the solver.

use super::{Bits, Connect4, book};
use crate::game::{Move, Proof, Solving};
use crate::games::rows::quiet_bounds;

impl<B: Bits> Solving for Connect4<B> {
    #[inline(always)]
    fn bounds(&self, _: bool) -> (Proof, Proof) {
        let (worst, best) = quiet_bounds(self.empty().count(), true, true);
        (worst, self.best_against_follow_up().unwrap_or(best))
    }

    #[inline(always)]
    fn order_bonus(&self, last: Move) -> i32 {
        self.rate(last)
    }

    fn known_win(&self) -> Option<(Move, u32)> {
        book::look_up(self)
    }
}
