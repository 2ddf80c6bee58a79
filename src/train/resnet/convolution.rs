//! The backward pass of a convolution, in 8-bit integers like the forward pass.
//!
//! Slopes are rounded up or down at random, so that on average they are exact. That adds little to
//! the noise of a batch.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i32x16, u32x16};

use super::matrix::transpose_into;
use crate::game::{PLANE_ONE, PlaneSet};
use crate::network::resnet::dot::{Quad, add_products, has_vnni, to_floats};
use crate::network::resnet::vectors::{round, spread};
use crate::network::resnet::{Convolution, GROUP, Layer, Padded, TAPS};

/// The byte for a slope of zero, and the farthest that any other byte is from it.
const ZERO: u8 = 64;
const MOST: f32 = 63.0;

/// The convolution that takes [`Slopes`] from the outputs of `layer` back to its inputs.
pub fn reverse(layer: &Layer) -> Convolution {
    let (outputs, length) = (layer.bias.len(), layer.weights.len());
    let (inputs, mut weights) = (length / TAPS / outputs, vec![0.0; length]);
    let taps = layer.weights.rchunks_exact(length / TAPS);
    for (tap, opposite) in weights.chunks_exact_mut(length / TAPS).zip(taps) {
        transpose_into(opposite, outputs, tap);
    }
    // The bias cancels the offset `ZERO`, so that slopes of zero give zero.
    let mut reversed = Convolution::new(&Layer { weights, bias: vec![0.0; inputs] });
    let (zeros, mut bias) = (PlaneSet::of_board(1, 1, 1), vec![0.0; inputs]);
    reversed.add_to(Level::new(), &Padded::new(zeros, outputs, ZERO), -1.0, &mut bias);
    reversed.bias = bias;
    reversed
}

/// The slopes of a convolution's outputs on one board.
pub struct Slopes {
    bytes: Padded,
    /// What a step of a byte stands for.
    unit: f32,
    /// Room for the inputs and the slopes, [interleaved](interleave).
    inputs: Vec<Quad>,
    slopes: Vec<Quad>,
}

impl Slopes {
    pub fn new(geometry: PlaneSet, channels: usize) -> Self {
        let bytes = Padded::new(geometry, channels, ZERO);
        Self { bytes, unit: 0.0, inputs: Vec::new(), slopes: Vec::new() }
    }

    /// Rounds `slopes` with the noise of a `seed`.
    pub fn set(&mut self, slopes: &[f32], seed: u32) {
        dispatch!(Level::new(), simd => {
            let mut greatest = f32x16::splat(simd, 1e-12);
            for lanes in slopes.as_chunks::<GROUP>().0 {
                greatest = greatest.max(f32x16::from_slice(simd, lanes).abs());
            }
            self.unit = greatest.reduce_max() / (MOST - 0.01);
            let (steps, seed) = (1.0 / self.unit, seed);
            self.bytes.fill(slopes, move |index, slope| {
                // Multiples of the golden ratio are spread evenly.
                let noise = (index as u32).wrapping_mul(0x9e37_79b9).wrapping_add(seed) as i32;
                round(slope * steps + f32::from(ZERO) + noise as f32 / 2f32.powi(32))
            });
        });
    }

    /// Adds the slopes of the inputs to `sums`, given the [`reverse`] of the convolution.
    pub fn add_before(&self, reversed: &Convolution, sums: &mut [f32]) {
        reversed.add_to(Level::new(), &self.bytes, self.unit * f32::from(PLANE_ONE), sums);
    }

    /// Adds the `gradient` of the weights, if these were the `inputs`.
    pub fn add_gradient(&mut self, inputs: &Padded, gradient: &mut [f32]) {
        let (stride, groups) = (inputs.stride, self.bytes.channels / GROUP);
        let quarter = (inputs.cells() / (stride - 1) * stride - 1).div_ceil(4);
        interleave(inputs, 0..quarter + 2 * stride + 2, quarter, 0, &mut self.inputs);
        interleave(&self.bytes, stride + 1..stride + 1 + quarter, quarter, ZERO, &mut self.slopes);
        let fours: &[u32] = bytemuck::cast_slice(&self.inputs);
        for (tap, gradient) in gradient.chunks_exact_mut(gradient.len() / TAPS).enumerate() {
            let product = Product {
                fours: &fours[(tap / 3 * stride + tap % 3) * inputs.channels..],
                inputs: inputs.channels,
                slopes: &self.slopes,
                groups,
                unit: self.unit / f32::from(PLANE_ONE),
            };
            dispatch!(Level::new(), simd => match groups {
                _ if !has_vnni(simd) => product.add_to::<_, 4, 1>(simd, gradient),
                _ if groups % 3 == 0 => product.add_to::<_, 8, 3>(simd, gradient),
                _ => product.add_to::<_, 16, 1>(simd, gradient),
            });
        }
    }
}

/// Puts each channel of each of `cells` beside those of the three that are a `quarter` of the board
/// further on, so that one dot product takes in four cells. `zero` is taken off each byte.
fn interleave(
    board: &Padded,
    cells: std::ops::Range<usize>,
    quarter: usize,
    zero: u8,
    quads: &mut Vec<Quad>,
) {
    let (first, channels) = (cells.start * board.channels, board.channels);
    quads.resize(cells.len() * channels / GROUP, Quad::default());
    dispatch!(Level::new(), simd => {
        for (index, quad) in quads.iter_mut().enumerate() {
            let mut fours = u32x16::splat(simd, 0);
            for part in 0..4 {
                let bytes = &board.bytes[first + index * GROUP + part * quarter * channels..];
                fours |= ((spread(simd, bytes) - u32::from(zero)) & 0xff) << (8 * part as u32);
            }
            *quad = bytemuck::cast::<[u32; GROUP], _>(fours.into());
        }
    });
}

/// For each input and output, the sum over the board of the one's value times the other's slope.
struct Product<'a> {
    fours: &'a [u32],
    inputs: usize,
    slopes: &'a [Quad],
    groups: usize,
    unit: f32,
}

impl Product<'_> {
    /// Takes `R` inputs and `G` groups of outputs at a time.
    #[inline(always)]
    fn add_to<S: Simd, const R: usize, const G: usize>(&self, simd: S, gradient: &mut [f32]) {
        for top in (0..self.inputs).step_by(R) {
            for first in (0..self.groups).step_by(G) {
                for (row, sums) in self.block::<S, R, G>(simd, top, first).iter().enumerate() {
                    for (group, sums) in sums.iter().enumerate() {
                        let place = ((top + row) * self.groups + first + group) * GROUP;
                        let place = &mut gradient[place..][..GROUP];
                        let old = f32x16::from_slice(simd, place);
                        sums.mul_add(self.unit, old).store_slice(place);
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn block<S: Simd, const R: usize, const G: usize>(
        &self,
        simd: S,
        top: usize,
        first: usize,
    ) -> [[f32x16<S>; G]; R] {
        let Self { fours, inputs, slopes, groups, .. } = *self;
        let mut sums = [[i32x16::splat(simd, 0); G]; R];
        for cell in 0..slopes.len() / groups {
            let fours = &fours[cell * inputs + top..][..R];
            let quads = &slopes[cell * groups + first..][..G];
            for (row, sums) in sums.iter_mut().enumerate() {
                for (group, sums) in sums.iter_mut().enumerate() {
                    *sums = add_products(*sums, fours[row], &quads[group]);
                }
            }
        }
        to_floats(sums)
    }
}
