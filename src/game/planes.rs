//! What a convolutional network sees: some numbers for each cell of a board.

use super::{BoardView, Cell, Notation, Side};

/// The numbers for each cell.
pub const PLANES: usize = 32;
/// The number that stands for 1. None is over 127.
pub const PLANE_ONE: u8 = 32;
/// Pieces whose letters are this far apart look alike.
const KINDS: usize = 13;

/// A cell's number in each plane.
pub type Planes = [u8; PLANES];

/// A cell's region in each of two partitions of the board, or 0 for none. They count up from 1.
pub type Regions = [u8; 2];

/// A board, as a convolutional network sees it. Cells are in reading order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    /// Tells the meaning of its planes from others.
    pub name: &'static str,
    pub width: usize,
    pub height: usize,
    /// 1; 2 with left and right swapped; 4 with top and bottom too; or 8 with rows and columns too.
    pub symmetries: usize,
    /// How many of the last planes show recent moves, which a position may come without.
    pub history: usize,
    /// Whether its cells are in [`Regions`].
    pub has_regions: bool,
}

impl Geometry {
    /// That of [`board_planes`].
    pub fn of_board(width: usize, height: usize, symmetries: usize) -> Self {
        let symmetries = if width == height { symmetries } else { symmetries.min(4) };
        Self { name: "board", width, height, symmetries, history: 0, has_regions: false }
    }

    pub fn cells(self) -> usize {
        self.width * self.height
    }

    pub fn index(self, Cell { x, y }: Cell) -> usize {
        (self.height - 1 - usize::from(y)) * self.width + usize::from(x)
    }

    /// Where the cell with an index goes under a symmetry.
    #[inline]
    pub fn mirrored(self, symmetry: usize, index: usize) -> usize {
        let (index, width) = (index as u32, self.width as u32);
        let (x, y) = ((index % width) as usize, (index / width) as usize);
        let x = if symmetry & 1 == 0 { x } else { self.width - 1 - x };
        let y = if symmetry & 2 == 0 { y } else { self.height - 1 - y };
        if symmetry & 4 == 0 { y * self.width + x } else { x * self.width + y }
    }

    /// What is known of each cell, moved by a symmetry.
    pub fn mirror<T: Copy>(self, symmetry: usize, cells: &[T]) -> Vec<T> {
        let mut images = cells.to_vec();
        let first = self.mirrored(symmetry, 0);
        let [across, down] = [1, self.width]
            .map(|it| self.mirrored(symmetry, it % self.cells()).wrapping_sub(first));
        for (y, row) in cells.chunks_exact(self.width).enumerate() {
            let mut place = first.wrapping_add(y.wrapping_mul(down));
            for &cell in row {
                (images[place], place) = (cell, place.wrapping_add(across));
            }
        }
        images
    }
}

/// The planes of a game that has only its picture: the board itself, whose turn it is, where moves
/// end and begin, and each side's kinds of men.
#[inline(never)]
pub fn board_planes(game: &impl Notation) -> Vec<Planes> {
    let (board, is_first) =
        (game.picture().expect("it has a board"), game.side_to_move() == Side::First);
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
    game.legal_moves(|mv| {
        for (plane, cell) in [(2, game.cell_of(mv)), (3, game.origin_of(mv))] {
            cell.into_iter().for_each(|cell| cells[board.index(cell)][plane] = PLANE_ONE);
        }
    });
    cells
}

/// 1 for each cell that has a man of the first player's, and -1 for the second's.
pub fn board_ownership(board: &BoardView) -> Vec<f32> {
    let owner = |&symbol: &char| match symbol {
        BoardView::EMPTY => 0.0,
        _ if BoardView::is_firsts(symbol) => 1.0,
        _ => -1.0,
    };
    board.cells.iter().map(owner).collect()
}
