//! What the games of stones on a rectangular board have in common.

mod fen;
mod lines;
mod names;
mod rows;
mod set;

pub use lines::{Crossing, Lines, MAX_SIDE};
pub use rows::{Row, draw, stone_hash};
pub use set::CellSet;

pub use crate::game::Cell;
use crate::game::{BoardView, Proof, Side};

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

    /// The board, with the rows that win marked. The columns take the first of `labels`.
    pub fn board(&self, labels: impl Iterator<Item = char>, row: Option<Row>) -> BoardView {
        let has_won = |&(_, cell): &(usize, Cell)| row.is_some_and(|row| self.is_in(row, cell));
        BoardView {
            rows_from_top: false,
            columns: labels.take(self.size.width.into()).collect(),
            cells: self.stones.iter().map(|stone| stone.map_or(BoardView::EMPTY, letter)).collect(),
            winning: self
                .size
                .cells()
                .enumerate()
                .filter(has_won)
                .map(|(index, _)| index)
                .collect(),
        }
    }

    fn stone_at(&self, x: i32, y: i32) -> Option<Side> {
        let (width, height) = (i32::from(self.size.width), i32::from(self.size.height));
        let is_inside = (0..width).contains(&x) && (0..height).contains(&y);
        is_inside.then(|| self.stones[((height - 1 - y) * width + x) as usize])?
    }

    fn is_in(&self, row: Row, cell: Cell) -> bool {
        let (x, y) = (i32::from(cell.x), i32::from(cell.y));
        let Some(side) = self.stone_at(x, y) else { return false };
        let run = |across: i32, up: i32| {
            (1..).take_while(|n| self.stone_at(x + n * across, y + n * up) == Some(side)).count()
        };
        [(1, 0), (0, 1), (1, 1), (1, -1)]
            .into_iter()
            .any(|(across, up)| row.is_made_by((run(across, up) + 1 + run(-across, -up)) as u32))
    }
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
