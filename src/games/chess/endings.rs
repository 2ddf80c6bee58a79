//! What is known of endings that are too long to search, and too rare in training to learn.

use cozy_chess::{BitBoard, Board, Color, Piece, Square};

use crate::traits::Score;

/// The least score against a bare king that can be mated.
const KNOWN_WIN: Score = 2000;

/// The same against a king and one piece that is outweighed, such as a rook by a queen.
const LIKELY_WIN: Score = 400;

/// A side's pieces, in pawns.
fn force(board: &Board, colour: Color) -> u32 {
    let count = |piece| board.colored_pieces(colour, piece).len();
    3 * (count(Piece::Knight) + count(Piece::Bishop))
        + 5 * count(Piece::Rook)
        + 9 * count(Piece::Queen)
}

/// Whether the pieces of `colour` can mate a bare king by force.
fn can_mate(board: &Board, colour: Color) -> bool {
    let bishops = board.colored_pieces(colour, Piece::Bishop);
    let colours = u32::from(!bishops.is_disjoint(BitBoard::DARK_SQUARES))
        + u32::from(!bishops.is_subset(BitBoard::DARK_SQUARES));
    let majors = (board.pieces(Piece::Rook) | board.pieces(Piece::Queen)) & board.colors(colour);
    !majors.is_empty() || 2 * colours + board.colored_pieces(colour, Piece::Knight).len() >= 3
}

/// The mop-up evaluation: a reward for driving a king to where it can be mated.
fn mop_up(board: &Board, leader: Color) -> Score {
    let (hunter, prey) = (board.king(leader), board.king(!leader));
    let off_centre = |line: usize| (2 * line).abs_diff(7) as Score;
    let mut reward = 6 * (off_centre(prey.file() as usize) + off_centre(prey.rank() as usize));
    // Bishop and knight mate only in a corner of the bishop's colour.
    if force(board, leader) == 6 && board.pieces(Piece::Knight).len() == 1 {
        let is_dark = board.pieces(Piece::Bishop).is_subset(BitBoard::DARK_SQUARES);
        let square: Square = if is_dark { prey } else { prey.flip_file() };
        reward += 40 * (square.file() as usize + square.rank() as usize).abs_diff(7) as Score;
    }
    let distance = (hunter.file() as usize)
        .abs_diff(prey.file() as usize)
        .max((hunter.rank() as usize).abs_diff(prey.rank() as usize));
    reward + 16 * (7 - distance as Score)
}

/// The network's `score` for the side to move, mended where a side has no pawn.
#[inline(never)]
pub fn adjust(board: &Board, score: Score) -> Score {
    let mover = board.side_to_move();
    let pawns = |colour| board.colored_pieces(colour, Piece::Pawn).len();
    for (leader, sign) in [(mover, 1), (!mover, -1)] {
        let lead = force(board, leader) as Score - force(board, !leader) as Score;
        let least = match board.colors(!leader).len() {
            1 => KNOWN_WIN,
            2 if pawns(!leader) == 0 && lead > 3 => LIKELY_WIN,
            _ => continue,
        };
        if can_mate(board, leader) {
            return sign * (least + 100 * (lead + pawns(leader) as Score) + mop_up(board, leader));
        }
    }
    let leader = if score >= 0 { mover } else { !mover };
    match pawns(leader) {
        0 if !can_mate(board, leader) => score / 32,
        0 if force(board, leader) <= force(board, !leader) + 3 => score / 4,
        _ => score,
    }
}
