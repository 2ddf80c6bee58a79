//! Reading Standard Algebraic Notation, as people type it and as files have it.

use anyhow::{Result, bail};
use cozy_chess::{Piece, Square};

use super::Chess;
use super::moves::decode;
use crate::game::{Error, ErrorKind, Move, Notation, Rules};

/// Normalises a move name: figurines become letters, and optional marks such as `x` and `+` are dropped.
fn bare(text: &str) -> String {
    let letter = |symbol| match symbol {
        '♔' | '♚' => Some('K'),
        '♕' | '♛' => Some('Q'),
        '♖' | '♜' => Some('R'),
        '♗' | '♝' => Some('B'),
        '♘' | '♞' => Some('N'),
        '0' | 'o' => Some('O'),
        _ => (!"xX×:+#=!?-–()/♙♟".contains(symbol)).then_some(symbol),
    };
    let name = String::from_iter(text.chars().filter_map(letter));
    name.trim_end_matches("e.p.").trim_end_matches("ep").into()
}

/// What a name says of a move that is not castling.
struct Pattern<'a> {
    piece: Piece,
    /// The origin's file, its rank, both or neither.
    from: &'a str,
    to: Square,
    promotion: Option<Piece>,
}

impl<'a> Pattern<'a> {
    /// `text` is in lower case, and begins with the piece's letter if it `names_piece`.
    fn new(text: &'a str, names_piece: bool) -> Option<Self> {
        let (piece, text) = match text.split_at_checked(1)? {
            (letter, rest) if names_piece => (letter.parse().ok()?, rest),
            _ => (Piece::Pawn, text),
        };
        let (text, promotion) = text.split_at(text.rfind(|c: char| c.is_ascii_digit())? + 1);
        let (from, to) = text.split_at_checked(text.len().checked_sub(2)?)?;
        let promotion = (!promotion.is_empty()).then(|| promotion.parse()).transpose().ok()?;
        Some(Self { piece, from, to: to.parse().ok()?, promotion })
    }

    fn fits(&self, game: &Chess, mv: Move) -> bool {
        let (board, mv) = (game.cozy(), decode(mv));
        // A pawn that captures is named by its file.
        let is_named =
            self.piece != Piece::Pawn || !self.from.is_empty() || mv.from.file() == mv.to.file();
        mv.to == self.to
            && board.piece_on(mv.from) == Some(self.piece)
            && !board.colors(board.side_to_move()).has(mv.to)
            && mv.from.to_string().contains(self.from)
            && is_named
            && (self.promotion.is_none() || self.promotion == mv.promotion)
    }
}

pub fn read(game: &Chess, text: &str) -> Result<Move> {
    let (typed, mut moves) = (bare(text), Vec::new());
    game.moves(|mv| moves.push(mv));
    let fitting = |names_piece| {
        let lower = typed.to_ascii_lowercase();
        let pattern = Pattern::new(&lower, names_piece);
        Vec::from_iter(
            moves
                .iter()
                .copied()
                .filter(|&mv| pattern.as_ref().is_some_and(|it| it.fits(game, mv))),
        )
    };
    // Letter case matters only for `B`, always a bishop, and `b`, which is tried as a pawn first.
    let meant = match typed.chars().next() {
        Some('O') => Vec::from_iter(
            moves.iter().copied().filter(|&mv| bare(&game.recorded_name(mv)) == typed),
        ),
        Some('B') => fitting(true),
        _ => Some(fitting(false)).filter(|it| !it.is_empty()).unwrap_or_else(|| fitting(true)),
    };
    match meant[..] {
        [mv] => Ok(mv),
        [] => bail!(Error::new(
            ErrorKind::NoSuchMove,
            "expected a move that is legal here, written as e2e4, e7e8q or Nf3"
        )),
        _ => {
            let names = Vec::from_iter(meant.iter().map(|&mv| game.recorded_name(mv)));
            bail!(Error::new(ErrorKind::Ambiguous, format!("it could mean {}", names.join(" or "))))
        }
    }
}
