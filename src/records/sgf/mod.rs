//! Smart Game Format, for Go, Othello and gomoku.

mod notes;
mod read;
mod syntax;
mod terms;
mod write;

use anyhow::{Context, Result, bail};

use super::Recogniser;
use crate::game::grid::Size;
use crate::game::{Cell, Side, quote};

pub use read::read;
pub use syntax::{Document, Node, begins_game, follows_value};
pub use write::write;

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
    /// That of a game such as `go:9`.
    fn of_game(game: &str) -> Result<Self> {
        let (family, size) = game.split_once(':').unwrap_or((game, ""));
        let kind = match family {
            "go" => Kind::Go,
            "othello" | "reversi" => Kind::Othello,
            "gomoku" | "gomokufreestyle" => Kind::Gomoku,
            _ => bail!("SGF is for Go, Othello and gomoku, but PGN is for any game"),
        };
        let sides = <[&str; 2]>::from(size.split_once('x').unwrap_or((size, size)));
        let [width, height] = sides.map(|it| it.parse().unwrap_or(kind.usual_size()));
        Ok(Self { kind, size: Size { width, height } })
    }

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

    /// A node for each of the moves called `names`, of which `side` plays the first.
    fn nodes<'a>(self, side: Side, names: impl IntoIterator<Item = &'a str>) -> Result<Vec<Node>> {
        let node = |(name, side): (&str, Side)| {
            let cell =
                || self.cell_named(name).with_context(|| format!("{} is no point", quote(name)));
            Ok(Node::of_move(
                side,
                &if name == "pass" { String::new() } else { self.point(cell()?) },
            ))
        };
        names.into_iter().zip([side, !side].into_iter().cycle()).map(node).collect()
    }
}

/// Removes the notes that `recognise` knows from a `document` of `game`.
pub fn remove_notes(document: &mut Document, game: &str, recognise: Recogniser) {
    if let Ok(board) = Board::of_game(game) {
        notes::remove_notes(document, board, recognise);
    }
}

fn colour(side: Side) -> &'static str {
    ["B", "W"][side.index()]
}

fn mover(property: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| colour(side) == property)
}
