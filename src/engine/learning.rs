//! What training needs of a position, without knowing the type of its game.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::Engine;
use crate::game::{
    Candidates, CellPlanes, Counting, Derived, FeatureSet, Features, Inputs, Move, Notation,
    PlaneSet, Planes, Probe, Random, Regions, Rules, Score, Side,
};
use crate::network::resnet::outputs::Logit;
use crate::network::{Evaluator, Network};
use crate::search::Algorithm;

/// The plies of a random walk.
pub const WALK: usize = 8;

impl Engine {
    /// The algorithm to train a network for. `Auto` means MCTS if the engine uses a resnet, else alpha-beta.
    pub fn algorithm_to_train(&self, asked: Algorithm) -> Result<Algorithm> {
        let is_guided = || self.network().is_some_and(|it| it.resnet().is_some());
        Ok(match asked {
            Algorithm::Auto if is_guided() => Algorithm::Mcts,
            Algorithm::Auto => Algorithm::AlphaBeta,
            Algorithm::AlphaBeta | Algorithm::Mcts => asked,
            _ => bail!("a network can be trained only for alphabeta or for mcts"),
        })
    }

    /// Parses a network file, and checks that it is for this game.
    pub fn read_network(&self, bytes: &[u8]) -> Result<Arc<Network>> {
        let network = Network::from_bytes(bytes)?;
        self.check_network(&network).map(|()| network.into())
    }
}

/// A position, as training sees it.
pub trait Learning {
    /// See [`Inputs::feature_set`].
    fn layout(&self) -> Option<FeatureSet>;
    /// See [`Inputs::write_features`].
    fn features(&self, side: Side, features: &mut Features);
    /// See [`Rules::mirror_feature`].
    fn mirror_feature(&self, symmetry: usize, feature: usize) -> usize;
    /// See [`Rules::stage`].
    fn stage(&self) -> usize;
    /// See [`Planes::plane_set`].
    fn geometry(&self) -> Option<PlaneSet>;
    /// See [`Planes::cell_planes`].
    fn planes(&self) -> Vec<CellPlanes>;
    /// See [`Planes::regions`].
    fn regions(&self) -> Vec<Regions>;
    /// See [`Planes::ownership`].
    fn ownership(&self) -> Vec<f32>;
    /// See [`Counting::compensation`].
    fn compensation(&self) -> Option<f32>;
    /// See [`Counting::lead`].
    fn lead(&self) -> Option<f32>;
    /// The legal moves.
    fn choices(&self) -> Vec<Move>;
    /// See [`Logit::new`].
    fn logit(&self, mv: Move, geometry: PlaneSet, symmetry: usize) -> Logit;
    /// Rejects a network whose inputs differ from this game's.
    fn check(&self, network: &Network) -> Result<()> {
        network.check_inputs(self.layout(), network.resnet().and_then(|_| self.geometry()))
    }
    /// Whose turn it is.
    fn mover(&self) -> Side;
    /// The game's built-in evaluation, without a network.
    fn own_evaluation(&self) -> Score;
    /// Whether the search would trust an evaluation here, given the `best` move.
    fn is_quiet(&self, best: Move) -> bool;
    /// The moves that a random opening chooses from. There are none once the game is decided.
    fn opening_moves(&self) -> Vec<Move>;
    /// The most plies left in the game, and the most plies left at which the solver is worth trying.
    fn plies_to_solve(&self) -> (Option<u32>, u32);
    /// Whether `moves` can be played from here.
    fn allows(&self, moves: &[Move]) -> bool;
    /// Calls `visit` with the position before each of `moves`, which must be legal.
    fn replay(&self, moves: &[Move], visit: &mut dyn FnMut(usize, &dyn Learning));
    /// Takes `walks` random walks off the line of `moves`, and calls `visit` with the positions on
    /// them, as `teacher` scores them.
    fn random_walks(
        &self,
        moves: &[Move],
        walks: usize,
        teacher: Option<&Network>,
        random: &mut Random,
        visit: &mut dyn FnMut(Score, &dyn Learning),
    );
}

impl<G: Rules> Learning for G {
    fn layout(&self) -> Option<FeatureSet> {
        self.inputs().feature_set()
    }

    fn features(&self, side: Side, features: &mut Features) {
        self.inputs().write_features(side, features);
    }

    fn mirror_feature(&self, symmetry: usize, feature: usize) -> usize {
        if symmetry == 0 { feature } else { Rules::mirror_feature(self, symmetry, feature) }
    }

    fn stage(&self) -> usize {
        self.bounded_stage()
    }

    fn geometry(&self) -> Option<PlaneSet> {
        Rules::planes(self).plane_set()
    }

    fn planes(&self) -> Vec<CellPlanes> {
        Rules::planes(self).cell_planes()
    }

    fn regions(&self) -> Vec<Regions> {
        Rules::planes(self).regions()
    }

    fn ownership(&self) -> Vec<f32> {
        Rules::planes(self).ownership()
    }

    fn compensation(&self) -> Option<f32> {
        self.counting().compensation()
    }

    fn lead(&self) -> Option<f32> {
        self.counting().lead()
    }

    fn choices(&self) -> Vec<Move> {
        self.move_list()
    }

    fn logit(&self, mv: Move, geometry: PlaneSet, symmetry: usize) -> Logit {
        Logit::new(self, mv, geometry, symmetry)
    }

    fn mover(&self) -> Side {
        self.side_to_move()
    }

    fn own_evaluation(&self) -> Score {
        self.bounded_evaluation()
    }

    fn is_quiet(&self, best: Move) -> bool {
        self.probe() == Probe::Open && !self.is_noisy(best)
    }

    fn opening_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.outcome().is_none() && !matches!(self.probe(), Probe::Decided(_)) {
            self.candidates().noisy_moves(|mv, _| moves.push(mv));
            self.candidates().quiet_moves(|mv, _| moves.push(mv));
        }
        moves
    }

    fn plies_to_solve(&self) -> (Option<u32>, u32) {
        (self.plies_left(), G::SHORTCUTS.endgame.solvable)
    }

    fn allows(&self, moves: &[Move]) -> bool {
        let mut game = self.clone();
        moves.iter().all(|&mv| game.notation().can_replay(mv).then(|| game.apply(mv)).is_some())
    }

    fn replay(&self, moves: &[Move], visit: &mut dyn FnMut(usize, &dyn Learning)) {
        let mut game = self.clone();
        for (ply, &mv) in moves.iter().enumerate() {
            visit(ply, &game);
            game.apply(mv);
        }
    }

    fn random_walks(
        &self,
        moves: &[Move],
        walks: usize,
        teacher: Option<&Network>,
        random: &mut Random,
        visit: &mut dyn FnMut(Score, &dyn Learning),
    ) {
        let (mut game, mut evaluator, mut choices) =
            (self.clone(), Evaluator::new(self, teacher), Vec::new());
        let starts = Vec::from_iter((0..walks).map(|_| random.below(moves.len())));
        for (ply, &mv) in moves.iter().enumerate() {
            for _ in starts.iter().filter(|&&start| start == ply) {
                let mut walk = game.clone();
                for _ in 0..WALK {
                    choices.clear();
                    walk.candidates().noisy_moves(|mv, _| choices.push(mv));
                    // Captures are favoured, as they are in a search.
                    if choices.is_empty() || random.below(3) > 0 {
                        walk.list_moves(&mut choices);
                    }
                    walk.apply(choices[random.below(choices.len())]);
                    if walk.outcome().is_some() {
                        break;
                    } else if walk.probe() == Probe::Open {
                        visit(evaluator.unadjusted(&walk), &walk);
                    }
                }
            }
            game.apply(mv);
        }
    }
}
