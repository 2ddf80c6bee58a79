//! Simulations, step by step, for those who are learning how MCTS works.

use crate::game::{Move, Outcome};
use crate::search::Bounds;

/// One simulation.
#[derive(Clone, Debug, PartialEq)]
pub struct Simulation {
    /// A choice for each level, from the root down.
    pub path: Vec<Selection>,
    /// The random moves from there. There are none where the game is over.
    pub rollout: Vec<Move>,
    pub outcome: Outcome,
}

impl Simulation {
    /// A simulation of flat Monte Carlo, which compares no children. The counts include it.
    pub fn flat(
        mv: Move,
        [visits, half_points]: [u32; 2],
        rollout: Vec<Move>,
        outcome: Outcome,
    ) -> Self {
        let (mean, bounds) = (half_points as f32 / (2 * visits) as f32, Bounds::UNKNOWN);
        let chosen = Candidate { mv, visits, half_points, mean, exploration: 0.0, bounds };
        Self { path: vec![Selection { visits: 0, children: Vec::new(), chosen }], rollout, outcome }
    }
}

/// The choice of one child.
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    /// The parent's visits.
    pub visits: u32,
    pub children: Vec<Candidate>,
    /// The child that was chosen, as it is after the backup.
    pub chosen: Candidate,
}

/// A child, for the side that moves there.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Candidate {
    pub mv: Move,
    pub visits: u32,
    pub half_points: u32,
    /// The two terms of its upper confidence bound, once it has been tried.
    pub mean: f32,
    pub exploration: f32,
    pub bounds: Bounds,
}

impl Candidate {
    /// Whether it has been tried or proven.
    pub fn is_known(&self) -> bool {
        self.visits > 0 || self.bounds.result().is_some()
    }
}
