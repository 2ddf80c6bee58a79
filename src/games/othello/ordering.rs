//! The order of moves.

use super::bitboard::{Squares, around, odd_quadrants};

/// How good a move on `square` looks, by where that is.
#[inline(always)]
pub fn square_rank(square: Squares, empty: Squares, corners: Squares) -> i32 {
    let is_in = |set: Squares| i32::from(square & set != 0);
    100 * is_in(corners) - 30 * is_in(around(corners & empty) & !corners)
        + 40 * is_in(odd_quadrants(empty))
}

/// How good a move looks by what it leaves: the mover's `discs` on the frontier, and `corners` to take.
#[inline(always)]
pub fn reply_rank(discs: Squares, empty: Squares, corners: Squares) -> i32 {
    -25 * (around(discs) & empty).count_ones() as i32 - 150 * corners.count_ones() as i32
}
