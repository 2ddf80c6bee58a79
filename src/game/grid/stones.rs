//! Positions of games that have only stones, and their FENs.

use super::fen::Alphabet;
use super::{Cell, Size, write_rows};
use crate::game::{BoardView, Error, Side, quote};

/// A position of a game that has only stones, in a plain form for reading and writing. Its FEN is
/// the rows and then the side to move, with `x` for the first player and `o` for the second.
///
/// ```
/// use plyad::game::grid::{Size, Stones};
///
/// let stones = Stones::read("....X....", Size { width: 3, height: 3 })?;
/// assert_eq!(stones.fen(), "3/1x1/3 o");
/// assert_eq!(stones.board().cells()[4], 'x');
/// # Ok::<(), plyad::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stones {
    /// The board's dimensions.
    pub size: Size,
    /// Whose stone is on each cell, in reading order.
    pub owners: Vec<Option<Side>>,
    /// Whose turn it is.
    pub side: Side,
}

impl Stones {
    /// Asks `owner` about each cell.
    pub fn new(size: Size, side: Side, owner: impl Fn(Cell) -> Option<Side>) -> Self {
        Self { size, side, owners: size.cells().map(owner).collect() }
    }

    /// Reads a FEN, or one of the looser forms that people and GUIs write. If the side to move is
    /// left out, the number of stones tells it.
    ///
    /// # Errors
    ///
    /// If it describes no position on a board of this `size`.
    pub fn read(fen: &str, size: Size) -> Result<Self, Error> {
        let canonical = |symbol| match symbol {
            'X' | 'P' => 'x',
            'O' | 'p' => 'o',
            '-' => BoardView::EMPTY,
            other => other,
        };
        let mut fields = fen.split_whitespace();
        let rows = without_hand(fields.next().unwrap_or_default());
        let cells = Alphabet { pieces: "xo", canonical }.read(rows, size)?;
        let owner = |&symbol: &char| Side::BOTH.into_iter().find(|side| side.letter() == symbol);
        let owners = Vec::from_iter(cells.iter().map(owner));
        let side = match fields.next() {
            Some("x" | "X" | "w" | "W") => Side::First,
            Some("o" | "O" | "b" | "B") => Side::Second,
            Some(other) => {
                return Err(format!("the side to move is {}, not x or o", quote(other)).into());
            }
            None => side_by_count(&owners)?,
        };
        // Cute Chess adds the four last fields of a chess FEN, which mean nothing here.
        let is_harmless = |&(index, field): &(usize, &str)| {
            index < 4 && (field == "-" || field.parse::<u32>().is_ok())
        };
        match fields.enumerate().find(|it| !is_harmless(it)) {
            Some((_, field)) => {
                Err(format!("unexpected {} after the side to move", quote(field)).into())
            }
            None => Ok(Self { size, owners, side }),
        }
    }

    /// The stones, with their cells.
    pub fn placed(&self) -> impl Iterator<Item = (Cell, Side)> {
        self.size.cells().zip(&self.owners).filter_map(|(cell, owner)| Some((cell, (*owner)?)))
    }

    /// The FEN, in its standard form.
    pub fn fen(&self) -> String {
        format!("{} {}", write_rows(&Vec::from_iter(self.symbols()), self.size), self.side.letter())
    }

    /// The board, for [`Rules::board`](crate::Rules::board).
    pub fn board(&self) -> BoardView {
        BoardView::new(self.size.width.into(), self.symbols())
    }

    fn symbols(&self) -> impl Iterator<Item = char> {
        self.owners.iter().map(|owner| owner.map_or(BoardView::EMPTY, Side::letter))
    }
}

/// Drops the stones in hand that Cute Chess lists: `3/3/3[PPPPPpppp]`.
fn without_hand(board: &str) -> &str {
    let split = board.strip_suffix(']').and_then(|rest| rest.split_once('['));
    match split {
        Some((rows, hand)) if hand.chars().all(|symbol| "Pp-".contains(symbol)) => rows,
        _ => board,
    }
}

fn side_by_count(owners: &[Option<Side>]) -> Result<Side, Error> {
    match Side::BOTH.map(|side| owners.iter().filter(|&&owner| owner == Some(side)).count()) {
        [x, o] if x.abs_diff(o) > 1 => {
            Err(format!("with {x} x and {o} o, it must say who is to move").into())
        }
        [x, o] => Ok(if x > o { Side::Second } else { Side::First }),
    }
}
