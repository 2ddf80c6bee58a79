//! Pooling over the whole board, and over each of its regions.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16, u32x16};

use super::vectors::{add, round, spread};
use super::{Convolution, GROUP, MOST_ACTIVE, POOLS, Padded, size_factor};
use crate::game::{PLANE_ONE, PlaneSet, Regions};

/// A region's sums are divided by this, so that larger regions fit before the sum is clipped.
pub const SUM_DIVISOR: f32 = 4.0;

/// The [`POOLS`] of the board.
pub fn pool(level: Level, active: &Padded) -> Vec<f32> {
    let (channels, cells) = (active.channels, active.cells());
    let mut pools = vec![0.0; POOLS * channels];
    dispatch!(level, simd => {
        for first in (0..channels).step_by(GROUP) {
            let (mut total, mut most) = (u32x16::splat(simd, 0), u32x16::splat(simd, 0));
            for cell in active.bytes.chunks_exact(channels) {
                let lanes = spread(simd, &cell[first..]);
                (total, most) = (total + lanes, most.max(lanes));
            }
            let mean = total.to_float::<f32x16<_>>() / (cells * usize::from(PLANE_ONE)) as f32;
            let most = most.to_float::<f32x16<_>>() / f32::from(PLANE_ONE);
            for (kind, lanes) in [mean, mean * size_factor(cells), most].iter().enumerate() {
                lanes.store_slice(&mut pools[kind * channels + first..][..GROUP]);
            }
        }
    });
    pools
}

/// The cells of each region of a partition.
#[derive(Default)]
pub struct Partition {
    /// The cells, grouped by region.
    cells: Vec<usize>,
    /// The start of each region in `cells`, and then the end of the last.
    bounds: Vec<usize>,
}

impl Partition {
    /// Rebuilds this as partition number `index` of `regions`.
    pub fn set(&mut self, regions: &[Regions], index: usize) {
        // A counting sort, with the cells of no region first.
        let count = regions.iter().map(|it| it[index]).max().map_or(0, usize::from);
        self.bounds.clear();
        self.bounds.resize(count + 2, 0);
        regions.iter().for_each(|it| self.bounds[usize::from(it[index]) + 1] += 1);
        (1..count + 2).for_each(|region| self.bounds[region] += self.bounds[region - 1]);
        self.cells.resize(regions.len(), 0);
        for (cell, regions) in regions.iter().enumerate() {
            let next = &mut self.bounds[usize::from(regions[index])];
            self.cells[*next] = cell;
            *next += 1;
        }
        self.bounds.pop();
    }

    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    #[inline]
    pub fn cells(&self, region: usize) -> &[usize] {
        &self.cells[self.bounds[region]..self.bounds[region + 1]]
    }
}

/// For each region, each channel's mean, sum and maximum.
#[derive(Clone)]
pub struct RegionalPools {
    pub pools: Padded,
    biases: Vec<f32>,
}

impl RegionalPools {
    pub fn new(channels: usize) -> Self {
        Self { pools: Padded::new(PlaneSet::of_board(1, 1, 1), channels, 0), biases: Vec::new() }
    }

    /// Pools `active` over each region.
    pub fn set(&mut self, level: Level, active: &Padded, partition: &Partition) {
        let channels = active.channels;
        self.pools.resize_to_triples(partition.count());
        dispatch!(level, simd => {
            for (region, pools) in self.pools.bytes.chunks_exact_mut(POOLS * channels).enumerate() {
                let cells = partition.cells(region);
                for first in (0..channels).step_by(GROUP) {
                    let (mut total, mut most) = (u32x16::splat(simd, 0), u32x16::splat(simd, 0));
                    for &cell in cells {
                        let lanes = spread(simd, &active.cell(cell)[first..]);
                        (total, most) = (total + lanes, most.max(lanes));
                    }
                    let total = total.to_float::<f32x16<_>>();
                    let sum = (total * (1.0 / SUM_DIVISOR)).min(f32::from(MOST_ACTIVE));
                    let kinds = [total * (1.0 / cells.len() as f32), sum, most.to_float()];
                    for (kind, lanes) in kinds.iter().enumerate() {
                        let mut bytes = [0; GROUP];
                        for (lane, byte) in bytes.iter_mut().enumerate() {
                            *byte = round(lanes[lane]);
                        }
                        pools[kind * channels + first..][..GROUP].copy_from_slice(&bytes);
                    }
                }
            }
        });
    }

    /// Applies `layer` to each region's pools, and adds the result to the `outputs` of its cells.
    pub fn add_to(
        &mut self,
        level: Level,
        layer: &Convolution,
        partition: &Partition,
        outputs: &mut [f32],
    ) {
        let channels = self.pools.channels;
        self.biases.clear();
        self.biases.resize(partition.count() * channels, 0.0);
        layer.add_to(level, &self.pools, 1.0, &mut self.biases);
        dispatch!(level, simd => {
            for (region, biases) in self.biases.chunks_exact(channels).enumerate() {
                for (group, bias) in biases.as_chunks::<GROUP>().0.iter().enumerate() {
                    let bias = f32x16::from_slice(simd, bias);
                    for &cell in partition.cells(region) {
                        add(outputs, cell * channels + group * GROUP, bias);
                    }
                }
            }
        });
    }
}
