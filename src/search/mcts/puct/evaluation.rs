//! What the network says of one position.

use crate::game::{Move, NO_MOVE, PlaneSet, scramble};
use crate::network::resnet::Inference;
use crate::network::resnet::outputs::{Prospects, softmax};
use crate::network::{Network, Resnet};
use crate::search::params::PRIOR_TEMPERATURE;
use crate::search::{AnyGame, Request};

/// The children that a node has at first. Few nodes are visited often enough to need more.
pub const FIRST_WIDTH: usize = 8;

/// A placeholder child for the moves not yet added. Its prior is that of the likeliest of them.
pub const REST: Move = NO_MOVE;

/// The network's predictions, for the side to move.
#[derive(Clone, Default)]
pub struct Evaluation {
    pub value: f32,
    /// The expected lead, in points.
    pub lead: f32,
    /// See [`Prospects::spread`].
    pub spread: f32,
    pub priors: Vec<(Move, f32)>,
    pub ownership: Vec<f32>,
}

/// What a network for MCTS makes of a position and all its moves, with no search.
pub fn glance(game: &dyn AnyGame, network: Option<&Network>) -> Option<Evaluation> {
    let moves = if game.has_moves() { game.move_list() } else { Vec::new() };
    Some(Forecaster::new(game, network?.resnet()?)?.evaluate_as(game, &moves, 0))
}

/// What a network expects of each cell for the side to move, whoever plays first. It is the mean over
/// every symmetry. `None` in a game where the turn cannot be changed.
pub fn settled_owners(game: &dyn AnyGame, network: Option<&Network>) -> Option<Vec<f32>> {
    let (turned, mut forecaster) =
        (game.with_turn(!game.side_to_move())?, Forecaster::new(game, network?.resnet()?)?);
    let (mut owners, symmetries) =
        (vec![0.0; forecaster.geometry.cells()], forecaster.geometry.symmetries);
    for (game, sign) in [(game, 1.0), (&*turned, -1.0)] {
        for number in 0..symmetries {
            let seen = forecaster.evaluate_as(game, &[], number).ownership;
            owners
                .iter_mut()
                .zip(seen)
                .for_each(|(sum, it)| *sum += sign * it / (2 * symmetries) as f32);
        }
    }
    Some(owners)
}

/// One thread's way to evaluate the positions of one size of board.
pub struct Forecaster<'a> {
    geometry: PlaneSet,
    inference: Inference<'a>,
    /// What the logits of the priors are divided by.
    temperature: f32,
    seed: u64,
}

impl<'a> Forecaster<'a> {
    fn new(game: &dyn AnyGame, network: &'a Resnet) -> Option<Self> {
        let geometry = game.plane_set()?;
        Some(Self {
            geometry,
            inference: Inference::new(network, geometry),
            temperature: 1.0,
            seed: 0,
        })
    }

    /// The one for a search, if that is guided by a network.
    pub fn of(game: &dyn AnyGame, request: &'a Request) -> Option<Self> {
        let plain = Self::new(game, request.resnet()?)?;
        // No temperature in self-play: its priors feed the targets, which would flatten with each fit.
        let temperature = if request.settings.is_self_play { 1.0 } else { PRIOR_TEMPERATURE };
        Some(Self { temperature, seed: request.settings.seed, ..plain })
    }

    /// Runs the network. The priors are those of `moves`.
    pub fn evaluate(&mut self, game: &dyn AnyGame, moves: &[Move]) -> Evaluation {
        // The errors of different symmetries cancel out.
        self.evaluate_as(game, moves, scramble(game.zobrist() ^ self.seed) as usize)
    }

    /// The same, under the symmetry that `number` picks.
    fn evaluate_as(&mut self, game: &dyn AnyGame, moves: &[Move], number: usize) -> Evaluation {
        let geometry = self.geometry;
        let (symmetry, planes, regions) =
            game.show(geometry, self.inference.network.bearings.as_ref(), number);
        let outputs = self.inference.run(&planes, &regions);
        let logits = game.logits(moves, geometry, symmetry);
        let mut priors =
            Vec::from_iter(logits.iter().map(|it| it.read(outputs) / self.temperature));
        softmax(&mut priors);
        let seen = Prospects::new(outputs, game.compensation().unwrap_or(0.0));
        Evaluation {
            value: seen.value(),
            lead: seen.lead * seen.unit,
            spread: seen.spread(),
            priors: moves.iter().copied().zip(priors).collect(),
            ownership: geometry.mirror(symmetry.inverse(), &seen.ownership),
        }
    }
}

impl Evaluation {
    /// Keeps only the likeliest moves, sorted by prior: at most `width`, counting the [`REST`] placeholder.
    pub fn narrowed(mut self, width: usize) -> Self {
        let order = |&(mv, prior): &(Move, f32)| u64::from(!prior.to_bits()) << 16 | u64::from(mv);
        let mut rest = None;
        if self.priors.len() > width {
            rest = Some((REST, self.priors.select_nth_unstable_by_key(width - 1, order).1.1));
            self.priors.truncate(width - 1);
        }
        self.priors.sort_unstable_by_key(order);
        self.priors.extend(rest);
        self
    }
}
