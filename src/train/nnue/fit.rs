//! Fitting a model to games, by AdamW on shuffled batches.

use std::f32::consts::PI;
use std::time::Instant;

use anyhow::Result;
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::model::MOST_WEIGHT;
use super::samples::Samples;
use super::{NnueLearner, win_curve};
use crate::train::data::Game;
use crate::train::lanes::{LANES, Lanes};
use crate::train::learner::{Learner, Progress, Report, Schedule, hold_out};
use crate::train::parallel::on_threads;
use crate::traits::{Random, STAGES, WinCurve};

/// The samples for each step, in all threads together.
const BATCH: usize = 4096;
/// The samples that are shuffled together, likewise. Neighbours in a game are too alike for a batch.
const BUFFER: usize = 1 << 20;
/// The first learning rate. It falls to nothing along a cosine.
const RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.05;
/// How quickly the mean of the gradient, and that of its square, forget.
const FORGETTING: [f32; 2] = [0.1, 0.003];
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
    games: Vec<&'a Game>,
    /// Adam's running means.
    moments: Vec<[Lanes; 2]>,
    steps: i32,
}

/// One thread's share.
struct Part {
    samples: Samples,
    gradient: Vec<Lanes>,
    random: Random,
}

impl<'a, 's> Fit<'a, 's> {
    pub fn new(learner: &'a mut NnueLearner<'s>, games: &[&'a Game]) -> Result<Self> {
        let ([games, left_out], mut held_out) = (hold_out(games)?, Samples::default());
        held_out.fill(
            learner.subject,
            &left_out[left_out.len().saturating_sub(MOST_HELD_OUT_GAMES)..],
            learner.is_residual,
            None,
            &mut Random::new(0),
        );
        let moments = vec![[Lanes::default(); 2]; learner.model.weights.len()];
        Ok(Self { learner, held_out, games, moments, steps: 0 })
    }

    /// Fits, and calls `report` after each buffer. Returns the last progress.
    pub fn run(
        &mut self,
        schedule: Schedule,
        random: &mut Random,
        report: Report,
    ) -> Result<Progress> {
        let NnueLearner { subject, is_residual, .. } = *self.learner;
        let teacher = self.learner.teacher.clone();
        let teacher = teacher.as_ref();
        let positions: usize = self.games.iter().map(|it| it.record.positions()).sum();
        let positions = (positions as f32 * (1.0 + teacher.map_or(0.0, |it| it.ratio))) as usize;
        let (start, mut seen) = (Instant::now(), 0);
        let planned = (positions * schedule.epochs).max(FEWEST_SAMPLES);
        let share = |seen: usize| schedule.share(start, seen, planned);
        let plenty = POSITIONS_PER_WEIGHT * (LANES * self.learner.model.weights.len()) as f32;
        let rate = RATE
            * schedule.rate
            * if schedule.is_fine_tuning { (positions as f32 / plenty).min(1.0) } else { 1.0 };
        let games_per_part =
            (self.games.len() * positions.clamp(16 * BATCH, BUFFER) / positions / schedule.threads)
                .max(1);
        let part = |_| Part {
            samples: Samples::default(),
            gradient: vec![Lanes::default(); self.learner.model.weights.len()],
            random: Random::new(random.below(1 << 30) as u64),
        };
        let (mut parts, mut waiting) =
            (Vec::from_iter((0..schedule.threads).map(part)), Vec::new());
        loop {
            while waiting.len() < games_per_part * schedule.threads {
                random.shuffle(&mut self.games);
                waiting.extend(&self.games);
            }
            let games: Vec<&Game> = waiting.drain(..games_per_part * schedule.threads).collect();
            on_threads(parts.iter_mut().zip(games.chunks(games_per_part)), |(part, games)| {
                part.samples.fill(subject, games, is_residual, teacher, &mut part.random);
                Ok(())
            })?;
            let count: usize = parts.iter().map(|part| part.samples.samples.len()).sum();
            let steps = count.div_ceil(BATCH);
            for step in 0..steps {
                if share(seen) < 1.0 {
                    self.step(
                        &mut parts,
                        [step, steps],
                        rate * 0.5 * (1.0 + (PI * share(seen)).cos()),
                    )?;
                    seen += count / steps;
                }
            }
            let loss = self.learner.model.loss(&self.held_out, &self.held_out.samples, None)
                / self.held_out.samples.len() as f64;
            let progress = Progress {
                share: share(seen),
                samples_per_second: seen as f64 / start.elapsed().as_secs_f64(),
                loss,
                guessed: None,
            };
            report(progress, &|| self.learner.network())?;
            if progress.share >= 1.0 {
                return Ok(progress);
            }
        }
    }

    /// Learns from batch `step` of the `steps` that the parts are divided into.
    fn step(&mut self, parts: &mut [Part], [step, steps]: [usize; 2], rate: f32) -> Result<()> {
        let model = &self.learner.model;
        on_threads(parts.iter_mut(), |Part { samples, gradient, .. }| {
            let all = &samples.samples;
            model.loss(
                samples,
                &all[all.len() * step / steps..all.len() * (step + 1) / steps],
                Some(gradient),
            );
            Ok(())
        })?;
        self.steps += 1;
        // Both means start from zero, and are too small until they have seen enough steps.
        let [first, second] = FORGETTING.map(|it| 1.0 - (1.0 - it).powi(self.steps));
        let (kept, rate) = (1.0 - rate * WEIGHT_DECAY, rate * second.sqrt() / first);
        dispatch!(Level::new(), simd => {
            for (index, (weights, moments)) in self.learner.model.weights.iter_mut().zip(&mut self.moments).enumerate() {
                let mut slopes = f32x16::splat(simd, 0.0);
                for part in parts.iter_mut() {
                    slopes += std::mem::take(&mut part.gradient[index]).load(simd);
                }
                adam(weights, moments, slopes, kept, rate);
            }
        });
        Ok(())
    }

    /// What the model's scores say of the results of the games that are left out.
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

#[inline(always)]
fn adam<S: Simd>(
    weights: &mut Lanes,
    [mean, square]: &mut [Lanes; 2],
    slopes: f32x16<S>,
    kept: f32,
    rate: f32,
) {
    let simd = slopes.simd;
    // The small terms keep idle numbers from dwindling to where arithmetic is slow.
    mean.add(slopes + 1e-20 - mean.load(simd), FORGETTING[0]);
    square.add(slopes * slopes + 1e-12 - square.load(simd), FORGETTING[1]);
    let stepped = weights.load(simd) * kept - mean.load(simd) * rate / square.load(simd).sqrt();
    weights.store(stepped.max(-MOST_WEIGHT).min(MOST_WEIGHT));
}
