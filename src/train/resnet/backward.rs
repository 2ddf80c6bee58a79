//! Backpropagation: from the slopes of a network's outputs to the gradient of its weights.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::convolution::{Slopes, reverse};
use super::regional::{Regional, transpose};
use crate::game::{PLANE_ONE, PlaneSet, Random};
use crate::network::resnet::vectors::{add, load, spread};
use crate::network::resnet::{
    CEILING, Convolution, GROUP, Inference, Layer, MOST_ACTIVE, Padded, Shape, size_factor,
};
use crate::train::lanes::Lanes;

/// The convolutions and the regional layers, transposed for the backward pass.
pub struct Reversed {
    convolutions: Vec<Convolution>,
    regional: Vec<Vec<Lanes>>,
}

impl Reversed {
    pub fn new(shape: Shape, layers: &[Layer]) -> Self {
        let (convolutions, others) = layers.split_at(shape.convolutions().len());
        Self {
            convolutions: convolutions.iter().map(reverse).collect(),
            regional: others[shape.dense_layers().len()..].iter().map(transpose).collect(),
        }
    }
}

/// Buffers for the backward pass on one size of board.
pub struct Backward<'a> {
    reversed: &'a Reversed,
    /// For the head, and for the other convolutions.
    rounded: [Slopes; 2],
    random: Random,
    trunk: Vec<f32>,
    branch: Vec<f32>,
    /// The slopes of a convolution's inputs.
    before: Vec<f32>,
}

impl<'a> Backward<'a> {
    pub fn new(reversed: &'a Reversed, geometry: PlaneSet, seed: u64) -> Self {
        let channels = reversed.convolutions[1].bias.len();
        let zeros = vec![0.0; geometry.cells() * channels];
        Self {
            reversed,
            rounded: [GROUP, channels].map(|it| Slopes::new(geometry, it)),
            random: Random::new(seed),
            trunk: zeros.clone(),
            branch: zeros.clone(),
            before: zeros,
        }
    }

    /// Adds to the `gradient` of each layer, given the `slopes` of the outputs of the last `run`.
    pub fn add(&mut self, run: &Inference, slopes: &[f32], gradient: &mut [Layer]) {
        let Self { reversed, rounded, random, trunk, branch, before } = self;
        let (blocks, head) = (run.network.shape.blocks, reversed.convolutions.len() - 1);
        let (for_convolutions, others) = gradient.split_at_mut(head + 1);
        let (for_dense, for_regional) = others.split_at_mut(run.network.dense_layers.len());
        // Returns the slopes of the bias.
        let mut through = |index: usize, slopes: &[f32], before: &mut [f32]| {
            let (rounded, gradient) =
                (&mut rounded[usize::from(index != head)], &mut for_convolutions[index]);
            rounded.set(slopes, random.below(u32::MAX as usize) as u32);
            rounded.add_gradient(&run.inputs[index], &mut gradient.weights);
            if index > 0 {
                rounded.add_before(&reversed.convolutions[index], before);
            }
            let sums = sum_of_cells(slopes, gradient.bias.len());
            gradient.bias.iter_mut().zip(&sums).for_each(|(sum, it)| *sum += it);
            sums
        };
        let mut through_dense = |index: usize, slopes: &[f32]| {
            let (layer, inputs) = (&run.network.dense_layers[index], &run.pooled[index]);
            add_dense(layer, inputs, slopes, &mut for_dense[index])
        };
        let join = |block: usize, slopes: &[f32], before: &mut [f32], trunk: &mut [f32]| {
            unpool(&run.inputs[2 * block + 1], &run.pooled[block], slopes, before);
            drain_where_active(&run.inputs[2 * block + 1], before, trunk);
        };

        let (of_cells, of_board) = slopes.split_at(slopes.len() - GROUP);
        let mut hidden = through_dense(blocks + 1, of_board);
        for (slope, &value) in hidden.iter_mut().zip(&run.pooled[blocks + 1]) {
            *slope = if value > 0.0 && value < CEILING { *slope } else { 0.0 };
        }
        through(head, of_cells, before);
        trunk.fill(0.0);
        join(blocks, &through_dense(blocks, &hidden), before, trunk);
        for block in (0..blocks).rev() {
            through(2 * block + 2, trunk, before);
            branch.fill(0.0);
            drain_where_active(&run.inputs[2 * block + 2], before, branch);
            let of_bias = through(2 * block + 1, branch, before);
            if let Some(transposed) = reversed.regional.get(block) {
                let (active, pools) = (&run.inputs[2 * block + 1], &run.regional[block].pools);
                Regional { transposed, partition: &run.partitions[block % 2], active, pools }.add(
                    branch,
                    &mut for_regional[block],
                    before,
                );
            }
            join(block, &through_dense(block, &of_bias), before, trunk);
        }
        through(0, trunk, before);
    }
}

/// Adds the `gradient` of a dense `layer`, and returns the slopes of its `inputs`.
fn add_dense(layer: &Layer, inputs: &[f32], slopes: &[f32], gradient: &mut Layer) -> Vec<f32> {
    let mut before = vec![0.0; inputs.len()];
    gradient.bias.iter_mut().zip(slopes).for_each(|(sum, it)| *sum += it);
    dispatch!(Level::new(), simd => {
        for (index, &input) in inputs.iter().enumerate() {
            let mut dot = f32x16::splat(simd, 0.0);
            for group in 0..slopes.len() / GROUP {
                let (first, slopes) = (index * slopes.len() + group * GROUP, load(simd, slopes, group * GROUP));
                add(&mut gradient.weights, first, slopes * input);
                dot = load(simd, &layer.weights, first).mul_add(slopes, dot);
            }
            before[index] = dot.as_slice().iter().sum();
        }
    });
    before
}

fn sum_of_cells(slopes: &[f32], channels: usize) -> Vec<f32> {
    let mut sums = vec![0.0; channels];
    dispatch!(Level::new(), simd => {
        for first in (0..channels).step_by(GROUP) {
            let mut sum = f32x16::splat(simd, 0.0);
            for cell in slopes.chunks_exact(channels) {
                sum += load(simd, cell, first);
            }
            add(&mut sums, first, sum);
        }
    });
    sums
}

/// Backpropagates through the clipped ReLU: adds the `slopes` of the unclipped units to `sums`, and
/// then clears all the slopes.
fn drain_where_active(active: &Padded, slopes: &mut [f32], sums: &mut [f32]) {
    dispatch!(Level::new(), simd => {
        let zero = f32x16::splat(simd, 0.0);
        for cell in 0..active.cells() {
            for (group, bytes) in active.cell(cell).as_chunks::<GROUP>().0.iter().enumerate() {
                let first = cell * active.channels + group * GROUP;
                let is_free = (spread(simd, bytes) - 1).simd_lt(u32::from(MOST_ACTIVE) - 1);
                add(sums, first, is_free.select(load(simd, slopes, first), zero));
                zero.store_slice(&mut slopes[first..first + GROUP]);
            }
        }
    });
}

/// Adds the `slopes` of the `pools` of `active` to the `sums` of its cells.
fn unpool(active: &Padded, pools: &[f32], slopes: &[f32], sums: &mut [f32]) {
    let (channels, cells) = (active.channels, active.cells());
    dispatch!(Level::new(), simd => {
        for first in (0..channels).step_by(GROUP) {
            let [of_mean, of_scaled, of_greatest] = [first, channels + first, 2 * channels + first];
            let for_all = load(simd, slopes, of_scaled).mul_add(size_factor(cells), load(simd, slopes, of_mean)) / cells as f32;
            let greatest = (load(simd, pools, of_greatest) * f32::from(PLANE_ONE)).to_int::<fearless_simd::u32x16<_>>();
            // Cells with the same value share its slope.
            let mut ties = f32x16::splat(simd, 0.0);
            for cell in 0..cells {
                ties = spread(simd, &active.cell(cell)[first..]).simd_eq(greatest).select(ties + 1.0, ties);
            }
            let for_greatest = for_all + load(simd, slopes, of_greatest) / ties;
            for cell in 0..cells {
                let is_greatest = spread(simd, &active.cell(cell)[first..]).simd_eq(greatest);
                add(sums, cell * channels + first, is_greatest.select(for_greatest, for_all));
            }
        }
    });
}
