//! What training needs of a position, on the far side of the dynamic seam.

use anyhow::Result;

use crate::game::{
    Features, Geometry, Inputs, Layout, Move, Planes, Probe, Random, Regions, Score, Scoring,
    Searchable, Side,
};
use crate::network::resnet::outputs::Logit;
use crate::network::{Evaluator, Network};

/// The plies of a random walk.
pub const WALK: usize = 8;

/// A position, as training sees it.
pub trait Learning {
    /// See [`Inputs::layout`](crate::game::Inputs::layout).
    fn layout(&self) -> Option<Layout>;
    /// See [`Inputs::features`](crate::game::Inputs::features).
    fn features(&self, side: Side, features: &mut Features);
    /// See [`Inputs::mirror_feature`](crate::game::Inputs::mirror_feature).
    fn mirror_feature(&self, symmetry: usize, feature: usize) -> usize;
    /// See [`Inputs::stage`](crate::game::Inputs::stage).
    fn stage(&self) -> usize;
    /// See [`Inputs::geometry`](crate::game::Inputs::geometry).
    fn geometry(&self) -> Option<Geometry>;
    /// See [`Inputs::planes`](crate::game::Inputs::planes).
    fn planes(&self) -> Vec<Planes>;
    /// See [`Inputs::regions`](crate::game::Inputs::regions).
    fn regions(&self) -> Vec<Regions>;
    /// See [`Inputs::ownership`](crate::game::Inputs::ownership).
    fn ownership(&self) -> Vec<f32>;
    /// See [`Scoring::compensation`](crate::game::Scoring::compensation).
    fn compensation(&self) -> Option<f32>;
    /// See [`Scoring::lead`](crate::game::Scoring::lead).
    fn lead(&self) -> Option<f32>;
    /// The legal moves.
    fn choices(&self) -> Vec<Move>;
    /// See [`Logit::new`].
    fn logit(&self, mv: Move, geometry: Geometry, symmetry: usize) -> Logit;
    /// Refuses a network that has other inputs.
    fn check(&self, network: &Network) -> Result<()> {
        network.check_inputs(self.layout(), network.resnet().and_then(|_| self.geometry()))
    }
    /// Whose turn it is.
    fn mover(&self) -> Side;
    /// The game's own evaluation.
    fn own_evaluation(&self) -> Score;
    /// Whether the search would trust an evaluation here, given the `best` move.
    fn is_quiet(&self, best: Move) -> bool;
    /// The moves that a random opening chooses from. There are none once the game is decided.
    fn opening_moves(&self) -> Vec<Move>;
    /// The most plies that are left, and the most that the solver is worth trying for.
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

impl<G: Searchable> Learning for G {
    fn layout(&self) -> Option<Layout> {
        Inputs::layout(self)
    }

    fn features(&self, side: Side, features: &mut Features) {
        Inputs::features(self, side, features);
    }

    fn mirror_feature(&self, symmetry: usize, feature: usize) -> usize {
        Inputs::mirror_feature(self, symmetry, feature)
    }

    fn stage(&self) -> usize {
        Inputs::stage(self)
    }

    fn geometry(&self) -> Option<Geometry> {
        Inputs::geometry(self)
    }

    fn planes(&self) -> Vec<Planes> {
        Inputs::planes(self)
    }

    fn regions(&self) -> Vec<Regions> {
        Inputs::regions(self)
    }

    fn ownership(&self) -> Vec<f32> {
        Inputs::ownership(self)
    }

    fn compensation(&self) -> Option<f32> {
        Scoring::compensation(self)
    }

    fn lead(&self) -> Option<f32> {
        Scoring::lead(self)
    }

    fn choices(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.list_moves(&mut moves);
        moves
    }

    fn logit(&self, mv: Move, geometry: Geometry, symmetry: usize) -> Logit {
        Logit::new(self, mv, geometry, symmetry)
    }

    fn mover(&self) -> Side {
        self.side_to_move()
    }

    fn own_evaluation(&self) -> Score {
        self.evaluate()
    }

    fn is_quiet(&self, best: Move) -> bool {
        self.probe() == Probe::Open && !self.is_noisy(best)
    }

    fn opening_moves(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        if self.outcome().is_none() && !matches!(self.probe(), Probe::Decided(_)) {
            self.noisy_moves(|mv, _| moves.push(mv));
            self.quiet_moves(|mv, _| moves.push(mv));
        }
        moves
    }

    fn plies_to_solve(&self) -> (Option<u32>, u32) {
        (self.plies_left(), G::ENDGAME.solvable)
    }

    fn allows(&self, moves: &[Move]) -> bool {
        let mut game = self.clone();
        moves.iter().all(|&mv| game.can_replay(mv).then(|| game.apply(mv)).is_some())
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
                    walk.noisy_moves(|mv, _| choices.push(mv));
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
