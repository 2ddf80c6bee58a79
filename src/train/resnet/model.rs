//! A residual network in floats: its outputs for a batch of boards, and their gradient.

use bytemuck::{cast_slice, cast_slice_mut, pod_collect_to_vec};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::winograd::{Boards, Filter, Winograd};
use crate::network::resnet::{CEILING, GROUP, Layer, POOLS, activate, size_factor};
use crate::train::lanes::{LANES, Lanes};
use crate::traits::{PLANE_ONE, Planes};

/// A layer, as a pass reads it. A dense one has no filters.
pub struct Prepared {
    pub layer: Layer,
    forward: Filter,
    backward: Filter,
}

impl Prepared {
    pub fn new(layer: Layer) -> Self {
        Self { layer, forward: Filter::default(), backward: Filter::default() }
    }

    /// Makes the filters of a convolution.
    pub fn transform(&mut self) {
        self.forward.set(&self.layer.weights);
        self.backward.set_reversed(&self.layer);
    }
}

/// The gradient of a layer, as a pass leaves it.
#[derive(Clone)]
pub struct Gradient {
    filter: Filter,
    /// A dense layer's weights, and any layer's bias.
    weights: Vec<Lanes>,
    bias: Vec<Lanes>,
}

impl Gradient {
    pub fn new(layer: &Layer) -> Self {
        let zeros = |floats: &[f32]| vec![Lanes::default(); floats.len() / LANES];
        Self { filter: Filter::default(), weights: zeros(&layer.weights), bias: zeros(&layer.bias) }
    }

    /// Moves it to `sum`.
    pub fn drain_into(&mut self, sum: &mut Layer) {
        self.filter.drain_into(&mut self.weights);
        for (sum, part) in [(&mut sum.weights, &mut self.weights), (&mut sum.bias, &mut self.bias)]
        {
            sum.iter_mut()
                .zip(cast_slice_mut::<_, f32>(part))
                .for_each(|(sum, it)| *sum += std::mem::take(it));
        }
    }

    /// Adds that of a dense `layer`, and returns the slopes of its `inputs`.
    fn add_dense(&mut self, layer: &Layer, inputs: &[f32], slopes: &[Lanes]) -> Vec<f32> {
        let mut before = vec![0.0; inputs.len()];
        add_cells(slopes, &mut self.bias);
        let rows = layer.weights.as_chunks::<LANES>().0;
        dispatch!(Level::new(), simd => {
            for (index, sums) in self.weights.chunks_exact_mut(slopes.len()).enumerate() {
                let mut dot = f32x16::splat(simd, 0.0);
                for (vector, lanes) in slopes.iter().enumerate() {
                    sums[vector].add(lanes.load(simd), inputs[index]);
                    dot = f32x16::from_slice(simd, &rows[index * slopes.len() + vector]).mul_add(lanes.load(simd), dot);
                }
                before[index] = dot.as_slice().iter().sum();
            }
        });
        before
    }
}

/// One thread's pass over a batch, with all that going back needs.
#[derive(Default)]
pub struct Pass {
    winograd: Winograd,
    /// The inputs of each convolution.
    active: Vec<Vec<Lanes>>,
    /// For each dense layer, the inputs of each board.
    pooled: Vec<Vec<Vec<f32>>>,
    /// Values on the way forward, and slopes on the way back.
    trunk: Vec<Lanes>,
    branch: Vec<Lanes>,
    spare: Vec<Lanes>,
}

/// The convolutions and the dense layers of a network that has `layers`.
fn split(layers: usize) -> usize {
    2 * (layers - 1) / 3
}

impl Pass {
    /// The [outputs](crate::network::resnet::outputs) of each board. `layers` are the convolutions,
    /// and then the dense layers.
    pub fn forward(
        &mut self,
        layers: &[Prepared],
        boards: Boards,
        planes: &[&[Planes]],
    ) -> Vec<Vec<f32>> {
        let (convolutions, dense) = layers.split_at(split(layers.len()));
        let (blocks, cells) = (dense.len() - 2, boards.width * boards.height);
        let Self { winograd, active, pooled, trunk, branch, .. } = self;
        active.resize_with(convolutions.len(), Vec::new);
        pooled.clear();
        let mut convolve = |index: usize, inputs: &[Lanes], outputs: &mut [Lanes]| {
            let Prepared { layer, forward, .. } = &convolutions[index];
            add_to_cells(&layer.bias, outputs);
            winograd.convolve(boards, inputs, forward, outputs);
        };
        let bytes = planes.iter().flat_map(|it| it.as_flattened().as_chunks::<LANES>().0);
        active[0].clear();
        active[0].extend(bytes.map(|it| Lanes(it.map(|it| f32::from(it) / f32::from(PLANE_ONE)))));
        let length = boards.cells() * convolutions[0].layer.bias.len() / LANES;
        convolve(0, &active[0], zeroed(trunk, length));
        for (block, pooling) in dense[..blocks].iter().enumerate() {
            let (first, second) = (2 * block + 1, 2 * block + 2);
            activate_all(trunk, &mut active[first]);
            pooled.push(
                active[first].chunks(length / boards.count).map(|it| pool(it, cells)).collect(),
            );
            for (board, pools) in
                zeroed(branch, length).chunks_mut(length / boards.count).zip(&pooled[block])
            {
                add_to_cells(&pooling.layer.apply(pools), board);
            }
            convolve(first, &active[first], branch);
            activate_all(branch, &mut active[second]);
            convolve(second, &active[second], trunk);
        }

        let head = convolutions.len() - 1;
        activate_all(trunk, &mut active[head]);
        convolve(head, &active[head], zeroed(branch, boards.cells()));
        pooled.push(active[head].chunks(length / boards.count).map(|it| pool(it, cells)).collect());
        let hidden =
            |pools: &Vec<f32>| dense[blocks].layer.apply(pools).into_iter().map(activate).collect();
        pooled.push(pooled[blocks].iter().map(hidden).collect());
        let outputs = |(board, hidden): (&[Lanes], &Vec<f32>)| {
            [cast_slice(board), &dense[blocks + 1].layer.apply(hidden)[..]].concat()
        };
        branch.chunks(cells).zip(&pooled[blocks + 1]).map(outputs).collect()
    }

    /// Adds the gradient of the last forward pass, given the `slopes` of its outputs.
    pub fn backward(
        &mut self,
        layers: &[Prepared],
        boards: Boards,
        slopes: &[Vec<f32>],
        gradients: &mut [Gradient],
    ) {
        let (convolutions, dense) = layers.split_at(split(layers.len()));
        let (for_convolutions, for_dense) = gradients.split_at_mut(convolutions.len());
        let (blocks, cells) = (dense.len() - 2, boards.width * boards.height);
        let Self { winograd, active, pooled, trunk, branch, spare } = self;
        let (length, per_board) = (trunk.len(), trunk.len() / boards.count);
        let mut through = |index: usize, slopes: &[Lanes], before: Option<&mut [Lanes]>| {
            add_cells(slopes, &mut for_convolutions[index].bias);
            winograd.accumulate(
                boards,
                &active[index],
                slopes,
                &mut for_convolutions[index].filter,
            );
            if let Some(before) = before {
                winograd.convolve(boards, slopes, &convolutions[index].backward, before);
            }
        };
        let mut through_dense = |index: usize, board: usize, slopes: &[Lanes]| {
            for_dense[index].add_dense(&dense[index].layer, &pooled[index][board], slopes)
        };
        // From the slopes of a block's pools, and those in `spare`, to the trunk before it.
        let join = |block: usize,
                    board: usize,
                    slopes: &[f32],
                    spare: &mut [Lanes],
                    trunk: &mut [Lanes]| {
            let range = board * per_board..(board + 1) * per_board;
            let active = &active[2 * block + 1][range.clone()];
            unpool(active, &pooled[block][board], slopes, &mut spare[range.clone()]);
            add_where_active(active, &spare[range.clone()], &mut trunk[range]);
        };

        branch.clear();
        branch.extend(slopes.iter().flat_map(|it| &it.as_chunks().0[..cells]).map(|&it| Lanes(it)));
        through(convolutions.len() - 1, branch, Some(zeroed(spare, length)));
        zeroed(trunk, length);
        for (board, slopes) in slopes.iter().enumerate() {
            let mut hidden =
                through_dense(blocks + 1, board, &pod_collect_to_vec(&slopes[cells * GROUP..]));
            for (slope, &value) in hidden.iter_mut().zip(&pooled[blocks + 1][board]) {
                *slope = if value > 0.0 && value < CEILING { *slope } else { 0.0 };
            }
            join(
                blocks,
                board,
                &through_dense(blocks, board, &pod_collect_to_vec(&hidden)),
                spare,
                trunk,
            );
        }
        for block in (0..blocks).rev() {
            through(2 * block + 2, trunk, Some(zeroed(spare, length)));
            add_where_active(&active[2 * block + 2], spare, zeroed(branch, length));
            through(2 * block + 1, branch, Some(zeroed(spare, length)));
            for (board, slopes) in branch.chunks(per_board).enumerate() {
                let mut sums = vec![Lanes::default(); per_board / cells];
                add_cells(slopes, &mut sums);
                join(block, board, &through_dense(block, board, &sums), spare, trunk);
            }
        }
        through(0, trunk, None);
    }
}

fn zeroed(tensor: &mut Vec<Lanes>, length: usize) -> &mut [Lanes] {
    tensor.clear();
    tensor.resize(length, Lanes::default());
    tensor
}

fn add_to_cells(bias: &[f32], tensor: &mut [Lanes]) {
    dispatch!(Level::new(), simd => {
        for cell in tensor.chunks_exact_mut(bias.len() / LANES) {
            for (vector, bias) in bias.as_chunks::<LANES>().0.iter().enumerate() {
                cell[vector].add(f32x16::from_slice(simd, bias), 1.0);
            }
        }
    });
}

/// Adds each cell of `tensor` to `sums`.
fn add_cells(tensor: &[Lanes], sums: &mut [Lanes]) {
    dispatch!(Level::new(), simd => {
        for cell in tensor.chunks_exact(sums.len()) {
            for (vector, lanes) in cell.iter().enumerate() {
                sums[vector].add(lanes.load(simd), 1.0);
            }
        }
    });
}

fn activate_all(tensor: &[Lanes], active: &mut Vec<Lanes>) {
    active.resize(tensor.len(), Lanes::default());
    dispatch!(Level::new(), simd => {
        for (active, lanes) in active.iter_mut().zip(tensor) {
            active.store(lanes.load(simd).max(0.0).min(CEILING));
        }
    });
}

/// Adds the `slopes` of those of `active` that are not clipped.
fn add_where_active(active: &[Lanes], slopes: &[Lanes], sums: &mut [Lanes]) {
    dispatch!(Level::new(), simd => {
        for ((active, slopes), sums) in active.iter().zip(slopes).zip(sums) {
            let is_free = active.load(simd).simd_gt(0.0) & active.load(simd).simd_lt(CEILING);
            sums.add(is_free.select(slopes.load(simd), f32x16::splat(simd, 0.0)), 1.0);
        }
    });
}

/// The pools of one board.
fn pool(board: &[Lanes], cells: usize) -> Vec<f32> {
    let width = board.len() / cells;
    let mut pools = vec![Lanes::default(); POOLS * width];
    dispatch!(Level::new(), simd => {
        for vector in 0..width {
            let (mut sum, mut greatest) = (f32x16::splat(simd, 0.0), f32x16::splat(simd, 0.0));
            for lanes in board[vector..].iter().step_by(width) {
                (sum, greatest) = (sum + lanes.load(simd), greatest.max(lanes.load(simd)));
            }
            pools[vector].store(sum / cells as f32);
            pools[width + vector].store(sum / cells as f32 * size_factor(cells));
            pools[2 * width + vector].store(greatest);
        }
    });
    pod_collect_to_vec(&pools)
}

/// Adds the `slopes` of the `pools` of a `board` to those of its cells.
fn unpool(board: &[Lanes], pools: &[f32], slopes: &[f32], sums: &mut [Lanes]) {
    let (pools, slopes): (Vec<Lanes>, Vec<Lanes>) =
        (pod_collect_to_vec(pools), pod_collect_to_vec(slopes));
    let (width, cells) = (pools.len() / POOLS, board.len() * POOLS / pools.len());
    dispatch!(Level::new(), simd => {
        for vector in 0..width {
            let for_all = slopes[width + vector].load(simd).mul_add(size_factor(cells), slopes[vector].load(simd)) / cells as f32;
            let greatest = pools[2 * width + vector].load(simd);
            // Cells with the same surroundings have the same value, and share its slope.
            let mut ties = f32x16::splat(simd, 0.0);
            for lanes in board[vector..].iter().step_by(width) {
                ties = lanes.load(simd).simd_eq(greatest).select(ties + 1.0, ties);
            }
            let for_greatest = for_all + slopes[2 * width + vector].load(simd) / ties.max(1.0);
            for index in (vector..board.len()).step_by(width) {
                sums[index].add(board[index].load(simd).simd_eq(greatest).select(for_greatest, for_all), 1.0);
            }
        }
    });
}
