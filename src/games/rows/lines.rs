//! The stones of a row game, as a bit mask for every row, column and diagonal.
//!
//! A *window* is K cells in a line. It is *live* for a side while the other has no stone in it.

use super::MAX_SIDE;
use super::set::for_each_in_row;
use crate::game::grid::{Cell, Size};
use crate::game::{Move, Side};

/// One of the four lines through a cell.
#[derive(Clone, Copy)]
pub struct Crossing {
    /// The line's index. A row's index is its `y`.
    pub(super) line: usize,
    /// The cell's bit in that line.
    pub place: u32,
    /// How a move's number changes from one bit to the next.
    step: i16,
}

impl Crossing {
    /// The row, the column and the two diagonals through `cell`.
    pub fn all(cell: Cell) -> [Self; 4] {
        let (x, y) = (usize::from(cell.x), usize::from(cell.y));
        // The mask changes nothing, and spares a bounds check.
        let at =
            |line: usize, place: usize, step| Self { line: line & 127, place: place as u32, step };
        [
            at(y, x, 1),
            at(MAX_SIDE + x, y, 32),
            at(3 * MAX_SIDE + x - y, x, 33),
            at(4 * MAX_SIDE + x + y, x, -31),
        ]
    }

    /// The move at another `place` on this line, which crosses the cell of `mv`.
    pub fn move_at(self, mv: Move, place: u32) -> Move {
        mv.wrapping_add_signed((place as i16 - self.place as i16) * self.step)
    }
}

/// A board.
#[derive(Clone, Debug)]
pub struct Lines {
    size: Size,
    /// For each side and line, the cells that are on the board and not the other side's.
    open: [[u32; 128]; 2],
}

impl Lines {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        let mut open = [0; 128];
        for crossing in size.cells().flat_map(Crossing::all) {
            open[crossing.line] |= 1 << crossing.place;
        }
        Self { size, open: [open; 2] }
    }

    /// The board's dimensions.
    pub fn size(&self) -> Size {
        self.size
    }

    /// For each side, the cells of a line that are empty or its own.
    pub fn open(&self, crossing: Crossing) -> [u32; 2] {
        [self.open[0][crossing.line], self.open[1][crossing.line]]
    }

    /// Whether a cell is on the board, and has no stone.
    pub fn is_empty(&self, cell: Cell) -> bool {
        self.empty_in_row(cell.y.into()) >> cell.x & 1 == 1
    }

    /// Calls `visit` with each empty cell among those that `choose` picks from each row.
    #[inline(always)]
    pub fn for_each_empty(&self, choose: impl Fn(usize) -> u32, mut visit: impl FnMut(Cell)) {
        for y in 0..usize::from(self.size.height).min(MAX_SIDE) {
            for_each_in_row(y, self.empty_in_row(y) & choose(y), &mut visit);
        }
    }

    /// The centre of the board, if it is in row `y`.
    pub fn centre_in_row(&self, y: usize) -> u32 {
        u32::from(y == usize::from(self.size.height / 2)) << (self.size.width / 2)
    }

    /// Puts a stone on an empty cell, or takes it off again.
    pub fn toggle(&mut self, side: Side, cell: Cell) {
        for crossing in Crossing::all(cell) {
            self.open[(!side).index()][crossing.line] ^= 1 << crossing.place;
        }
    }

    pub(super) fn stones(&self, side: Side, line: usize) -> u32 {
        self.open[side.index()][line] & !self.open[(!side).index()][line]
    }

    /// The empty cells of row `y`.
    fn empty_in_row(&self, y: usize) -> u32 {
        self.open[0][y] & self.open[1][y]
    }

    /// The stones of row `y`.
    pub fn filled_in_row(&self, y: usize) -> u32 {
        self.open[0][y] ^ self.open[1][y]
    }

    /// Whose stone is on `cell`.
    pub fn stone_at(&self, cell: Cell) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.stones(side, cell.y.into()) >> cell.x & 1 == 1)
    }

    /// For each side and line, its stones.
    #[inline(always)]
    pub(super) fn all_stones(&self) -> [[u32; 128]; 2] {
        let mut stones = self.open;
        for (stones, other) in stones.iter_mut().zip(self.open.iter().rev()) {
            stones.iter_mut().zip(other).for_each(|(open, other)| *open &= !other);
        }
        stones
    }

    /// Calls `visit` with the empty cells of each window through `cell` that is live for `side`.
    #[inline(always)]
    pub fn live_windows(
        &self,
        k: u32,
        side: Side,
        cell: Cell,
        mut visit: impl FnMut(Crossing, u32),
    ) {
        let window = (1u32 << k) - 1;
        for crossing in Crossing::all(cell) {
            let Crossing { line, place, .. } = crossing;
            let open = self.open[side.index()][line];
            let empty = open & self.open[(!side).index()][line];
            let ahead = (open >> place).trailing_ones().min(k);
            let behind = (open << (31 - place)).leading_ones().min(k);
            let first = place + 1 - behind;
            for start in first..(place + ahead + 1).saturating_sub(k) {
                visit(crossing, empty & (window << start));
            }
        }
    }
}
