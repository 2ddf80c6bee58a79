//! Fitting a model to games, by AdamW on shuffled batches.

use std::f32::consts::PI;
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::model::{MOST_WEIGHT, Model};
use super::parallel::on_threads;
use super::samples::{Samples, Teacher};
use super::shard::Record;
use super::subject::Subject;
use super::vectors::{LANES, Lanes};
use super::win_curve;
use crate::traits::{Random, STAGES, WinCurve, checksum};

/// The samples for each step, in all threads together.
const BATCH: usize = 4096;
/// The samples that are shuffled together, likewise. Neighbours in a game are too alike for a batch.
const BUFFER: usize = 1 << 20;
/// The first learning rate. It falls to nothing along a cosine.
const RATE: f32 = 0.003;
const WEIGHT_DECAY: f32 = 0.05;
/// How quickly the mean of the gradient, and that of its square, forget.
const FORGETTING: [f32; 2] = [0.1, 0.003];
/// One game in this many is left out of the fit, to measure it by.
const HELD_OUT: u64 = 24;
const MOST_HELD_OUT_GAMES: usize = 4000;
/// With few games, the epochs are repeated until they come to this many samples.
const FEWEST_SAMPLES: usize = 1 << 20;

/// A trained network is fitted at the full rate only given this many positions for each weight.
/// On fewer it would lose more than it learns.
const POSITIONS_PER_WEIGHT: f32 = 30.0;
/// A stage with fewer held-out positions takes the win curve of all stages.
const FEWEST_FOR_A_CURVE: usize = 500;
const MOST_FOR_A_CURVE: usize = 10_000;

/// How long to fit, and how hard.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub epochs: usize,
    /// It ends sooner if this runs out, and the rate falls accordingly.
    pub time: Duration,
    pub threads: usize,
    /// The share that an earlier run has done.
    pub done: f32,
    /// Whether the model has learned from other games than these.
    pub is_fine_tuning: bool,
}

/// How a fit is going.
#[derive(Clone, Copy)]
pub struct Progress {
    /// From 0 to 1.
    pub share: f32,
    pub samples_per_second: f64,
    /// The mean squared error on the games that are left out.
    pub loss: f64,
}

/// A fit in progress.
pub struct Fit<'a> {
    pub model: Model,
    subject: &'a Subject,
    is_residual: bool,
    held_out: Samples,
    records: Vec<&'a Record>,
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

/// A game is held out by its moves, so in every round or in none.
fn is_held_out(record: &Record) -> bool {
    let bytes: Vec<u8> = record.moves.iter().flat_map(|mv| mv.0.to_le_bytes()).collect();
    checksum([&bytes[..]]).is_multiple_of(HELD_OUT)
}

impl<'a> Fit<'a> {
    pub fn new(
        model: Model,
        subject: &'a Subject,
        records: &'a [Record],
        is_residual: bool,
    ) -> Result<Self> {
        let (mut left_out, records): (Vec<_>, Vec<_>) =
            records.iter().filter(|it| it.positions() > 0).partition(|it| is_held_out(it));
        ensure!(!records.is_empty(), "there are no games to learn from");
        // With a handful of games, none may be left out, and there has to be a loss to show.
        if left_out.is_empty() {
            left_out.clone_from(&records);
        }
        let mut held_out = Samples::default();
        held_out.fill(
            subject,
            &left_out[left_out.len().saturating_sub(MOST_HELD_OUT_GAMES)..],
            is_residual,
            None,
            &mut Random::new(0),
        );
        Ok(Self {
            moments: vec![[Lanes::default(); 2]; model.weights.len()],
            model,
            subject,
            is_residual,
            held_out,
            records,
            steps: 0,
        })
    }

    /// Fits, and calls `report` after each buffer. Returns the last progress.
    pub fn run(
        &mut self,
        schedule: Schedule,
        teacher: Option<&Teacher>,
        random: &mut Random,
        mut report: impl FnMut(&Model, Progress) -> Result<()>,
    ) -> Result<Progress> {
        let positions: usize = self.records.iter().map(|it| it.positions()).sum();
        let positions = (positions as f32 * (1.0 + teacher.map_or(0.0, |it| it.ratio))) as usize;
        let (start, mut seen) = (Instant::now(), 0);
        let planned = (positions * schedule.epochs).max(FEWEST_SAMPLES);
        let share = |seen: usize| {
            let by_time = start.elapsed().div_duration_f32(schedule.time);
            schedule.done + (seen as f32 / planned as f32).max(by_time)
        };
        let plenty = POSITIONS_PER_WEIGHT * (LANES * self.model.weights.len()) as f32;
        let rate =
            RATE * if schedule.is_fine_tuning { (positions as f32 / plenty).min(1.0) } else { 1.0 };
        let games_per_part = (self.records.len() * positions.clamp(16 * BATCH, BUFFER)
            / positions
            / schedule.threads)
            .max(1);
        let part = |_| Part {
            samples: Samples::default(),
            gradient: vec![Lanes::default(); self.model.weights.len()],
            random: Random::new(random.below(1 << 30) as u64),
        };
        let (mut parts, mut waiting) =
            (Vec::from_iter((0..schedule.threads).map(part)), Vec::new());
        loop {
            while waiting.len() < games_per_part * schedule.threads {
                random.shuffle(&mut self.records);
                waiting.extend(&self.records);
            }
            let games: Vec<&Record> = waiting.drain(..games_per_part * schedule.threads).collect();
            on_threads(parts.iter_mut().zip(games.chunks(games_per_part)), |(part, games)| {
                part.samples.fill(self.subject, games, self.is_residual, teacher, &mut part.random);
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
            let loss = self.model.loss(&self.held_out, &self.held_out.samples, None)
                / self.held_out.samples.len() as f64;
            let progress = Progress {
                share: share(seen).min(1.0),
                samples_per_second: seen as f64 / start.elapsed().as_secs_f64(),
                loss,
            };
            report(&self.model, progress)?;
            if progress.share >= 1.0 {
                return Ok(progress);
            }
        }
    }

    /// Learns from batch `step` of the `steps` that the parts are divided into.
    fn step(&mut self, parts: &mut [Part], [step, steps]: [usize; 2], rate: f32) -> Result<()> {
        let model = &self.model;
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
            for (index, (weights, moments)) in self.model.weights.iter_mut().zip(&mut self.moments).enumerate() {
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
            let pair = |it| (self.model.score(&self.held_out, it), it.result.into());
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
