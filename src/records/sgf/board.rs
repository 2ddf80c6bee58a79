//! Between SGF's points and the names of a game's moves.

use anyhow::{Context, Result};

use super::{GO, GOMOKU, HEX, Node, OTHELLO};
use crate::engine::Registry;
use crate::game::grid::Size;
use crate::game::{BoardView, Cell, Description, Side, quote};
use crate::records::vertices::{SWAP, SWAP_PIECES};

/// The name of the game `family` on a board of this `size`. The usual size is left out.
pub fn sized_name(games: &Registry, family: &str, Size { width, height }: Size) -> String {
    match games.look_up(family) {
        Ok((_, usual)) if usual.board == Some([width, height]) => family.into(),
        _ if width == height => format!("{family}:{width}"),
        _ => format!("{family}:{width}x{height}"),
    }
}

/// A game's board, with what SGF needs to know of the game.
pub struct Board {
    /// The value of `GM`.
    pub number: u8,
    pub size: Size,
    pub game: Description,
    labels: BoardView,
}

impl Board {
    /// The board of a game such as `go:9`.
    pub fn of_game(games: &Registry, name: &str) -> Result<Self> {
        let (start, game) = games.look_up(name)?;
        let (number, labels) = game
            .sgf_game
            .zip(start.board())
            .with_context(|| format!("{} has no SGF, but PGN is for any game", game.family))?;
        Ok(Self { number, size: Size::of(&labels), game, labels })
    }

    /// Whether a point is written as two letters, such as `dp`. Otherwise it has its own name, `f6`.
    pub fn has_letter_points(&self) -> bool {
        [GO, OTHELLO, GOMOKU].contains(&self.number)
    }

    /// The cell of a `point`. Two letters count from the top left.
    pub fn cell(&self, point: &str) -> Option<Cell> {
        let &[x @ b'a'..=b'z', down @ b'a'..=b'z'] = point.as_bytes() else {
            // Othello's programs write a square's own name too.
            let takes_names = self.number == OTHELLO || !self.has_letter_points();
            return self.labels.cell_named(point).filter(|_| takes_names);
        };
        let y = self.size.height.checked_sub(1 + down - b'a')?;
        (x - b'a' < self.size.width).then_some(Cell { x: x - b'a', y })
    }

    /// A cell's index in reading order, and the cell that has an index.
    pub fn index(&self, cell: Cell) -> usize {
        self.labels.index(cell)
    }

    pub fn cell_at(&self, index: usize) -> Option<Cell> {
        self.labels.cell(index)
    }

    /// The cell in a value of the property called `name`.
    fn read_cell(&self, name: &str, text: &str) -> Result<Cell> {
        let is_point = text.len() == 2 && text.chars().all(|c| c.is_ascii_alphabetic());
        self.cell(text).with_context(|| match is_point {
            true => format!("{name}[{text}] is off the board"),
            false => format!("{name} has the value {}", quote(text)),
        })
    }

    /// The same for a point, or for a rectangle such as `aa:cc`.
    pub fn cells(&self, name: &str, text: &str) -> Result<Vec<Cell>> {
        let (from, to) = text.split_once(':').unwrap_or((text, text));
        let (a, b) = (self.read_cell(name, from)?, self.read_cell(name, to)?);
        let row = |y| (a.x.min(b.x)..=a.x.max(b.x)).map(move |x| Cell { x, y });
        Ok((a.y.min(b.y)..=a.y.max(b.y)).flat_map(row).collect())
    }

    /// The game's name for the move of `side` that has the value `text`.
    pub fn read_move(&self, side: Side, text: &str) -> Result<String> {
        let is_pass =
            ["", "pass", "pa"].iter().any(|it| it.eq_ignore_ascii_case(text)) || text == "tt";
        Ok(match self.read_cell(super::colour(side), text) {
            Err(_) if is_pass => "pass".into(),
            Err(_) if self.number == HEX && text.eq_ignore_ascii_case(SWAP_PIECES) => SWAP.into(),
            // The game judges any other name, as long as it is one word.
            Err(_) if !self.has_letter_points() && !text.contains(char::is_whitespace) => {
                text.into()
            }
            cell => self.move_name(cell?),
        })
    }

    pub fn point(&self, cell @ Cell { x, y }: Cell) -> String {
        match self.has_letter_points() {
            true => [x, self.size.height - 1 - y].iter().map(|it| char::from(b'a' + it)).collect(),
            false => self.move_name(cell),
        }
    }

    /// The name of the move that puts a stone on `cell`.
    pub fn move_name(&self, cell: Cell) -> String {
        self.labels.name(cell)
    }

    /// A node for each of the moves called `names`, of which `side` plays the first.
    pub fn nodes<'a>(
        &self,
        side: Side,
        names: impl IntoIterator<Item = &'a str>,
    ) -> Result<Vec<Node>> {
        let value = |name: &str| match name {
            SWAP if self.number == HEX => Some(SWAP_PIECES.into()),
            _ if !self.has_letter_points() => Some(name.into()),
            "pass" => Some(String::new()),
            _ => self.labels.cell_named(name).map(|cell| self.point(cell)),
        };
        let node = |(name, side): (&str, Side)| {
            let value = value(name).with_context(|| format!("{} is no point", quote(name)))?;
            Ok(Node::of_move(side, &value))
        };
        names.into_iter().zip([side, !side].into_iter().cycle()).map(node).collect()
    }
}
