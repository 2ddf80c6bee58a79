//! One thread's forward pass.

use fearless_simd::{Level, dispatch};

use super::pooling::{Partition, RegionalPools, pool};
use super::vectors::round;
use super::{GROUP, Padded, Resnet, activate};
use crate::game::{CellPlanes, PLANE_ONE, PLANES, PlaneSet, Regions};

/// A network, with scratch buffers for one size of board.
pub struct Inference<'a> {
    pub network: &'a Resnet,
    level: Level,
    /// The inputs of the stem, then of the other convolutions, which share one buffer except in training.
    pub inputs: Vec<Padded>,
    /// The inputs of each dense layer.
    pub pooled: Vec<Vec<f32>>,
    /// The two partitions into regions. Blocks alternate between them.
    pub partitions: [Partition; 2],
    pub regional: Vec<RegionalPools>,
    trunk: Vec<f32>,
    branch: Vec<f32>,
    outputs: Vec<f32>,
}

impl<'a> Inference<'a> {
    pub fn new(network: &'a Resnet, geometry: PlaneSet) -> Self {
        let (cells, channels) = (geometry.cells(), network.shape.channels);
        Self {
            network,
            level: Level::new(),
            inputs: [PLANES, channels].map(|it| Padded::new(geometry, it, 0)).into(),
            pooled: Vec::new(),
            partitions: Default::default(),
            regional: vec![RegionalPools::new(channels); network.regional.len()],
            trunk: vec![0.0; cells * channels],
            branch: vec![0.0; cells * channels],
            outputs: Vec::new(),
        }
    }

    /// Keeps the inputs of every convolution, as the backward pass needs them.
    pub fn keeping_inputs(mut self) -> Self {
        self.inputs.resize(self.network.convolutions.len(), self.inputs[1].clone());
        self
    }

    /// Uses another set of vector instructions.
    #[cfg(test)]
    pub fn at_level(self, level: Level) -> Self {
        Self { level, ..self }
    }

    /// The [outputs](super::outputs) for the planes of each cell, and any regions.
    pub fn run(&mut self, cells: &[CellPlanes], regions: &[Regions]) -> &[f32] {
        let Self { network, level, ref mut inputs, ref mut pooled, .. } = *self;
        let Self { partitions, regional, trunk, branch, outputs, .. } = self;
        partitions.iter_mut().enumerate().for_each(|(index, it)| it.set(regions, index));
        let (convolutions, dense) = (&network.convolutions, &network.dense_layers);
        let (blocks, last) = (network.shape.blocks, inputs.len() - 1);
        inputs[0].fill(cells.as_flattened(), |_, byte| byte);
        trunk.fill(0.0);
        pooled.clear();
        convolutions[0].add_to(level, &inputs[0], 1.0, trunk);
        for block in 0..blocks {
            let [first, second] = [2 * block + 1, 2 * block + 2];
            let active = activate_all(level, trunk, &mut inputs[first.min(last)]);
            pooled.push(pool(level, active));
            let bias = dense[block].apply(&pooled[block]);
            branch.clear();
            branch.extend_from_slice(&bias);
            while branch.len() < trunk.len() {
                branch.extend_from_within(..branch.len().min(trunk.len() - branch.len()));
            }
            if let Some(pools) = regional.get_mut(block) {
                pools.set(level, active, &partitions[block % 2]);
                pools.add_to(level, &network.regional[block], &partitions[block % 2], branch);
            }
            convolutions[first].add_to(level, active, 1.0, branch);
            let active = activate_all(level, branch, &mut inputs[second.min(last)]);
            convolutions[second].add_to(level, active, 1.0, trunk);
        }

        let active = activate_all(level, trunk, &mut inputs[last]);
        outputs.clear();
        outputs.resize(cells.len() * GROUP, 0.0);
        convolutions[2 * blocks + 1].add_to(level, active, 1.0, outputs);
        pooled.push(pool(level, active));
        pooled.push(dense[blocks].apply(&pooled[blocks]).into_iter().map(activate).collect());
        outputs.extend(dense[blocks + 1].apply(&pooled[blocks + 1]));
        outputs
    }
}

/// Activates and quantises `values` into the `inputs` of a convolution.
fn activate_all<'a>(level: Level, values: &[f32], inputs: &'a mut Padded) -> &'a Padded {
    dispatch!(level, _ => inputs.fill(values, |_, it| round(activate(it) * f32::from(PLANE_ONE))));
    inputs
}
