//! What a network sees of a position.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::planes::{board_ownership, board_planes};
use super::{BoardView, Geometry, Move, Notation, Planes, Regions, Score, Side};

/// The stages that a game can be divided into. Each has its own output weights.
pub const STAGES: usize = 8;
/// The most features of a game.
pub const MOST_FEATURES: usize = 1 << 16;
/// What can be on a cell, for each side: a stone, or a letter.
const SYMBOLS: usize = 27;

/// A feature, and how many more times it holds.
pub type Change = (u16, i16);
/// Changes are listed this many at a time, for bits and for counts: writing a few too many costs
/// less than a branch on their number.
const BITS_AT_ONCE: usize = 2;
const COUNTS_AT_ONCE: usize = 8;
/// So a list of them needs this much room beyond its end.
pub const SPARE_CHANGES: usize = COUNTS_AT_ONCE;

/// The features that hold in a position, for [`Rules::features`](crate::Rules::features).
///
/// ```
/// // Three counters of up to 15, and then a bit for each of 64 squares.
/// fn features(counters: [usize; 3], squares: u64, features: &mut plyad::Features) {
///     for (index, count) in counters.into_iter().enumerate() {
///         features.insert(16 * index + count);
///     }
///     features.insert_bits(48, squares);
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Features {
    /// A bit for each feature, or in a layout that counts, a byte.
    pub(crate) words: Box<[u64]>,
}

impl Features {
    pub(crate) fn new(layout: &Layout) -> Self {
        let per_word = if layout.counts { 8 } else { 64 };
        Self { words: vec![0; layout.features.div_ceil(per_word)].into() }
    }

    /// Adds a feature.
    ///
    /// # Panics
    ///
    /// It may, unless `feature` is below [`Rules::FEATURES`](crate::Rules::FEATURES).
    #[inline(always)]
    pub fn insert(&mut self, feature: usize) {
        self.words[feature / 64] |= 1 << (feature % 64);
    }

    /// Adds the feature `first + n` for each bit `n` that is set in `bits`.
    ///
    /// # Panics
    ///
    /// As for [`insert`](Self::insert).
    #[inline(always)]
    pub fn insert_bits(&mut self, first: usize, bits: u64) {
        let wide = u128::from(bits) << (first % 64);
        self.words[first / 64] |= wide as u64;
        if wide >> 64 != 0 {
            self.words[first / 64 + 1] |= (wide >> 64) as u64;
        }
    }

    /// Lists each feature that differs from `old`, and by how much it is more. Returns their number.
    /// `list` has room for them all, and [`SPARE_CHANGES`].
    #[inline(always)]
    pub(crate) fn changes<S: Simd>(
        &self,
        simd: S,
        old: &Self,
        counts: bool,
        list: &mut [Change],
    ) -> usize {
        let mut length = 0;
        if counts {
            for (index, new) in self.counts().iter().enumerate() {
                let old = &old.counts()[index];
                let mut changed = !u8x64::from_slice(simd, new)
                    .simd_eq(u8x64::from_slice(simd, old))
                    .to_bitmask();
                let mut next = length;
                length += changed.count_ones() as usize;
                while next < length {
                    for change in &mut list[next..][..COUNTS_AT_ONCE] {
                        let byte = changed.trailing_zeros() as usize % 64;
                        let times = i16::from(new[byte]) - i16::from(old[byte]);
                        *change = ((64 * index + byte) as u16, times);
                        changed &= changed.wrapping_sub(1);
                    }
                    next += COUNTS_AT_ONCE;
                }
            }
            return length;
        }
        for block in 0..self.words.len().div_ceil(64) {
            let (new, mut words) = (&self.words[64 * block..], 0u64);
            let old = &old.words[64 * block..][..new.len()];
            for index in 0..new.len().min(64) {
                words |= u64::from(new[index] != old[index]) << index;
            }
            while words != 0 {
                let index = words.trailing_zeros() as usize;
                let (first, new) = (64 * (64 * block + index), new[index]);
                let (mut changed, mut next) = (new ^ old[index], length);
                length += changed.count_ones() as usize;
                while next < length {
                    for change in &mut list[next..][..BITS_AT_ONCE] {
                        let bit = changed.trailing_zeros() % 64;
                        *change = (first as u16 | bit as u16, 2 * (new >> bit & 1) as i16 - 1);
                        changed &= changed.wrapping_sub(1);
                    }
                    next += BITS_AT_ONCE;
                }
                words &= words - 1;
            }
        }
        length
    }

    #[inline(always)]
    fn counts(&self) -> &[[u8; 64]] {
        bytemuck::cast_slice(&self.words).as_chunks().0
    }

    /// In a layout that counts, how many times each feature holds.
    #[inline(always)]
    pub(crate) fn counts_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.words)
    }

    /// Calls `visit` with each feature that holds, and how many times.
    #[inline(always)]
    pub(crate) fn for_each(&self, counts: bool, mut visit: impl FnMut(usize, u8)) {
        for (index, &word) in self.words.iter().enumerate() {
            let word = if counts { u64::from_le(word) } else { word };
            let mut left = word;
            while left != 0 {
                let bit = left.trailing_zeros() as usize;
                if counts {
                    visit(8 * index + bit / 8, (word >> (bit & !7)) as u8);
                    left &= !(0xff << (bit & !7));
                } else {
                    visit(64 * index + bit, 1);
                    left &= left - 1;
                }
            }
        }
    }
}

/// The shape of a game's features.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Tells it from others. A network is only for the features that it names.
    pub name: String,
    /// Whether the name is one game's own, so that a network serves all its rules and sizes that have it.
    pub is_own: bool,
    /// How many there are.
    pub features: usize,
    /// Whether a feature can hold several times, up to 255. Their number is then a multiple of 64.
    pub counts: bool,
    /// 1 if a position is seen by the side to move, and 2 if by the other side too.
    pub perspectives: usize,
    /// The ways to mirror a position, counting the one that leaves it alone.
    pub symmetries: usize,
    /// The hidden units for each perspective that suit the game.
    pub hidden: usize,
}

impl Layout {
    /// One perspective, with no counts and no symmetry.
    pub fn new(name: String, features: usize) -> Self {
        Self {
            name,
            is_own: false,
            features,
            counts: false,
            perspectives: 1,
            symmetries: 1,
            hidden: 64,
        }
    }

    /// That of a game that has only its picture: whose turn it is, and what is on each cell.
    pub fn of_board(board: &BoardView) -> Self {
        Self::new(
            format!("board-{}x{}", board.columns.len(), board.height()),
            1 + 2 * SYMBOLS * board.cells.len(),
        )
    }
}

/// Writes the features of [`Layout::of_board`].
#[inline(never)]
pub fn board_features(game: &impl Notation, side: Side, features: &mut Features) {
    features.insert_bits(0, side as u64);
    let cells = game.picture().map_or(Vec::new(), |board| board.cells);
    for (cell, &symbol) in cells.iter().enumerate().filter(|it| *it.1 != BoardView::EMPTY) {
        let kind = if matches!(symbol, 'x' | 'o') {
            0
        } else {
            1 + symbol.to_ascii_lowercase() as usize % (SYMBOLS - 1)
        };
        let is_own = BoardView::is_firsts(symbol) == (side == Side::First);
        features.insert(1 + (2 * kind + usize::from(is_own)) * cells.len() + cell);
    }
}

/// A network's inputs. The defaults read the picture of the board.
pub trait Inputs: Notation {
    /// How many starting positions there are beside the usual one. Half of self-play begins from them.
    const OTHER_STARTS: u16 = 0;
    /// See [`Geometry::symmetries`].
    const BOARD_SYMMETRIES: usize = 1;
    /// Whether the features take so long to find that scores are worth remembering, by the hash.
    const CACHES_SCORES: bool = false;

    /// Another starting position, by a number below [`OTHER_STARTS`](Self::OTHER_STARTS).
    fn other_start(&self, _number: u16) -> Self {
        self.clone()
    }

    /// The same for every position of the game. `None` if it can have no network.
    fn layout(&self) -> Option<Layout> {
        self.picture().as_ref().map(Layout::of_board)
    }

    /// Adds the features that hold as `side` sees the position. There are none so far.
    fn features(&self, side: Side, features: &mut Features) {
        board_features(self, side, features);
    }

    /// The same for both sides, in a game that has two perspectives and can share their work.
    #[inline(always)]
    fn both_features(&self, [first, second]: [&mut Features; 2]) {
        self.features(Side::First, first);
        self.features(Side::Second, second);
    }

    /// What `feature` becomes under a symmetry.
    fn mirror_feature(&self, _symmetry: usize, feature: usize) -> usize {
        feature
    }

    /// How far on the game is, below [`STAGES`].
    #[inline(always)]
    fn stage(&self) -> usize {
        0
    }

    /// The network's score, with what the features cannot show.
    #[inline(always)]
    fn adjust(&self, score: Score) -> Score {
        score
    }

    /// The board that a convolutional network sees, if there is one.
    fn geometry(&self) -> Option<Geometry> {
        let board = self.picture()?;
        Some(Geometry::of_board(board.columns.len(), board.height(), Self::BOARD_SYMMETRIES))
    }

    /// What it sees on each cell, for the side to move.
    fn planes(&self) -> Vec<Planes> {
        board_planes(self)
    }

    /// Those of each cell, if its geometry has any. What a cell learns is passed to all its region.
    fn regions(&self) -> Vec<Regions> {
        Vec::new()
    }

    /// Whose each cell is in the end, from 1 for the first player to -1 for the second. Where the
    /// game is not over, that is a guess.
    fn ownership(&self) -> Vec<f32> {
        self.picture().as_ref().map_or(Vec::new(), board_ownership)
    }

    /// Whether `mv`, which may be any number at all, can be played in a saved game.
    fn can_replay(&self, mv: Move) -> bool {
        let mut found = false;
        if self.has_moves() {
            self.legal_moves(|legal| found |= legal == mv);
        }
        found
    }
}
