//! A simple evaluation, in hundredths of a disc: mobility, the frontier, corners and stable discs.

use super::bitboard::{CORNERS, Squares, around, mobility, odd_quadrants, stable_discs};

const MOVE: i32 = 110;
/// For each empty square beside the other side's discs, where a move may come later.
const FRONTIER: i32 = 35;
const CORNER: i32 = 500;
/// For a disc beside an empty corner.
const EXPOSED: i32 = -250;
const STABLE: i32 = 90;

/// The score for the side with the discs `own`, which is to move and can play on `legal`.
#[inline(always)]
pub fn evaluate(own: Squares, other: Squares, empty: Squares, legal: Squares, size: u8) -> i32 {
    let lead =
        |ours: Squares, theirs: Squares| ours.count_ones() as i32 - theirs.count_ones() as i32;
    let corners = CORNERS[usize::from(size / 2) % 5];
    let exposed = around(corners & empty);
    let mut score = MOVE * lead(legal, mobility(other, own) & empty)
        + FRONTIER * lead(around(other) & empty, around(own) & empty)
        + CORNER * lead(own & corners, other & corners)
        + EXPOSED * lead(own & exposed, other & exposed);
    if corners & !empty != 0 {
        score += STABLE * lead(stable_discs(own, empty, size), stable_discs(other, empty, size));
    }
    score
}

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
