//! A network in floats, as it is trained: its score, its loss and their gradient.

use bytemuck::{Zeroable, cast_slice, cast_slice_mut};
use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

use super::rows::{Input, gather, scatter};
use super::samples::{Sample, Samples, sigmoid};
use crate::game::{FeatureSet, Random, STAGES, WinCurve};
use crate::network::nnue::{FINER_BITS, MOST_OUTPUT_WEIGHT, ONE, TILE, Tile};
use crate::network::{Nnue, Origin};
use crate::train::lanes::{LANES, Lanes};

/// The greatest weight of a feature, so that an accumulator fits 16 bits.
pub const MOST_WEIGHT: f32 = 1.98;

/// The integer for a feature's weight of 1.
const FEATURE_UNIT: f32 = (ONE << FINER_BITS) as f32;

#[derive(Clone)]
pub struct Model {
    /// The rows of the features, the row of their bias, and then the output's rows for each stage and
    /// perspective. The last vector begins with the output's biases.
    pub weights: Vec<Lanes>,
    features: usize,
    /// The vectors in a row.
    pub width: usize,
    perspectives: usize,
    /// The score for an output of 1.
    pub scale: f32,
    /// Whether the loss is that of the score itself, and not of the chance to win.
    pub is_linear: bool,
}

impl Model {
    /// A model with random hidden weights and zero output weights, so that it scores zero everywhere.
    pub fn new(
        layout: &FeatureSet,
        hidden: usize,
        scale: f32,
        is_linear: bool,
        random: &mut Random,
    ) -> Self {
        let (features, width, perspectives) =
            (layout.features, hidden / LANES, layout.perspectives);
        let mut weights =
            vec![Lanes::default(); (features + 1 + STAGES * perspectives) * width + 1];
        let spread = if layout.counts { 0.02 } else { 0.08 };
        cast_slice_mut(&mut weights[..features * width])
            .fill_with(|| spread * (random.below(2001) as f32 / 1000.0 - 1.0));
        weights[features * width..][..width].fill(Lanes([0.25; LANES]));
        Self { weights, features, width, perspectives, scale, is_linear }
    }

    /// The same weights as `network`.
    pub fn of_network(network: &Nnue, is_linear: bool) -> Self {
        let ([scale, unit], one) = (network.scale.map(|it| it as f32), f32::from(ONE));
        let floats = |tiles: &[Tile], unit: f32| {
            let vectors = cast_slice::<_, [i16; LANES]>(tiles).iter();
            Vec::from_iter(vectors.map(|it| Lanes(it.map(|it| f32::from(it) / unit))))
        };
        let biases = std::array::from_fn(|stage| {
            network.output_bias.get(stage).map_or(0.0, |&it| it as f32 / (unit * one * one))
        });
        let weights = [
            floats(&network.feature_weights, FEATURE_UNIT),
            floats(&network.feature_bias, FEATURE_UNIT),
            floats(&network.output_weights, unit),
            vec![Lanes(biases)],
        ];
        Self {
            weights: weights.concat(),
            features: network.feature_weights.len() / network.width(),
            width: network.hidden() / LANES,
            perspectives: network.perspectives(),
            scale,
            is_linear,
        }
    }

    /// Copies the hidden units of `old`, which may be narrower. The extra units of a new model have no
    /// output weights yet, so it then scores as `old` does.
    pub fn adopt(&mut self, old: &Self) {
        // The last row is that of the output's biases, which is one vector in both.
        for (row, old) in self.weights.chunks_mut(self.width).zip(old.weights.chunks(old.width)) {
            row[..old.len()].copy_from_slice(old);
        }
        self.scale = old.scale;
    }

    /// The weights, rounded to the integers that a search uses.
    pub fn quantised(&self, origin: Origin, is_residual: bool, curves: [WinCurve; STAGES]) -> Nnue {
        let (rows, rest) = self.weights.split_at(self.features * self.width);
        let (bias, (biases, output)) =
            (&rest[..self.width], rest[self.width..].split_last().expect("it has biases"));
        let greatest = cast_slice::<_, f32>(output)
            .iter()
            .fold(0.0, |most: f32, weight| most.max(weight.abs()));
        let (unit, one) =
            ((f32::from(MOST_OUTPUT_WEIGHT) / greatest).floor().clamp(1.0, 1024.0), f32::from(ONE));
        let integers = |floats: &[Lanes], unit: f32| {
            let mut tiles = vec![Tile::zeroed(); floats.len() * LANES / TILE];
            let pairs =
                cast_slice_mut::<_, i16>(&mut tiles).iter_mut().zip(cast_slice::<_, f32>(floats));
            pairs.for_each(|(integer, float)| *integer = (float * unit).round() as i16);
            tiles
        };
        Nnue {
            origin,
            is_residual,
            curves,
            feature_weights: integers(rows, FEATURE_UNIT),
            feature_bias: integers(bias, FEATURE_UNIT),
            output_weights: integers(output, unit),
            output_bias: std::array::from_fn(|stage| {
                (biases.0[stage] * unit * one * one).round() as i32
            }),
            scale: [self.scale as i32, unit as i32],
        }
    }

    /// The sum of the losses of `batch`, whose gradient is added to `gradient` if there is one.
    pub fn loss(
        &self,
        samples: &Samples,
        batch: &[Sample],
        mut gradient: Option<&mut [Lanes]>,
    ) -> f64 {
        let (mut units, mut total) = (vec![Lanes::default(); self.perspectives * self.width], 0.0);
        dispatch!(Level::new(), simd => {
            for (index, sample) in batch.iter().enumerate() {
                if let Some(later) = batch.get(index + 4) {
                    samples.prefetch(later);
                }
                let inputs = samples.inputs(sample);
                let (loss, slope) = self.error(sample, self.forward(simd, inputs, sample, &mut units));
                total += f64::from(loss);
                if let Some(gradient) = &mut gradient {
                    self.backward(simd, inputs, sample, &mut units, slope, gradient);
                }
            }
        });
        total
    }

    /// The score of a sample.
    pub fn score(&self, samples: &Samples, sample: &Sample) -> f32 {
        let mut units = vec![Lanes::default(); self.perspectives * self.width];
        self.scale
            * dispatch!(Level::new(), simd => self.forward(simd, samples.inputs(sample), sample, &mut units))
    }

    /// The loss of an output, and its slope.
    #[inline(always)]
    fn error(&self, sample: &Sample, output: f32) -> (f32, f32) {
        if self.is_linear {
            let error = output - sample.label;
            return (error * error, 2.0 * error);
        }
        let chance = sigmoid(output);
        let error = chance - 0.5 * (sample.label + 1.0);
        (error * error, 2.0 * error * chance * (1.0 - chance))
    }

    /// Where the output's rows for a sample begin.
    fn output_start(&self, sample: &Sample) -> usize {
        (self.features + 1 + usize::from(sample.stage) * self.perspectives) * self.width
    }

    /// The output. The clipped hidden units are left in `units`.
    #[inline(always)]
    fn forward<S: Simd>(
        &self,
        simd: S,
        inputs: [&[Input]; 2],
        sample: &Sample,
        units: &mut [Lanes],
    ) -> f32 {
        for (inputs, units) in inputs.into_iter().zip(units.chunks_exact_mut(self.width)) {
            units.copy_from_slice(&self.weights[self.features * self.width..][..self.width]);
            gather(simd, &self.weights, inputs, units);
        }
        let mut sums = f32x16::splat(simd, 0.0);
        for (units, weights) in units.iter_mut().zip(&self.weights[self.output_start(sample)..]) {
            let clipped = units.load(simd).max(0.0).min(1.0);
            units.store(clipped);
            sums = (clipped * clipped).mul_add(weights.load(simd), sums);
        }
        let bias = self.weights[self.weights.len() - 1].0[usize::from(sample.stage)];
        sums.as_slice().iter().fold(bias + sample.base / self.scale, |total, sum| total + sum)
    }

    /// Adds to `gradient`, given the output's `slope`. The `units` are used up.
    #[inline(always)]
    fn backward<S: Simd>(
        &self,
        simd: S,
        inputs: [&[Input]; 2],
        sample: &Sample,
        units: &mut [Lanes],
        slope: f32,
        gradient: &mut [Lanes],
    ) {
        gradient[self.weights.len() - 1].0[usize::from(sample.stage)] += slope;
        for (units, index) in units.iter_mut().zip(self.output_start(sample)..) {
            let clipped = units.load(simd);
            gradient[index].add(clipped * clipped, slope);
            let slopes = clipped * self.weights[index].load(simd) * (2.0 * slope);
            units.store(clipped.simd_lt(1.0).select(slopes, f32x16::splat(simd, 0.0)));
        }
        for (inputs, slopes) in inputs.into_iter().zip(units.chunks_exact(self.width)) {
            scatter(simd, gradient, inputs, slopes);
            for (bias, slopes) in gradient[self.features * self.width..].iter_mut().zip(slopes) {
                bias.add(slopes.load(simd), 1.0);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::game::Rules;
    use crate::games::Chess;
    use crate::network::{Evaluator, Network};
    use crate::search::Algorithm;
    use crate::train::self_play::{Player, play};
    use crate::train::shard::{Episode, Replay};
    use crate::train::subject::Subject;

    /// A model with no weight left at zero, and a game of chess.
    fn example(is_linear: bool) -> (Model, Subject, Replay) {
        let engine = Engine::new(&crate::engine::Registry::of_chess());
        let subject = Subject::new(&engine, Algorithm::AlphaBeta).unwrap();
        let mut random = Random::new(1);
        let mut model = Model::new(&subject.layout, 64, 200.0, is_linear, &mut random);
        let output = (model.features + 1) * model.width;
        cast_slice_mut(&mut model.weights[output..])
            .fill_with(|| random.below(101) as f32 / 100.0 - 0.5);
        let episode =
            play(&subject, 1, &mut [&mut Player::new(None, 50, Default::default())]).unwrap();
        (model, subject, episode)
    }

    #[test]
    fn the_gradient_is_that_of_finite_differences() {
        for is_linear in [false, true] {
            let ((mut model, subject, episode), mut samples) =
                (example(is_linear), Samples::default());
            samples.fill(&subject, &[&episode], is_linear, None, &mut Random::new(0));
            let (batch, mut gradient, mut checked) =
                (&samples.samples[..8], vec![Lanes::default(); model.weights.len()], 0);
            model.loss(&samples, batch, Some(&mut gradient));
            let gradient: &[f32] = cast_slice(&gradient);
            let greatest = gradient.iter().fold(0.0, |most: f32, it| most.max(it.abs()));
            let is_tried = |index| index % 29 == 0 || index + LANES >= gradient.len();
            for (index, &slope) in gradient.iter().enumerate().filter(|it| is_tried(it.0)) {
                let mut loss_after = |step: f32| {
                    model.weights[index / LANES].0[index % LANES] += step;
                    model.loss(&samples, batch, None)
                };
                let [above, below, at] = [0.002, -0.004, 0.002].map(&mut loss_after);
                // Where a unit is just being clipped, the two sides differ.
                let sides = [above - at, at - below].map(|it| it as f32 / 0.002);
                let nearest = slope.clamp(sides[0].min(sides[1]), sides[0].max(sides[1]));
                assert!((nearest - slope).abs() < 0.01 * greatest, "{index}: {sides:?} {slope}");
                checked += usize::from(slope.abs() > 0.05 * greatest);
            }
            assert!(checked > 20);
        }
    }

    #[test]
    fn a_wider_model_that_adopts_another_scores_alike() {
        let ((old, subject, game), mut samples) = (example(false), Samples::default());
        let mut wide = Model::new(&subject.layout, 96, 1.0, false, &mut Random::new(2));
        wide.adopt(&old);
        samples.fill(&subject, &[&game], false, None, &mut Random::new(0));
        assert!(samples.samples.iter().any(|it| old.score(&samples, it).abs() > 10.0));
        for sample in &samples.samples {
            assert_eq!(wide.score(&samples, sample), old.score(&samples, sample));
        }
    }

    #[test]
    fn the_quantised_network_scores_as_the_floats_do() {
        let (model, subject, Replay { start, episode }) = example(false);
        let quantised = |model: &Model| {
            model.quantised(subject.origin(&subject.layout.name), false, [WinCurve::ELO; STAGES])
        };
        let network = quantised(&model);
        assert_eq!(
            quantised(&Model::of_network(&network, false)).feature_weights,
            network.feature_weights
        );
        let network = Network::Nnue(network);
        let (mut game, mut samples) = (Chess::new(), Samples::default());
        let mut evaluator = Evaluator::new(&game, Some(&network));
        for (ply, &mv) in episode.moves.iter().enumerate() {
            let mut scores = vec![i16::MIN; episode.moves.len()];
            scores[ply] = 0;
            let episode = Episode { scores, ..episode.clone() };
            let replay = Replay { start: start.clone(), episode };
            samples.fill(&subject, &[&replay], false, None, &mut Random::new(0));
            let score = model.score(&samples, &samples.samples[0]) as i32;
            let expected = crate::game::Inputs::adjust(&game, score);
            assert!((evaluator.evaluate(&game) - expected).abs() <= 12, "ply {ply}");
            game.play(mv);
        }
    }
}
