//! One thread's way to run a network.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};

use super::{GROUP, POOLS, Resnet, activate, size_factor};
use crate::traits::{Geometry, PLANE_ONE, PLANES, Planes};

/// A network, with room for its work on one size of board.
pub struct Inference<'a> {
    network: &'a Resnet,
    level: Level,
    /// The cells in a row of `active`. One margin serves as both the right and the next left.
    stride: usize,
    /// For each cell, where the three by three around it begin.
    corners: Vec<usize>,
    /// The stem's inputs, and those of the other convolutions, each with a margin of zeros.
    planes: Vec<Planes>,
    active: Vec<u8>,
    trunk: Vec<f32>,
    branch: Vec<f32>,
    outputs: Vec<f32>,
}

impl<'a> Inference<'a> {
    pub fn new(network: &'a Resnet, geometry: Geometry) -> Self {
        let (stride, cells, channels) =
            (geometry.width + 1, geometry.cells(), network.shape.channels);
        let padded = stride * (geometry.height + 2) + 1;
        Self {
            network,
            level: Level::new(),
            stride,
            corners: (0..cells).map(|cell| cell + cell / geometry.width).collect(),
            planes: vec![[0; PLANES]; padded],
            active: vec![0; padded * channels],
            trunk: vec![0.0; cells * channels],
            branch: vec![0.0; cells * channels],
            outputs: Vec::new(),
        }
    }

    /// The same on other vector instructions.
    #[cfg(test)]
    pub fn at_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// The [outputs](super::outputs) for the planes of each cell.
    pub fn run(&mut self, cells: &[Planes]) -> &[f32] {
        let Self { network, level, stride, .. } = *self;
        let (convolutions, dense) = (&network.convolutions, &network.dense_layers);
        for (corner, planes) in self.corners.iter().zip(cells) {
            self.planes[corner + stride + 1] = *planes;
        }
        self.trunk.fill(0.0);
        convolutions[0].add_to(
            level,
            self.planes.as_flattened(),
            stride,
            &self.corners,
            &mut self.trunk,
        );
        let (mut trunk, mut branch) =
            (std::mem::take(&mut self.trunk), std::mem::take(&mut self.branch));
        for ([first, second], pooling) in convolutions[1..].as_chunks().0.iter().zip(dense) {
            self.activate(&trunk);
            let bias = pooling.apply(&self.pool());
            branch.chunks_exact_mut(bias.len()).for_each(|cell| cell.copy_from_slice(&bias));
            first.add_to(level, &self.active, stride, &self.corners, &mut branch);
            self.activate(&branch);
            second.add_to(level, &self.active, stride, &self.corners, &mut trunk);
        }
        self.activate(&trunk);
        (self.trunk, self.branch) = (trunk, branch);

        let (head, blocks) = (&convolutions[convolutions.len() - 1], network.shape.blocks);
        self.outputs.clear();
        self.outputs.resize(cells.len() * GROUP, 0.0);
        head.add_to(level, &self.active, stride, &self.corners, &mut self.outputs);
        let hidden = Vec::from_iter(dense[blocks].apply(&self.pool()).into_iter().map(activate));
        self.outputs.extend(dense[blocks + 1].apply(&hidden));
        &self.outputs
    }

    /// Makes `values` the next convolution's inputs.
    fn activate(&mut self, values: &[f32]) {
        /// Adding this leaves the nearest integer in the low bits.
        const ROUNDER: f32 = (1 << 23) as f32;
        let (channels, width) = (self.network.shape.channels, self.stride - 1);
        let rows = self.active[(self.stride + 1) * channels..].chunks_mut(self.stride * channels);
        dispatch!(self.level, _ => {
            for (row, values) in rows.zip(values.chunks_exact(width * channels)) {
                for (byte, &value) in row.iter_mut().zip(values) {
                    *byte = (activate(value) * f32::from(PLANE_ONE) + ROUNDER).to_bits() as u8;
                }
            }
        });
    }

    fn pool(&self) -> Vec<f32> {
        let (channels, cells) = (self.network.shape.channels, self.corners.len());
        let mut pools = vec![0.0; POOLS * channels];
        for first in (0..channels).step_by(GROUP) {
            let (mut sums, mut greatest) = ([0u32; GROUP], [0u32; GROUP]);
            dispatch!(self.level, simd => {
                let (mut total, mut most) = (u32x16::splat(simd, 0), u32x16::splat(simd, 0));
                for cell in self.active.chunks_exact(channels) {
                    let mut lanes = [0; GROUP];
                    for (lane, &byte) in cell[first..first + GROUP].iter().enumerate() {
                        lanes[lane] = u32::from(byte);
                    }
                    (total, most) = (total + u32x16::from_slice(simd, &lanes), most.max(u32x16::from_slice(simd, &lanes)));
                }
                (sums, greatest) = (total.into(), most.into());
            });
            for (lane, channel) in (first..first + GROUP).enumerate() {
                let mean = sums[lane] as f32 / (cells * usize::from(PLANE_ONE)) as f32;
                pools[channel] = mean;
                pools[channels + channel] = mean * size_factor(cells);
                pools[2 * channels + channel] = greatest[lane] as f32 / f32::from(PLANE_ONE);
            }
        }
        pools
    }
}
