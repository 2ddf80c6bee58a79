//! Chess moves as text.

use cozy_chess::util::display_san_move;
use cozy_chess::{File, Piece, Square};

use super::fen::colour_name;
use super::moves::{decode, encode};
use super::{Chess, FIFTY_MOVES, cannot_end_in_mate, fen, san};
use crate::game::{Error, ErrorKind, Move, Notation, Rules, Style};

impl Chess {
    /// The move as UCI has it: castling is the king's two steps, or in Chess960 taking the rook.
    pub(super) fn spelled(&self, mv: Move, chess960: bool) -> cozy_chess::Move {
        let (board, mv) = (self.cozy(), decode(mv));
        let is_castling = board.colors(board.side_to_move()).has(mv.to);
        let file = match (mv.from.file(), mv.to.file()) {
            (File::E, File::H) if is_castling && !chess960 => File::G,
            (File::E, File::A) if is_castling && !chess960 => File::C,
            (_, file) => file,
        };
        cozy_chess::Move { to: Square::new(file, mv.to.rank()), ..mv }
    }
}

fn parse_move(text: &str) -> Option<cozy_chess::Move> {
    let promotion = match text.get(4..)? {
        "" => None,
        "n" | "b" | "r" | "q" => text[4..].parse().ok(),
        _ => return None,
    };
    Some(cozy_chess::Move {
        from: text.get(..2)?.parse().ok()?,
        to: text[2..4].parse().ok()?,
        promotion,
    })
}

impl Notation for Chess {
    fn read_position(
        &self,
        text: &str,
        style: Style,
        notices: &mut Vec<String>,
    ) -> Result<Self, Error> {
        Ok(fen::read(text, style, notices)?)
    }

    fn checked_cell(&self) -> Option<usize> {
        let king = self.cozy().king(self.cozy().side_to_move());
        self.is_in_check().then_some(king.flip_rank() as usize)
    }

    fn ending_cause(&self) -> Option<&'static str> {
        Some(match self.has_moves() {
            false if self.is_in_check() => "checkmate",
            false => "stalemate",
            true if cannot_end_in_mate(self.cozy()) => "no-material",
            true if self.now.clock >= FIFTY_MOVES => "no-progress",
            true => "repetition",
        })
    }

    fn write_position(&self, style: Style) -> String {
        fen::write(self, style)
    }

    /// Accepts both ways of writing castling, whatever the style, since no other move looks like them.
    fn read_move(&self, text: &str) -> Result<Move, Error> {
        let Some(wanted) = parse_move(&text.to_ascii_lowercase().replace('-', "")) else {
            return Ok(san::read(self, text)?);
        };
        let mut found = None;
        self.moves(|mv| {
            if mv == encode(wanted) || self.spelled(mv, false) == wanted {
                found = Some(mv);
            }
        });
        if let Some(mv) = found {
            return Ok(mv);
        }
        // `B1c3` is a bishop's move.
        if let Ok(mv) = san::read(self, text) {
            return Ok(mv);
        }
        let (board, us) = (self.cozy(), self.cozy().side_to_move());
        let queening = cozy_chess::Move { promotion: Some(Piece::Queen), ..wanted };
        let (kind, message) = if !board.colors(us).has(wanted.from) {
            (ErrorKind::NoPiece, format!("{} has no piece on {}", colour_name(us), wanted.from))
        } else if board.is_legal(queening) {
            (
                ErrorKind::Promotion,
                format!("it must name the piece to promote to, as in {queening}"),
            )
        } else if self.is_in_check() {
            (ErrorKind::InCheck, format!("{} is in check", colour_name(us)))
        } else {
            (ErrorKind::NoSuchMove, format!("the piece on {} cannot make that move", wanted.from))
        };
        Err(Error::new(kind, message))
    }

    fn spell(&self, mv: Move, style: Style) -> String {
        self.spelled(mv, style.chess960).to_string()
    }

    fn recorded_name(&self, mv: Move) -> String {
        display_san_move(self.cozy(), decode(mv)).to_string()
    }
}
