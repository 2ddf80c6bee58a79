//! Positions and moves as text.

use anyhow::Result;

use super::{Board, Game, Judgement, Move, Side, Vertex};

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

    /// The names in a word that is several moves run together, if the game has such a form.
    fn split_run(word: &str) -> Option<Vec<&str>> {
        let _ = word;
        None
    }

    /// The same for a client that keeps the rules itself, and may allow a little more.
    fn read_imposed_move(&self, text: &str) -> Result<Move> {
        self.read_move(text)
    }

    /// Makes it the turn of `side`, and resumes a game that passes have ended, if the game has
    /// such things. Says whether that changed the position.
    fn give_turn(&mut self, _side: Side) -> bool {
        false
    }

    /// Sets the second player's compensation, in half points, if the game has one.
    fn set_komi(&mut self, _half_points: i32) {}

    /// The score as players would agree on it, in a game of territory.
    fn judge(&self) -> Option<Judgement> {
        None
    }

    /// The name of a legal move.
    fn move_name(&self, mv: Move, style: Style) -> String;

    /// The name of a legal move in a game's record, where people read it.
    fn recorded_name(&self, mv: Move) -> String {
        self.move_name(mv, Style::default())
    }

    /// The board, in a game that is played on a rectangle of cells.
    fn picture(&self) -> Option<Board> {
        None
    }

    /// The cell that a legal move ends on.
    fn cell_of(&self, _mv: Move) -> Option<Vertex> {
        None
    }

    /// A picture of the position, a string for each line.
    fn diagram(&self) -> Vec<String> {
        self.picture().as_ref().map_or_else(Vec::new, Board::diagram)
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

/// The cell that a row game calls `name`, as pbrain has it: from zero at the top left.
pub fn place_from_top(name: &str, height: u8) -> Option<(u8, u8)> {
    let (column, row) = name.split_at_checked(1)?;
    Some((column.as_bytes()[0].checked_sub(b'a')?, height.checked_sub(row.parse().ok()?)?))
}
