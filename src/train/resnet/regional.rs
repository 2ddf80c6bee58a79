//! The backward pass of a regional layer and its pools.

use bytemuck::{cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::matrix::{Product, ROWS, Rows, transpose_into};
use crate::game::PLANE_ONE;
use crate::network::resnet::pooling::{Partition, SUM_DIVISOR};
use crate::network::resnet::vectors::{add, load, spread};
use crate::network::resnet::{GROUP, Layer, MOST_ACTIVE, POOLS, Padded};
use crate::train::lanes::Lanes;

/// The weights of `layer`, with a row for each output.
pub fn transpose(layer: &Layer) -> Vec<Lanes> {
    let mut lanes = vec![Lanes::default(); layer.weights.len() / GROUP];
    transpose_into(&layer.weights, layer.bias.len(), cast_slice_mut(&mut lanes));
    lanes
}

/// A regional layer, as it was last run.
pub struct Regional<'a> {
    pub transposed: &'a [Lanes],
    pub partition: &'a Partition,
    pub active: &'a Padded,
    pub pools: &'a Padded,
}

impl Regional<'_> {
    /// Given the `slopes` of the cells that its biases went to, adds to its `gradient`, and to the
    /// slopes `before` it.
    pub fn add(&self, slopes: &[f32], gradient: &mut Layer, before: &mut [f32]) {
        let (count, width) = (self.partition.count(), self.active.channels / GROUP);
        let (rows, wide) = (count.next_multiple_of(ROWS), POOLS * width);
        let [mut of_biases, mut pools, mut of_pools, mut of_weights] =
            [rows * width, count * wide, rows * wide, wide * GROUP * width]
                .map(|length| vec![Lanes::default(); length]);
        dispatch!(Level::new(), simd => {
            for (index, pool) in pools.iter_mut().enumerate() {
                let bytes = spread(simd, &self.pools.bytes[index * GROUP..]);
                pool.store(bytes.to_float::<f32x16<_>>() / f32::from(PLANE_ONE));
            }
            for region in 0..count {
                for group in 0..width {
                    let mut sum = f32x16::splat(simd, 0.0);
                    for &cell in self.partition.cells(region) {
                        sum += load(simd, slopes, (cell * width + group) * GROUP);
                    }
                    of_biases[region * width + group].store(sum);
                    add(&mut gradient.bias, group * GROUP, sum);
                }
            }
        });
        let of_biases = Rows { lanes: &of_biases[..], stride: width };
        let left = Rows { lanes: &pools[..], stride: wide };
        Product { left, right: of_biases, rows: wide * GROUP, depth: count, width }
            .add_transposed(Rows { lanes: &mut of_weights, stride: width });
        let of_weights: &[f32] = cast_slice(&of_weights);
        gradient.weights.iter_mut().zip(of_weights).for_each(|(sum, it)| *sum += it);
        let right = Rows { lanes: self.transposed, stride: wide };
        Product { left: of_biases, right, rows, depth: width * GROUP, width: wide }
            .write(Rows { lanes: &mut of_pools, stride: wide });
        self.unpool(&of_pools, before);
    }

    /// Cells that tie for a maximum each get all its slope, which is seldom too much.
    fn unpool(&self, slopes: &[Lanes], before: &mut [f32]) {
        let width = self.active.channels / GROUP;
        dispatch!(Level::new(), simd => {
            for region in 0..self.partition.count() {
                let cells = self.partition.cells(region);
                for group in 0..width {
                    let [mean, sum, most] = [0, 1, 2].map(|kind| (POOLS * region + kind) * width + group);
                    let is_free = spread(simd, &self.pools.bytes[sum * GROUP..]).simd_lt(u32::from(MOST_ACTIVE));
                    let of_mean = slopes[mean].load(simd) / cells.len() as f32;
                    let for_all = is_free.select(of_mean + slopes[sum].load(simd) / SUM_DIVISOR, of_mean);
                    let greatest = spread(simd, &self.pools.bytes[most * GROUP..]);
                    let for_greatest = for_all + slopes[most].load(simd);
                    for &cell in cells {
                        let is_greatest = spread(simd, &self.active.cell(cell)[group * GROUP..]).simd_eq(greatest);
                        add(before, (cell * width + group) * GROUP, is_greatest.select(for_greatest, for_all));
                    }
                }
            }
        });
    }
}
