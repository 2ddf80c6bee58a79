//! Keys and static bounds for m,n,k games.

use super::Mnk;
use crate::game::{Exact, Proof, Side};
use crate::games::grid::{Cell, quiet_bounds};

/// The largest board that has keys: twice 3⁷⁰ is just under 2¹¹².
const KEYED_CELLS: usize = 70;

static POWERS_OF_THREE: [u128; KEYED_CELLS] = {
    let mut powers = [1; KEYED_CELLS];
    let mut index = 1;
    while index < KEYED_CELLS {
        powers[index] = 3 * powers[index - 1];
        index += 1;
    }
    powers
};

impl Mnk {
    /// What a stone adds to the position's code.
    #[inline(always)]
    pub(super) fn digit(&self, side: Side, cell: Cell) -> u128 {
        let index = usize::from(cell.y) * usize::from(self.size.width) + usize::from(cell.x);
        POWERS_OF_THREE.get(index).map_or(0, |power| power << side.index())
    }
}

impl Exact for Mnk {
    const KEY_BITS: u32 = 112;

    #[inline(always)]
    fn key(&self) -> Option<u128> {
        (self.size.area() <= KEYED_CELLS).then_some(self.tally.code << 1 | self.side as u128)
    }

    /// The theorem of Erdős and Selfridge. A complete row alone has a potential of 2ᴷ. A blocker
    /// who is to move, and always takes the cell with the most potential, removes at least as much
    /// as the next stone can add. So a side whose potential is below 2ᴷ at the blocker's turn never
    /// wins. The mover gets one stone first, which at most doubles its potential.
    #[inline(always)]
    fn bounds(&self) -> (Proof, Proof) {
        let potential = |side: Side| self.tally.potential[side.index()];
        let may_win = 2 * potential(self.side) >= 1 << self.k;
        let may_lose = potential(!self.side) >= 1 << self.k;
        quiet_bounds(self.tally.empty_cells, may_win, may_lose)
    }
}
