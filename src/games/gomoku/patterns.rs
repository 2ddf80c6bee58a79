//! What a stone on an empty cell would make of one line through it.
//!
//! Only the five cells on each side matter, up to the first that is blocked. Each such *half* is coded as a
//! number below 64: its stones, the nearest first, under a marker bit.

use std::sync::LazyLock;

use Pattern::*;

/// The row that the stone would be part of. A row is *open* if one more stone can make an open row
/// of the next length, and a four is open if it has two ways to become five.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pattern {
    /// No five can ever pass through the cell.
    Dead,
    One,
    OpenOne,
    Two,
    OpenTwo,
    /// An open two with three ways to grow.
    WideTwo,
    /// An open two with more than three ways to grow.
    FreeTwo,
    Three,
    OpenThree,
    /// An open three with more than one way to grow.
    WideThree,
    Four,
    OpenFour,
    Five,
}

pub const PATTERNS: usize = Five as usize + 1;

/// The patterns under one rule, by the two halves.
#[derive(Debug)]
pub struct Patterns {
    /// For left and right: a table from the five cells open to each side to the half that each side sees.
    halves: [[[u8; 2]; 1 << 10]; 2],
    patterns: [[Pattern; 64]; 64],
}

/// The pattern with these halves, given those of all the halves with one more stone.
fn classify(known: &[[Pattern; 64]; 64], [left, right]: [usize; 2], is_exact: bool) -> Pattern {
    let run = |half: usize| half.trailing_ones().min(half.ilog2());
    match 1 + run(left) + run(right) {
        6.. if is_exact => return Dead,
        5.. => return Five,
        _ => {}
    }
    let grown = |half: usize| {
        (0..half.ilog2().min(4)).map(move |cell| half | 1 << cell).filter(move |&next| next != half)
    };
    let next = grown(left).map(|left| known[left][right]);
    let next: Vec<Pattern> = next.chain(grown(right).map(|right| known[left][right])).collect();
    let ways = |least: Pattern| next.iter().filter(|&&pattern| pattern >= least).count();
    match next.iter().copied().max().unwrap_or(Dead) {
        Five => [Four, OpenFour][ways(Five).min(2) - 1],
        OpenFour => [OpenThree, WideThree][ways(OpenFour).min(2) - 1],
        Four => Three,
        OpenThree | WideThree => [OpenTwo, OpenTwo, WideTwo, FreeTwo][ways(OpenThree).min(4) - 1],
        Three => Two,
        OpenTwo | WideTwo | FreeTwo => OpenOne,
        Two => One,
        OpenOne | One | Dead => Dead,
    }
}

impl Patterns {
    /// The table for exactly five, or else for five or more.
    pub fn get(is_exact: bool) -> &'static Self {
        static TABLES: [LazyLock<Patterns>; 2] =
            [LazyLock::new(|| Patterns::new(false)), LazyLock::new(|| Patterns::new(true))];
        &TABLES[usize::from(is_exact)]
    }

    fn new(is_exact: bool) -> Self {
        let mut patterns = [[Dead; 64]; 64];
        for (left, right) in (1..64).rev().flat_map(|left| (1..64).rev().map(move |r| (left, r))) {
            patterns[left][right] = classify(&patterns, [left, right], is_exact);
        }
        let half = |open: u8, open_to_other: u8| {
            let marker = 1 << open.trailing_ones();
            marker | !open_to_other & (marker - 1)
        };
        let hand = |outwards: fn(u8) -> u8| {
            std::array::from_fn(|cells| {
                let [first, second] = [cells & 31, cells >> 5].map(|open| outwards(open as u8));
                [half(first, second), half(second, first)]
            })
        };
        Self { halves: [hand(|open| open.reverse_bits() >> 3), hand(|open| open)], patterns }
    }

    /// Each side's pattern at `place` in `line`, as [`pack`] makes it.
    pub fn at(&self, line: u64, place: u32) -> [Pattern; 2] {
        let halves = |hand: usize, shift: u32| {
            let cells = line >> shift & (31 << 32 | 31);
            self.halves[hand][(cells | cells >> 27) as usize & 1023]
        };
        let (left, right) = (halves(0, place), halves(1, place + 6));
        let pattern = |side: usize| {
            self.patterns[usize::from(left[side] & 63)][usize::from(right[side] & 63)]
        };
        [pattern(0), pattern(1)]
    }
}

/// The cells of a line that are open to each side, in one word, with five blocked cells before each.
pub fn pack([first, second]: [u32; 2]) -> u64 {
    u64::from(first) << 5 | u64::from(second) << 37
}
