//! Positions and moves as text.

use anyhow::Result;

use super::{BoardView, Cell, Game, Move, Side};

/// The client's preferences, where a game has more than one way to write something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Style {
    /// Write a placed stone as a piece drop, `P@d1`, as Cute Chess does.
    pub drops: bool,
    /// Write castling as the king taking its rook, and its rights as files.
    pub chess960: bool,
}

/// Reading and writing a game's text. Errors name the cause, for users to read.
pub trait Notation: Game {
    /// The position that `fen` describes, under the rules and on the board of `self`.
    /// Whatever had to be mended is explained in `notices`.
    fn read_fen(&self, fen: &str, style: Style, notices: &mut Vec<String>) -> Result<Self>;

    /// The position as a FEN.
    fn fen(&self, style: Style) -> String;

    /// The legal move that `text` names. There must be a legal move.
    fn read_move(&self, text: &str) -> Result<Move>;

    /// The same for a client that keeps the rules itself, and may allow a little more.
    fn read_imposed_move(&self, text: &str) -> Result<Move> {
        self.read_move(text)
    }

    /// Makes it the turn of `side`, and resumes a game that passes have ended, if the game has
    /// such things. Says whether that changed the position.
    fn give_turn(&mut self, _side: Side) -> bool {
        false
    }

    /// The name of a legal move.
    fn move_name(&self, mv: Move, style: Style) -> String;

    /// The name of a legal move in a game's record, where people read it.
    fn recorded_name(&self, mv: Move) -> String {
        self.move_name(mv, Style::default())
    }

    /// The board, in a game that is played on a rectangle of cells.
    fn picture(&self) -> Option<BoardView> {
        None
    }

    /// The cell that a legal move ends on.
    fn cell_of(&self, _mv: Move) -> Option<Cell> {
        None
    }

    /// The cell that a legal move starts from, if it moves a piece.
    fn origin_of(&self, _mv: Move) -> Option<Cell> {
        None
    }

    /// The move called `pass`, if there is no other. Records and GTP may leave it out.
    fn forced_pass(&self) -> Option<Move> {
        let mut moves = Vec::new();
        self.list_moves(&mut moves);
        let is_pass =
            |&mv: &Move| self.move_name(mv, Style::default()).eq_ignore_ascii_case("pass");
        moves.pop().filter(|_| moves.is_empty()).filter(is_pass)
    }

    /// A picture of the position, a string for each line.
    fn diagram(&self) -> Vec<String> {
        self.picture().as_ref().map_or_else(Vec::new, BoardView::diagram)
    }
}

/// A user's text, made safe and short enough for a one-line message.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 100;
    let mut quoted = String::from("'");
    for symbol in text.chars().take(LONGEST) {
        if symbol.is_control() || (symbol.is_whitespace() && symbol != ' ') {
            quoted.extend(symbol.escape_default());
        } else {
            quoted.push(symbol);
        }
    }
    quoted + if text.chars().nth(LONGEST).is_some() { "...'" } else { "'" }
}

/// `text` with a `_` for each byte between a pair of double quotes, so that a search skips those.
pub fn mask_quotes(text: &str) -> String {
    let parts: Vec<&str> = text.split('"').collect();
    let mask = |(index, part): (usize, &&str)| match index % 2 == 1 && index + 1 < parts.len() {
        true => "_".repeat(part.len()),
        false => part.to_string(),
    };
    parts.iter().enumerate().map(mask).collect::<Vec<_>>().join("\"")
}
