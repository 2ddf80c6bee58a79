//! Training a residual network. A [`fit`] draws [`samples`] from a [`syllabus`]. Its [`passes`] run
//! the network on them, take each one's [`loss`] against its [`lesson`], and go [`backward`] from
//! that. Then [`muon`] and Adam move the weights.

mod backward;
mod convolution;
mod fit;
mod lesson;
mod loss;
mod matrix;
mod muon;
mod passes;
mod regional;
mod samples;
mod syllabus;
#[cfg(test)]
mod tests;

use anyhow::Result;
use rayon::prelude::*;

use super::learner::{Learner, Report, Task};
use super::progress::FitProgress;
use super::subject::Subject;
use crate::game::{PLANES, Random};
use crate::network::resnet::{Bearings, Convolution, Layer, POOLS, Shape, TAPS};
use crate::network::{Network, Origin, Resnet};

pub struct ResnetLearner {
    origin: Origin,
    shape: Shape,
    /// The convolutions, the dense layers, and any regional ones.
    layers: Vec<Layer>,
    /// See [`PlaneSet::ignored`](crate::game::PlaneSet::ignored).
    ignored: u32,
    /// The share of the samples that come from records, where there is self-play too.
    records_share: f32,
    bearings: Option<Bearings>,
}

/// Layers whose outputs are all zero, and whose blocks begin by changing nothing.
fn first_layers(shape: Shape, random: &mut Random) -> Vec<Layer> {
    let mut layer = |inputs: usize, outputs: usize, gain: f32| {
        let spread = gain * (6.0 / inputs as f32).sqrt();
        let weights = (0..inputs * outputs).map(|_| spread * (2.0 * random.fraction() - 1.0));
        Layer { weights: weights.collect(), bias: vec![0.0; outputs] }
    };
    let mut layers = Vec::new();
    for (index, [inputs, outputs]) in shape.convolutions().into_iter().enumerate() {
        let begins_block = index % 2 == 1 && index < 2 * shape.blocks;
        layers.push(layer(TAPS * inputs, outputs, f32::from(index == 0 || begins_block)));
    }
    for (index, [inputs, outputs]) in shape.dense_layers().into_iter().enumerate() {
        layers.push(layer(inputs, outputs, if index == shape.blocks { 0.5 } else { 0.0 }));
    }
    layers
}

/// Copies the weights of `old`, which may have fewer blocks. The new ones come last, and change nothing.
fn adopt(layers: &mut [Layer], shape: Shape, old: &Resnet) {
    let floats = |them: &[Convolution]| Vec::from_iter(them.iter().map(Convolution::to_layer));
    let (convolutions, others) = layers.split_at_mut(shape.convolutions().len());
    let (dense, regional) = others.split_at_mut(shape.dense_layers().len());
    // Each list ends with so many layers of the heads.
    for (new, old, heads) in [
        (convolutions, floats(&old.convolutions), 1),
        (dense, old.dense_layers.clone(), 2),
        (regional, floats(&old.regional), 0),
    ] {
        let ((blocks, old_heads), first_head) =
            (old.split_at(old.len() - heads), new.len() - heads);
        new.iter_mut().zip(blocks).for_each(|(new, old)| new.clone_from(old));
        new[first_head..].clone_from_slice(old_heads);
    }
}

fn blank_regional(Shape { channels, .. }: Shape) -> Layer {
    Layer { weights: vec![0.0; POOLS * channels * channels], bias: vec![0.0; channels] }
}

impl ResnetLearner {
    pub fn new(
        subject: &Subject,
        old: Option<&Resnet>,
        shape: Shape,
        records_share: f32,
        random: &mut Random,
    ) -> Result<Self> {
        let mut layers = first_layers(shape, random);
        let geometry = subject.starts[0].game().plane_set().expect("it has a board");
        let bearings = old.map_or_else(|| subject.bearings(), |it| Ok(it.bearings.clone()))?;
        if geometry.has_regions || bearings.is_some() {
            // New regional layers are zero, so that they change nothing at first.
            let others = shape.convolutions().len() + shape.dense_layers().len();
            layers.resize(others + shape.blocks, blank_regional(shape));
        }
        if let Some(old) = old {
            adopt(&mut layers, shape, old);
        }
        let (origin, ignored) = (subject.origin(geometry.name), geometry.ignored);
        Ok(Self { origin, shape, layers, ignored, records_share, bearings })
    }

    /// Clears the stem's weights for the planes that it is not to use.
    fn ignore_planes(&mut self) {
        let rows = self.layers[0].weights.chunks_mut(self.shape.channels).enumerate();
        rows.filter(|(row, _)| self.ignored >> (row % PLANES) & 1 == 1)
            .for_each(|it| it.1.fill(0.0));
    }

    /// The weights, rounded to the integers that a search uses.
    fn rounded(&self) -> Resnet {
        let (convolutions, others) = self.layers.split_at(self.shape.convolutions().len());
        let (dense, regional) = others.split_at(self.shape.dense_layers().len());
        Resnet {
            origin: self.origin.clone(),
            shape: self.shape,
            convolutions: convolutions.par_iter().map(Convolution::new).collect(),
            dense_layers: dense.to_vec(),
            bearings: self.bearings.clone(),
            regional: regional.par_iter().map(Convolution::new).collect(),
        }
    }
}

impl Learner for ResnetLearner {
    fn network(&self) -> Network {
        Network::Resnet(self.rounded())
    }

    fn fit(&mut self, task: Task, random: &mut Random, report: Report) -> Result<FitProgress> {
        fit::fit(self, task, random, report)
    }
}
