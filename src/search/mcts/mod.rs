//! Monte Carlo tree search: selection by UCT, expansion, simulation and backup.
//!
//! Each thread grows a tree of its own, so nodes need no locks. Their root moves are added up.

mod grow;
mod node;
mod pace;
mod select;
mod summary;
mod tree;

use std::any::Any;

use anyhow::Result;

use super::budget::Meter;
use super::{Answer, Job, Memory, threads};
use crate::game::{Move, Searchable};
use grow::Grower;
use node::Node;
use pace::{Reports, STRETCH, has_seen_enough};
use summary::summarise;
use tree::Tree;

/// The trees, and the position that they were grown for.
pub struct Forest {
    trees: Vec<Tree>,
    /// A position of the game that was searched.
    root: Option<Box<dyn Any + Send>>,
    /// The moves that led there.
    played: Vec<Move>,
}

impl Forest {
    pub fn new(bytes: usize, trees: usize) -> std::io::Result<Self> {
        let trees = (0..trees).map(|_| Tree::new(bytes / trees)).collect::<Result<_, _>>()?;
        Ok(Self { trees, root: None, played: Vec::new() })
    }

    /// Makes the system provide every page.
    pub fn touch(&mut self) {
        self.trees.iter_mut().for_each(Tree::touch);
    }

    pub fn len(&self) -> usize {
        self.trees.len()
    }

    /// The moves from the old root to the job's position, if they also give it the same past.
    fn path_to<'a, G: Searchable>(&mut self, job: &Job<'a, G>) -> Option<&'a [Move]> {
        let path = job.request.played.strip_prefix(self.played.as_slice())?;
        let mut game = self.root.take()?.downcast::<G>().ok()?;
        for &mv in path {
            (game.has_moves() && game.is_legal(mv)).then(|| game.advance(mv))?;
        }
        (game.history_hash() == job.game.history_hash()).then_some(path)
    }

    /// Makes the job's position the root of each tree, keeping what is known below it.
    fn replant<G: Searchable>(&mut self, job: &Job<G>) {
        let (request, path) = (job.request, self.path_to(job));
        let (trees, mut fresh) = (self.trees.len(), Vec::new());
        if grow::rave_of::<G>(request.settings.policy).is_some() {
            job.game.priors(|mv, prior| fresh.push(Node::with_prior(mv, prior)));
        }
        for tree in &mut self.trees {
            tree.replant(path, &job.root, &fresh, trees);
        }
        log::debug!("kept {} simulations", self.trees[0].root().visits);
        self.root = Some(Box::new(job.game.clone()));
        self.played.clone_from(&request.played);
    }
}

pub fn search<G: Searchable>(job: &Job<G>, memory: &mut Memory) -> Result<Answer> {
    let forest = memory.forest(job.threads())?;
    forest.replant(job);
    let (first, others) = forest.trees.split_first_mut().expect("there is a thread");

    let help = |(tree, thread): (&mut Tree, usize), mut meter: Meter| {
        Grower::new(job, thread).grow(tree, &mut meter, u64::MAX);
    };
    let budget = job.simulation_budget();
    threads::run(budget, others.iter_mut().zip(1..), help, |mut meter| {
        let (mut grower, mut reports) = (Grower::new(job, 0), Reports::new());
        while grower.grow(first, &mut meter, STRETCH).is_some()
            && !has_seen_enough(first, budget, meter.nodes())
        {
            if reports.is_due(job, meter.nodes()) {
                meter.book();
                job.tell(|| summarise(job, std::slice::from_ref(first)).report);
            }
        }
    });
    Ok(summarise(job, &forest.trees))
}
