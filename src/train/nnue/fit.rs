//! Fitting a model to games, on shuffled batches.

use std::f32::consts::PI;

use anyhow::Result;
use rayon::prelude::*;

use super::optimiser::Optimiser;
use super::samples::Samples;
use super::{NnueLearner, win_curve};
use crate::game::{Random, STAGES, WinCurve};
use crate::platform::Instant;
use crate::train::lanes::{LANES, Lanes};
use crate::train::learner::{Learner, Report, Task, hold_out};
use crate::train::progress::FitProgress;
use crate::train::shard::Replay;

/// The samples for each step, in all threads together.
const BATCH: usize = 4096;
/// The samples that are shuffled together. Positions from one game are too alike to share a batch.
const BUFFER: usize = 1 << 20;
/// The first learning rate. It falls to nothing along a cosine.
const RATE: f32 = 0.003;
/// The weight decay is this divided by the number of positions, clamped to the range below. Fewer
/// positions are easier to overfit.
const DECAY_POSITIONS: f32 = 450_000.0;
const WEIGHT_DECAY: [f32; 2] = [0.05, 1.5];
const MOST_HELD_OUT_GAMES: usize = 4000;
/// With few games, the epochs are repeated until they come to this many samples.
const FEWEST_SAMPLES: usize = 1 << 20;

/// A trained network is fitted at the full rate only given this many positions for each weight.
/// On fewer it would lose more than it learns.
const POSITIONS_PER_WEIGHT: f32 = 30.0;
/// A stage with fewer held-out positions takes the win curve of all stages.
const FEWEST_FOR_A_CURVE: usize = 500;
const MOST_FOR_A_CURVE: usize = 10_000;

/// A fit in progress.
pub struct Fit<'a, 's> {
    learner: &'a mut NnueLearner<'s>,
    held_out: Samples,
    games: Vec<&'a Replay>,
    optimiser: Optimiser,
}

/// One thread's share.
struct Part {
    samples: Samples,
    gradient: Vec<Lanes>,
    random: Random,
}

impl<'a, 's> Fit<'a, 's> {
    pub fn new(learner: &'a mut NnueLearner<'s>, games: &[&'a Replay]) -> Result<Self> {
        let ([games, left_out], mut held_out) = (hold_out(games)?, Samples::default());
        let newest = &left_out[left_out.len().saturating_sub(MOST_HELD_OUT_GAMES)..];
        held_out.fill(learner.subject, newest, learner.is_residual, None, &mut Random::new(0));
        let optimiser = Optimiser::new(&learner.model, held_out.means(&learner.subject.layout));
        Ok(Self { learner, held_out, games, optimiser })
    }

    /// Fits, and calls `report` after each buffer. Returns the last progress.
    pub fn run(&mut self, task: Task, random: &mut Random, report: Report) -> Result<FitProgress> {
        let NnueLearner { subject, is_residual, .. } = *self.learner;
        let teacher = self.learner.teacher.clone();
        let teacher = teacher.as_ref();
        let positions: usize = self.games.iter().map(|it| it.episode.positions()).sum();
        let positions = (positions as f32 * (1.0 + teacher.map_or(0.0, |it| it.ratio))) as usize;
        let (start, mut seen, threads) = (Instant::now(), 0, rayon::current_num_threads());
        let planned = (positions * task.epochs).max(FEWEST_SAMPLES);
        let share = |seen: usize| task.share(start, seen, planned);
        let plenty = POSITIONS_PER_WEIGHT * (LANES * self.learner.model.weights.len()) as f32;
        let gentleness = (positions as f32 / plenty).min(1.0);
        let rate = RATE * task.rate * if task.is_fine_tuning { gentleness } else { 1.0 };
        let decay = (DECAY_POSITIONS / positions as f32).clamp(WEIGHT_DECAY[0], WEIGHT_DECAY[1]);
        let games_per_part =
            (self.games.len() * positions.clamp(16 * BATCH, BUFFER) / positions / threads).max(1);
        let part = |_| Part {
            samples: Samples::default(),
            gradient: vec![Lanes::default(); self.learner.model.weights.len()],
            random: Random::new(random.below(1 << 30) as u64),
        };
        let (mut parts, mut waiting) = (Vec::from_iter((0..threads).map(part)), Vec::new());
        loop {
            while waiting.len() < games_per_part * threads {
                random.shuffle(&mut self.games);
                waiting.extend(&self.games);
            }
            let games: Vec<&Replay> = waiting.drain(..games_per_part * threads).collect();
            parts.par_iter_mut().zip(games.par_chunks(games_per_part)).for_each(|(part, games)| {
                part.samples.fill(subject, games, is_residual, teacher, &mut part.random);
            });
            let count: usize = parts.iter().map(|part| part.samples.samples.len()).sum();
            let steps = count.div_ceil(BATCH);
            for step in 0..steps {
                if share(seen) < 1.0 && !task.signals.is_stopped() {
                    let rate = rate * 0.5 * (1.0 + (PI * share(seen)).cos());
                    self.step(&mut parts, [step, steps], rate, decay);
                    seen += count / steps;
                }
            }
            let loss = self.learner.model.loss(&self.held_out, &self.held_out.samples, None)
                / self.held_out.samples.len() as f64;
            let samples_per_second = seen as f64 / start.elapsed().as_secs_f64();
            let progress =
                FitProgress { share: share(seen), samples_per_second, loss, guessed: None };
            report(progress, &|| self.learner.network())?;
            if progress.share >= 1.0 {
                return Ok(progress);
            }
        }
    }

    /// Learns from batch `step` of the `steps` that the parts are divided into.
    fn step(&mut self, parts: &mut [Part], [step, steps]: [usize; 2], rate: f32, decay: f32) {
        let model = &self.learner.model;
        parts.par_iter_mut().for_each(|Part { samples, gradient, .. }| {
            let count = samples.samples.len();
            let batch = &samples.samples[count * step / steps..count * (step + 1) / steps];
            model.loss(samples, batch, Some(gradient));
        });
        let mut gradients = Vec::from_iter(parts.iter_mut().map(|it| &mut it.gradient[..]));
        self.optimiser.step(&mut self.learner.model, &mut gradients, rate, decay);
    }

    /// For each stage, the curve from the model's scores to the results of the held-out games.
    pub fn win_curves(&self) -> [WinCurve; STAGES] {
        let pairs = |stage: Option<usize>| {
            let samples = self.held_out.samples.iter();
            let samples =
                samples.filter(|it| stage.is_none_or(|stage| stage == usize::from(it.stage)));
            let pair = |it| (self.learner.model.score(&self.held_out, it), it.result.into());
            samples.take(MOST_FOR_A_CURVE).map(pair).collect::<Vec<_>>()
        };
        let overall = win_curve::fit(&pairs(None));
        std::array::from_fn(|stage| {
            let pairs = pairs(Some(stage));
            if pairs.len() < FEWEST_FOR_A_CURVE { overall } else { win_curve::fit(&pairs) }
        })
    }
}
