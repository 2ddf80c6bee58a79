//! Moves in 16 bits: the origin, the target, and the piece promoted to. Castling is the king
//! taking its own rook.

use cozy_chess::{BitBoard, Board, Piece, Square};

use crate::game::Move;

pub fn encode(mv: cozy_chess::Move) -> Move {
    mv.from as u16 | (mv.to as u16) << 6 | mv.promotion.map_or(0, |piece| piece as u16) << 12
}

#[inline(always)]
pub fn decode(bits: Move) -> cozy_chess::Move {
    let square = |bits: u16| Square::index(usize::from(bits & 63));
    let promotion = Piece::try_index(usize::from(bits >> 12)).filter(|&piece| piece != Piece::Pawn);
    cozy_chess::Move { from: square(bits), to: square(bits >> 6), promotion }
}

/// The squares of the pawns, the knights and so on. `array::map` would not be inlined.
pub fn piece_sets(board: &Board) -> [BitBoard; 6] {
    let mut sets = [BitBoard::EMPTY; 6];
    for piece in Piece::ALL {
        sets[piece as usize] = board.pieces(piece);
    }
    sets
}

/// The index of the piece on `square`, without a branch. An empty square gives a pawn, which is
/// what en passant takes.
#[inline(always)]
pub fn piece_index(board: &Board, square: Square) -> usize {
    let [_, knights, bishops, rooks, queens, kings] = piece_sets(board);
    let bit = |set: BitBoard| (set.0 >> square as u32 & 1) as usize;
    bit(knights | rooks | kings) | bit(bishops | rooks) << 1 | bit(queens | kings) << 2
}

/// Whether `mv` takes something.
#[inline(always)]
pub fn is_capture(board: &Board, mv: cozy_chess::Move) -> bool {
    board.colors(!board.side_to_move()).has(mv.to)
        || (board.pieces(Piece::Pawn).has(mv.from) && mv.from.file() != mv.to.file())
}
