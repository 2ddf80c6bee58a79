//! The order of moves.

use super::bitboard::{Squares, around, odd_quadrants};

/// How good a move on `square` looks, by where that is.
#[inline(always)]
pub fn square_rank(square: Squares, empty: Squares, corners: Squares) -> i32 {
    let is_in = |set: Squares| i32::from(square & set != 0);
    80 * is_in(corners) - 60 * is_in(around(corners & empty) & !corners)
        + 40 * is_in(odd_quadrants(empty))
}

/// The `legal` moves, of which corners count most, and those that may come: the squares beside the `other` side's discs.
#[inline(always)]
pub fn mobility(legal: Squares, other: Squares, empty: Squares, corners: Squares) -> i32 {
    let count = |set: Squares| set.count_ones() as i32;
    100 * count(legal) + 150 * count(legal & corners) + 25 * count(around(other) & empty)
}
