//! The forward and backward passes over a batch.

use std::sync::Mutex;

use rayon::prelude::*;

use super::backward::{Backward, Reversed};
use super::lesson::{Lesson, Purpose};
use super::loss::Loss;
use super::samples::Draw;
use crate::network::Resnet;
use crate::network::resnet::{Inference, Layer, Shape};
use crate::platform::lock::lock;

/// The samples for each step, in all threads together.
pub const BATCH: usize = 256;

/// The sums over some samples.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub loss: f64,
    pub guessed: usize,
}

impl Totals {
    fn add(&mut self, loss: &Loss) {
        *self = self.plus(Self { loss: loss.total.into(), guessed: loss.is_guessed.into() });
    }

    pub fn plus(self, other: Self) -> Self {
        Self { loss: self.loss + other.loss, guessed: self.guessed + other.guessed }
    }
}

/// Each thread takes one sample at a time through the network and back.
pub struct Passes {
    reversed: Reversed,
    /// Each thread's gradient of each layer.
    gradients: Vec<Mutex<Vec<Layer>>>,
}

impl Passes {
    /// For the `layers` of a network of this `shape`.
    pub fn new(shape: Shape, layers: &[Layer]) -> Self {
        let blank = |_| Mutex::new(layers.iter().map(Layer::blank).collect());
        let gradients = (0..rayon::current_num_threads().min(BATCH / 16)).map(blank).collect();
        Self { reversed: Reversed::new(shape, layers), gradients }
    }

    /// Takes the weights after a step.
    pub fn load(&mut self, shape: Shape, layers: &[Layer]) {
        self.reversed = Reversed::new(shape, layers);
    }

    /// The losses of `draws`. When learning, it also finds their gradient.
    pub fn run(&self, network: &Resnet, draws: Vec<Draw>, purpose: Purpose) -> Totals {
        let draws = Mutex::new(draws.iter());
        let work = |gradient: &Mutex<Vec<Layer>>| {
            let (mut totals, mut gradient) = (Totals::default(), lock(gradient));
            for draw in std::iter::from_fn(|| lock(&draws).next()) {
                let mut inference = Inference::new(network, draw.geometry).keeping_inputs();
                let mut backward = (purpose != Purpose::Measuring)
                    .then(|| Backward::new(&self.reversed, draw.geometry, !draw.seed));
                let mut lesson = Lesson::new(draw, purpose);
                for sample in draw.samples(network.bearings.as_ref()).iter().rev() {
                    let loss = lesson.loss(sample, inference.run(&sample.planes, &sample.regions));
                    totals.add(&loss);
                    backward
                        .iter_mut()
                        .for_each(|it| it.add(&inference, &loss.slopes, &mut gradient));
                }
            }
            totals
        };
        self.gradients.par_iter().with_max_len(1).map(work).reduce(Totals::default, Totals::plus)
    }

    /// The last gradient of a `layer` with this index. It may be asked for once.
    pub fn take_gradient(&self, index: usize, layer: &Layer) -> Layer {
        let mut sum = layer.blank();
        for gradient in &self.gradients {
            let part = std::mem::replace(&mut lock(gradient)[index], layer.blank());
            for (sums, part) in [(&mut sum.weights, part.weights), (&mut sum.bias, part.bias)] {
                sums.iter_mut().zip(part).for_each(|(sum, it)| *sum += it);
            }
        }
        sum
    }
}
