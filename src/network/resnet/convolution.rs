//! A convolution in eight-bit integers.
//!
//! Without VNNI, products are summed in 16 bits over a *run* of inputs, which on AVX2 is nearly twice as fast
//! as widening each. Weights are scaled so that no such sum can overflow.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, i16x16, i32x16};

use super::dot::{Quad, add_products, half_products, has_vnni, to_floats, widen};
use super::vectors::{add, load};
use super::winograd::Winograd;
use super::{GROUP, Layer, MOST_ACTIVE, Padded};
use crate::game::PLANE_ONE;

/// The inputs of a run. Any three cells side by side have a whole number of runs.
const RUN: usize = 3 * GROUP;
/// The greatest total of the weights of one sign in one 16-bit sum.
const MOST_SUM: i32 = i16::MAX as i32 / MOST_ACTIVE as i32;

/// A quantised convolution. It reads three adjacent cells, in three rows or in one.
#[derive(Clone, Debug, PartialEq)]
pub struct Convolution {
    /// The weights, by group of outputs and then by input.
    quads: Vec<Quad>,
    /// For each output, the real value of a weight of 1.
    pub(super) scales: Vec<f32>,
    pub bias: Vec<f32>,
    /// The same weights, for WebAssembly. It is made when it is first used.
    winograd: OnceLock<Winograd>,
}

/// For each output of a `group` of weight rows, the smallest scale at which no sum overflows.
#[inline(always)]
fn least_scales<S: Simd>(simd: S, group: &[f32x16<S>]) -> f32x16<S> {
    let zero = f32x16::splat(simd, 0.0);
    let mut greatest = zero;
    for run in group.chunks(RUN) {
        // Of each four inputs, two go to one sum and two to another.
        let mut sums = [zero; 4];
        for (index, &weights) in run.iter().enumerate() {
            sums[index & 2] += weights.max(0.0);
            sums[index & 2 | 1] -= weights.min(0.0);
            greatest = greatest.max(weights.abs() * (MOST_SUM as f32 / 127.0));
        }
        greatest = greatest.max(sums[0].max(sums[1])).max(sums[2].max(sums[3]));
    }
    greatest / MOST_SUM as f32
}

/// Rounds the weights of a `group`, and returns their scales.
#[inline(always)]
fn quantise<S: Simd>(simd: S, group: &mut [f32x16<S>]) -> f32x16<S> {
    let (exact, mut scales) = (group.to_vec(), least_scales(simd, group).max(1e-12) * 1.008);
    loop {
        for (index, rounded) in group.iter_mut().enumerate() {
            *rounded = (exact[index] / scales).round_ties_even();
        }
        let is_too_fine = least_scales(simd, group).simd_gt(1.0);
        if !is_too_fine.any_true() {
            return scales;
        }
        scales = is_too_fine.select(scales * 1.02, scales);
    }
}

impl Convolution {
    /// Quantises `layer`.
    pub fn new(layer: &Layer) -> Self {
        let (mut quads, mut scales) = (Vec::new(), Vec::new());
        dispatch!(Level::new(), simd => {
            for first in (0..layer.bias.len()).step_by(GROUP) {
                let mut group = Vec::new();
                for row in layer.weights.chunks_exact(layer.bias.len()) {
                    group.push(load(simd, row, first));
                }
                scales.extend_from_slice(quantise(simd, &mut group).as_slice());
                for rows in group.as_chunks::<4>().0 {
                    let mut fours = i32x16::splat(simd, 0);
                    for (index, row) in rows.iter().enumerate() {
                        fours |= (row.to_int::<i32x16<_>>() & 0xff) << (8 * index as u32);
                    }
                    quads.push(bytemuck::cast::<[i32; GROUP], _>(fours.into()));
                }
            }
        });
        Self { quads, scales, bias: layer.bias.clone(), winograd: OnceLock::new() }
    }

    /// A convolution from quantised weights, listed output by output.
    pub(super) fn of_columns(weights: &[i8], scales: Vec<f32>, bias: Vec<f32>) -> Self {
        let (fours, height) = (weights.as_chunks::<4>().0, weights.len() / 4 / bias.len());
        let quad = |index: usize| {
            let first = index / height * GROUP * height + index % height;
            Quad(std::array::from_fn(|output| fours[first + output * height]))
        };
        let quads = (0..fours.len() / GROUP).map(quad).collect();
        Self { quads, scales, bias, winograd: OnceLock::new() }
    }

    /// The weights, as [`of_columns`](Self::of_columns) takes them.
    pub(super) fn columns(&self) -> Vec<i8> {
        let groups = self.quads.chunks(self.quads.len() * GROUP / self.bias.len());
        let columns = groups.flat_map(|quads| (0..GROUP).map(move |output| (quads, output)));
        columns.flat_map(|(quads, output)| quads.iter().flat_map(move |it| it.0[output])).collect()
    }

    /// The weights, converted back to floats.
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

    /// Adds each cell's outputs, multiplied by `times`, to `outputs`.
    pub fn add_to(&self, level: Level, inputs: &Padded, times: f32, outputs: &mut [f32]) {
        let has_three_rows = 4 * GROUP * self.quads.len() == 9 * inputs.channels * self.bias.len();
        if cfg!(target_family = "wasm") && has_three_rows {
            return self.add_by_winograd(level, inputs, times, outputs);
        }
        #[cfg(target_arch = "x86_64")]
        if let Some(vnni) = super::dot::AvxVnni::detect(level) {
            let work = Work { convolution: self, inputs, times };
            return vnni.run(
                #[inline(always)]
                |simd| {
                    work.by_blocks::<_, 6, 1>(
                        simd,
                        Some(
                            #[inline(always)]
                            |sums, four, quad: &_| vnni.add_products(sums, four, quad),
                        ),
                        outputs,
                    )
                },
            );
        }
        self.add_at_level(level, inputs, times, outputs);
    }

    /// [`add_to`](Self::add_to), with only the instructions of `level`.
    pub(super) fn add_at_level(
        &self,
        level: Level,
        inputs: &Padded,
        times: f32,
        outputs: &mut [f32],
    ) {
        let work = Work { convolution: self, inputs, times };
        // Each block is the largest whose sums stay in registers.
        dispatch!(level, simd => {
            let vnni = has_vnni(simd).then_some(add_products);
            match self.bias.len() / GROUP {
                _ if vnni.is_none() => work.by_blocks::<_, 6, 1>(simd, vnni, outputs),
                groups if groups % 3 == 0 => work.by_blocks::<_, 7, 3>(simd, vnni, outputs),
                _ => work.by_blocks::<_, 9, 1>(simd, vnni, outputs),
            }
        });
    }

    pub(super) fn add_by_winograd(
        &self,
        level: Level,
        inputs: &Padded,
        times: f32,
        outputs: &mut [f32],
    ) {
        let Self { scales, bias, winograd, .. } = self;
        let winograd = winograd.get_or_init(|| Winograd::new(&self.columns(), bias.len()));
        dispatch!(level, simd => winograd.convolve(simd, inputs, #[inline(always)] |cell, group, sums| {
            let scale = load(simd, scales, group * GROUP) * (times / f32::from(PLANE_ONE));
            let value = sums.to_float::<f32x16<_>>() * scale + load(simd, bias, group * GROUP) * times;
            add(outputs, cell * bias.len() + group * GROUP, value);
        }));
    }
}

/// A function that does what [`add_products`] does.
trait AddProducts<S: Simd>: Fn(i32x16<S>, u32, &Quad) -> i32x16<S> + Copy {}
impl<S: Simd, F: Fn(i32x16<S>, u32, &Quad) -> i32x16<S> + Copy> AddProducts<S> for F {}

/// One use of a convolution.
struct Work<'a> {
    convolution: &'a Convolution,
    inputs: &'a Padded,
    times: f32,
}

impl Work<'_> {
    /// Takes `C` cells and `G` groups of outputs at a time. Without `vnni`, which adds four products in one
    /// instruction, it sums them in halves.
    #[inline(always)]
    fn by_blocks<S: Simd, const C: usize, const G: usize>(
        &self,
        simd: S,
        vnni: Option<impl AddProducts<S>>,
        outputs: &mut [f32],
    ) {
        let Convolution { quads, scales, bias, .. } = self.convolution;
        let (runs, width) = (quads.as_chunks::<{ RUN / 4 }>().0, bias.len());
        let Padded { channels, stride, ref bytes, .. } = *self.inputs;
        let (bytes, per_row) = (&bytes[..], channels / GROUP);
        let rows = runs.len() * GROUP / width / per_row;
        for first in (0..width / GROUP).step_by(G) {
            for (block, corners) in self.inputs.corners.chunks(C).enumerate() {
                let mut sums = [[i32x16::splat(simd, 0); G]; C];
                for row in 0..rows {
                    let (mut cells, mut groups) = ([&[][..]; C], [runs; G]);
                    for (cell, runs) in cells.iter_mut().enumerate() {
                        // The last cell stands in for any that are missing.
                        let corner = corners[cell.min(corners.len() - 1)];
                        *runs = &bytes[corner + row * stride * channels..].as_chunks().0[..per_row];
                    }
                    for (group, place) in groups.iter_mut().enumerate() {
                        *place = &runs[(rows * (first + group) + row) * per_row..][..per_row];
                    }
                    for run in 0..per_row {
                        add_run(simd, vnni, &cells, &groups, run, &mut sums);
                    }
                }
                let sums = to_floats(sums);
                for group in 0..G {
                    let output = (first + group) * GROUP;
                    let scale = load(simd, scales, output) * (self.times / f32::from(PLANE_ONE));
                    let bias = load(simd, bias, output) * self.times;
                    for (cell, sums) in sums.iter().enumerate().take(corners.len()) {
                        add(
                            outputs,
                            (block * C + cell) * width + output,
                            sums[group] * scale + bias,
                        );
                    }
                }
            }
        }
    }
}

/// Adds the products of a run of each cell's inputs, and each group's weights, to `sums`.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "the index picks a register")]
fn add_run<S: Simd, const C: usize, const G: usize>(
    simd: S,
    vnni: Option<impl AddProducts<S>>,
    cells: &[&[[u8; RUN]]; C],
    groups: &[&[[Quad; RUN / 4]]; G],
    run: usize,
    sums: &mut [[i32x16<S>; G]; C],
) {
    let mut halves = [[[i16x16::splat(simd, 0); 2]; G]; C];
    for index in 0..RUN / 4 {
        for cell in 0..C {
            let four = u32::from_le_bytes(cells[cell][run].as_chunks().0[index]);
            for group in 0..G {
                let (sums, quad) = (&mut sums[cell][group], &groups[group][run][index]);
                if let Some(add_products) = vnni {
                    *sums = add_products(*sums, four, quad);
                } else {
                    let ([low, high], old) = (half_products(simd, four, quad), halves[cell][group]);
                    halves[cell][group] = [old[0] + low, old[1] + high];
                }
            }
        }
    }
    for cell in 0..if vnni.is_some() { 0 } else { C } {
        for group in 0..G {
            sums[cell][group] += widen(halves[cell][group]);
        }
    }
}
