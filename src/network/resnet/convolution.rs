//! A 3x3 convolution in eight-bit integers.
//!
//! Without VNNI, products are summed in 16 bits over a *run* of inputs, which on AVX2 is nearly twice as fast as
//! widening each. Weights are scaled so that no such sum can overflow.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i16x16, i32x16, u32x8};

use super::{GROUP, Layer, MOST_ACTIVE};
use crate::traits::PLANE_ONE;

/// The inputs of a run. Any three cells side by side have a whole number of runs.
const RUN: usize = 3 * GROUP;
/// The most that the weights of one sign may come to, in one 16-bit sum.
const MOST_SUM: i32 = i16::MAX as i32 / MOST_ACTIVE as i32;
/// The cells that are worked on together. Their sums fill the registers.
const CELLS: usize = 6;

/// For each of a group of outputs, the weights of four inputs.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
struct Quad([[i8; 4]; GROUP]);

#[derive(Clone, Debug, PartialEq)]
pub struct Convolution {
    /// By group of outputs, and then by input.
    quads: Vec<Quad>,
    /// For each output, what a weight of 1 stands for.
    pub(super) scales: Vec<f32>,
    pub(super) bias: Vec<f32>,
}

/// The weights of one output as integers, and their scale.
fn quantise(weights: &[f32]) -> (Vec<i8>, f32) {
    // Of each four inputs, two go to one sum and two to another.
    let greatest_sum = |weights: &mut dyn Iterator<Item = f32>| {
        let (mut sums, mut greatest) = ([[0.0f32; 2]; 2], 0.0f32);
        for (index, weight) in weights.enumerate() {
            sums = if index % RUN == 0 { [[0.0; 2]; 2] } else { sums };
            let sum = &mut sums[index / 2 % 2][usize::from(weight < 0.0)];
            *sum += weight.abs();
            greatest = greatest.max(*sum).max(weight.abs() * MOST_SUM as f32 / 127.0);
        }
        greatest
    };
    let mut scale = greatest_sum(&mut weights.iter().copied()).max(1e-9) / (MOST_SUM - 2) as f32;
    loop {
        let integers =
            Vec::from_iter(weights.iter().map(|it| (it / scale + 0.5f32.copysign(*it)) as i8));
        if greatest_sum(&mut integers.iter().map(|&it| it.into())) <= MOST_SUM as f32 {
            return (integers, scale);
        }
        scale *= 1.02;
    }
}

impl Convolution {
    /// The one that is nearest to `layer`.
    pub fn new(layer: &Layer) -> Self {
        let outputs = layer.bias.len();
        let column = |output: usize| {
            quantise(&Vec::from_iter(layer.weights[output..].iter().step_by(outputs).copied()))
        };
        let (columns, scales): (Vec<_>, _) = (0..outputs).map(column).unzip();
        Self::of_columns(&columns.concat(), scales, layer.bias.clone())
    }

    /// One with these weights, all those of each output in turn.
    pub(super) fn of_columns(weights: &[i8], scales: Vec<f32>, bias: Vec<f32>) -> Self {
        let (fours, height) = (weights.as_chunks::<4>().0, weights.len() / 4 / bias.len());
        let quad = |index: usize| {
            let first = index / height * GROUP * height + index % height;
            Quad(std::array::from_fn(|output| fours[first + output * height]))
        };
        Self { quads: (0..fours.len() / GROUP).map(quad).collect(), scales, bias }
    }

    /// The weights, as [`of_columns`](Self::of_columns) takes them.
    pub(super) fn columns(&self) -> Vec<i8> {
        let groups = self.quads.chunks(self.quads.len() * GROUP / self.bias.len());
        let columns = groups.flat_map(|quads| (0..GROUP).map(move |output| (quads, output)));
        columns.flat_map(|(quads, output)| quads.iter().flat_map(move |it| it.0[output])).collect()
    }

    /// The same weights in floats.
    pub fn to_layer(&self) -> Layer {
        let (columns, outputs) = (self.columns(), self.bias.len());
        let mut weights = vec![0.0; columns.len()];
        for (output, column) in columns.chunks(columns.len() / outputs).enumerate() {
            let places = weights[output..].iter_mut().step_by(outputs);
            places
                .zip(column)
                .for_each(|(place, &it)| *place = f32::from(it) * self.scales[output]);
        }
        Layer { weights, bias: self.bias.clone() }
    }

    /// Adds the outputs of each cell to `outputs`. The `inputs` have a margin of zeros, and `stride`
    /// cells in a row. `corners` has the first cell that each reads.
    pub(super) fn add_to(
        &self,
        level: Level,
        inputs: &[u8],
        stride: usize,
        corners: &[usize],
        outputs: &mut [f32],
    ) {
        let (groups, runs) = (self.bias.len() / GROUP, self.quads.as_chunks::<{ RUN / 4 }>().0);
        let (runs_per_row, width) = (runs.len() / groups / 3, self.bias.len());
        let channels = runs_per_row * GROUP;
        let starts = Vec::from_iter(
            (0..3 * runs_per_row)
                .map(|run| run / runs_per_row * stride * channels + run % runs_per_row * RUN),
        );
        dispatch!(level, simd => {
            for (group, runs) in runs.chunks_exact(starts.len()).enumerate() {
                for (corners, outputs) in corners.chunks(CELLS).zip(outputs.chunks_mut(CELLS * width)) {
                    let mut sums = [i32x16::splat(simd, 0); CELLS];
                    // The last cell stands in for any that are missing.
                    let mut cells = [inputs; CELLS];
                    for (index, cell) in cells.iter_mut().enumerate() {
                        *cell = &inputs[corners[index.min(corners.len() - 1)] * channels..];
                    }
                    for (index, run) in runs.iter().enumerate() {
                        add_run(simd, &cells, starts[index], run, &mut sums);
                    }
                    for (index, &sums) in sums.iter().enumerate().take(corners.len()) {
                        self.finish(sums, group * GROUP, &mut outputs[index * width..]);
                    }
                }
            }
        });
    }

    #[inline(always)]
    fn finish<S: Simd>(&self, sums: i32x16<S>, first: usize, outputs: &mut [f32]) {
        let load = |floats: &[f32]| f32x16::from_slice(sums.simd, &floats[first..first + GROUP]);
        let scale = load(&self.scales) * (1.0 / f32::from(PLANE_ONE));
        (sums.to_float::<f32x16<S>>() * scale + load(&self.bias) + load(outputs))
            .store_slice(&mut outputs[first..first + GROUP]);
    }
}

/// Adds the products of a run of each cell's inputs, from `start`, to its `sums`.
#[inline(always)]
fn add_run<S: Simd>(
    simd: S,
    cells: &[&[u8]; CELLS],
    start: usize,
    run: &[Quad; RUN / 4],
    sums: &mut [i32x16<S>; CELLS],
) {
    let mut inputs = [&[[0; 4]; RUN / 4]; CELLS];
    for cell in 0..CELLS {
        inputs[cell] = cells[cell][start..].as_chunks().0.first_chunk().expect("there is a margin");
    }
    #[cfg(target_arch = "x86_64")]
    if let Some(avx512) = simd.level().as_avx512() {
        use std::arch::x86_64::{_mm512_dpbusd_epi32, _mm512_set1_epi32};
        fearless_simd::kernel!(
            #[inline(always)]
            fn dpbusd(
                avx512: Avx512,
                sums: [i32; 16],
                four: i32,
                weights: [[i8; 4]; 16],
            ) -> [i32; 16] {
                bytemuck::cast(_mm512_dpbusd_epi32(
                    bytemuck::cast(sums),
                    _mm512_set1_epi32(four),
                    bytemuck::cast(weights),
                ))
            }
        );
        for (index, quad) in run.iter().enumerate() {
            for cell in 0..CELLS {
                let four = i32::from_le_bytes(inputs[cell][index]);
                sums[cell] = dpbusd(avx512, sums[cell].into(), four, quad.0).simd_into(simd);
            }
        }
        return;
    }
    let mut pairs = [[i16x16::splat(simd, 0); 2]; CELLS];
    for (index, quad) in run.iter().enumerate() {
        let halves: &[[i16; 16]; 2] = bytemuck::cast_ref(&quad.0);
        let weights = [i16x16::from_slice(simd, &halves[0]), i16x16::from_slice(simd, &halves[1])];
        for cell in 0..CELLS {
            let four = u32x8::splat(simd, u32::from_le_bytes(inputs[cell][index])).bitcast();
            for half in 0..2 {
                pairs[cell][half] += multiply_pairs(simd, four, weights[half]);
            }
        }
    }
    for cell in 0..CELLS {
        let ([low, high], ones) = (pairs[cell], i16x16::splat(simd, 1));
        sums[cell] += low.pairwise_dot_product(ones).combine(high.pairwise_dot_product(ones));
    }
}

/// In each lane, the two bytes of `inputs` times the two signed bytes of `weights`, summed.
#[inline(always)]
fn multiply_pairs<S: Simd>(simd: S, inputs: i16x16<S>, weights: i16x16<S>) -> i16x16<S> {
    #[cfg(target_arch = "x86_64")]
    if let Some(avx2) = simd.level().as_avx2() {
        use std::arch::x86_64::{__m256i, _mm256_maddubs_epi16};
        fearless_simd::kernel!(
            #[inline(always)]
            fn maddubs(avx2: Avx2, inputs: [i16; 16], weights: [i16; 16]) -> [i16; 16] {
                let (inputs, weights): (__m256i, __m256i) =
                    (bytemuck::cast(inputs), bytemuck::cast(weights));
                bytemuck::cast(_mm256_maddubs_epi16(inputs, weights))
            }
        );
        return maddubs(avx2, inputs.into(), weights.into()).simd_into(simd);
    }
    let _ = simd;
    (inputs & 0xff) * (weights << 8 >> 8) + (inputs >> 8) * (weights >> 8)
}
