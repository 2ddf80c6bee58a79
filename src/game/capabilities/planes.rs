//! What a convolutional network sees: some numbers for each cell of a board.

use std::borrow::Borrow;

use super::Defaults;
use crate::game::{BoardView, Rules, Side, Symmetry};

/// The number of planes, and so of numbers for each cell.
pub const PLANES: usize = 32;
/// The number that stands for 1. No number may be over 127.
pub const PLANE_ONE: u8 = 32;
/// Pieces whose letters are this far apart look alike.
const KINDS: usize = 13;

/// A cell's number in each plane.
pub type CellPlanes = [u8; PLANES];

/// A cell's region in each of two partitions of the board, or 0 for none. They count up from 1.
pub type Regions = [u8; 2];

/// What the convolutional network of MCTS sees. By default that is the [`board`](Rules::board), and
/// the cells where moves begin and end. Every list has an item for each cell, in reading order.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
/// impl Rules for Pile {
/// #   six_methods!();
///     // The six required methods, and:
///     fn planes(&self) -> &impl Planes<Self> { self }
/// }
///
/// /// The sticks lie in a row of eleven cells.
/// impl Planes for Pile {
///     fn plane_set(&self) -> Option<PlaneSet> {
///         Some(PlaneSet { name: "pile", ..PlaneSet::of_board(11, 1, 1) })
///     }
///
///     fn cell_planes(&self) -> Vec<CellPlanes> {
///         let mut cells = vec![[0; PLANES]; 11];
///         cells[..self.sticks.into()].iter_mut().for_each(|cell| cell[0] = PLANE_ONE);
///         cells
///     }
///
///     fn ownership(&self) -> Vec<f32> {
///         vec![0.0; 11]
///     }
/// }
///
/// # fn main() -> Result<(), plyad::Error> {
/// plyad::check(&START)?;
/// # Ok(())
/// # }
/// ```
pub trait Planes<R: Rules = Self>: Borrow<R> {
    /// The shape of the planes. `None` means that the game can have no such network.
    fn plane_set(&self) -> Option<PlaneSet> {
        const { assert!(matches!(R::BOARD_SYMMETRIES, 1 | 2 | 4 | 8)) };
        let board = R::board(self.borrow())?;
        Some(PlaneSet::of_board(board.width(), board.height(), R::BOARD_SYMMETRIES))
    }

    /// Each cell's numbers, from the point of view of the side to move.
    fn cell_planes(&self) -> Vec<CellPlanes> {
        board_planes::<R>(self.borrow())
    }

    /// Each cell's regions, if the set [has any](PlaneSet::has_regions). The network pools over a
    /// region, so that a large group of stones is judged as one.
    fn regions(&self) -> Vec<Regions> {
        Vec::new()
    }

    /// Who owns each cell at the end, from 1 for the first player to -1 for the second. In a game
    /// that is not over, it is a guess. The network learns to predict it.
    fn ownership(&self) -> Vec<f32> {
        R::board(self.borrow()).as_ref().map_or(Vec::new(), board_ownership)
    }
}

impl<R: Rules> Planes<R> for Defaults<R> {}

/// The shape of a game's planes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlaneSet {
    /// A network is stored with this name, and loads only where the name is the same.
    pub name: &'static str,
    /// The number of columns.
    pub width: usize,
    /// The number of rows.
    pub height: usize,
    /// The number of symmetries, as for [`Rules::BOARD_SYMMETRIES`].
    pub symmetries: usize,
    /// How many of the last planes show recent moves. Training blanks them now and then, since a
    /// position from a FEN has none.
    pub history: usize,
    /// A bit for each plane that training keeps a network from using. The networks that were
    /// trained before a plane was listed here still see it.
    pub ignored: u32,
    /// Whether its cells are in [`Regions`].
    pub has_regions: bool,
}

impl PlaneSet {
    /// The default planes, for a board of this size and with this many symmetries.
    pub fn of_board(width: usize, height: usize, symmetries: usize) -> Self {
        let symmetries = if width == height { symmetries } else { symmetries.min(4) };
        Self {
            name: "board",
            width,
            height,
            symmetries,
            history: 0,
            ignored: 0,
            has_regions: false,
        }
    }

    pub(crate) fn cells(self) -> usize {
        self.width * self.height
    }

    /// Where the cell with an index goes under a symmetry.
    #[inline]
    pub(crate) fn mirrored(self, symmetry: Symmetry, index: usize) -> usize {
        symmetry.image(self.width, self.height, index)
    }

    /// What is known of each cell, moved by a symmetry.
    pub(crate) fn mirror<T: Copy>(self, symmetry: Symmetry, cells: &[T]) -> Vec<T> {
        symmetry.apply(self.width, cells)
    }
}

/// The planes of a game that has only its picture: the board itself, whose turn it is, where moves
/// end and begin, and each side's kinds of men.
fn board_planes<R: Rules>(game: &R) -> Vec<CellPlanes> {
    let (board, is_first) =
        (game.board().expect("it has a board"), game.side_to_move() == Side::First);
    let describe = |&symbol: &char| {
        let mut planes = [0; PLANES];
        (planes[0], planes[1]) = (PLANE_ONE, PLANE_ONE * u8::from(is_first));
        let kind = if matches!(symbol, 'x' | 'o') {
            0
        } else {
            1 + symbol.to_ascii_lowercase() as usize % KINDS
        };
        if symbol != BoardView::EMPTY {
            planes[4 + 2 * kind + usize::from(BoardView::is_firsts(symbol) == is_first)] =
                PLANE_ONE;
        }
        planes
    };
    let mut cells = Vec::from_iter(board.cells.iter().map(describe));
    game.moves(|mv| {
        for (plane, cell) in [(2, game.target_cell(mv)), (3, game.origin_cell(mv))] {
            cell.into_iter().for_each(|cell| cells[cell][plane] = PLANE_ONE);
        }
    });
    cells
}

/// 1 for each cell that has a man of the first player's, and -1 for the second's.
fn board_ownership(board: &BoardView) -> Vec<f32> {
    let owner = |&symbol: &char| match symbol {
        BoardView::EMPTY => 0.0,
        _ if BoardView::is_firsts(symbol) => 1.0,
        _ => -1.0,
    };
    board.cells.iter().map(owner).collect()
}
