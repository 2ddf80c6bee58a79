//! The passes of a fit, on the card. The processor makes the samples and takes their losses.

use std::sync::Arc;

use anyhow::Result;
use rayon::prelude::*;

use super::card::{Card, Pinned, Queue, Weights};
use super::slot::{Slot, check_size};
use crate::network::Resnet;
use crate::network::resnet::Layer;
use crate::train::resnet::lesson::{Lesson, Purpose};
use crate::train::resnet::passes::{Passes, Totals};
use crate::train::resnet::samples::{Draw, Sample};

/// The samples for each step. The processor's work for a step is the same however many they are.
const BATCH: usize = 2048;
/// Room for the draw that completes a batch.
const SPARE: usize = 256;

/// What is told of the weights after each step.
pub type Listener<'a> = &'a mut (dyn FnMut(&mut Queue, &[Layer]) -> Result<()> + Sync);

pub struct CardPasses<'a> {
    queue: Queue,
    slots: Pinned<Slot>,
    weights: Option<Weights>,
    /// Where each layer begins in the queue's gradient.
    starts: Vec<usize>,
    listener: Listener<'a>,
}

impl<'a> CardPasses<'a> {
    pub fn new(card: &Arc<Card>, listener: Listener<'a>) -> Result<Self> {
        let (queue, slots) = (card.queue(BATCH + SPARE, false)?, card.pinned(BATCH + SPARE)?);
        Ok(Self { queue, slots, weights: None, starts: Vec::new(), listener })
    }
}

/// Gives each of `draws` a slot for each of its samples.
fn share_out<'a>(mut slots: &'a mut [Slot], draws: &[Draw]) -> Vec<&'a mut [Slot]> {
    draws.iter().map_while(|draw| slots.split_off_mut(..draw.plies.len())).collect()
}

impl Passes for CardPasses<'_> {
    fn batch(&self) -> usize {
        BATCH
    }

    fn load(&mut self, network: &Resnet, layers: &[Layer]) -> Result<()> {
        let advance = |next: &mut usize, it: &Layer| {
            Some(std::mem::replace(next, *next + it.weights.len() + 2 * it.bias.len()))
        };
        self.starts = layers.iter().scan(0, advance).collect();
        self.weights = Some(self.queue.upload(network, layers, self.weights.take())?);
        (self.listener)(&mut self.queue, layers)
    }

    fn run(&mut self, network: &Resnet, draws: Vec<Draw>, purpose: Purpose) -> Result<Totals> {
        draws.iter().try_for_each(|it| check_size(it.geometry))?;
        let (weights, learns) =
            (self.weights.as_ref().expect("they are loaded"), purpose != Purpose::Measuring);
        let show = |(draw, slots): (&Draw, &mut [Slot])| {
            let mut samples = draw.samples(network.bearings.as_ref());
            for (sample, slot) in samples.iter_mut().zip(slots) {
                slot.show(draw.geometry, &std::mem::take(&mut sample.planes), &sample.regions);
            }
            samples
        };
        let pairs = draws.par_iter().zip(share_out(&mut self.slots, &draws)).with_max_len(1);
        let samples: Vec<Vec<Sample>> = pairs.map(show).collect();
        let slots = &mut self.slots[..samples.iter().map(Vec::len).sum()];
        self.queue.forward(weights, &mut *slots, learns)?;

        let judge = |((draw, slots), samples): ((&Draw, &mut [Slot]), Vec<Sample>)| {
            let (mut lesson, mut totals) = (Lesson::new(draw, purpose), Totals::default());
            for (sample, slot) in samples.iter().zip(slots).rev() {
                let loss = lesson.loss(sample, &slot.outputs());
                slot.set_slopes(&loss.slopes);
                totals.add(&loss);
            }
            totals
        };
        let games = draws.par_iter().zip(share_out(slots, &draws)).zip(samples).with_max_len(1);
        let totals = games.map(judge).reduce(Totals::default, Totals::plus);
        if learns {
            self.queue.backward(weights, slots)?;
        }
        Ok(totals)
    }

    fn take_gradient(&self, index: usize, layer: &Layer) -> Layer {
        let (weights, rest) =
            self.queue.gradient()[self.starts[index]..].split_at(layer.weights.len());
        Layer { weights: weights.into(), bias: rest[..layer.bias.len()].into() }
    }
}
