//! What the games of making a row have in common.

mod lines;
mod row;
mod set;

pub use lines::{Crossing, Lines};
pub use row::{Row, draw, stone_hash};
pub use set::CellSet;

use crate::game::grid::{Cell, Stones};
use crate::game::{BoardView, Proof};

/// The longest side of a board.
pub const MAX_SIDE: usize = 20;

/// The board, with the stones marked that are in a winning `row`.
pub fn board(stones: &Stones, row: Option<Row>) -> BoardView {
    let has_won =
        |&index: &usize| row.is_some_and(|row| is_in(stones, row, stones.size.cell(index)));
    stones.board().with_winning((0..stones.size.area()).filter(has_won))
}

fn is_in(stones: &Stones, row: Row, cell: Cell) -> bool {
    let owner = |across: i32, up: i32| {
        let x = u8::try_from(i32::from(cell.x) + across).ok().filter(|&x| x < stones.size.width)?;
        let y = u8::try_from(i32::from(cell.y) + up).ok().filter(|&y| y < stones.size.height)?;
        stones.owners[stones.size.index(Cell { x, y })]
    };
    let Some(side) = owner(0, 0) else { return false };
    let run = |across: i32, up: i32| {
        (1..).take_while(|n| owner(n * across, n * up) == Some(side)).count()
    };
    [(1, 0), (0, 1), (1, 1), (1, -1)]
        .into_iter()
        .any(|(across, up)| row.is_made_by((run(across, up) + 1 + run(-across, -up)) as u32))
}

/// The direction of the line between two cells, in the order of `Crossing::all`, and the steps along it.
pub fn way_to(from: Cell, to: Cell) -> Option<(usize, i32)> {
    let across = i32::from(to.x) - i32::from(from.x);
    match i32::from(to.y) - i32::from(from.y) {
        0 => Some((0, across)),
        up if across == 0 => Some((1, up)),
        up if up == across => Some((2, across)),
        up => (up == -across).then_some((3, across)),
    }
}

/// Bounds for a row game in which the mover cannot win at once, and can avoid losing at once.
/// A row is completed by its owner's move, so wins take an odd number of plies and losses an even.
pub fn quiet_bounds(empty_cells: u32, may_win: bool, may_lose: bool) -> (Proof, Proof) {
    (
        if may_lose && empty_cells >= 4 { Proof::Loss(4) } else { Proof::Draw },
        if may_win && empty_cells >= 3 { Proof::Win(3) } else { Proof::Draw },
    )
}
