//! The stones of an m,n,k board, as a bit mask for every row, column and diagonal.
//!
//! A *window* is K cells in a line. It is *live* for a side while the other has no stone in it.

use crate::game::Side;
use crate::games::grid::{Cell, Size};

/// The longest side of a board.
pub const MAX_SIDE: usize = 20;

/// One of the four lines through a cell.
#[derive(Clone, Copy)]
pub struct Crossing {
    /// The line's index. A row's index is its `y`.
    line: usize,
    /// The cell's bit in that line.
    pub place: u32,
    /// How `x` and `y` change from one bit to the next.
    step: (i8, i8),
}

impl Crossing {
    /// The row, the column and the two diagonals through `cell`.
    #[inline(always)]
    pub fn all(cell: Cell) -> [Self; 4] {
        let (x, y) = (usize::from(cell.x), usize::from(cell.y));
        // The mask changes nothing, and spares a bounds check.
        let at =
            |line: usize, place: usize, step| Self { line: line & 127, place: place as u32, step };
        [
            at(y, x, (1, 0)),
            at(MAX_SIDE + x, y, (0, 1)),
            at(3 * MAX_SIDE + x - y, x, (1, 1)),
            at(4 * MAX_SIDE + x + y, x, (1, -1)),
        ]
    }

    /// The cell at another `place` on this line, which crosses `cell`.
    #[inline(always)]
    pub fn cell_at(self, cell: Cell, place: u32) -> Cell {
        let distance = place as i8 - self.place as i8;
        Cell {
            x: cell.x.wrapping_add_signed(distance * self.step.0),
            y: cell.y.wrapping_add_signed(distance * self.step.1),
        }
    }
}

/// For each side and line, the cells that are on the board and not the other side's.
#[derive(Clone, Debug)]
pub struct Lines([[u32; 128]; 2]);

impl Lines {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        let mut open = [0; 128];
        for crossing in size.cells().flat_map(Crossing::all) {
            open[crossing.line] |= 1 << crossing.place;
        }
        Self([open; 2])
    }

    /// Puts a stone on an empty cell, or takes it off again.
    #[inline(always)]
    pub fn toggle(&mut self, side: Side, cell: Cell) {
        for crossing in Crossing::all(cell) {
            self.0[(!side).index()][crossing.line] ^= 1 << crossing.place;
        }
    }

    #[inline(always)]
    fn stones(&self, side: Side, line: usize) -> u32 {
        self.0[side.index()][line] & !self.0[(!side).index()][line]
    }

    /// The empty cells of row `y`.
    #[inline(always)]
    pub fn empty_in_row(&self, y: usize) -> u32 {
        self.0[0][y] & self.0[1][y]
    }

    /// The stones of row `y`.
    #[inline(always)]
    pub fn filled_in_row(&self, y: usize) -> u32 {
        self.0[0][y] ^ self.0[1][y]
    }

    /// Whose stone is on `cell`.
    pub fn stone_at(&self, cell: Cell) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.stones(side, cell.y.into()) >> cell.x & 1 == 1)
    }

    /// Whether the stone of `side` on `cell` is one of `k` or more in a row.
    #[inline(always)]
    pub fn in_row_of(&self, k: u32, side: Side, cell: Cell) -> bool {
        Crossing::all(cell).into_iter().fold(false, |found, Crossing { line, place, .. }| {
            let stones = self.stones(side, line);
            let run = (stones >> place).trailing_ones() + (stones << (31 - place)).leading_ones();
            found | (run > k)
        })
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
            let open = self.0[side.index()][line];
            let empty = open & self.0[(!side).index()][line];
            let ahead = (open >> place).trailing_ones().min(k);
            let behind = (open << (31 - place)).leading_ones().min(k);
            let first = place + 1 - behind;
            for start in first..(place + ahead + 1).saturating_sub(k) {
                visit(crossing, empty & (window << start));
            }
        }
    }
}
