//! Fitting a residual network to games, a small batch at a time.

use std::time::{Duration, Instant};

use anyhow::Result;

use super::ResnetLearner;
use super::loss::Loss;
use super::model::{Gradient, Pass, Prepared};
use super::optimiser::Optimiser;
use super::samples::{Draw, Pool};
use super::winograd::Boards;
use crate::network::resnet::{Convolution, Layer};
use crate::train::data::Game;
use crate::train::learner::{Learner, Progress, Report, Schedule, hold_out};
use crate::train::parallel::share_out;
use crate::traits::Random;

/// The samples for each step, in all threads together.
const BATCH: usize = 128;
/// The tiles of a pass. Its work then stays in the cache.
const TILES: usize = 48;
/// The rate rises over this many steps, or this share of a short fit. It then falls evenly to nothing.
const WARM_UP: f32 = 50.0;
const WARM_UP_SHARE: f32 = 0.2;
/// The rate for a network that has learned from other games, beside the usual one.
const FINE_TUNING: f32 = 0.3;
/// With few games, the epochs are repeated until they come to this many samples.
const FEWEST_SAMPLES: usize = 1 << 14;
const REPORT_INTERVAL: Duration = Duration::from_secs(10);
/// For each position that is measured, this many have been fitted.
const FITTED_PER_MEASURED: usize = 20;
const MOST_MEASURED: usize = 40_000;

/// What one thread works with.
struct Worker {
    pass: Pass,
    gradients: Vec<Gradient>,
    loss: f64,
    guessed: usize,
}

/// A layer's weights as the passes read them, and the means to move the true ones.
struct Fit<'a, 's> {
    learner: &'a mut ResnetLearner<'s>,
    prepared: Vec<Prepared>,
    optimisers: Vec<[Optimiser; 2]>,
    workers: Vec<Worker>,
}

pub fn fit(
    learner: &mut ResnetLearner,
    games: &[&Game],
    schedule: Schedule,
    random: &mut Random,
    report: Report,
) -> Result<Progress> {
    let pools = |games: Vec<_>| {
        [true, false].map(|it| {
            Pool::new(games.iter().copied().filter(|game: &&Game| game.record.is_imported() == it))
        })
    };
    let [[records, own], held_out] = hold_out(games)?.map(pools);
    let records_share = match (records.positions(), own.positions()) {
        (0, _) => 0.0,
        (_, 0) => 1.0,
        _ => learner.records_share,
    };
    let passes =
        |pool: &Pool, share: f32| (share > 0.0).then(|| (pool.positions() as f32 / share) as usize);
    let epoch =
        passes(&records, records_share).into_iter().chain(passes(&own, 1.0 - records_share)).min();
    let planned = (schedule.epochs * epoch.unwrap_or(0)).max(FEWEST_SAMPLES);
    // Records do not change from fit to fit, so they measure it best.
    let held_out = &held_out[usize::from(held_out[0].positions() == 0)];
    let rate = schedule.rate * if schedule.is_fine_tuning { FINE_TUNING } else { 1.0 };

    let mut fit = Fit::new(learner, schedule.threads);
    let (start, mut reported, mut seen) = (Instant::now(), (Instant::now(), 0), 0);
    loop {
        let share = schedule.share(start, seen, planned);
        if share >= 1.0 || reported.0.elapsed() >= REPORT_INTERVAL {
            let samples_per_second = seen as f64 / start.elapsed().as_secs_f64();
            let count = if share >= 1.0 { seen } else { seen - reported.1 } / FITTED_PER_MEASURED;
            let [loss, guessed] = fit.measure(held_out, count.clamp(BATCH, MOST_MEASURED))?;
            let progress = Progress { share, samples_per_second, loss, guessed: Some(guessed) };
            if share >= 1.0 {
                return Ok(progress);
            }
            report(progress, &|| fit.learner.network())?;
            reported = (Instant::now(), seen);
        }
        let draw = |_| if random.fraction() < records_share { &records } else { &own }.draw(random);
        fit.run((0..BATCH).map(draw).collect(), true)?;
        seen += BATCH;
        let warmth = ((seen / BATCH) as f32 / WARM_UP).max(share / WARM_UP_SHARE);
        fit.step(rate * (1.0 - share) * warmth.min(1.0))?;
    }
}

/// Convolutions are rounded as they will be in the end, so that the network learns to bear it.
fn prepare(layer: &Layer, is_convolution: bool, prepared: &mut Prepared) {
    if is_convolution {
        prepared.layer = Convolution::new(layer).to_layer();
        prepared.transform();
    } else {
        prepared.layer.clone_from(layer);
    }
}

impl<'a, 's> Fit<'a, 's> {
    fn new(learner: &'a mut ResnetLearner<'s>, threads: usize) -> Self {
        let layers = &learner.layers;
        let mut prepared = Vec::from_iter(layers.iter().cloned().map(Prepared::new));
        for (index, prepared) in prepared.iter_mut().enumerate() {
            prepare(&layers[index], index < learner.convolutions(), prepared);
        }
        let gradients = Vec::from_iter(layers.iter().map(Gradient::new));
        let worker = |_| Worker {
            pass: Pass::default(),
            gradients: gradients.clone(),
            loss: 0.0,
            guessed: 0,
        };
        let optimisers = layers.iter().map(|_| Default::default()).collect();
        Self {
            workers: (0..threads.min(BATCH / 8)).map(worker).collect(),
            learner,
            prepared,
            optimisers,
        }
    }

    /// Leaves the losses of `draws` with the workers, and their gradient if it `learns`.
    fn run(&mut self, mut draws: Vec<Draw>, learns: bool) -> Result<()> {
        let size = |draw: &Draw| (draw.geometry.width, draw.geometry.height);
        let boards = |draws: &[Draw]| Boards {
            count: draws.len(),
            width: size(&draws[0]).0,
            height: size(&draws[0]).1,
        };
        draws.sort_by_key(size);
        let alike = draws.chunk_by(|a, b| size(a) == size(b));
        let passes =
            alike.flat_map(|draws| draws.chunks(TILES.div_ceil(boards(&draws[..1]).tiles())));
        share_out(self.workers.iter_mut(), passes, |worker, draws| {
            let samples = Vec::from_iter(draws.iter().map(|it| it.sample()));
            let planes = Vec::from_iter(samples.iter().map(|it| &it.planes[..]));
            let mut slopes = worker.pass.forward(&self.prepared, boards(draws), &planes);
            for (sample, outputs) in samples.iter().zip(&mut slopes) {
                let loss = Loss::new(sample, outputs);
                worker.loss += f64::from(loss.total);
                worker.guessed += usize::from(loss.is_guessed);
                *outputs = loss.slopes;
            }
            if learns {
                worker.pass.backward(&self.prepared, boards(draws), &slopes, &mut worker.gradients);
            }
        })
    }

    /// Moves the weights against the workers' gradient, at a share of the full `rate`.
    fn step(&mut self, rate: f32) -> Result<()> {
        let (threads, convolutions) = (self.workers.len(), self.learner.convolutions());
        let mut parts = Vec::from_iter(self.prepared.iter().map(|_| Vec::new()));
        for worker in &mut self.workers {
            parts.iter_mut().zip(&mut worker.gradients).for_each(|(parts, it)| parts.push(it));
        }
        let heads = [convolutions - 1, parts.len() - 1];
        let layers = self
            .learner
            .layers
            .iter_mut()
            .zip(&mut self.prepared)
            .zip(&mut self.optimisers)
            .zip(parts);
        share_out(
            0..threads,
            layers.enumerate(),
            |_, (index, (((layer, prepared), [for_weights, for_bias]), parts))| {
                let mut slopes = Layer {
                    weights: vec![0.0; layer.weights.len()],
                    bias: vec![0.0; layer.bias.len()],
                };
                parts.into_iter().for_each(|part| part.drain_into(&mut slopes));
                match heads.contains(&index) {
                    true => for_weights.adam(&mut layer.weights, &slopes.weights, rate),
                    false => for_weights.muon(
                        &mut layer.weights,
                        &slopes.weights,
                        layer.bias.len(),
                        rate,
                    ),
                }
                for_bias.adam(&mut layer.bias, &slopes.bias, 2.0 * rate);
                prepare(layer, index < convolutions, prepared);
            },
        )
    }

    /// The mean loss, and the share of moves guessed, on the first `count` draws from `pool`.
    fn measure(&mut self, pool: &Pool, count: usize) -> Result<[f64; 2]> {
        let mut random = Random::new(0);
        self.workers.iter_mut().for_each(|it| (it.loss, it.guessed) = (0.0, 0));
        let draws = std::iter::repeat_with(|| pool.draw(&mut random)).filter(|it| it.has_history);
        self.run(draws.take(count).collect(), false)?;
        let mean =
            |value: fn(&Worker) -> f64| self.workers.iter().map(value).sum::<f64>() / count as f64;
        Ok([mean(|it| it.loss), mean(|it| it.guessed as f64)])
    }
}
