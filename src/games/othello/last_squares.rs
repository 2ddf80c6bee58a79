//! The margin when one or two squares are empty.
//!
//! Those positions are most of a proof. Working out every order at once is quicker than a search, whose
//! branches the processor cannot foresee.

use std::hint::select_unpredictable;

use super::bitboard::{Squares, flips, lines_through};

/// Below every margin.
const ILLEGAL: i32 = -99;

/// By a place in a full line, and the mover's discs in it: how many of the others a disc there turns over.
static TURNED: [[u8; 256]; 8] = {
    let (mut counts, mut index) = ([[0; 256]; 8], 0);
    while index < 8 * 256 {
        let (place, own) = (index / 256, index as u8);
        let (ahead, behind) = (own >> place >> 1, own << (7 - place) << 1);
        counts[place][own as usize] =
            (ahead.trailing_zeros() % 8 + behind.leading_zeros() % 8) as u8;
        index += 1;
    }
    counts
};

/// How many discs `own` turns over by taking the `last` square.
#[inline(always)]
fn turned(own: Squares, last: Squares) -> i32 {
    let lines = lines_through(own, last.trailing_zeros() as usize % 64);
    lines.map(|(place, discs)| TURNED[place][usize::from(discs)]).iter().sum::<u8>().into()
}

/// The `last` square goes to the mover, or else to the other side, or else to the winner.
#[inline(always)]
pub fn margin_of_one(own: Squares, other: Squares, last: Squares) -> i32 {
    let lead = own.count_ones() as i32 - other.count_ones() as i32;
    let (won, lost) = (turned(own, last), turned(other, last));
    let after_pass = select_unpredictable(lost > 0, -1 - 2 * lost, lead.signum());
    lead + select_unpredictable(won > 0, 1 + 2 * won, after_pass)
}

/// `None` if neither side can move.
#[inline(always)]
pub fn margin_of_two(own: Squares, other: Squares, empty: Squares) -> Option<i32> {
    match better_order(own, other, empty) {
        ILLEGAL => Some(-better_order(other, own, empty)).filter(|&it| it != -ILLEGAL),
        margin => Some(margin),
    }
}

#[inline(always)]
fn better_order(own: Squares, other: Squares, empty: Squares) -> i32 {
    let first = empty & empty.wrapping_neg();
    in_order(own, other, first, empty ^ first).max(in_order(own, other, empty ^ first, first))
}

#[inline(always)]
fn in_order(own: Squares, other: Squares, first: Squares, last: Squares) -> i32 {
    let flipped = flips(own, other, first.trailing_zeros() as u16);
    let margin = -margin_of_one(other ^ flipped, own ^ flipped ^ first, last);
    select_unpredictable(flipped == 0, ILLEGAL, margin)
}
