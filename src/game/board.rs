//! A position as people see it.

use super::Vertex;

/// A rectangle of cells. A cell's *index* is its place in reading order, from the top left.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Board {
    /// The label of each column. The rows are numbered from the bottom.
    pub columns: Vec<char>,
    /// What is on each cell: `x` or `o` for a stone, a piece's letter, or else [`Board::EMPTY`].
    pub cells: Vec<char>,
    /// The indices of the cells that won the game.
    pub winning: Vec<usize>,
}

impl Board {
    /// A cell with nothing on it.
    pub const EMPTY: char = '.';

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.cells.len() / self.columns.len()
    }

    /// The index of a cell.
    pub fn index(&self, Vertex { x, y }: Vertex) -> usize {
        (self.height() - 1 - usize::from(y)) * self.columns.len() + usize::from(x)
    }

    /// Whether it holds pieces with letters of their own, and not plain stones.
    pub fn has_pieces(&self) -> bool {
        self.cells.iter().any(|&symbol| !matches!(symbol, 'x' | 'o' | Self::EMPTY))
    }

    /// Whether what is on a cell is the first player's, as `x` and the capitals are.
    pub fn is_firsts(symbol: char) -> bool {
        symbol == 'x' || symbol.is_uppercase()
    }

    /// The board as lines of text, with its labels.
    pub fn diagram(&self) -> Vec<String> {
        let spaced = |row: &[char]| row.iter().flat_map(|&it| [' ', it]).collect::<String>();
        let rows = (1..=self.height()).rev().zip(self.cells.chunks(self.columns.len()));
        let rows = rows.map(|(number, row)| format!("{number:>2}{}", spaced(row)));
        rows.chain([format!("  {}", spaced(&self.columns))]).collect()
    }
}
