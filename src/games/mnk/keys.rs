//! The solver's keys. Small boards are reduced to their live windows.

use super::{Cells, Mnk};
use crate::game::grid::{Cell, bits};

/// The largest board that has keys: twice 3⁷⁰ is just under 2¹¹².
const KEYED_CELLS: usize = 70;
/// The most cells for which two bits each, and two more, fit in a key.
const TWO_BIT_CELLS: usize = 55;
/// With more stones than this, a position's mirror images are seldom met.
const SYMMETRIC_STONES: u32 = 7;

/// Two separate sets of cells, as the digits 1 and 2 of a number in base 3.
fn ternary([ones, twos]: [u128; 2]) -> u128 {
    static BY_BYTE: [u16; 256] = {
        let (mut values, mut byte) = ([0; 256], 1);
        while byte < 256 {
            values[byte] = 3 * values[byte / 2] + byte as u16 % 2;
            byte += 1;
        }
        values
    };
    let digits = |set: u128, byte: usize| BY_BYTE[usize::from(set.to_le_bytes()[byte])];
    (0..KEYED_CELLS.div_ceil(8)).rev().fold(0, |number, byte| {
        number * 3u128.pow(8) + u128::from(digits(ones, byte) + 2 * digits(twos, byte))
    })
}

impl Mnk {
    /// The key: for each side, the cells of its live windows. A cell in no live window is ignored, filled or
    /// not, since a stone there is a pass. Other empty cells go in both sets, so the stones are the cells in
    /// only one, and the windows can be read back.
    #[inline(always)]
    pub(super) fn window_key(&self) -> Option<u128> {
        let has_room = self.only_winner.is_some() || self.size.area() <= TWO_BIT_CELLS;
        let Some(placement) = self.placement.as_ref().filter(|_| has_room) else {
            let plain = || ternary(self.tally.stones) << 1 | self.side as u128;
            return (self.size.area() <= KEYED_CELLS).then(plain);
        };
        let mut stones = self.stones();
        if (stones[0] | stones[1]).count_ones() <= SYMMETRIC_STONES {
            stones = self.least_image(stones);
        }
        let (cover, empty) =
            (|side| self.windows(placement, stones, side).cover(), !(stones[0] | stones[1]));
        if let Some(side) = self.only_winner {
            let (cover, rules) = (cover(side), 1 + u128::from(side == self.side));
            let cells = ternary([cover & empty, cover & !empty].map(u128::from));
            return Some(rules << (2 * TWO_BIT_CELLS) | cells);
        }
        let (ours, theirs) = (cover(self.side), cover(!self.side));
        let gaps = (ours | theirs) & empty;
        Some(u128::from(ours | gaps) << TWO_BIT_CELLS | u128::from(theirs | gaps))
    }

    /// The least of the stones' images under the board's symmetries.
    fn least_image(&self, stones: [Cells; 2]) -> [Cells; 2] {
        let (width, height) = (self.size.width, self.size.height);
        let image = |symmetry: u8| {
            let moved = |Cell { x, y }| {
                let x = if symmetry & 1 == 0 { x } else { width - 1 - x };
                let y = if symmetry & 2 == 0 { y } else { height - 1 - y };
                if symmetry & 4 == 0 { Cell { x, y } } else { Cell { x: y, y: x } }
            };
            stones.map(|set| bits(set).map(|it| self.bit(moved(self.cell(it))) as Cells).sum())
        };
        (0..if width == height { 8 } else { 4 }).map(image).min().unwrap_or(stones)
    }
}
