//! From games to what is fitted. Each sample is replayed when it is drawn, which costs little beside
//! its pass through the network.

use crate::network::resnet::outputs::Logit;
use crate::train::data::Game;
use crate::train::shard::{NO_SCORE, OWNED, SURE};
use crate::traits::{Geometry, PLANES, Planes, Random};

/// One sample in this many is shown without the last moves, as a position from a FEN is.
const WITHOUT_HISTORY: usize = 16;
/// The value to learn looks ahead by this share of the game, on average.
const HORIZON: f32 = 0.25;

/// Games to draw positions from, each as likely as any other.
pub struct Pool<'a> {
    games: Vec<(&'a Game, Geometry)>,
    /// The positions up to the end of each game.
    ends: Vec<usize>,
}

impl<'a> Pool<'a> {
    pub fn new(games: impl Iterator<Item = &'a Game>) -> Self {
        let games = Vec::from_iter(
            games.map(|it| (it, it.start.learning().geometry().expect("it has a board"))),
        );
        let mut total = 0;
        let end = |(game, _): &(&Game, _)| {
            total += game.record.positions();
            total
        };
        Self { ends: games.iter().map(end).collect(), games }
    }

    pub fn positions(&self) -> usize {
        self.ends.last().copied().unwrap_or(0)
    }

    pub fn draw(&self, random: &mut Random) -> Draw<'a> {
        let position = random.below(self.positions());
        let index = self.ends.partition_point(|&end| end <= position);
        let (game, geometry) = self.games[index];
        let plies = game.record.scores.iter().enumerate().filter(|it| *it.1 != NO_SCORE);
        let (ply, _) = plies.rev().nth(self.ends[index] - 1 - position).expect("it was counted");
        let (symmetry, has_history) =
            (random.below(geometry.symmetries), random.below(WITHOUT_HISTORY) > 0);
        Draw { game, geometry, ply, symmetry, has_history }
    }
}

/// A position of a game, and the way it is shown.
#[derive(Clone, Copy)]
pub struct Draw<'a> {
    game: &'a Game,
    pub geometry: Geometry,
    ply: usize,
    symmetry: usize,
    pub has_history: bool,
}

/// A position, with what is known of it for the side to move.
#[derive(Default)]
pub struct Sample {
    pub planes: Vec<Planes>,
    pub komi: f32,
    /// Each legal move, with its weight.
    pub policy: Vec<(Logit, f32)>,
    /// The cells of the two moves after this one.
    pub later: [Option<usize>; 2],
    pub owners: Vec<f32>,
    /// From 0 to 1.
    pub value: f32,
    /// In points.
    pub lead: Option<f32>,
    pub is_imported: bool,
}

impl Draw<'_> {
    pub fn sample(self) -> Sample {
        let Self { game: Game { start, record }, geometry, ply, symmetry, .. } = self;
        let targets = record.targets.as_ref().expect("the game is for MCTS");
        let mut sample = Sample { is_imported: targets.is_imported, ..Sample::default() };
        let (played, mut signs) = (record.moves[ply], Vec::new());
        let searched =
            Vec::from_iter(targets.policies.iter().filter(|it| usize::from(it.0) == ply));
        let weight = |mv| match targets.is_imported {
            true => f32::from(mv == played),
            false => searched.iter().find(|it| it.1 == mv).map_or(0.0, |it| it.2.into()),
        };
        start.with_komi(targets.komi.into()).learning().replay(&record.moves, &mut |now, game| {
            signs.push(game.mover().sign());
            let logit = |mv| game.logit(mv, geometry, symmetry);
            if now == ply {
                sample.planes = geometry.mirror(symmetry, &game.planes());
                sample.komi = game.compensation().unwrap_or(0.0);
                sample.policy =
                    game.choices().into_iter().map(|mv| (logit(mv), weight(mv))).collect();
            } else if let Some(later) = sample.later.get_mut(now.wrapping_sub(ply + 1)) {
                *later = Some(logit(record.moves[now]).cell()).filter(|&it| it < geometry.cells());
            }
        });
        if !self.has_history {
            sample.planes.iter_mut().for_each(|it| it[PLANES - geometry.history..].fill(0));
        }
        let owners =
            Vec::from_iter(targets.owners.iter().map(|&it| signs[ply] * f32::from(it) / OWNED));
        sample.owners = geometry.mirror(symmetry, &owners);
        sample.lead = targets.lead.map(|it| signs[ply] * f32::from(it) / 2.0);

        // TD(λ): each value takes in the next, and the last takes in the result.
        let mut value = f32::from(record.result.signum());
        let own_share = (1.0 / (HORIZON * record.moves.len() as f32)).min(0.5);
        for (&score, sign) in record.scores.iter().zip(&signs).skip(ply).rev() {
            if score != NO_SCORE && !targets.is_imported {
                value += own_share * ((sign * f32::from(score) / SURE).clamp(-1.0, 1.0) - value);
            }
        }
        Sample { value: 0.5 + 0.5 * signs[ply] * value, ..sample }
    }
}
