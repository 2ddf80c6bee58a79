//! Turning games into samples. A game is replayed each time it is drawn, which costs little
//! beside the passes through the network.

use crate::game::{CellPlanes, PLANES, PlaneSet, Random, Regions, Symmetry};
use crate::network::resnet::Bearings;
use crate::network::resnet::outputs::Logit;
use crate::search::AnyGame;
use crate::train::lines;
use crate::train::shard::Replay;
use crate::train::shard::{NO_SCORE, SURE, Targets};

/// One sample in this many is shown without the last moves, as a position from a FEN is.
const WITHOUT_HISTORY: usize = 16;
/// A value that rests on the searches' scores looks ahead by this share of the game, on average.
const HORIZON: f32 = 0.25;

/// Some positions of a game, as many plies apart as its board is wide.
pub struct Draw<'a> {
    pub game: &'a Replay,
    pub targets: &'a Targets,
    pub geometry: PlaneSet,
    pub plies: Vec<usize>,
    pub seed: u64,
}

/// A position, as the network is shown it, with what is known of it for the side to move.
#[derive(Default)]
pub struct Sample {
    pub planes: Vec<CellPlanes>,
    pub regions: Vec<Regions>,
    pub symmetry: Symmetry,
    /// 1 if the first player is to move, and else -1.
    pub sign: f32,
    /// The points that it gets besides its cells, in a game that has komi.
    pub komi: Option<f32>,
    /// Each legal move, with its weight.
    pub policy: Vec<(Logit, f32)>,
    /// The cells of the two moves after this one.
    pub later: [Option<usize>; 2],
    /// The expected result, from 0 to 1, by the searches from here on. `None` in a person's record.
    pub value: Option<f32>,
}

impl<'a> Draw<'a> {
    /// A random draw, which may be empty. Each position of `game` is equally likely to be in it.
    pub fn new(game: &'a Replay, random: &mut Random) -> Self {
        let geometry = game.start.game().plane_set().expect("it has a board");
        let plies =
            (random.below(geometry.width)..game.episode.moves.len()).step_by(geometry.width);
        Self {
            game,
            targets: game.episode.targets.as_ref().expect("the game is for MCTS"),
            geometry,
            plies: plies.filter(|&it| game.episode.scores[it] != NO_SCORE).collect(),
            seed: random.below(1 << 31) as u64,
        }
    }

    pub fn samples(&self, bearings: Option<&Bearings>) -> Vec<Sample> {
        let (Replay { start, episode }, geometry) = (self.game, self.geometry);
        let (mut samples, mut signs) = (Vec::<Sample>::new(), Vec::new());
        let (start, mut random) =
            (start.with_komi(self.targets.komi.into()), Random::new(self.seed));
        lines::replay(start.game(), &episode.moves, |ply, game| {
            signs.push(game.side_to_move().sign());
            for (sample, &first) in samples.iter_mut().zip(&self.plies) {
                if let Some(later) = sample.later.get_mut(ply - first - 1) {
                    let cell =
                        game.logits(&[episode.moves[ply]], geometry, sample.symmetry)[0].cell();
                    *later = (cell < geometry.cells()).then_some(cell);
                }
            }
            if self.plies.get(samples.len()) == Some(&ply) {
                samples.push(self.sample(ply, game, bearings, &mut random));
            }
        });
        if !self.targets.is_imported {
            let values = self.values(&signs);
            samples.iter_mut().zip(&self.plies).for_each(|(it, &ply)| it.value = Some(values[ply]));
        }
        samples
    }

    fn sample(
        &self,
        ply: usize,
        game: &dyn AnyGame,
        bearings: Option<&Bearings>,
        random: &mut Random,
    ) -> Sample {
        let geometry = self.geometry;
        let (symmetry, mut planes, regions) = game.show(geometry, bearings, random.below(1 << 16));
        let all = &self.targets.policies;
        let [first, end] =
            [ply, ply + 1].map(|ply| all.partition_point(|it| usize::from(it.0) < ply));
        let played = [(0, self.game.episode.moves[ply], 1)];
        let searched =
            if self.targets.is_imported { &played } else { all.get(first..end).unwrap_or(&[]) };
        let moves = game.move_list();
        let mut policy =
            Vec::from_iter(game.logits(&moves, geometry, symmetry).into_iter().map(|it| (it, 0.0)));
        for &(_, mv, weight) in searched {
            moves
                .iter()
                .position(|&it| it == mv)
                .into_iter()
                .for_each(|it| policy[it].1 = weight.into());
        }

        if random.below(WITHOUT_HISTORY) == 0 {
            planes.iter_mut().for_each(|it| it[PLANES - geometry.history..].fill(0));
        }
        Sample {
            planes,
            regions,
            symmetry,
            sign: game.side_to_move().sign(),
            komi: game.compensation(),
            policy,
            ..Sample::default()
        }
    }

    /// The value for the side to move at each ply, by TD(λ) over the scores and the result.
    fn values(&self, signs: &[f32]) -> Vec<f32> {
        let episode = &self.game.episode;
        let (mut value, mut values) = (f32::from(episode.result.signum()), signs.to_vec());
        let own_share = (1.0 / (HORIZON * signs.len() as f32)).min(0.5);
        for (ply, &score) in episode.scores.iter().enumerate().rev() {
            if score != NO_SCORE {
                let score = (signs[ply] * f32::from(score) / SURE).clamp(-1.0, 1.0);
                value += own_share * (score - value);
            }
            values[ply] = 0.5 + 0.5 * signs[ply] * value;
        }
        values
    }
}
