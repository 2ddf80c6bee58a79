//! Monte Carlo tree search: selection by UCT, expansion, simulation and backup.
//!
//! With rollouts, each thread grows a tree of its own, so nodes need no locks, and their root moves
//! are added up. With a network, [`puct`] grows one tree of the same nodes.

mod grow;
mod node;
mod pace;
pub mod puct;
pub mod rollout;
mod select;
mod summary;
mod trace;
mod tree;

use std::any::Any;

use super::control::budget::Meter;
use super::control::threads;
use super::{Answer, Job};
use crate::game::{Candidates, Policy, Rules, Value};
use grow::Grower;
use node::Node;
use pace::{Reports, STRETCH, has_seen_enough};
use summary::summarise;
use tree::Tree;

/// The trees, and the position that they were grown for.
pub struct Forest {
    trees: Vec<Tree>,
    root: Option<Box<dyn Any + Send>>,
}

impl Forest {
    pub fn new(bytes: usize, trees: usize) -> std::io::Result<Self> {
        let trees = (0..trees).map(|_| Tree::new(bytes / trees)).collect::<Result<_, _>>()?;
        Ok(Self { trees, root: None })
    }

    /// Makes the system provide every page.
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
    fn replant<G: Rules>(&mut self, job: &Job<G>, fresh: &[Node]) {
        let (trees, mut old) =
            (self.trees.len(), self.root.take().and_then(|it| it.downcast::<G>().ok()));
        let mut lines = job.root.clone();
        // The textbook's MCTS knows nothing of a move until it has tried it.
        if job.request.settings.traced > 0 {
            lines.iter_mut().for_each(|line| line.value = Value::Estimate(0));
        }
        for tree in &mut self.trees {
            let old_root = old.as_deref_mut().and_then(|old| tree.find(old, job.game));
            tree.replant(old_root, &lines, fresh, trees);
        }
        log::debug!("kept {} simulations", self.trees[0].root().visits);
        self.root = Some(Box::new(job.game.clone()));
    }
}

pub fn search<G: Rules>(job: &Job<G>, forest: &mut Forest) -> Answer {
    let mut fresh = Vec::new();
    if grow::rave_of::<G>(job.request.settings.policy).is_some() {
        job.game.candidates().priors(|mv, prior| fresh.push(Node::with_prior(mv, prior)));
    }
    forest.replant(job, &fresh);
    let (first, others) = forest.trees.split_first_mut().expect("there is a thread");

    let help = |(tree, thread): (&mut Tree, usize), mut meter: Meter| {
        Grower::new(job, thread).grow(tree, &mut meter, u64::MAX);
    };
    let (budget, settings, mut trace) = (job.simulation_budget(), job.request.settings, Vec::new());
    threads::run(budget, others.iter_mut().zip(1..), help, |mut meter| {
        let (mut grower, mut reports) = (Grower::new(job, 0), Reports::new(job));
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
