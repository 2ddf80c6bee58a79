//! Connect Four's keys and static bounds.

use super::{Bits, Connect4};
use crate::game::{Exact, Proof};
use crate::games::grid::quiet_bounds;

impl<B: Bits> Exact for Connect4<B> {
    const KEY_BITS: u32 = 8 * B::COLUMNS;

    /// The rules are symmetric, so a position shares its key with its mirror image.
    #[inline(always)]
    fn key(&self) -> Option<u128> {
        let code = self.code();
        Some(code.min(code.mirrored(self.size.width.into())).into())
    }

    /// When every column has an even number of empty cells, the opponent can answer each move on
    /// top of it, to the end. That gives the mover the lower cell of each pair, and the opponent
    /// the upper. If the mover's share holds no four, it cannot win; if the opponent's then holds
    /// one, the mover loses by the time that the board is full.
    #[inline(always)]
    fn bounds(&self) -> (Proof, Proof) {
        let empty = self.empty();
        let (worst, best) = quiet_bounds(empty.count(), true, true);
        let upper_cells = if self.size.height % 2 == 1 { B::ODD_ROWS } else { !B::ODD_ROWS };
        if (self.playable() & upper_cells).any() || (self.own | (empty & !upper_cells)).has_four() {
            (worst, best)
        } else if (self.theirs() | (empty & upper_cells)).has_four() {
            (worst, Proof::Loss(empty.count()))
        } else {
            (worst, Proof::Draw)
        }
    }
}
