//! A network in floats, as it is trained: its score, its loss and their gradient.

use bytemuck::Zeroable;
use fearless_simd::{Level, dispatch};

use super::samples::{Input, Sample, Samples};
use crate::network::{FINER_BITS, MOST_OUTPUT_WEIGHT, Network, ONE, Purpose, TILE, Tile};
use crate::traits::{Layout, Random, STAGES};

/// The share of a label that is the game's result. The rest is the search's score.
const RESULT_SHARE: f32 = 0.3;
/// The greatest weight of a feature, so that an accumulator fits 16 bits.
pub const MOST_WEIGHT: f32 = 1.98;

/// The integer for a feature's weight of 1.
const FEATURE_UNIT: f32 = (ONE << FINER_BITS) as f32;

/// A number for each unit of a tile.
pub type Lanes = [f32; TILE];

#[derive(Clone)]
pub struct Model {
    /// The rows of the features, the row of their bias, and then the output's rows for each stage and
    /// perspective. The last tile begins with the output's biases.
    pub tiles: Vec<Lanes>,
    features: usize,
    width: usize,
    perspectives: usize,
    /// The score for an output of 1.
    pub scale: f32,
    /// Whether the loss is that of the score itself, and not of the chance to win.
    pub is_linear: bool,
}

#[inline(always)]
fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

impl Model {
    /// One whose score is zero everywhere.
    pub fn new(
        layout: &Layout,
        hidden: usize,
        scale: f32,
        is_linear: bool,
        random: &mut Random,
    ) -> Self {
        let (features, width, perspectives) = (layout.features, hidden / TILE, layout.perspectives);
        let mut tiles = vec![[0.0; TILE]; (features + 1 + STAGES * perspectives) * width + 1];
        let spread = if layout.counts { 0.02 } else { 0.08 };
        for weight in tiles[..features * width].as_flattened_mut() {
            *weight = spread * (random.below(2001) as f32 / 1000.0 - 1.0);
        }
        tiles[features * width..][..width].fill([0.25; TILE]);
        Self { tiles, features, width, perspectives, scale, is_linear }
    }

    /// The same weights as `network`.
    pub fn of_network(network: &Network, is_linear: bool) -> Self {
        let ([scale, unit], one) = (network.scale.map(|it| it as f32), f32::from(ONE));
        let floats = |tiles: &[Tile], unit: f32| {
            Vec::from_iter(tiles.iter().map(|tile| tile.0.map(|it| f32::from(it) / unit)))
        };
        let biases = std::array::from_fn(|stage| {
            network.output_bias.get(stage).map_or(0.0, |&it| it as f32 / (unit * one * one))
        });
        let tiles = [
            floats(&network.feature_weights, FEATURE_UNIT),
            floats(&network.feature_bias, FEATURE_UNIT),
            floats(&network.output_weights, unit),
            vec![biases],
        ];
        let (width, perspectives) = (network.width(), network.perspectives());
        Self {
            tiles: tiles.concat(),
            features: network.feature_weights.len() / width,
            width,
            perspectives,
            scale,
            is_linear,
        }
    }

    /// The network that is nearest to it.
    pub fn quantised(&self, purpose: Purpose) -> Network {
        let (rows, rest) = self.tiles.split_at(self.features * self.width);
        let (bias, (biases, output)) =
            (&rest[..self.width], rest[self.width..].split_last().expect("it has biases"));
        let greatest =
            output.as_flattened().iter().fold(0.0, |most: f32, weight| most.max(weight.abs()));
        let (unit, one) =
            ((f32::from(MOST_OUTPUT_WEIGHT) / greatest).floor().clamp(1.0, 1024.0), f32::from(ONE));
        let integers = |tiles: &[Lanes], unit: f32| {
            let mut rounded = vec![Tile::zeroed(); tiles.len()];
            rounded
                .iter_mut()
                .zip(tiles)
                .for_each(|(tile, lanes)| tile.0 = lanes.map(|it| (it * unit).round() as i16));
            rounded
        };
        Network {
            purpose,
            feature_weights: integers(rows, FEATURE_UNIT),
            feature_bias: integers(bias, FEATURE_UNIT),
            output_weights: integers(output, unit),
            output_bias: std::array::from_fn(|stage| {
                (biases[stage] * unit * one * one).round() as i32
            }),
            scale: [self.scale as i32, unit as i32],
        }
    }

    pub fn hidden(&self) -> usize {
        TILE * self.width
    }

    /// The sum of the losses of `batch`, whose gradient is added to `gradient` if there is one.
    pub fn loss(
        &self,
        samples: &Samples,
        batch: &[Sample],
        mut gradient: Option<&mut [Lanes]>,
    ) -> f64 {
        let (mut units, mut total) = (vec![[0.0; TILE]; self.perspectives * self.width], 0.0);
        dispatch!(Level::new(), _simd => {
            for sample in batch {
                let inputs = samples.inputs(sample);
                let (loss, slope) = self.error(sample, self.forward(inputs, sample, &mut units));
                total += f64::from(loss);
                if let Some(gradient) = &mut gradient {
                    self.backward(inputs, sample, &units, slope, gradient);
                }
            }
        });
        total
    }

    /// The score of a sample.
    pub fn score(&self, samples: &Samples, sample: &Sample) -> f32 {
        self.scale
            * self.forward(
                samples.inputs(sample),
                sample,
                &mut vec![[0.0; TILE]; self.perspectives * self.width],
            )
    }

    /// The loss of an output, and its slope.
    #[inline(always)]
    fn error(&self, sample: &Sample, output: f32) -> (f32, f32) {
        let blend = |score: f32, result: f32| score + RESULT_SHARE * (result - score);
        if self.is_linear {
            let error = output - blend(sample.score, sample.result) / self.scale;
            return (error * error, 2.0 * error);
        }
        let chance = sigmoid(output);
        let error = chance - blend(sigmoid(sample.score / self.scale), 0.5 + 0.5 * sample.result);
        (error * error, 2.0 * error * chance * (1.0 - chance))
    }

    /// Where the output's rows for a sample begin.
    #[inline(always)]
    fn output_start(&self, sample: &Sample) -> usize {
        (self.features + 1 + usize::from(sample.stage) * self.perspectives) * self.width
    }

    /// The output. The clipped hidden units are left in `units`.
    #[inline(always)]
    fn forward(&self, inputs: [&[Input]; 2], sample: &Sample, units: &mut [Lanes]) -> f32 {
        let (weights, mut sums) = (&self.tiles[self.output_start(sample)..], [0.0; TILE]);
        for (index, units) in units.iter_mut().enumerate() {
            let (column, mut sum) = (&self.tiles[index % self.width..], [0.0; TILE]);
            for &(feature, times) in inputs[index / self.width] {
                add(&mut sum, &column[usize::from(feature) * self.width], times.into());
            }
            add(&mut sum, &column[self.features * self.width], 1.0);
            for lane in 0..TILE {
                units[lane] = sum[lane].clamp(0.0, 1.0);
                sums[lane] += units[lane] * units[lane] * weights[index][lane];
            }
        }
        let mut output =
            self.tiles[self.tiles.len() - 1][usize::from(sample.stage)] + sample.base / self.scale;
        for sum in sums {
            output += sum;
        }
        output
    }

    #[inline(always)]
    fn backward(
        &self,
        inputs: [&[Input]; 2],
        sample: &Sample,
        units: &[Lanes],
        slope: f32,
        gradient: &mut [Lanes],
    ) {
        gradient[self.tiles.len() - 1][usize::from(sample.stage)] += slope;
        let start = self.output_start(sample);
        for (index, units) in units.iter().enumerate() {
            let (weights, mut squares, mut slopes) =
                (self.tiles[start + index], [0.0; TILE], [0.0; TILE]);
            for lane in 0..TILE {
                squares[lane] = units[lane] * units[lane];
                slopes[lane] =
                    if units[lane] < 1.0 { 2.0 * slope * units[lane] * weights[lane] } else { 0.0 };
            }
            add(&mut gradient[start + index], &squares, slope);
            let column = &mut gradient[index % self.width..];
            for &(feature, times) in inputs[index / self.width] {
                add(&mut column[usize::from(feature) * self.width], &slopes, times.into());
            }
            add(&mut column[self.features * self.width], &slopes, 1.0);
        }
    }
}

/// It works on copies, which the compiler keeps in vectors.
#[inline(always)]
fn add(sum: &mut Lanes, lanes: &Lanes, times: f32) {
    let (mut copy, lanes) = (*sum, *lanes);
    for lane in 0..TILE {
        copy[lane] += times * lanes[lane];
    }
    *sum = copy;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::Engine;
    use crate::games::Chess;
    use crate::network::Evaluator;
    use crate::train::Subject;
    use crate::train::self_play::{Player, play};
    use crate::train::shard::Record;
    use crate::traits::{Game, WinCurve};

    /// A model with no weight left at zero, and a game of chess.
    fn example(is_linear: bool) -> (Model, Subject, Record) {
        let (subject, mut random) =
            (Subject::new(&Engine::new(&Default::default())).unwrap(), Random::new(1));
        let mut model = Model::new(&subject.layout, 64, 200.0, is_linear, &mut random);
        let output = (model.features + 1) * model.width;
        model.tiles[output..]
            .as_flattened_mut()
            .fill_with(|| random.below(101) as f32 / 100.0 - 0.5);
        let record = play(&subject, 1, &mut [&mut Player::new(None, 50)]).unwrap();
        (model, subject, record)
    }

    #[test]
    fn the_gradient_is_that_of_finite_differences() {
        for is_linear in [false, true] {
            let ((mut model, subject, record), mut samples) =
                (example(is_linear), Samples::default());
            samples.fill(&subject, &[&record], is_linear, &mut Random::new(0));
            let (batch, mut gradient, mut checked) =
                (&samples.samples[..8], vec![[0.0; TILE]; model.tiles.len()], 0);
            model.loss(&samples, batch, Some(&mut gradient));
            let greatest =
                gradient.as_flattened().iter().fold(0.0, |most: f32, it| most.max(it.abs()));
            for (index, &slope) in gradient
                .as_flattened()
                .iter()
                .enumerate()
                .filter(|it| it.0 % 29 == 0 || it.0 / TILE + 1 == gradient.len())
            {
                let mut loss_after = |step: f32| {
                    model.tiles.as_flattened_mut()[index] += step;
                    model.loss(&samples, batch, None)
                };
                let difference = (loss_after(0.002) - loss_after(-0.004)) as f32 / 0.004;
                loss_after(0.002);
                assert!(
                    (difference - slope).abs() < 0.01 * greatest,
                    "{index}: {difference} {slope}"
                );
                checked += usize::from(slope.abs() > 0.05 * greatest);
            }
            assert!(checked > 20);
        }
    }

    #[test]
    fn the_quantised_network_scores_as_the_floats_do() {
        let (model, subject, record) = example(false);
        let purpose = Purpose {
            game: "chess".into(),
            features: subject.layout.name.clone(),
            is_residual: false,
            curve: WinCurve::ELO,
        };
        let network = model.quantised(purpose.clone());
        assert_eq!(
            Model::of_network(&network, false).quantised(purpose).feature_weights,
            network.feature_weights
        );
        let (mut game, mut samples) = (Chess::new(), Samples::default());
        let mut evaluator = Evaluator::new(&game, Some(&network));
        for (ply, &mv) in record.moves.iter().enumerate() {
            let mut scores = vec![i16::MIN; record.moves.len()];
            scores[ply] = 0;
            samples.fill(
                &subject,
                &[&Record { scores, ..record.clone() }],
                false,
                &mut Random::new(0),
            );
            let expected = crate::traits::Inputs::adjust(
                &game,
                model.score(&samples, &samples.samples[0]) as i32,
            );
            assert!((evaluator.evaluate(&game) - expected).abs() <= 12, "ply {ply}");
            game.make(mv);
        }
    }
}
