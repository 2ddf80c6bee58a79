//! The empty cells on which a side would win.

use crate::game::grid::Cell;
use crate::games::rows::MAX_SIDE;

/// A set of winning cells. A threat's window lacks only that cell, so nothing but a stone there
/// can end the threat.
#[derive(Clone, Copy, Debug, Default)]
pub struct WinningCells {
    rows: [u32; MAX_SIDE],
    count: u32,
}

impl WinningCells {
    /// The number of cells.
    pub fn count(&self) -> u32 {
        self.count
    }

    /// One of the cells.
    pub fn first(&self) -> Option<Cell> {
        if self.count == 0 {
            return None;
        }
        let y = self.rows.iter().position(|&row| row != 0)?;
        Some(Cell { x: self.rows[y].trailing_zeros() as u8, y: y as u8 })
    }

    /// Adds a cell, unless it is there already.
    pub fn insert(&mut self, cell: Cell) {
        let row = &mut self.rows[usize::from(cell.y)];
        self.count += !*row >> cell.x & 1;
        *row |= 1 << cell.x;
    }

    /// Takes a cell out, and says whether it was there.
    pub fn remove(&mut self, cell: Cell) -> bool {
        let row = &mut self.rows[usize::from(cell.y)];
        let present = *row >> cell.x & 1;
        self.count -= present;
        *row &= !(1 << cell.x);
        present == 1
    }
}
