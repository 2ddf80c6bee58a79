//! The order of moves.

use super::bitboard::{Squares, around, beside, odd_quadrants};

/// The squares that give access to an empty corner.
fn next_to_corners(empty: Squares, corners: Squares) -> Squares {
    around(corners & empty) & !corners
}

/// The squares to prefer when few are left, in order of importance. The last move in a region is an
/// advantage, hence the lone squares and the odd quadrants.
pub fn endgame_preferences(empty: Squares, corners: Squares) -> [Squares; 3] {
    let wide = empty | beside(empty);
    let lone = !(beside(empty) | wide << 8 | wide >> 8);
    [lone, !next_to_corners(empty, corners), odd_quadrants(empty)]
}

/// How good a move on `square` looks, by where that is.
pub fn square_rank(square: Squares, empty: Squares, corners: Squares) -> i32 {
    let is_in = |set: Squares| i32::from(square & set != 0);
    40 * is_in(corners) - 40 * is_in(next_to_corners(empty, corners))
        + 20 * is_in(odd_quadrants(empty))
}

/// A mobility score: the `legal` moves, corners most, plus the empty squares beside `other`'s discs.
#[inline(always)]
pub fn mobility(legal: Squares, other: Squares, empty: Squares, corners: Squares) -> i32 {
    let count = |set: Squares| set.count_ones() as i32;
    100 * count(legal) + 150 * count(legal & corners) + 20 * count(around(other) & empty)
}
