//! Training a residual network: [`fit`] draws [`samples`], passes them through the [`model`] to a
//! [`loss`] and back, and lets the [`optimiser`] move the weights.

mod fit;
mod loss;
mod matrix;
mod model;
mod optimiser;
mod samples;
#[cfg(test)]
mod tests;
mod winograd;

use anyhow::Result;

use super::data::Game;
use super::learner::{Learner, Progress, Report, Schedule};
use super::subject::Subject;
use crate::network::resnet::{Convolution, Layer, Shape, TAPS};
use crate::network::{Network, Resnet};
use crate::traits::Random;

pub struct ResnetLearner<'a> {
    subject: &'a Subject,
    shape: Shape,
    /// The convolutions, and then the dense layers.
    layers: Vec<Layer>,
    records_share: f32,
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

impl<'a> ResnetLearner<'a> {
    pub fn new(
        subject: &'a Subject,
        old: Option<&Resnet>,
        shape: Shape,
        records_share: f32,
        random: &mut Random,
    ) -> Self {
        let layers_of = |old: &Resnet| {
            old.convolutions
                .iter()
                .map(Convolution::to_layer)
                .chain(old.dense_layers.clone())
                .collect()
        };
        let layers = old.map_or_else(|| first_layers(shape, random), layers_of);
        Self { subject, shape, layers, records_share }
    }

    fn convolutions(&self) -> usize {
        self.shape.convolutions().len()
    }
}

impl Learner for ResnetLearner<'_> {
    fn network(&self) -> Network {
        let (convolutions, dense) = self.layers.split_at(self.convolutions());
        let geometry = self.subject.starts[0].learning().geometry().expect("it has a board");
        Network::Resnet(Resnet {
            origin: self.subject.origin(geometry.name),
            shape: self.shape,
            convolutions: convolutions.iter().map(Convolution::new).collect(),
            dense_layers: dense.to_vec(),
        })
    }

    fn fit(
        &mut self,
        games: &[&Game],
        schedule: Schedule,
        random: &mut Random,
        report: Report,
    ) -> Result<Progress> {
        fit::fit(self, games, schedule, random, report)
    }
}
