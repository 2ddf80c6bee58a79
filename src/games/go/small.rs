//! Uniform playouts on boards of up to 10x10, whose points fit in one 128-bit set.
//!
//! The general board draws a point, tests it and draws again, and walks its chains stone by stone.
//! The processor predicts none of those branches. Here the legal points are one set, and only a
//! capture branches.

use std::hint::select_unpredictable as pick;

use super::board::{Board, Content, NOWHERE, Point};
use crate::game::{Random, Side};

/// A set of points. Rows have a fixed length, so that every shift is a constant. Places are taken
/// modulo 128, which spares the bounds checks.
type Set = u128;

/// The largest board that fits.
pub const LARGEST: u16 = 10;
const ROW: usize = LARGEST as usize + 1;
/// Stands for no chain. It is a point of the edge.
const NO_CHAIN: u8 = 0;

/// The numbers 0 to 127 as bytes. A loop counter would be compared as a wide integer instead.
static PLACES: [u8; 128] = {
    let (mut places, mut index) = ([0; 128], 0);
    while index < 128 {
        places[index] = index as u8;
        index += 1;
    }
    places
};

#[derive(Clone, Copy, Default)]
struct Chain {
    stones: Set,
    /// The points beside its stones. The empty ones are its liberties.
    halo: Set,
}

pub struct SmallBoard {
    /// The stones of each side.
    stones: [Set; 2],
    empty: Set,
    /// The stones whose chains have one liberty.
    in_atari: Set,
    ko: Set,
    /// The points on the first line.
    rim: Set,
    /// For each side and point, the name of the side's chain there. A chain is named by one of its points.
    names: [[u8; 128]; 2],
    chains: [Chain; 128],
}

/// The points beside those of `set`, on the board or not.
fn beside(set: Set) -> Set {
    set << 1 | set >> 1 | set << ROW | set >> ROW
}

fn is_single(set: Set) -> bool {
    set.count_ones() == 1
}

/// `set` if the condition holds, and else nothing, without a branch.
fn only_if(condition: bool, set: Set) -> Set {
    set & Set::from(condition).wrapping_neg()
}

/// The bit index of the point that has `rank` points of `set` before it.
fn select(set: Set, mut rank: u32) -> usize {
    static IN_BYTE: [[u8; 8]; 256] = {
        let (mut table, mut index) = ([[0; 8]; 256], 0);
        while index < 256 * 8 {
            let (byte, bit) = (index / 8, index % 8);
            let rank = (byte & ((1usize << bit) - 1)).count_ones() as usize;
            table[byte][rank] += bit as u8 * (byte >> bit & 1) as u8;
            index += 1;
        }
        table
    };
    let (low, in_low) = (set as u64, (set as u64).count_ones());
    let mut word = pick(rank < in_low, low, (set >> 64) as u64);
    let mut place = pick(rank < in_low, 0, 64);
    rank = pick(rank < in_low, rank, rank.wrapping_sub(in_low));
    for width in [32, 16, 8] {
        let below = (word & ((1 << width) - 1)).count_ones();
        let step = pick(rank < below, 0, width);
        rank = pick(rank < below, rank, rank.wrapping_sub(below));
        (word, place) = (word >> step, place + step);
    }
    place as usize + usize::from(IN_BYTE[word as usize & 255][rank as usize & 7])
}

/// Where a point of `board` lies in a set.
fn place_of(board: &Board, point: Point) -> usize {
    let (x, y) = board.coordinates(point);
    ROW * usize::from(y + 1) + usize::from(x + 1)
}

impl SmallBoard {
    #[inline(always)]
    pub fn new(board: &Board) -> Self {
        let row: Set = ((1 << board.size) - 1) << 1;
        let all = (1..board.size + 1).fold(0, |all, y| all | row << (ROW * usize::from(y)));
        let mut small = Self {
            stones: [0; 2],
            empty: all,
            in_atari: 0,
            ko: if board.ko == NOWHERE { 0 } else { 1 << place_of(board, board.ko) },
            rim: all & !(all << 1 & all >> 1 & all << ROW & all >> ROW),
            names: [[NO_CHAIN; 128]; 2],
            chains: [Chain::default(); 128],
        };
        // `for_each` inlines the filter, where a `for` loop would call it at each point.
        board.heads().for_each(|head| {
            let side = usize::from(board.at(head) == Content::White);
            let (name, mut stones) = (place_of(board, head), 0);
            for place in board.chain(head).map(|stone| place_of(board, stone)) {
                small.names[side][place] = name as u8;
                stones |= 1 << place;
            }
            small.chains[name] = Chain { stones, halo: beside(stones) };
            small.stones[side] |= stones;
            small.empty ^= stones;
            small.in_atari |= only_if(board.is_atari(head), stones);
        });
        small
    }

    /// The points where `side` may play, except its own eyes.
    fn choices(&self, side: Side) -> Set {
        let (ours, theirs) = (self.stones[side.index()], self.stones[(!side).index()]);
        let legal = beside(self.empty | ours & !self.in_atari | theirs & self.in_atari) & !self.ko;
        // An eye is false with two enemies on its diagonals, or on the rim with one. `one` and `two`
        // are the points with that many enemies to their left and right.
        let (left, right) = (theirs << 1, theirs >> 1);
        let (one, two) = (left | right, left & right);
        let (below, above) = (one << ROW, one >> ROW);
        let false_eyes = two << ROW | two >> ROW | below & above | (below | above) & self.rim;
        self.empty & legal & (beside(self.empty | theirs) | false_eyes)
    }

    /// The names of the chains of `side` beside a point.
    fn names_beside(&self, side: Side, place: usize) -> [u8; 4] {
        let name = |place: usize| self.names[side.index()][place % 128];
        [name(place - ROW), name(place - 1), name(place + 1), name(place + ROW)]
    }

    fn chain(&self, name: u8) -> Chain {
        self.chains[usize::from(name) % 128]
    }

    #[inline(always)]
    fn play(&mut self, side: Side, place: usize) {
        let stone = 1 << place;
        let mut joined = Chain { stones: stone, halo: beside(stone) };
        let victims = joined.halo & self.stones[(!side).index()] & self.in_atari;
        self.stones[side.index()] |= stone;
        self.empty ^= stone;

        for name in self.names_beside(!side, place) {
            let chain = self.chain(name);
            self.in_atari |= only_if(is_single(chain.halo & self.empty), chain.stones);
        }
        let friends = self.names_beside(side, place);
        for name in friends {
            let chain = self.chain(name);
            joined = Chain { stones: joined.stones | chain.stones, halo: joined.halo | chain.halo };
        }
        self.chains[place % 128] = joined;
        let ([a, b, c, d], new) = (friends, place as u8);
        #[expect(clippy::needless_range_loop, reason = "only so is it a few vector instructions")]
        for index in 0..PLACES.len() {
            let name = &mut self.names[side.index()][index];
            let joins = (*name == a) | (*name == b) | (*name == c) | (*name == d);
            *name = if joins & (*name != NO_CHAIN) | (PLACES[index] == new) { new } else { *name };
        }

        self.ko = 0;
        if victims != 0 {
            let taken = self.capture(side, victims);
            let is_ko = joined.stones == stone && joined.halo & self.empty == taken;
            self.ko = only_if(is_ko & is_single(taken), taken);
        }
        let in_atari = only_if(is_single(joined.halo & self.empty), joined.stones);
        self.in_atari = self.in_atari & !joined.stones | in_atari;
    }

    /// Captures for `side` the chains that contain `victims`, and returns their stones.
    fn capture(&mut self, side: Side, mut victims: Set) -> Set {
        let mut taken = 0;
        while victims != 0 {
            let dead = self.names[(!side).index()][victims.trailing_zeros() as usize % 128];
            for name in &mut self.names[(!side).index()] {
                *name = if *name == dead { NO_CHAIN } else { *name };
            }
            taken |= self.chain(dead).stones;
            victims &= !taken;
        }
        self.stones[(!side).index()] ^= taken;
        self.empty |= taken;
        // A chain that gains a liberty is out of atari, unless it is the one that captured.
        self.in_atari &= !taken;
        let mut relieved = beside(taken) & self.in_atari;
        while relieved != 0 {
            let name = self.names[side.index()][relieved.trailing_zeros() as usize % 128];
            self.in_atari &= !self.chain(name).stones;
            relieved &= self.in_atari;
        }
        taken
    }

    /// Plays until both sides pass, or for `plies`, and returns Black's lead.
    #[inline(always)]
    pub fn play_out(&mut self, mut side: Side, plies: u16, random: &mut Random) -> i32 {
        let mut has_passed = false;
        for _ in 0..plies {
            match self.choices(side) {
                0 if has_passed => break,
                0 => (has_passed, self.ko) = (true, 0),
                choices => {
                    let rank = random.below(choices.count_ones() as usize);
                    self.play(side, select(choices, rank as u32));
                    has_passed = false;
                }
            }
            side = !side;
        }
        let area = |stones: Set| (stones | beside(stones) & self.empty).count_ones() as i32;
        area(self.stones[0]) - area(self.stones[1])
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_agrees_with_the_general_board_at_every_move() {
        for seed in 0..180 {
            let (mut board, mut random) = (Board::new(2 + seed % 9), Random::new(seed.into()));
            let mut small = SmallBoard::new(&board);
            for side in Side::BOTH.into_iter().cycle().take(250) {
                let is_choice = |&point: &Point| {
                    board.at(point) == Content::Empty
                        && board.allows(side, point)
                        && !board.is_eye(side, point)
                };
                let points: Vec<Point> = board.points().filter(is_choice).collect();
                let set = points.iter().map(|&point| 1 << place_of(&board, point)).sum::<Set>();
                assert_eq!(small.choices(side), set, "seed {seed}");
                assert_eq!(SmallBoard::new(&board).choices(side), set, "seed {seed}");
                assert_eq!(small.play_out(side, 0, &mut random), board.settled_lead());
                let rank = random.below(points.len());
                match points.get(rank) {
                    Some(&point) => {
                        small.play(side, select(set, rank as u32));
                        board.play(side, point, |_| {});
                    }
                    None => (small.ko, board.ko) = (0, NOWHERE),
                }
            }
        }
    }
}
