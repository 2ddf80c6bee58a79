//! Summing the rows of some features, and adding to them.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use crate::train::lanes::Lanes;

/// A feature, and how many times it holds.
pub type Input = (u16, u8);

/// Adds the `rows` of `inputs` to `units`.
#[inline(always)]
pub fn gather<S: Simd>(simd: S, rows: &[Lanes], inputs: &[Input], units: &mut [Lanes]) {
    match units.len() % 4 {
        0 => gather_by::<S, 4>(simd, rows, inputs, units),
        _ => gather_by::<S, 2>(simd, rows, inputs, units),
    }
}

/// `N` vectors at a time stay in registers.
#[inline(always)]
fn gather_by<S: Simd, const N: usize>(
    simd: S,
    rows: &[Lanes],
    inputs: &[Input],
    units: &mut [Lanes],
) {
    let (blocks, rows) = (units.len() / N, rows.as_chunks::<N>().0);
    for (block, units) in units.as_chunks_mut::<N>().0.iter_mut().enumerate() {
        let mut sums = [f32x16::splat(simd, 0.0); N];
        for &(feature, times) in inputs {
            let row = &rows[usize::from(feature) * blocks + block];
            for index in 0..N {
                sums[index] = row[index].load(simd).mul_add(f32::from(times), sums[index]);
            }
        }
        for index in 0..N {
            units[index].add(sums[index], 1.0);
        }
    }
}

/// Adds `slopes` to the `rows` of `inputs`.
#[inline(always)]
pub fn scatter<S: Simd>(simd: S, rows: &mut [Lanes], inputs: &[Input], slopes: &[Lanes]) {
    match slopes.len() % 4 {
        0 => scatter_by::<S, 4>(simd, rows, inputs, slopes),
        _ => scatter_by::<S, 2>(simd, rows, inputs, slopes),
    }
}

#[inline(always)]
fn scatter_by<S: Simd, const N: usize>(
    simd: S,
    rows: &mut [Lanes],
    inputs: &[Input],
    slopes: &[Lanes],
) {
    let (blocks, rows) = (slopes.len() / N, rows.as_chunks_mut::<N>().0);
    for (block, slopes) in slopes.as_chunks::<N>().0.iter().enumerate() {
        let mut vectors = [f32x16::splat(simd, 0.0); N];
        for index in 0..N {
            vectors[index] = slopes[index].load(simd);
        }
        for &(feature, times) in inputs {
            let row = &mut rows[usize::from(feature) * blocks + block];
            for index in 0..N {
                row[index].add(vectors[index], times.into());
            }
        }
    }
}
