//! Smart Game Format, for Go, Othello and gomoku.

mod read;
mod syntax;
mod write;

pub use read::read;
pub use syntax::{Document, find_game};
pub use write::write;

use crate::games::Size;
use crate::traits::{Cell, Side};

/// The games that SGF has a number for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Go = 1,
    Othello = 2,
    Gomoku = 4,
}

impl Kind {
    fn usual_size(self) -> u8 {
        match self {
            Self::Go => 19,
            Self::Othello => 8,
            Self::Gomoku => 15,
        }
    }
}

/// A game's board, which turns SGF's points into the names of moves and back.
#[derive(Clone, Copy)]
struct Board {
    kind: Kind,
    size: Size,
}

impl Board {
    /// The cell of a point such as `dp`, which counts from the top left.
    fn cell(self, point: &str) -> Option<Cell> {
        let &[x @ b'a'..=b'z', down @ b'a'..=b'z'] = point.as_bytes() else { return None };
        let y = self.size.height.checked_sub(1 + down - b'a')?;
        (x - b'a' < self.size.width).then_some(Cell { x: x - b'a', y })
    }

    fn point(self, Cell { x, y }: Cell) -> String {
        String::from_iter([x, self.size.height - 1 - y].map(|line| char::from(b'a' + line)))
    }

    fn move_name(self, cell: Cell) -> String {
        match self.kind {
            Kind::Go => cell.gtp_name(),
            Kind::Othello => Cell { y: self.size.height - 1 - cell.y, ..cell }.to_string(),
            Kind::Gomoku => cell.to_string(),
        }
    }

    fn cell_named(self, name: &str) -> Option<Cell> {
        self.size.cells().find(|&cell| self.move_name(cell).eq_ignore_ascii_case(name))
    }
}

fn colour(side: Side) -> &'static str {
    ["B", "W"][side.index()]
}

fn mover(property: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| colour(side) == property)
}
