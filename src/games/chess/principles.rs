//! The principles of the opening, as beginners are taught them.

use cozy_chess::{BitBoard, Board, File, Move, Piece, Rank};

use super::Chess;
use super::moves::decode;
use crate::game::{Manners, Score};

/// How natural a quiet move looks while there are pieces to develop, or the king has not castled.
fn appeal(board: &Board, mv: Move) -> Score {
    let us = board.side_to_move();
    let (ours, home) = (board.colors(us), Rank::First.relative_to(us).bitboard());
    let minors = (board.pieces(Piece::Knight) | board.pieces(Piece::Bishop)) & ours;
    let may_castle = board.castle_rights(us).short.is_some();
    if board.occupied().len() < 24 || (minors.is_disjoint(home) && !may_castle) {
        return 0;
    }
    let is_long = mv.to.rank() == Rank::Fourth.relative_to(us);
    match (board.piece_on(mv.from), mv.to.file()) {
        _ if board.colors(!us).has(mv.to) => 0,
        (Some(Piece::Pawn), File::D | File::E) => 10 + 15 * Score::from(is_long),
        (Some(Piece::Pawn), File::C) => 10 * Score::from(is_long),
        (Some(Piece::Pawn), File::B | File::G) => -15 - 25 * Score::from(is_long),
        (Some(Piece::Pawn), _) => -30 - 20 * Score::from(is_long),
        (Some(Piece::Knight), _) if BitBoard::EDGES.has(mv.to) => -50,
        (Some(Piece::Knight | Piece::Bishop), _) => 20 * Score::from(home.has(mv.from)),
        (Some(Piece::King), _) if ours.has(mv.to) => 40,
        (Some(Piece::King), _) => -60,
        (Some(Piece::Rook), _) if may_castle => -40,
        _ => -10,
    }
}

/// The plies from the standard start in which a seed varies the play.
const OPENING_PLIES: usize = 8;

impl Manners for Chess {
    /// A lone knight, or bishops on one colour, can mate only a king that its own men hem in.
    fn can_win(&self, side: crate::game::Side) -> bool {
        use cozy_chess::{BitBoard, Color};
        let (board, colour) = (self.cozy(), Color::index(side.index()));
        let [own, theirs] =
            [colour, !colour].map(|it| board.colors(it) & !board.pieces(Piece::King));
        let (knights, bishops) = (board.pieces(Piece::Knight), board.pieces(Piece::Bishop));
        if own.is_empty() {
            false
        } else if own.is_subset(bishops) {
            let are_alike = [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES]
                .iter()
                .any(|it| bishops.is_subset(*it));
            !are_alike || !(knights | board.pieces(Piece::Pawn)).is_empty()
        } else {
            own.len() > 1
                || !own.is_subset(knights)
                || !theirs.is_subset(board.pieces(Piece::Queen))
        }
    }

    fn appeal(&self, mv: u16) -> Score {
        appeal(self.cozy(), decode(mv))
    }

    fn is_opening(&self) -> bool {
        let first = self.past.first().map_or(self.now.hash, |it| it.0);
        self.past.len() < OPENING_PLIES && first == Board::default().hash()
    }
}
