//! The active features of a position, and the changes from one set to another.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

/// A feature, and the change in its count.
pub type Change = (u16, i16);
/// Changes are listed this many at a time, for bits and for counts: writing a few too many costs
/// less than a branch on their number.
const BITS_AT_ONCE: usize = 2;
const COUNTS_AT_ONCE: usize = 8;
/// The spare room that a list of changes needs for those extra writes.
pub const SPARE_CHANGES: usize = COUNTS_AT_ONCE;

/// The active features of a position, for [`Rules::features`](crate::Rules::features).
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
    /// A bit for each feature, or a byte if the features are counts.
    pub(crate) words: Box<[u64]>,
}

impl Features {
    pub(crate) fn new(layout: &FeatureSet) -> Self {
        let per_word = if layout.counts { 8 } else { 64 };
        Self { words: vec![0; layout.features.div_ceil(per_word)].into() }
    }

    /// Adds a feature.
    ///
    /// # Panics
    ///
    /// It may panic if `feature` is not below [`Rules::FEATURES`](crate::Rules::FEATURES).
    #[inline]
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

    /// Writes each feature that differs from `old` to `list`, with its change, and returns their number.
    /// `list` must have room for them all, plus [`SPARE_CHANGES`].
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

    #[inline]
    fn counts(&self) -> &[[u8; 64]] {
        bytemuck::cast_slice(&self.words).as_chunks().0
    }

    /// All the features as bits, 64 to a word, for a game that can write whole words at once.
    #[inline]
    pub fn bits_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// The count of each feature, in a set whose features are [counts](FeatureSet::counts).
    #[inline]
    pub fn counts_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.words)
    }

    /// Calls `visit` with each active feature and its count.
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
pub struct FeatureSet {
    /// The set's name. A network is stored with it, and loads only into a set of the same name.
    pub name: String,
    /// Whether one network serves every size and rule that has this name. If not, a network is
    /// only for the game and size that it was trained on.
    pub is_own: bool,
    /// The number of features, at most 65,536.
    pub features: usize,
    /// Whether features are [counts](Features::counts_mut) up to 255, and not bits. Their number
    /// must then be a multiple of 64.
    pub counts: bool,
    /// 1 if the network sees only the view of the side to move, and 2 if it sees both sides' views.
    pub perspectives: usize,
    /// The number of [symmetries](crate::Rules::mirror_feature), including the identity.
    pub symmetries: usize,
    /// The number of hidden units for each perspective that training uses by default.
    pub hidden: usize,
}

impl FeatureSet {
    /// Features that are bits, with one perspective and no symmetry.
    pub fn new(name: impl Into<String>, features: usize) -> Self {
        Self {
            name: name.into(),
            is_own: false,
            features,
            counts: false,
            perspectives: 1,
            symmetries: 1,
            hidden: 64,
        }
    }
}
