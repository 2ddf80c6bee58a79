//! Follow-ups: what threats lead to. A shape describes one cell, but an attack is a chain: the stone that
//! threatens on one line also builds on another, where the next threat is made (Allis's *dependency*).
//!
//! This counts the links of such chains, as if the defender's replies were out of the way, and the
//! cells that both sides need. It is only for the network, so a row of six counts under both rules.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u64x8};

use super::bitboards::Bitboards;
use crate::game::Side;
use crate::game::grid::{Cell, Size};
use crate::games::rows::MAX_SIDE;

/// The number of counts for each side.
pub const FOLLOW_UPS: usize = 32;
/// The words of a bitboard for boards up to 15x15. Larger boards take `WORDS`.
const FEW_WORDS: usize = 4;
const WORDS: usize = (MAX_SIDE * (MAX_SIDE + 1)).div_ceil(64);
/// The most that one direction adds to a count, so that four fit a byte.
const MOST: u64 = 63;

/// The board as bitboards, row after row, with a spare bit between.
#[derive(Clone, Copy, Debug)]
pub struct Stones {
    size: Size,
    cells: [u64; WORDS],
    stones: [[u64; WORDS]; 2],
}

impl Stones {
    /// An empty board.
    pub fn new(size: Size) -> Self {
        let mut full = Self { size, cells: [0; WORDS], stones: [[0; WORDS]; 2] };
        size.cells().for_each(|cell| full.toggle(Side::First, cell));
        Self { size, cells: full.stones[0], stones: [[0; WORDS]; 2] }
    }

    #[inline(always)]
    fn stride(&self) -> usize {
        usize::from(self.size.width) + 1
    }

    /// Puts a stone on an empty cell, or takes it off again.
    #[inline(always)]
    pub fn toggle(&mut self, side: Side, cell: Cell) {
        let bit = usize::from(cell.y) * self.stride() + usize::from(cell.x);
        self.stones[side.index()][bit / 64] ^= 1 << (bit % 64);
    }

    /// Each side's follow-up counts.
    #[inline(never)]
    pub fn follow_ups(&self, level: Level) -> [[u8; FOLLOW_UPS]; 2] {
        match self.stride() * usize::from(self.size.height) <= 64 * FEW_WORDS {
            true => dispatch!(level, simd => Board::<_, FEW_WORDS>::new(simd, self).follow_ups()),
            false => dispatch!(level, simd => Board::<_, WORDS>::new(simd, self).follow_ups()),
        }
    }
}

/// A position, for each side and direction.
#[derive(Clone, Copy)]
struct Board<S: Simd, const N: usize> {
    /// The shift from one cell to the next, in each lane's direction.
    step: u64x8<S>,
    own: Bitboards<S, N>,
    /// The cells that are empty or the side's own.
    open: Bitboards<S, N>,
}

/// The empty cells where a stone would make at least each of these rows.
struct Rows<B> {
    open_one: B,
    two: B,
    open_two: B,
    three: B,
    open_three: B,
    four: B,
    open_four: B,
}

impl<S: Simd, const N: usize> Board<S, N> {
    #[inline(always)]
    fn new(simd: S, board: &Stones) -> Self {
        let (row, [first, second]) = (board.stride() as u64, &board.stones);
        let own = Bitboards::new(simd, [first, second]);
        let step = [1, row - 1, row, row + 1, 1, row - 1, row, row + 1].simd_into(simd);
        Self { step, own, open: Bitboards::new(simd, [&board.cells; 2]) & !own.opposite() }
    }

    /// A window is marked at its first cell. It is five open cells, or four with an open one on each hand.
    #[inline(always)]
    fn rows(&self) -> Rows<Bitboards<S, N>> {
        let (Self { step, own, open }, leap) = (*self, self.step + self.step);
        let open_2 = open & open.down(step);
        let open_4 = open_2 & open_2.down(leap);
        let five = open_4 & open_4.down(step);
        let four = five & five.up(step);

        // The windows with at least so many stones in their first four cells.
        let (either, both) = (own | own.down(step), own & own.down(step));
        let (far_either, far_both) = (either.down(leap), both.down(leap));
        let has_1 = either | far_either;
        let has_2 = both | far_both | either & far_either;
        let has_3 = both & far_either | either & far_both;
        let fifth = own.down(leap).down(leap);
        Rows {
            open_one: self.cells::<4>(four),
            two: self.cells::<5>(five & (has_1 | fifth)),
            open_two: self.cells::<4>(four & has_1),
            three: self.cells::<5>(five & (has_2 | has_1 & fifth)),
            open_three: self.cells::<4>(four & has_2),
            four: self.cells::<5>(five & (has_3 | has_2 & fifth)),
            open_four: self.cells::<4>(four & has_3),
        }
    }

    /// The empty cells of `windows` of four or five.
    #[inline(always)]
    fn cells<const LENGTH: usize>(&self, windows: Bitboards<S, N>) -> Bitboards<S, N> {
        let two = windows | windows.up(self.step);
        let four = two | two.up(self.step + self.step);
        !self.own & if LENGTH == 4 { four } else { four | four.up(self.step) }
    }

    /// The cells up to four steps from one of `cells`, with nothing in the way.
    #[inline(always)]
    fn reach(&self, cells: Bitboards<S, N>) -> Bitboards<S, N> {
        let (Self { step, open, .. }, leap) = (*self, self.step + self.step);
        let (ahead, behind) = (cells.up(step) & open, cells.down(step) & open);
        let (ahead, behind) = (ahead | ahead.up(step) & open, behind | behind.down(step) & open);
        ahead
            | behind
            | open & (ahead.up(leap) & open.up(step) | behind.down(leap) & open.down(step))
    }

    #[inline(always)]
    fn follow_ups(&self) -> [[u8; FOLLOW_UPS]; 2] {
        // What a stone would make along the line. A *budding* row is one stone short of a threat.
        let Rows { open_one, two, open_two, three, open_three, four, open_four } = self.rows();
        let (threat, building) = (open_three | four, open_two | three);
        let budding = building & !threat;
        let (weak, bare) = (two & !building, open_one & !building);

        // What a stone would make on the cell's other three lines.
        let threatens = threat.across();
        let builds = building.across() & !threatens;

        // The cells helped by a first threat, and by a second threat that the first made possible.
        let helped = self.reach(threatens);
        let next = helped & budding;
        let threatens_next = next.across() & !threatens;
        let helped_next = self.reach(threatens_next);
        // The cells helped by a threat that also extends a budding row.
        let helped_well = self.reach((budding & threatens).across() & threatens);

        // What the other side would make there.
        let their_four = (four | four.across()).opposite();
        let their_threat = (threat | threatens).opposite();
        let their_row = (building | builds).opposite();

        let counts: [_; FOLLOW_UPS] = [
            (helped & threat & threatens).count(),
            (helped & threat & builds).count(),
            (next & three & threatens).count(),
            (next & three & builds).count(),
            (next & three).count(),
            (next & !three & threatens).count(),
            (next & !three & builds).count(),
            (next & !three).count(),
            (helped & weak & threatens).count(),
            (helped & weak & builds).count(),
            (helped & bare & threatens).count(),
            (helped & bare & builds).count(),
            (next & threatens_next).count(),
            (helped_next & budding & threatens).count(),
            (helped_next & budding & threatens_next).count(),
            (helped_next & budding & builds).count(),
            (helped_next & (weak | bare) & threatens).count(),
            (helped_well & budding & threatens).count(),
            (helped_well & budding & threatens_next).count(),
            (helped_well & budding & builds).count(),
            (helped_well & (weak | bare) & threatens).count(),
            (their_four & four).count(),
            (their_four & open_three).count(),
            (their_four & next).count(),
            (their_threat & open_four).count(),
            (their_threat & four).count(),
            (their_threat & open_three).count(),
            (their_threat & next).count(),
            (their_threat & next & threatens).count(),
            (their_threat & next & builds).count(),
            (their_row & four).count(),
            (their_row & open_three).count(),
        ];
        sum_by_side(counts)
    }
}

/// Sums each side's four directions, for eight counts at a time in the bytes of a word.
#[inline(always)]
fn sum_by_side<S: Simd>(counts: [u64x8<S>; FOLLOW_UPS]) -> [[u8; FOLLOW_UPS]; 2] {
    let mut sums = [[[0; 8]; FOLLOW_UPS / 8]; 2];
    for word in 0..FOLLOW_UPS / 8 {
        let mut packed = counts[8 * word].min(MOST);
        for byte in 1..8 {
            packed |= counts[8 * word + byte].min(MOST) << (8 * byte as u32);
        }
        let (first, second) = packed.split();
        sums[0][word] = first.reduce_sum().to_le_bytes();
        sums[1][word] = second.reduce_sum().to_le_bytes();
    }
    bytemuck::cast(sums)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Random;
    use crate::network::levels;

    const WAYS: [[i32; 2]; 4] = [[1, 0], [0, 1], [1, 1], [1, -1]];

    /// The stones, by rows.
    struct Plain(Vec<Vec<Option<Side>>>);

    impl Plain {
        fn random(width: usize, height: usize, seed: u64) -> Self {
            let mut random = Random::new(seed);
            let mut stone = |_| Side::BOTH.get(random.below(7)).copied();
            Self((0..height).map(|_| (0..width).map(&mut stone).collect()).collect())
        }

        fn counts(&self, level: Level) -> [[u8; FOLLOW_UPS]; 2] {
            let size = Size { width: self.0[0].len() as u8, height: self.0.len() as u8 };
            let mut stones = Stones::new(size);
            for cell in size.cells() {
                let stone = self.0[usize::from(cell.y)][usize::from(cell.x)];
                stone.into_iter().for_each(|side| stones.toggle(side, cell));
            }
            stones.follow_ups(level)
        }

        /// 1 for the first side's stone, 0 for room, and -1 for neither.
        fn at(&self, [x, y]: [i32; 2], [dx, dy]: [i32; 2], steps: i32) -> i32 {
            let row = self.0.get((y + steps * dy) as usize);
            match row.and_then(|row| row.get((x + steps * dx) as usize)) {
                Some(Some(Side::First)) => 1,
                Some(None) => 0,
                _ => -1,
            }
        }

        /// Whether a stone of the first side would make a four or an open three along `way`.
        fn threat(&self, cell: [i32; 2], way: [i32; 2]) -> bool {
            let at = |steps| self.at(cell, way, steps);
            let is_open = |from, length| (from..from + length).all(|it| at(it) >= 0);
            let stones = |from, length| (from..from + length).map(at).sum::<i32>();
            let is_four = (-4..=0).any(|from| is_open(from, 5) && stones(from, 5) >= 3);
            let is_three = (-3..=0).any(|from| is_open(from - 1, 6) && stones(from, 4) >= 2);
            at(0) == 0 && (is_four || is_three)
        }

        /// The first count: double threats in line with a threat that crosses the line.
        fn helped_double_threats(&self) -> usize {
            let crosses = |cell, way| WAYS.iter().any(|&it| it != way && self.threat(cell, it));
            let is_helped = |cell @ [x, y]: [i32; 2], way @ [dx, dy]: [i32; 2]| {
                [-1, 1].into_iter().any(|hand| {
                    let open =
                        (1..5).map(|it| it * hand).take_while(|&it| self.at(cell, way, it) >= 0);
                    { open }.any(|steps| crosses([x + steps * dx, y + steps * dy], way))
                })
            };
            let cells = (0..20).flat_map(|x| (0..20).map(move |y| [x, y]));
            let lines = cells.flat_map(|cell| WAYS.map(|way| (cell, way)));
            lines
                .filter(|&(at, way)| self.threat(at, way) && crosses(at, way) && is_helped(at, way))
                .count()
        }
    }

    #[test]
    fn the_counts_are_those_of_a_plain_scan_on_every_processor_and_under_symmetry() {
        let mut seen = [false; FOLLOW_UPS];
        let sizes = [[5, 5], [15, 15], [16, 15], [20, 6], [20, 20]];
        for (seed, [width, height]) in (0..40).zip(sizes.into_iter().cycle()) {
            let board = Plain::random(width, height, seed);
            let [first, second] = board.counts(Level::new());
            assert_eq!(usize::from(first[0]), board.helped_double_threats(), "seed {seed}");
            seen.iter_mut().zip(first).for_each(|(seen, count)| *seen |= count > 0);

            // A quarter turn, with the colours changed.
            let column = |x: usize| board.0.iter().rev().map(|row| row[x].map(|it| !it)).collect();
            let turned = Plain((0..width).map(column).collect());
            for level in levels() {
                assert_eq!(turned.counts(level), [second, first], "seed {seed}, {level:?}");
            }
        }
        assert_eq!(seen, [true; FOLLOW_UPS]);
    }
}
