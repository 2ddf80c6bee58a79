//! The arithmetic, compiled for each set of vector instructions and chosen at run time.

use fearless_simd::prelude::*;
use fearless_simd::{i16x32, i32x16};

use super::{FINER_BITS, ONE, Tile};
use crate::game::Change;

/// Adds rows of `weights` to `accumulator`.
#[inline(always)]
pub fn update<S: Simd>(simd: S, accumulator: &mut [Tile], weights: &[Tile], changes: &[Change]) {
    let width = accumulator.len();
    // Four tiles stay in registers while all the changed rows are added.
    let (fours, rest) = accumulator.as_chunks_mut::<4>();
    let (twos, ones) = rest.as_chunks_mut::<2>();
    let mut weights = weights;
    for tiles in fours {
        weights = update_tiles(simd, tiles, weights, width, changes);
    }
    for tiles in twos {
        weights = update_tiles(simd, tiles, weights, width, changes);
    }
    for tile in ones {
        update_tiles(simd, std::array::from_mut(tile), weights, width, changes);
    }
}

/// Updates `N` tiles, and returns the weights from the next tile on.
#[inline(always)]
fn update_tiles<'a, S: Simd, const N: usize>(
    simd: S,
    tiles: &mut [Tile; N],
    weights: &'a [Tile],
    width: usize,
    changes: &[Change],
) -> &'a [Tile] {
    let mut sums = [i16x32::splat(simd, 0); N];
    for index in 0..N {
        sums[index] = i16x32::from_slice(simd, &tiles[index].0);
    }
    for &(feature, times) in changes {
        let row = &weights[usize::from(feature) * width..][..N];
        let times = i16x32::splat(simd, times);
        for index in 0..N {
            sums[index] += i16x32::from_slice(simd, &row[index].0) * times;
        }
    }
    for index in 0..N {
        sums[index].store_slice(&mut tiles[index].0);
    }
    &weights[N..]
}

/// The sum of each unit, clipped and squared, times its weight.
#[inline(always)]
pub fn output<S: Simd>(simd: S, accumulator: &[Tile], weights: &[Tile]) -> i32 {
    let mut sums = i32x16::splat(simd, 0);
    for (index, units) in accumulator.iter().enumerate() {
        let clipped = (i16x32::from_slice(simd, &units.0) >> FINER_BITS).max(0).min(ONE);
        sums +=
            (clipped * i16x32::from_slice(simd, &weights[index].0)).pairwise_dot_product(clipped);
    }
    let mut total = 0i32;
    for &sum in sums.as_slice() {
        total = total.wrapping_add(sum);
    }
    total
}
