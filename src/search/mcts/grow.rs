//! Running simulations: selection, expansion, playout and backup.
//!
//! Results are proven as in alpha-beta: a window goes down the tree, and moves whose bounds put
//! them outside it are not selected. So no simulation is spent on what is already known.

use super::node::{Node, best_of};
use super::rollout::{play_out, traced_playout};
use super::select::{select, weight};
use super::trace;
use super::tree::Tree;
use crate::game::score::{MAX_PLY, WIN, delayed};
use crate::game::{
    Candidates, Derived, Move, Playouts, Policy, Probe, Proof, Random, Rave, Rules, Score,
};
use crate::platform::cpu;
use crate::search::boxed;
use crate::search::control::budget::Meter;
use crate::search::report::trace::Simulation;
use crate::search::{Bounds, Goal, Job};

/// The visits of the root at which all counts are halved.
const MOST_VISITS: u32 = 1 << 30;

/// The game's RAVE settings, or `None` under the uniform policy.
pub fn rave_of<G: Rules>(policy: Policy) -> Option<Rave> {
    const { assert!(G::ALTERNATES || G::SHORTCUTS.rave.is_none(), "`rave` needs `ALTERNATES`") };
    G::SHORTCUTS.rave.filter(|_| policy == Policy::Informed)
}

/// One thread's simulations, with the type of their game hidden.
pub trait Grow {
    /// Runs `count` simulations. `None` means that the search is over.
    fn grow(&mut self, tree: &mut Tree, meter: &mut Meter, count: u64) -> Option<()>;

    /// Runs one simulation of uniform MCTS, and describes it. `None` means that the search is over.
    fn trace(&mut self, tree: &mut Tree, meter: &mut Meter) -> Option<Simulation>;
}

/// One thread's position, generator and scratch space.
pub struct Grower<'a, G> {
    job: &'a Job<'a>,
    start: &'a G,
    game: G,
    random: Random,
    moves: Vec<Move>,
    children: Vec<Node>,
    /// For RAVE, indexed by move: 1 or 2 for the side that played it first (by ply parity), or 0.
    first_player: Vec<u8>,
    /// The nodes below the root that the current simulation went through.
    path: Vec<usize>,
    policy: Policy,
    exploration: f32,
    /// Whether distances must be proven too, which takes a look at the siblings at every step.
    counts_plies: bool,
    is_full: bool,
}

impl<'a, G: Rules> Grower<'a, G> {
    pub fn new(job: &'a Job<'a>, thread: usize) -> Self {
        let settings = job.request.settings;
        Self {
            job,
            start: job.game.typed(),
            game: job.game.typed::<G>().clone(),
            random: job.random(thread),
            moves: Vec::new(),
            children: Vec::new(),
            first_player: vec![0; G::SHORTCUTS.rave.map_or(0, |rave| rave.moves)],
            path: Vec::new(),
            policy: settings.policy,
            exploration: settings.exploration as f32 / 100.0,
            counts_plies: matches!(job.request.limits.goal, Goal::Solve | Goal::Mate(_)),
            is_full: false,
        }
    }

    #[inline]
    fn rave(&self) -> Option<Rave> {
        rave_of::<G>(self.policy)
    }

    #[inline(always)]
    fn repeat(&mut self, tree: &mut Tree, meter: &mut Meter, count: u64) -> Option<()> {
        let mut window = self.root_window(tree)?;
        for _ in 0..count {
            meter.tick().ok()?;
            if self.simulate(tree, window) {
                window = self.root_window(tree)?;
            }
            if self.is_full && self.job.request.limits.goal.is_solve() {
                log::debug!("the tree is full, so nothing more can be proven");
                return None;
            }
            if tree.root().visits >= MOST_VISITS {
                tree.fade();
            }
        }
        Some(())
    }

    fn root_window(&self, tree: &Tree) -> Option<(Score, Score)> {
        tree.window(self.job.request.limits.goal, self.job.line_count())
    }

    /// Runs one simulation, and says whether the bounds of a root move changed.
    #[inline(always)]
    fn simulate(&mut self, tree: &mut Tree, window: (Score, Score)) -> bool {
        let proof = self.descend(tree, window);
        let side = self.game.side_to_move();
        self.moves.clear();
        let outcome = match proof {
            Some(proof) => proof.outcome(side),
            None => play_out(&mut self.game, self.policy, &mut self.random, &mut self.moves),
        };
        let changed = self.back_up(tree, outcome.half_points(side), proof);
        if let Some(rave) = self.rave() {
            self.update_amaf(tree, outcome.half_points(!side), rave);
        }
        changed
    }

    /// Walks to a leaf, growing the tree where a leaf has been met often enough.
    /// Returns the leaf's result for the side to move there, if that is certain.
    #[inline(always)]
    fn descend(&mut self, tree: &mut Tree, (mut alpha, mut beta): (Score, Score)) -> Option<Proof> {
        match self.policy {
            Policy::Uniform => self.game.playouts().rewind(self.start),
            Policy::Informed => self.game.clone_from(self.start),
        }
        self.path.clear();
        let mut node = tree.root();
        loop {
            let children = tree.children(node);
            let weight = weight(node.visits, self.rave(), self.exploration);
            let choice = select(tree, children, weight, alpha, beta);
            let index = node.first_child as usize + choice;
            self.path.push(index);
            node = &children[choice];
            let mover = self.game.side_to_move();
            match self.policy {
                Policy::Uniform => self.game.playouts().play_plainly(node.mv),
                Policy::Informed => self.game.play(node.mv),
            }
            let Bounds { low, high } = node.bounds();
            (alpha, beta) = (-beta.min(high), -alpha.max(low));
            if self.game.has_extra_turn(mover) {
                (alpha, beta) = (-beta, -alpha);
                tree.nodes[index].mark_extra_turn();
                node = &tree.nodes[index];
            }
            if self.counts_plies {
                (alpha, beta) = (delayed(alpha, -1), delayed(beta, -1));
            }
            if node.child_count() == 0 {
                let proof = self.certain_result();
                let needed = if self.policy == Policy::Uniform {
                    1
                } else {
                    self.game.playouts().expands_after()
                };
                if proof.is_some() || node.visits < needed || self.path.len() >= MAX_PLY {
                    return proof;
                }
                self.expand(tree, index)?;
                node = &tree.nodes[index];
            }
        }
    }

    #[inline(always)]
    fn certain_result(&self) -> Option<Proof> {
        match (self.game.outcome(), self.policy) {
            (Some(outcome), _) => Some(Proof::of(outcome, self.game.side_to_move())),
            (None, Policy::Uniform) => None,
            (None, Policy::Informed) => match self.game.probe() {
                Probe::Decided(proof) => Some(proof),
                Probe::Forced | Probe::Open => None,
            },
        }
    }

    #[inline(always)]
    fn expand(&mut self, tree: &mut Tree, index: usize) -> Option<()> {
        if self.is_full {
            return None;
        }
        let (uses_rave, children) = (self.rave().is_some(), &mut self.children);
        children.clear();
        match self.policy {
            Policy::Uniform => self.game.moves(|mv| children.push(Node::new(mv))),
            _ if uses_rave => self
                .game
                .candidates()
                .priors(|mv, prior| children.push(Node::with_prior(mv, prior))),
            Policy::Informed => {
                self.game.candidates().all_moves(|mv, _| children.push(Node::new(mv)))
            }
        }
        self.random.shuffle(children);
        let expanded = tree.expand(index, children);
        self.is_full = expanded.is_none();
        expanded
    }

    /// Backup: credits the path with the result, which starts as that of the side to move at the leaf.
    #[inline(always)]
    fn back_up(&self, tree: &mut Tree, mut half_points: u32, proof: Option<Proof>) -> bool {
        let unfinished = self.counts_plies.then_some(Bounds { low: 1 - WIN, high: WIN - 1 });
        let mut proven = proof.map(|proof| Bounds::exactly(proof.score(0))).or(unfinished);
        let mut changed = false;
        for (depth, &index) in self.path.iter().enumerate().rev() {
            let node = &mut tree.nodes[index];
            if G::ALTERNATES || !node.gives_extra_turn() {
                half_points = 2 - half_points;
            }
            changed = proven.is_some_and(|bounds| node.prove(bounds));
            // A side that is sure of a draw would not have played the line that lost.
            let Bounds { low, high } = node.bounds();
            if low >= 0 || high <= 0 {
                half_points =
                    half_points.clamp((low.signum() + 1) as u32, (high.signum() + 1) as u32);
            }
            node.record(half_points, self.rave().is_some());
            let parent = depth.checked_sub(1).map_or(0, |above| self.path[above]);
            proven =
                (changed || self.counts_plies).then(|| best_of(tree.children(&tree.nodes[parent])));
        }
        tree.nodes[0].visits += 1;
        changed
    }

    /// AMAF: credits each sibling along the path whose side played it later, before the other side did.
    #[inline(always)]
    fn update_amaf(&mut self, tree: &mut Tree, mut half_points: u32, rave: Rave) {
        let player = |ply: usize| 1 + (ply % 2) as u8;
        self.first_player.fill(0);
        for (ply, &mv) in self.moves.iter().enumerate().rev() {
            self.first_player[usize::from(mv)] = player(self.path.len() + ply);
        }
        for (ply, &index) in self.path.iter().enumerate().rev() {
            self.first_player[usize::from(tree.nodes[index].mv)] = player(ply);
            let siblings =
                tree.nodes[ply.checked_sub(1).map_or(0, |above| self.path[above])].children();
            for node in &mut tree.nodes[siblings] {
                if self.first_player[usize::from(node.mv)] == player(ply) {
                    node.update_amaf(half_points, rave);
                }
            }
            half_points = 2 - half_points;
        }
    }
}

impl<G: Rules> Grow for Grower<'_, G> {
    fn grow(&mut self, tree: &mut Tree, meter: &mut Meter, count: u64) -> Option<()> {
        cpu::fast(
            #[inline(always)]
            || self.repeat(tree, meter, count),
        )
    }

    fn trace(&mut self, tree: &mut Tree, meter: &mut Meter) -> Option<Simulation> {
        let window = self.root_window(tree)?;
        meter.tick().ok()?;
        let proof = self.descend(tree, window);
        let mut path = trace::selections(tree, &self.path, self.exploration);
        let side = self.game.side_to_move();
        let (rollout, outcome) = traced_playout(&mut *boxed(self.game.clone()), &mut self.random);
        self.back_up(tree, outcome.half_points(side), proof);
        for (selection, &index) in path.iter_mut().zip(&self.path) {
            selection.chosen = trace::candidate(&tree.nodes[index], 0.0);
        }
        Some(Simulation { path, rollout, outcome })
    }
}
