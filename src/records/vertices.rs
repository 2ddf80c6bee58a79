//! Moves as GTP spells them, for its server and its client alike.

use crate::game::{BoardView, Cell, Description, Tiling};

/// The game's name for the move that Hex's programs and SGF call [`SWAP_PIECES`].
pub const SWAP: &str = "swap";
pub const SWAP_PIECES: &str = "swap-pieces";

/// Translates between GTP's vertices and the names that a game gives its moves.
///
/// Rows have the board's own numbers. Columns have capitals and skip I, except on hexagons: Hex's
/// programs write small letters and skip none. A move that is no cell keeps its name.
#[derive(Clone)]
pub struct Vertices {
    board: BoardView,
    pub is_hex: bool,
}

impl Vertices {
    pub fn new(game: &Description, board: BoardView) -> Self {
        Self { board, is_hex: game.tiling() == Tiling::Hexagons }
    }

    fn letters(&self) -> &'static str {
        if self.is_hex { "abcdefghijklmnopqrstuvwxyz" } else { Cell::GTP_LETTERS }
    }

    /// GTP's word for the move called `name`.
    pub fn write(&self, name: &str) -> String {
        let vertex = self.board.cell_named(name).and_then(|Cell { x, .. }| {
            let row = String::from_iter(name.chars().skip(1));
            Some(format!("{}{row}", self.letters().chars().nth(x.into())?))
        });
        vertex.unwrap_or(if self.is_hex && name == SWAP { SWAP_PIECES } else { name }.into())
    }

    /// The column and the row of `word`, if it has the form of a vertex. It may be off the board.
    fn split(&self, word: &str) -> Option<(usize, u8)> {
        let (letter, row) = word.split_at_checked(1).filter(|it| !it.1.starts_with('+'))?;
        let x = self.letters().to_ascii_lowercase().find(&letter.to_ascii_lowercase())?;
        Some((x, row.parse().ok().filter(|&row| row > 0)?))
    }

    /// Whether `word` has the form of a move in GTP, legal or not.
    pub fn is_well_formed(&self, word: &str) -> bool {
        let name = self.read(word);
        self.split(word).is_some() || name == "pass" || self.is_hex && name == SWAP
    }

    /// The game's name for the move that GTP calls `word`.
    pub fn read(&self, word: &str) -> String {
        match self.split(word).and_then(|(x, row)| Some((self.board.columns.get(x)?, row))) {
            Some((label, row)) => format!("{label}{row}"),
            None if self.is_hex && word.eq_ignore_ascii_case(SWAP_PIECES) => SWAP.into(),
            None if self.split(word).is_some() => word.into(),
            None => word.to_ascii_lowercase(),
        }
    }

    /// The vertex that a first stone on the cell called `name` has after Hex's swap.
    pub fn swapped(&self, name: &str) -> Option<String> {
        let (x, row) = self.split(&self.write(name))?;
        Some(format!("{}{}", self.letters().chars().nth(usize::from(row) - 1)?, x + 1))
    }
}
