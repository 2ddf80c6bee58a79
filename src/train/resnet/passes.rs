//! The forward and backward passes over a batch, and how the processor makes them.

use std::sync::Mutex;

use anyhow::Result;
use rayon::prelude::*;

use super::backward::{Backward, Reversed};
use super::lesson::{Lesson, Purpose};
use super::loss::Loss;
use super::samples::Draw;
use crate::network::Resnet;
use crate::network::resnet::{Inference, Layer};
use crate::platform::lock::lock;

/// The samples for each step, in all threads together.
const BATCH: usize = 256;

/// The sums over some samples.
#[derive(Clone, Copy, Default)]
pub struct Totals {
    pub loss: f64,
    pub guessed: usize,
}

impl Totals {
    pub fn add(&mut self, loss: &Loss) {
        *self = self.plus(Self { loss: loss.total.into(), guessed: loss.is_guessed.into() });
    }

    pub fn plus(self, other: Self) -> Self {
        Self { loss: self.loss + other.loss, guessed: self.guessed + other.guessed }
    }
}

/// A way to find a network's losses and its gradient.
pub trait Passes {
    /// The samples for each step. The draws of one `run` may go one draw beyond this.
    fn batch(&self) -> usize;

    /// Takes new weights: the `network` for the forward pass, which is the `layers` rounded.
    fn load(&mut self, network: &Resnet, layers: &[Layer]) -> Result<()>;

    /// The losses of `draws`. When learning, it also finds their gradient.
    fn run(&mut self, network: &Resnet, draws: Vec<Draw>, purpose: Purpose) -> Result<Totals>;

    /// The last gradient of a `layer` with this index. It may be asked for once.
    fn take_gradient(&self, index: usize, layer: &Layer) -> Layer;
}

/// Each thread takes one sample at a time through the network and back.
#[derive(Default)]
pub struct Processor {
    reversed: Option<Reversed>,
    /// Each thread's gradient of each layer.
    gradients: Vec<Mutex<Vec<Layer>>>,
}

impl Passes for Processor {
    fn batch(&self) -> usize {
        BATCH
    }

    fn load(&mut self, network: &Resnet, layers: &[Layer]) -> Result<()> {
        let blank = || Mutex::new(layers.iter().map(Layer::blank).collect());
        self.gradients.resize_with(rayon::current_num_threads().min(BATCH / 16), blank);
        self.reversed = Some(Reversed::new(network.shape, layers));
        Ok(())
    }

    fn run(&mut self, network: &Resnet, draws: Vec<Draw>, purpose: Purpose) -> Result<Totals> {
        let (draws, reversed) = (Mutex::new(draws.iter()), self.reversed.as_ref());
        let work = |gradient: &Mutex<Vec<Layer>>| {
            let (mut totals, mut gradient) = (Totals::default(), lock(gradient));
            for draw in std::iter::from_fn(|| lock(&draws).next()) {
                let mut inference = Inference::new(network, draw.geometry).keeping_inputs();
                let mut backward = reversed
                    .filter(|_| purpose != Purpose::Measuring)
                    .map(|it| Backward::new(it, draw.geometry, !draw.seed));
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
        Ok(self
            .gradients
            .par_iter()
            .with_max_len(1)
            .map(work)
            .reduce(Totals::default, Totals::plus))
    }

    fn take_gradient(&self, index: usize, layer: &Layer) -> Layer {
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
