//! Chess moves as text.

use anyhow::{Result, bail, ensure};
use cozy_chess::util::display_san_move;
use cozy_chess::{File, Piece, Square};

use super::fen::colour_name;
use super::moves::{decode, encode};
use super::{Chess, fen, san};
use crate::game::{BoardView, Cell, Error, ErrorKind, Game, Move, Notation, Style};

impl Chess {
    /// The move as UCI has it: castling is the king's two steps, or in Chess960 taking the rook.
    fn spelled(&self, mv: Move, chess960: bool) -> cozy_chess::Move {
        let (board, mv) = (self.board(), decode(mv));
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
    fn read_fen(&self, text: &str, style: Style, notices: &mut Vec<String>) -> Result<Self> {
        fen::read(text, style, notices)
    }

    fn fen(&self, style: Style) -> String {
        fen::write(self, style)
    }

    /// Either way of writing castling is read, whatever the style: no other move looks like them.
    fn read_move(&self, text: &str) -> Result<Move> {
        let Some(wanted) = parse_move(&text.to_ascii_lowercase().replace('-', "")) else {
            return san::read(self, text);
        };
        let mut found = None;
        self.legal_moves(|mv| {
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
        let (board, us) = (self.board(), self.board().side_to_move());
        ensure!(
            board.colors(us).has(wanted.from),
            Error::new(
                ErrorKind::NoPiece,
                format!("{} has no piece on {}", colour_name(us), wanted.from)
            )
        );
        let queening = cozy_chess::Move { promotion: Some(Piece::Queen), ..wanted };
        ensure!(
            !board.is_legal(queening),
            Error::new(
                ErrorKind::Promotion,
                format!("it must name the piece to promote to, as in {queening}")
            )
        );
        ensure!(
            !self.is_in_check(),
            Error::new(ErrorKind::InCheck, format!("{} is in check", colour_name(us)))
        );
        bail!(Error::new(
            ErrorKind::NoSuchMove,
            format!("the piece on {} cannot make that move", wanted.from)
        ))
    }

    fn move_name(&self, mv: Move, style: Style) -> String {
        self.spelled(mv, style.chess960).to_string()
    }

    fn recorded_name(&self, mv: Move) -> String {
        display_san_move(self.board(), decode(mv)).to_string()
    }

    fn picture(&self) -> Option<BoardView> {
        let letter = |square: Square| fen::letter(self.board(), square.flip_rank());
        Some(BoardView::new(
            8,
            Square::ALL.map(|square| letter(square).unwrap_or(BoardView::EMPTY)),
        ))
    }

    fn origin_of(&self, mv: Move) -> Option<Cell> {
        let from = decode(mv).from;
        Some(Cell { x: from.file() as u8, y: from.rank() as u8 })
    }

    fn cell_of(&self, mv: Move) -> Option<Cell> {
        let to = self.spelled(mv, false).to;
        Some(Cell { x: to.file() as u8, y: to.rank() as u8 })
    }
}
