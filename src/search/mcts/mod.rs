//! Monte Carlo tree search: selection by UCT, expansion, simulation and backup.
//!
//! With rollouts, each thread grows a tree of its own, so nodes need no locks, and their root moves
//! are added up. With a network, [`puct`] grows one tree of the same nodes.

mod grow;
mod node;
pub mod pace;
pub mod puct;
pub mod rollout;
mod select;
mod summary;
mod trace;
mod tree;

use crate::search::any_game::AnyGame;
use grow::Grow;

use super::control::budget::Meter;
use super::control::threads;
use super::{Answer, Job};
use crate::game::{Candidates, Policy, Rules, Value};
use grow::Grower;
use node::Node;
use pace::{Reports, STRETCH, has_seen_enough};
use summary::summarise;
use tree::Tree;

/// The parts of MCTS with rollouts that are compiled for one game.
#[derive(Clone, Copy)]
pub struct Kernel {
    grower: for<'a> fn(&'a Job<'a>, usize) -> Box<dyn Grow + 'a>,
    /// The root moves with their priors, if RAVE is to be used.
    priors: fn(&Job) -> Vec<Node>,
}

impl Kernel {
    pub const fn of<G: Rules>() -> Self {
        Self { grower: |job, thread| Box::new(Grower::<G>::new(job, thread)), priors: priors::<G> }
    }
}

fn priors<G: Rules>(job: &Job) -> Vec<Node> {
    let mut nodes = Vec::new();
    if const { G::SHORTCUTS.rave.is_some() } && job.request.settings.policy == Policy::Informed {
        job.game
            .typed::<G>()
            .candidates()
            .priors(|mv, prior| nodes.push(Node::with_prior(mv, prior)));
    }
    nodes
}

/// The trees, and the position that they were grown for.
pub struct Forest {
    trees: Vec<Tree>,
    root: Option<Box<dyn AnyGame>>,
}

impl Forest {
    pub fn new(bytes: usize, trees: usize) -> std::io::Result<Self> {
        let trees = (0..trees).map(|_| Tree::new(bytes / trees)).collect::<Result<_, _>>()?;
        Ok(Self { trees, root: None })
    }

    /// Touches every page, so that the search takes no page faults.
    pub fn touch(&mut self) {
        self.trees.iter_mut().for_each(Tree::touch);
    }

    /// Keeps the next search from reusing the trees.
    pub fn clear(&mut self) {
        self.root = None;
    }

    pub fn len(&self) -> usize {
        self.trees.len()
    }

    /// Makes the job's position the root of each tree, keeping what is known below it.
    /// Other root moves start as in `fresh`, if they are there.
    fn replant(&mut self, job: &Job, fresh: &[Node]) {
        let (trees, mut old) = (self.trees.len(), self.root.take());
        let mut lines = job.root.clone();
        // The textbook's MCTS knows nothing of a move until it has tried it.
        if job.request.settings.traced > 0 {
            lines.iter_mut().for_each(|line| line.value = Value::Estimate(0));
        }
        for tree in &mut self.trees {
            let old_root = old.as_deref_mut().and_then(|old| tree.find(old, job.game));
            tree.replant(old_root, &lines, fresh, trees, &|| job.signals.is_stopped());
        }
        log::debug!("kept {} simulations", self.trees[0].root().visits);
        self.root = Some(job.game.duplicate());
    }
}

pub fn search(job: &Job, kernel: Kernel, forest: &mut Forest) -> Answer {
    forest.replant(job, &(kernel.priors)(job));

    let (first, others) = forest.trees.split_first_mut().expect("there is a thread");

    let help = |(tree, thread): (&mut Tree, usize), mut meter: Meter| {
        (kernel.grower)(job, thread).grow(tree, &mut meter, u64::MAX);
    };
    let (budget, settings, mut trace) = (job.simulation_budget(), job.request.settings, Vec::new());
    threads::run(budget, others.iter_mut().zip(1..), help, |mut meter| {
        let (mut grower, mut reports) = ((kernel.grower)(job, 0), Reports::new(job));
        if settings.policy == Policy::Uniform {
            trace.extend((0..settings.traced).map_while(|_| grower.trace(first, &mut meter)));
        }
        while grower.grow(first, &mut meter, STRETCH).is_some()
            && !has_seen_enough(first, budget, meter.nodes())
        {
            if reports.is_due(meter.nodes()) {
                meter.flush_nodes();
                job.tell(|| summarise(job, std::slice::from_ref(first), None).report);
            }
        }
    });
    let mut answer = summarise(job, &forest.trees, None);
    answer.report.trace = trace;
    answer
}
