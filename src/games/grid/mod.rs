//! What the games of stones on a rectangular board have in common.

mod cell;
mod fen;
mod lines;
mod rows;
mod set;

pub use cell::Cell;
pub use lines::{Crossing, Lines, MAX_SIDE};
pub use rows::{Row, draw, stone_hash};
pub use set::CellSet;

use crate::game::{Proof, Side};

/// A board's dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The number of columns.
    pub width: u8,
    /// The number of rows.
    pub height: u8,
}

impl Size {
    /// The number of cells.
    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The cells in reading order: the top row first.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).rev().flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }
}

/// A position in the plain form that text is read into and written from.
pub struct Layout {
    /// The board's dimensions.
    pub size: Size,
    /// The contents of the cells, in reading order.
    pub stones: Vec<Option<Side>>,
    /// Whose turn it is.
    pub side: Side,
}

impl Layout {
    /// Asks `stone_at` about each cell.
    pub fn new(size: Size, side: Side, stone_at: impl Fn(Cell) -> Option<Side>) -> Self {
        Self { size, side, stones: size.cells().map(stone_at).collect() }
    }

    /// The stones, with their cells.
    pub fn placed(&self) -> impl Iterator<Item = (Cell, Side)> {
        self.size.cells().zip(&self.stones).filter_map(|(cell, stone)| Some((cell, (*stone)?)))
    }

    /// The board as text. The columns take the first of `labels`.
    pub fn diagram(&self, labels: impl Iterator<Item = char>) -> Vec<String> {
        let rows = self.stones.chunks(self.size.width.into()).zip((1..=self.size.height).rev());
        let mut lines: Vec<String> = rows
            .map(|(row, number)| {
                format!("{number:>2}{}", spaced(row.iter().map(|stone| stone.map_or('.', letter))))
            })
            .collect();
        let labels = labels.take(self.size.width.into());
        lines.push(format!("  {}", spaced(labels)));
        lines
    }
}

fn spaced(symbols: impl Iterator<Item = char>) -> String {
    symbols.flat_map(|symbol| [' ', symbol]).collect()
}

/// A player's letter in FENs and diagrams.
pub fn letter(side: Side) -> char {
    ['x', 'o'][side.index()]
}

/// Bounds for a row game in which the mover cannot win at once, and can avoid losing at once.
/// A row is completed by its owner's move, so wins take an odd number of plies and losses an even.
#[inline(always)]
pub fn quiet_bounds(empty_cells: u32, may_win: bool, may_lose: bool) -> (Proof, Proof) {
    (
        if may_lose && empty_cells >= 4 { Proof::Loss(4) } else { Proof::Draw },
        if may_win && empty_cells >= 3 { Proof::Win(3) } else { Proof::Draw },
    )
}
