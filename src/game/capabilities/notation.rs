//! Other ways to write moves and positions.

use std::borrow::Borrow;

use super::Defaults;
use crate::game::grid::Size;
use crate::game::{BoardView, Error, ErrorKind, Move, Rules, Side, Style};

/// Other spellings of moves and positions, and errors that say exactly what is wrong with them.
/// By default a move has one name, [`Rules::move_name`], which is read in either letter case.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
/// impl Rules for Pile {
/// #   six_methods!();
///     // The six required methods, and:
///     fn notation(&self) -> &impl Notation<Self> { self }
/// }
///
/// impl Notation for Pile {
///     fn recorded_name(&self, mv: Move) -> String {
///         "|".repeat(mv.into())
///     }
///
///     /// Reads `2`, and `||` too.
///     fn read_move(&self, text: &str) -> Result<Move, Error> {
///         let is_meant = |&mv: &Move| text == self.move_name(mv) || text == self.recorded_name(mv);
///         let mv = (1..=self.sticks.min(2)).find(is_meant);
///         mv.ok_or_else(|| Error::new(ErrorKind::NoSuchMove, "take one stick or two"))
///     }
/// }
///
/// # fn main() -> Result<(), plyad::Error> {
/// plyad::check(&START)?;
/// assert_eq!(START.read_move("||"), Ok(2));
/// # Ok(())
/// # }
/// ```
pub trait Notation<R: Rules = Self>: Borrow<R> {
    /// The legal move that `text` names, in any spelling. It is asked only while there is a move.
    ///
    /// # Errors
    ///
    /// If there is no such move. The message says why, and the engine adds which move it was.
    fn read_move(&self, text: &str) -> Result<Move, Error> {
        let rules: &R = self.borrow();
        let (moves, drops) = (legal_moves(rules), Style { drops: true, ..Style::default() });
        let is_named = |&mv: &Move| {
            let names = [rules.move_name(mv), self.recorded_name(mv), self.spell(mv, drops)];
            names.iter().any(|name| name.eq_ignore_ascii_case(text))
        };
        moves.iter().copied().find(is_named).ok_or_else(|| {
            why_not(rules, text, &moves)
                .unwrap_or(Error::new(ErrorKind::NoSuchMove, "there is no such move"))
        })
    }

    /// Reads a move from a client that keeps the rules itself, and may allow more than they do.
    ///
    /// # Errors
    ///
    /// If the move cannot be played at all.
    fn read_imposed_move(&self, text: &str) -> Result<Move, Error> {
        self.read_move(text)
    }

    /// Whether `mv` can be replayed from a file of training games. It may be any number at all.
    fn can_replay(&self, mv: Move) -> bool {
        legal_moves::<R>(self.borrow()).contains(&mv)
    }

    /// The name of a legal move in the client's `style`.
    fn spell(&self, mv: Move, style: Style) -> String {
        let _ = style;
        R::move_name(self.borrow(), mv)
    }

    /// The name of a legal move in a game's record, where people read it: `Nf3` for `g1f3`.
    fn recorded_name(&self, mv: Move) -> String {
        R::move_name(self.borrow(), mv)
    }

    /// [`Rules::fen`], in the client's `style`.
    fn write_position(&self, style: Style) -> String {
        let _ = style;
        R::fen(self.borrow())
    }

    /// [`Rules::read_fen`], in the client's `style`. Add a line to `notices` for each flaw that
    /// had to be mended.
    ///
    /// # Errors
    ///
    /// If `fen` describes no position.
    fn read_position(
        &self,
        fen: &str,
        style: Style,
        notices: &mut Vec<String>,
    ) -> Result<R, Error> {
        let _ = (style, notices);
        Ok(R::read_fen(self.borrow(), fen)?)
    }

    /// The indices in [`Rules::board`] of the empty cells that are forbidden to the side to move,
    /// where a player might not see that. Front ends put a cross on them. It is asked only while
    /// the game goes on, and never in a search.
    fn forbidden_cells(&self) -> Vec<usize> {
        Vec::new()
    }

    /// The index in [`Rules::board`] of the king that is in check, for front ends to point out.
    fn checked_cell(&self) -> Option<usize> {
        None
    }

    /// Why the game is over, where people have a word for it. The page knows `checkmate`, `stalemate`,
    /// `repetition`, `perpetual-check`, `no-progress`, `no-material`, `no-move` and `count`.
    fn ending_cause(&self) -> Option<&'static str> {
        None
    }

    /// The FEN for a board that someone has set up, with `side` to move. It is needed only if the
    /// game's FEN does not begin with its rows and then the side.
    fn fen_of(&self, board: &BoardView, side: Side) -> Option<String> {
        let _ = (board, side);
        None
    }

    /// This position with `side` to move, and resumed if passes had ended it. GTP and SGF need
    /// this, since they let a side move out of turn. `None` leaves the position as it is.
    ///
    /// By default, the turn changes only by a move called `pass`, when there is no other move.
    fn with_turn(&self, side: Side) -> Option<R> {
        let rules: &R = self.borrow();
        let pass = forced_pass(rules).filter(|_| rules.side_to_move() != side)?;
        let mut next = rules.clone();
        next.play(pass);
        Some(next)
    }
}

impl<R: Rules> Notation<R> for Defaults<R> {}

fn legal_moves<R: Rules>(rules: &R) -> Vec<Move> {
    let mut moves = Vec::new();
    if rules.has_moves() {
        rules.moves(|mv| moves.push(mv));
    }
    moves
}

/// The move called `pass`, if there is no other. Records and GTP may leave it out.
pub fn forced_pass(rules: &impl Rules) -> Option<Move> {
    let [only] = legal_moves(rules)[..] else { return None };
    rules.move_name(only).eq_ignore_ascii_case("pass").then_some(only)
}

/// Why `text` is no move, in a game whose `moves` are named for their cells.
fn why_not(rules: &impl Rules, text: &str, moves: &[Move]) -> Option<Error> {
    let board = rules.board()?;
    let name_of = |index| board.cell(index).map(|cell| board.name(cell));
    let is_named_for_cell =
        |&mv: &Move| Some(name_of(rules.target_cell(mv)?)? == rules.move_name(mv));
    moves.iter().find_map(is_named_for_cell).filter(|&it| it)?;

    let (column, row) = text.split_at_checked(1).filter(|it| it.1.parse::<u32>().is_ok())?;
    let name = column.to_ascii_lowercase() + row;
    match (0..board.cells.len()).find(|&index| name_of(index).as_ref() == Some(&name)) {
        None => Some(Size::of(&board).off_board()),
        Some(index) => (board.cells[index] != BoardView::EMPTY)
            .then(|| Error::new(ErrorKind::Occupied, format!("{name} is occupied"))),
    }
}
