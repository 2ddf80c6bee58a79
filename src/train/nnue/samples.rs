//! Turning games into samples: features and labels. A sample takes far more memory than a position
//! of a game, so samples are made a buffer at a time.

use super::rows::Input;
use crate::game::score::margin_score;
use crate::game::{FeatureSet, Features, Random, Score, Side};
use crate::platform::cpu::prefetch;
use crate::search::AnyGame;
use crate::train::lines::{self, WALK};
use crate::train::self_play::Evaluation;
use crate::train::shard::NO_SCORE;
use crate::train::shard::Replay;
use crate::train::subject::Subject;

/// The share of a label that comes from the rest of the game, and not from the position's own search.
/// A game's result alone is too noisy to learn from with so few games.
const LAMBDA: f32 = 0.75;

/// A position, with what is known of it for the side to move.
#[derive(Clone, Copy)]
pub struct Sample {
    /// Where its inputs begin, where those of the second perspective do, and where they end.
    bounds: [u32; 3],
    pub stage: u8,
    /// The game's own evaluation, if the network is added to that.
    pub base: f32,
    /// What its score should be: a margin in units of [`Subject::scale`], or else a chance of
    /// winning, from -1 to 1.
    pub label: f32,
    /// The game's result: 1, 0 or -1.
    pub result: i8,
}

pub fn sigmoid(value: f32) -> f32 {
    1.0 / (1.0 + (-value).exp())
}

/// An evaluation to distil. It labels positions on random walks off the games, with no search.
#[derive(Clone)]
pub struct Teacher {
    pub evaluation: Evaluation,
    /// The number of such positions for each position of the games.
    pub ratio: f32,
}

/// Samples, and their inputs end to end.
#[derive(Default)]
pub struct Samples {
    pub samples: Vec<Sample>,
    inputs: Vec<Input>,
}

impl Samples {
    /// The inputs of each perspective. The second has none if the game has only one.
    #[inline(always)]
    pub fn inputs(&self, sample: &Sample) -> [&[Input]; 2] {
        let [start, middle, end] = sample.bounds;
        [&self.inputs[start as usize..middle as usize], &self.inputs[middle as usize..end as usize]]
    }

    /// Starts to load the inputs of a sample.
    #[inline(always)]
    pub fn prefetch(&self, sample: &Sample) {
        let first = self.inputs.as_ptr().wrapping_add(sample.bounds[0] as usize);
        (0..4).for_each(|line| prefetch(first.wrapping_byte_add(64 * line)));
    }

    /// How many times each feature holds for the side to move, on average.
    pub fn means(&self, layout: &FeatureSet) -> Vec<f32> {
        let mut sums = vec![0; layout.features];
        for &(feature, times) in self.samples.iter().flat_map(|it| self.inputs(it)[0]) {
            sums[usize::from(feature)] += u64::from(times);
        }
        sums.into_iter().map(|sum| sum as f32 / self.samples.len().max(1) as f32).collect()
    }

    /// Replaces the contents with the positions of `games` and the teacher's, shuffled.
    pub fn fill(
        &mut self,
        subject: &Subject,
        games: &[&Replay],
        is_residual: bool,
        teacher: Option<&Teacher>,
        random: &mut Random,
    ) {
        self.samples.clear();
        self.inputs.clear();
        let (mut features, mut signs) = (Features::new(&subject.layout), Vec::new());
        let mut symmetries = Random::new(random.below(1 << 30) as u64);
        let mut sample = |game: &dyn AnyGame, score: Score| {
            let (mover, mirror) =
                (game.side_to_move(), &subject.mirrors[symmetries.below(subject.mirrors.len())]);
            let mut bounds = [self.inputs.len() as u32; 3];
            for (index, side) in
                [mover, !mover].into_iter().enumerate().take(subject.layout.perspectives)
            {
                features.words.fill(0);
                game.write_features(side, &mut features);
                features.for_each(subject.layout.counts, |it, times| {
                    self.inputs.push((mirror[it], times))
                });
                bounds[index + 1..].fill(self.inputs.len() as u32);
            }
            let score = score as f32 / subject.scale();
            let has_margin = subject.description.has_margin;
            let label = if has_margin { score } else { 2.0 * sigmoid(score) - 1.0 };
            let base = if is_residual { game.own_evaluation() as f32 } else { 0.0 };
            Sample { bounds, stage: game.stage() as u8, base, label, result: 0 }
        };
        for Replay { start, episode } in games {
            let start = start.game();
            lines::replay(start, &episode.moves, |ply, game| {
                if episode.scores[ply] != NO_SCORE {
                    signs.push(if game.side_to_move() == Side::First { 1.0 } else { -1.0 });
                    self.samples.push(sample(game, episode.scores[ply].into()));
                }
            });
            // TD(λ): each label is blended with the next one, and the last with the game's result.
            let mut later = match subject.description.has_margin {
                true => margin_score(episode.result.into()) as f32 / subject.scale(),
                false => episode.result.signum().into(),
            };
            for (sign, sample) in signs.drain(..).rev().zip(self.samples.iter_mut().rev()) {
                sample.label += LAMBDA * (sign * later - sample.label);
                sample.result = sign as i8 * episode.result.signum() as i8;
                later = sign * sample.label;
            }
            if let Some(Teacher { evaluation, ratio }) = teacher {
                let walks =
                    ((ratio * episode.positions() as f32) as usize + random.below(WALK)) / WALK;
                let mut add = |score, game: &dyn AnyGame| self.samples.push(sample(game, score));
                lines::random_walks(
                    start,
                    &episode.moves,
                    walks,
                    evaluation.as_deref(),
                    random,
                    &mut add,
                );
            }
        }
        random.shuffle(&mut self.samples);
    }
}
