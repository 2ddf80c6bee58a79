//! Random numbers that are the same on every machine and in every release.

use std::hash::Hasher;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

/// A seeded xoshiro256++ generator. Ranges and shuffles are done here, because `rand` is free to
/// change its own between releases.
#[derive(Clone, Debug)]
pub struct Random(Xoshiro256PlusPlus);

impl Random {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    /// A number in `0..bound`. The bias, under `bound` in 2³², is not worth a branch.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        (((self.0.next_u64() >> 32) * bound as u64) >> 32) as usize
    }

    /// A number strictly between 0 and 1.
    pub fn fraction(&mut self) -> f32 {
        (self.below(1 << 23) as f32 + 0.5) / (1 << 23) as f32
    }

    /// A random index, with probability proportional to its weight. `weights` must not be empty.
    pub fn weighted(&mut self, weights: &[f32]) -> usize {
        let mut left = self.fraction() * weights.iter().sum::<f32>();
        let is_reached = |weight: &f32| {
            left -= weight;
            left < 0.0
        };
        weights.iter().position(is_reached).unwrap_or(0)
    }

    /// A source of several small random numbers, from one draw of the generator.
    #[inline]
    pub fn dice(&mut self) -> Dice {
        Dice(self.0.next_u64())
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

/// One random fraction, read digit by digit in a mixed base.
pub struct Dice(u64);

impl Dice {
    /// A number in `0..bound`. The bias is under the product of all bounds so far in 2⁶⁴.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let product = u128::from(self.0) * bound as u128;
        self.0 = product as u64;
        (product >> 64) as usize
    }
}

/// Spreads every bit of `value` over the result, one to one. This is SplitMix64's output step.
#[inline]
pub const fn scramble(value: u64) -> u64 {
    let value = value.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let value = (value ^ (value >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let value = (value ^ (value >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    value ^ (value >> 31)
}

/// A hash of some runs of bytes, which shows whether a file is damaged.
pub fn checksum<'a>(parts: impl IntoIterator<Item = &'a [u8]>) -> u64 {
    parts.into_iter().fold(0, |sum, bytes| {
        let (words, rest) = bytes.as_chunks::<8>();
        let words = words
            .iter()
            .map(|&word| u64::from_le_bytes(word))
            .chain(rest.iter().map(|&byte| byte.into()));
        words.fold(scramble(sum ^ bytes.len() as u64), |sum, word| scramble(sum ^ word))
    })
}

/// A hasher that is the same in every release of Rust, unlike the standard one, so that searches repeat.
pub struct StableHasher(u64);

impl StableHasher {
    #[inline]
    pub fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }
}

impl Hasher for StableHasher {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks::<8>();
        words.iter().for_each(|&word| self.write_u64(u64::from_le_bytes(word)));
        if !rest.is_empty() {
            self.write_u64(rest.iter().fold(1, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        self.0 = scramble(self.0 ^ word);
    }

    /// Lengths and the tags of enums come here. They are narrower in WebAssembly.
    #[inline]
    fn write_usize(&mut self, value: usize) {
        self.write_u64(value as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
