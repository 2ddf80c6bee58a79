//! From games to what is fitted: features and labels. Games take 4 bytes a position and samples far
//! more, so they are made a buffer at a time.

use super::shard::{NO_SCORE, Record};
use super::subject::Subject;
use crate::engine::Learning;
use crate::traits::score::margin_score;
use crate::traits::{Features, Random, Side};

/// A feature, and how many times it holds.
pub type Input = (u16, u8);

/// A position, with what is known of it for the side to move.
#[derive(Clone, Copy)]
pub struct Sample {
    /// Where its inputs begin, where those of the second perspective do, and where they end.
    bounds: [u32; 3],
    pub stage: u8,
    /// The game's own evaluation, if the network is added to that.
    pub base: f32,
    /// The search's score.
    pub score: f32,
    /// The final margin as a score, or else 1, 0 or -1.
    pub result: f32,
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

    /// Replaces the contents with the positions of `records`, each under a random symmetry, and shuffles them.
    pub fn fill(
        &mut self,
        subject: &Subject,
        records: &[&Record],
        is_residual: bool,
        random: &mut Random,
    ) {
        self.samples.clear();
        self.inputs.clear();
        let (none, mut features) = (Features::new(&subject.layout), Features::new(&subject.layout));
        for record in records {
            let result = if subject.has_margin {
                margin_score(record.result.into())
            } else {
                record.result.signum().into()
            };
            subject.start.learning().replay(&record.moves, &mut |ply, game: &dyn Learning| {
                if record.scores[ply] == NO_SCORE {
                    return;
                }
                let (mover, mirror) =
                    (game.mover(), &subject.mirrors[random.below(subject.mirrors.len())]);
                let mut bounds = [self.inputs.len() as u32; 3];
                for (index, side) in
                    [mover, !mover].into_iter().enumerate().take(subject.layout.perspectives)
                {
                    features.words.fill(0);
                    game.features(side, &mut features);
                    features.changes(&none, subject.layout.counts, |it, times| {
                        self.inputs.push((mirror[it], times as u8))
                    });
                    bounds[index + 1..].fill(self.inputs.len() as u32);
                }
                self.samples.push(Sample {
                    bounds,
                    stage: game.stage() as u8,
                    base: if is_residual { game.own_evaluation() as f32 } else { 0.0 },
                    score: record.scores[ply].into(),
                    result: if mover == Side::First { result } else { -result } as f32,
                });
            });
        }
        random.shuffle(&mut self.samples);
    }
}
