//! Sets of cells.

use super::MAX_SIDE;
use crate::game::grid::Cell;

/// How far `insert_around` reaches. The set has that many spare rows at each end.
const REACH: usize = 3;

/// A set of cells, with a word for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct CellSet {
    rows: [u32; MAX_SIDE + 2 * REACH],
    /// A bit for each row that has a cell added by `set`.
    used_rows: u32,
}

/// Calls `visit` with each cell of row `y` whose bit is set in `row`.
#[inline(always)]
pub fn for_each_in_row(y: usize, mut row: u32, visit: &mut impl FnMut(Cell)) {
    while row != 0 {
        (*visit)(Cell { x: row.trailing_zeros() as u8, y: y as u8 });
        row &= row - 1;
    }
}

impl CellSet {
    /// The cells of row `y`.
    pub fn row(&self, y: usize) -> u32 {
        self.rows[y + REACH]
    }

    /// Puts a cell in, or takes it out.
    pub fn set(&mut self, cell: Cell, is_in: bool) {
        let row = &mut self.rows[usize::from(cell.y) + REACH];
        *row = *row & !(1 << cell.x) | u32::from(is_in) << cell.x;
        self.used_rows = self.used_rows & !(1 << cell.y) | u32::from(*row != 0) << cell.y;
    }

    /// Calls `visit` with each cell that `set` has put in.
    #[inline(always)]
    pub fn for_each(&self, mut visit: impl FnMut(Cell)) {
        let mut rows = self.used_rows;
        while rows != 0 {
            let y = rows.trailing_zeros() as usize;
            for_each_in_row(y, self.row(y), &mut visit);
            rows &= rows - 1;
        }
    }

    /// Adds the cells within two steps of `cell`, and within three along its lines, on the board or not. They
    /// are visible to `row`, but not to `for_each`.
    #[inline(always)]
    pub fn insert_around(&mut self, cell: Cell) {
        const AROUND: [u32; 2 * REACH + 1] = [0x49, 0x3e, 0x3e, 0x7f, 0x3e, 0x3e, 0x49];
        let rows = &mut self.rows[usize::from(cell.y)..][..AROUND.len()];
        rows.iter_mut().zip(AROUND).for_each(|(row, cells)| *row |= cells << cell.x >> REACH);
    }
}
