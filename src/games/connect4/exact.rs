//! What the solver is told of Connect Four.

use super::{Bits, Connect4, book};
use crate::game::{Endgame, Exact, Move, Proof};
use crate::games::grid::quiet_bounds;

impl<B: Bits> Exact for Connect4<B> {
    const ENDGAME: Endgame = Endgame { history: 150, ..Endgame::PLAIN };
    const KEY_BITS: u32 = 8 * B::COLUMNS;

    /// The rules are symmetric, so a position shares its key with its mirror image.
    #[inline(always)]
    fn key(&self) -> Option<u128> {
        let code = self.code();
        Some(code.min(code.mirrored(self.size.width.into())).into())
    }

    #[inline(always)]
    fn bounds(&self, _: bool) -> (Proof, Proof) {
        let (worst, best) = quiet_bounds(self.empty().count(), true, true);
        (worst, self.best_against_follow_up().unwrap_or(best))
    }

    #[inline(always)]
    fn proof_moves(&self, mut visit: impl FnMut(Move, i32)) {
        self.safe().for_each(
            #[inline(always)]
            |cell| visit(cell as u16, 0),
        );
    }

    #[inline(always)]
    fn order_bonus(&self, last: Move) -> i32 {
        self.rate(last)
    }

    fn book_move(&self) -> Option<(Move, u32)> {
        book::look_up(self)
    }
}
