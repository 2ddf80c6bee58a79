//! Fitting a residual network to games, a small batch at a time.

use std::time::Duration;

use anyhow::Result;
use rayon::prelude::*;

use super::lesson::Purpose;
use super::passes::{BATCH, Passes, Totals};
use super::syllabus::Syllabus;
use super::{ResnetLearner, muon};
use crate::game::Random;
use crate::network::resnet::Layer;
use crate::network::{Network, Resnet};
use crate::platform::Instant;
use crate::train::adam::Adam;
use crate::train::learner::{Report, Task};
use crate::train::progress::FitProgress;

/// Adam moves the biases and the heads. Muon moves the other weights.
const ADAM_RATE: f32 = 0.001;
const FORGETTING: [f32; 2] = [0.1, 0.01];
/// The rate rises over this many steps, or this share of a short fit. It then falls evenly to nothing.
const WARM_UP: f32 = 25.0;
const WARM_UP_SHARE: f32 = 0.2;
/// What the rate is multiplied by for a network that has learned from other games.
const FINE_TUNING: f32 = 0.3;
/// With few games, the epochs are repeated until they come to this many samples.
const FEWEST_SAMPLES: usize = 1 << 14;
const REPORT_INTERVAL: Duration = Duration::from_secs(10);
/// For each position that is measured, this many have been fitted.
const FITTED_PER_MEASURED: usize = 20;
const MOST_MEASURED: usize = 40_000;

struct Fit<'a> {
    learner: &'a mut ResnetLearner,
    passes: Passes,
    /// The learner's weights, rounded as a search will use them, so that the fit allows for rounding.
    network: Resnet,
    /// For each layer: Adam for its weights and for its biases, and Muon's momentum.
    optimisers: Vec<([Adam; 2], Vec<f32>)>,
}

pub fn fit(
    learner: &mut ResnetLearner,
    task: Task,
    random: &mut Random,
    report: Report,
) -> Result<FitProgress> {
    let mut syllabus = Syllabus::new(task.games, learner.records_share)?;
    let planned = task.epochs.saturating_mul(syllabus.epoch()).max(FEWEST_SAMPLES);
    let rate = task.rate * if task.is_fine_tuning { FINE_TUNING } else { 1.0 };
    let mut fit = Fit::new(learner);
    let (start, mut reported) = (Instant::now(), (Instant::now(), 0));
    loop {
        let seen = syllabus.seen();
        let share = task.share(start, seen, planned);
        if share >= 1.0 || task.signals.is_stopped() || reported.0.elapsed() >= REPORT_INTERVAL {
            let samples_per_second = seen as f64 / start.elapsed().as_secs_f64();
            let count = if share >= 1.0 { seen } else { seen - reported.1 } / FITTED_PER_MEASURED;
            let [loss, guessed] = fit.measure(&syllabus, count.min(MOST_MEASURED));
            let progress = FitProgress { share, samples_per_second, loss, guessed: Some(guessed) };
            if share >= 1.0 {
                return Ok(progress);
            }
            report(progress, &|| Network::Resnet(fit.network.clone()))?;
            reported = (Instant::now(), seen);
        }
        let purpose = syllabus.purpose();
        fit.passes.run(&fit.network, syllabus.draw(BATCH, random), purpose);
        let warmth = ((syllabus.seen() / BATCH) as f32 / WARM_UP).max(share / WARM_UP_SHARE);
        fit.step(rate * (1.0 - share) * warmth.min(1.0));
    }
}

impl<'a> Fit<'a> {
    fn new(learner: &'a mut ResnetLearner) -> Self {
        let (network, layers) = (learner.rounded(), &learner.layers);
        let optimisers = |Layer { weights, bias }: &Layer| {
            ([weights, bias].map(|it| Adam::new(it.len(), FORGETTING)), vec![0.0; weights.len()])
        };
        let passes = Passes::new(network.shape, layers);
        Self { network, optimisers: layers.iter().map(optimisers).collect(), learner, passes }
    }

    /// Moves the weights against the last gradient, at a share of the full `rate`.
    fn step(&mut self, rate: f32) {
        let convolutions = self.network.convolutions.len();
        let heads = [convolutions - 1, convolutions + self.network.dense_layers.len() - 1];
        let layers = self.learner.layers.par_iter_mut().zip(&mut self.optimisers);
        layers.enumerate().with_max_len(1).for_each(|(index, (layer, optimisers))| {
            let slopes = self.passes.take_gradient(index, layer);
            let ([for_weights, for_bias], momentum) = optimisers;
            if heads.contains(&index) {
                for_weights.step(&mut layer.weights, &slopes.weights, ADAM_RATE * rate);
            } else {
                muon::step(&mut layer.weights, momentum, &slopes.weights, layer.bias.len(), rate);
            }
            for_bias.step(&mut layer.bias, &slopes.bias, 2.0 * ADAM_RATE * rate);
        });
        self.learner.ignore_planes();
        self.network = self.learner.rounded();
        self.passes.load(self.network.shape, &self.learner.layers);
    }

    /// The mean loss, and the share of moves guessed, on about `count` positions that are held out.
    fn measure(&self, syllabus: &Syllabus, count: usize) -> [f64; 2] {
        let (mut random, mut totals, mut drawn) = (Random::new(0), Totals::default(), 0);
        while drawn <= count {
            let draws = syllabus.draw_held_out(BATCH, &mut random);
            drawn += draws.iter().map(|it| it.plies.len()).sum::<usize>();
            totals = totals.plus(self.passes.run(&self.network, draws, Purpose::Measuring));
        }
        [totals.loss, totals.guessed as f64].map(|it| it / drawn as f64)
    }
}
