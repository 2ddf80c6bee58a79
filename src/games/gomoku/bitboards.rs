//! Bitboards in the lanes of vectors: one lane for each side and direction, so all eight are read at once.

use std::ops::{BitAnd, BitOr, Not};

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

/// Operations on bitboards that need more registers than this are calls. Inlined, they would add hundreds of
/// kilobytes of code.
const MOST_INLINE_REGISTERS: usize = 8;

/// Eight bitboards of `N` words each. The first four lanes are the first side's directions.
#[derive(Clone, Copy)]
pub struct Bitboards<S: Simd, const N: usize>([u64x8<S>; N]);

#[inline(never)]
fn call<S: Simd, T>(simd: S, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}

impl<S: Simd, const N: usize> Bitboards<S, N> {
    /// Each side's board, in all its lanes.
    #[inline(always)]
    pub fn new(simd: S, [first, second]: [&[u64]; 2]) -> Self {
        Self([u64x8::splat(simd, 0); N]).map(
            #[inline(always)]
            |index| {
                let (a, b) = (first[index], second[index]);
                [a, a, a, a, b, b, b, b].simd_into(simd)
            },
        )
    }

    #[inline(always)]
    fn run<T>(&self, work: impl FnOnce() -> T) -> T {
        match const { 8 * N <= MOST_INLINE_REGISTERS * S::u64s::LEN } {
            true => work(),
            false => call(self.0[0].simd, work),
        }
    }

    #[inline(always)]
    fn map(&self, word: impl Fn(usize) -> u64x8<S>) -> Self {
        self.run(
            #[inline(always)]
            || {
                let mut words = self.0;
                for (index, new) in words.iter_mut().enumerate() {
                    *new = word(index);
                }
                Self(words)
            },
        )
    }

    /// Shifts each lane up by its own number of `bits`, from 1 to 63.
    #[inline(always)]
    pub fn up(&self, bits: u64x8<S>) -> Self {
        self.map(
            #[inline(always)]
            |index| match index {
                0 => self.0[0] << (bits & 63),
                _ => self.0[index] << (bits & 63) | self.0[index - 1] >> ((!bits + 1) & 63),
            },
        )
    }

    /// Shifts each lane down by its own number of `bits`, from 1 to 63.
    #[inline(always)]
    pub fn down(&self, bits: u64x8<S>) -> Self {
        self.map(
            #[inline(always)]
            |index| match self.0.get(index + 1) {
                None => self.0[index] >> (bits & 63),
                Some(&next) => self.0[index] >> (bits & 63) | next << ((!bits + 1) & 63),
            },
        )
    }

    /// For each lane, the cells that its side has in any of the other three.
    #[inline(always)]
    pub fn across(&self) -> Self {
        self.map(
            #[inline(always)]
            |index| {
                let word = self.0[index];
                let [a, b, c, d, e, f, g, h] = *word;
                let far: u64x8<S> = [c, d, a, b, g, h, e, f].simd_into(word.simd);
                far | (word | far).slide_within_blocks::<1>(word | far)
            },
        )
    }

    /// For each lane, the other side's cells.
    #[inline(always)]
    pub fn opposite(&self) -> Self {
        self.map(
            #[inline(always)]
            |index| self.0[index].slide::<4>(self.0[index]),
        )
    }

    /// The number of cells in each lane.
    #[inline(always)]
    pub fn count(&self) -> u64x8<S> {
        self.run(
            #[inline(always)]
            || {
                let mut sum = self.0[0].count_ones();
                for word in &self.0[1..] {
                    sum += word.count_ones();
                }
                sum
            },
        )
    }
}

impl<S: Simd, const N: usize> BitAnd for Bitboards<S, N> {
    type Output = Self;
    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        self.map(
            #[inline(always)]
            |index| self.0[index] & other.0[index],
        )
    }
}

impl<S: Simd, const N: usize> BitOr for Bitboards<S, N> {
    type Output = Self;
    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        self.map(
            #[inline(always)]
            |index| self.0[index] | other.0[index],
        )
    }
}

impl<S: Simd, const N: usize> Not for Bitboards<S, N> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self.map(
            #[inline(always)]
            |index| !self.0[index],
        )
    }
}
