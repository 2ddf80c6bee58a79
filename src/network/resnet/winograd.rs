//! A 3x3 convolution by Winograd's method, F(2x2, 3x3), for WebAssembly.
//!
//! Its vectors cannot multiply bytes, only pairs of 16-bit numbers. Those have room for the method's
//! sums and differences, with which a tile of 2x2 cells takes 16 products in place of 36. All is in
//! integers, so the result is exactly that of the plain convolution.

use std::ops::{Add, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i16x32, i32x16};

use super::{GROUP, Padded};

/// The numbers in a transformed tile, which is 4x4.
const TERMS: usize = 16;
/// The tiles whose sums stay in registers together.
const BLOCK: usize = 2;

/// The transformed weights: by group of outputs, by term and by pair of inputs, a pair for each output.
#[derive(Clone, Debug, PartialEq)]
pub struct Winograd(Vec<[i16; 2 * GROUP]>);

/// Applies `step` to each row of a square, and then to each column.
#[inline(always)]
fn both_ways<T: Copy, const N: usize, const M: usize>(
    square: [[T; N]; N],
    step: impl Fn([T; N]) -> [T; M],
) -> [[T; M]; M] {
    let (mut rows, mut result) = ([[square[0][0]; M]; N], [[square[0][0]; M]; M]);
    for y in 0..N {
        rows[y] = step(square[y]);
    }
    for x in 0..M {
        let mut column = square[0];
        for y in 0..N {
            column[y] = rows[y][x];
        }
        for (y, term) in step(column).into_iter().enumerate() {
            result[y][x] = term;
        }
    }
    result
}

#[inline(always)]
fn of_inputs<T: Copy + Add<Output = T> + Sub<Output = T>>([a, b, c, d]: [T; 4]) -> [T; 4] {
    [a - c, b + c, c - b, b - d]
}

#[inline(always)]
fn of_products<T: Copy + Add<Output = T> + Sub<Output = T>>([a, b, c, d]: [T; 4]) -> [T; 2] {
    [a + b + c, b - c - d]
}

impl Winograd {
    /// `columns` has each output's weights: by row, by cell and by input.
    pub fn new(columns: &[i8], outputs: usize) -> Self {
        let inputs = columns.len() / outputs / 9;
        let mut weights = vec![[0; 2 * GROUP]; outputs / GROUP * TERMS * inputs / 2];
        for (output, column) in columns.chunks(9 * inputs).enumerate() {
            for input in 0..inputs {
                let taps =
                    [0, 3, 6].map(|y| [0, 1, 2].map(|x| column[(y + x) * inputs + input].into()));
                // The method's halves are doubled to stay whole, so every sum is four times too large.
                let terms =
                    both_ways(taps, |[a, b, c]: [i16; 3]| [2 * a, a + b + c, a - b + c, 2 * c]);
                for (term, &weight) in terms.as_flattened().iter().enumerate() {
                    let pair = ((output / GROUP * TERMS + term) * inputs + input) / 2;
                    weights[pair][output % GROUP * 2 + input % 2] = weight;
                }
            }
        }
        Self(weights)
    }

    /// Calls `take` with each cell, each group of outputs, and their sums.
    #[inline(always)]
    pub fn convolve<S: Simd>(
        &self,
        simd: S,
        inputs: &Padded,
        mut take: impl FnMut(usize, usize, i32x16<S>),
    ) {
        let (width, pairs) = (inputs.stride - 1, inputs.channels / 2);
        let height = inputs.cells() / width;
        let row = |y| (0..width).step_by(2).map(move |x| [x, y]);
        let corners = Vec::from_iter((0..height).step_by(2).flat_map(row));
        let mut terms = vec![[0; GROUP / 2]; BLOCK * TERMS * inputs.channels / GROUP];
        for block in corners.chunks(BLOCK) {
            for (&corner, terms) in block.iter().zip(terms.chunks_mut(inputs.channels)) {
                transform_tile(simd, inputs, corner, terms);
            }
            let (first, second) = terms.as_flattened().split_at(TERMS * pairs);
            for (group, weights) in self.0.chunks_exact(TERMS * pairs).enumerate() {
                let mut products = [[[i32x16::splat(simd, 0); 4]; 4]; BLOCK];
                for term in 0..TERMS {
                    let part = term * pairs..(term + 1) * pairs;
                    let tiles = [&first[part.clone()], &second[part.clone()]];
                    let sums = multiply(simd, tiles, &weights[part]);
                    for tile in 0..BLOCK {
                        products[tile][term / 4][term % 4] = sums[tile];
                    }
                }
                for (&[left, top], &products) in block.iter().zip(&products) {
                    for (y, row) in (top..height).zip(both_ways(products, of_products)) {
                        for (x, sums) in (left..width).zip(row) {
                            take(y * width + x, group, sums >> 2);
                        }
                    }
                }
            }
        }
    }
}

/// Writes the `terms` of the tile at a corner: by term, each pair of inputs in one word.
#[inline(always)]
fn transform_tile<S: Simd>(
    simd: S,
    inputs: &Padded,
    [left, top]: [usize; 2],
    terms: &mut [[i32; GROUP / 2]],
) {
    let (groups, bytes) = (inputs.channels / GROUP, inputs.bytes.as_chunks::<GROUP>().0);
    for group in 0..groups {
        let mut square = [[i16x16::splat(simd, 0); 4]; 4];
        for (index, cell) in square.as_flattened_mut().iter_mut().enumerate() {
            // What lies beyond the margin reaches only cells that are off the board.
            let place = ((top + index / 4) * inputs.stride + left + index % 4) * groups + group;
            let (low, high) =
                fearless_simd::u8x16::from_slice(simd, &bytes[place.min(bytes.len() - 1)]).widen();
            *cell = low.combine(high).bitcast();
        }
        for (term, value) in both_ways(square, of_inputs).as_flattened().iter().enumerate() {
            value.store_slice(bytemuck::cast_slice_mut(&mut terms[term * groups + group]));
        }
    }
}

/// For each tile, the dot product of its inputs with each output's weights.
#[inline(always)]
fn multiply<S: Simd>(
    simd: S,
    [first, second]: [&[i32]; BLOCK],
    weights: &[[i16; 2 * GROUP]],
) -> [i32x16<S>; BLOCK] {
    let mut sums = [i32x16::splat(simd, 0); BLOCK];
    // If this loop is unrolled, browsers put all its loads first, and run out of registers.
    for ((&first, &second), weights) in first.iter().zip(second).zip(weights) {
        let weights = i16x32::from_slice(simd, weights);
        sums[0] += weights.pairwise_dot_product(i32x16::splat(simd, first).bitcast::<i16x32<S>>());
        sums[1] += weights.pairwise_dot_product(i32x16::splat(simd, second).bitcast::<i16x32<S>>());
    }
    sums
}
