//! What is known of endings, where a sum of features misleads.

use cozy_chess::{BitBoard, Board, Color, Piece, Square};

use super::FULL_SCALE;
use super::pawns::distance;
use crate::traits::Score;

/// A side's pieces, in pawns.
#[inline(always)]
fn force(board: &Board, colour: Color) -> u32 {
    let count = |piece| board.colored_pieces(colour, piece).len();
    3 * (count(Piece::Knight) + count(Piece::Bishop))
        + 5 * count(Piece::Rook)
        + 9 * count(Piece::Queen)
}

/// How much of its lead the `leader` can hope to turn into a win, out of `FULL_SCALE`.
#[inline(always)]
pub fn scale(board: &Board, leader: Color) -> Score {
    let pawns = board.colored_pieces(leader, Piece::Pawn).len() as Score;
    let (ours, theirs) = (force(board, leader), force(board, !leader));
    let two_knights = ours == 6 && board.colored_pieces(leader, Piece::Knight).len() == 2;
    let bishops = board.pieces(Piece::Bishop);
    let opposite_bishops = bishops.len() == 2
        && (bishops & board.colors(leader)).len() == 1
        && (bishops & BitBoard::DARK_SQUARES).len() == 1;
    match pawns {
        0 if ours <= 3 || two_knights => 1,
        0 if ours <= theirs + 3 => 8,
        _ if opposite_bishops && ours == 3 && theirs == 3 => 16 + 4 * pawns,
        _ if ours > theirs + 3 => FULL_SCALE,
        _ => FULL_SCALE.min(38 + 6 * pawns - 6 * Score::from(opposite_bishops)),
    }
}

/// A reward for driving a bare king to where it can be mated, which is too far off to be searched.
#[inline(always)]
pub fn chase(board: &Board, leader: Color) -> Score {
    if board.colors(!leader).len() > 1 || force(board, leader) < 5 || scale(board, leader) == 1 {
        return 0;
    }
    let (hunter, prey) = (board.king(leader), board.king(!leader));
    let off_centre = |line: usize| (2 * line).abs_diff(7) as Score;
    let mut reward = 6 * (off_centre(prey.file() as usize) + off_centre(prey.rank() as usize));
    // Bishop and knight mate only in a corner of the bishop's colour.
    if force(board, leader) == 6 && board.pieces(Piece::Knight).len() == 1 {
        let is_dark = board.pieces(Piece::Bishop).is_subset(BitBoard::DARK_SQUARES);
        let square: Square = if is_dark { prey } else { prey.flip_file() };
        reward += 40 * (square.file() as usize + square.rank() as usize).abs_diff(7) as Score;
    }
    reward + 16 * (7 - distance(hunter, prey) as Score)
}
