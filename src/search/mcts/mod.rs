//! Monte Carlo tree search: selection by UCT, expansion, simulation and backup.
//!
//! Each thread grows a tree of its own, so nodes need no locks. Their root moves are added up.

mod grow;
mod node;
mod summary;
mod tree;

use anyhow::Result;

use super::budget::Meter;
use super::{Answer, Job, Memory, cpu, crew};
use crate::game::{Move, Searchable};
use grow::Grower;
use summary::summarise;
use tree::Tree;

/// The simulations before the first report. Later ones come at ever longer intervals.
const FIRST_REPORT: u64 = 1 << 10;
/// The most simulations between two reports.
const LONGEST_SILENCE: u64 = 1 << 20;

/// The trees, and the position that they were grown for.
pub struct Forest {
    trees: Vec<Tree>,
    origin: u64,
    played: Vec<Move>,
}

impl Forest {
    pub fn new(bytes: usize, trees: usize) -> std::io::Result<Self> {
        let trees = (0..trees).map(|_| Tree::new(bytes / trees)).collect::<Result<_, _>>()?;
        Ok(Self { trees, origin: 0, played: Vec::new() })
    }

    pub fn len(&self) -> usize {
        self.trees.len()
    }

    /// Makes the job's position the root of each tree, keeping what is known below it.
    fn replant<G: Searchable>(&mut self, job: &Job<G>) {
        let request = job.request;
        let path = request.played.strip_prefix(self.played.as_slice());
        let path = path.filter(|_| self.origin == request.origin);
        let trees = self.trees.len();
        for tree in &mut self.trees {
            tree.replant(path, &job.root, trees);
        }
        log::debug!("kept {} simulations", self.trees[0].root().visits);
        self.origin = request.origin;
        self.played.clone_from(&request.played);
    }
}

pub fn search<G: Searchable>(job: &Job<G>, memory: &mut Memory) -> Result<Answer> {
    let forest = memory.forest(job.request.settings.threads)?;
    forest.replant(job);
    let (first, others) = forest.trees.split_first_mut().expect("there is a thread");

    let help = |(tree, thread): (&mut Tree, usize), mut meter: Meter| {
        let mut grower = Grower::new(job, thread);
        cpu::fast(
            #[inline(always)]
            || grower.grow(tree, &mut meter, u64::MAX),
        );
    };
    crew::run(job.simulation_budget(), others.iter_mut().zip(1..), help, |mut meter| {
        let (mut grower, mut next_report) = (Grower::new(job, 0), FIRST_REPORT);
        while cpu::fast(
            #[inline(always)]
            || grower.grow(first, &mut meter, next_report),
        )
        .is_some()
        {
            meter.book();
            job.tell(|| summarise(job, std::slice::from_ref(first)).report);
            next_report += next_report.min(LONGEST_SILENCE);
        }
    });
    Ok(summarise(job, &forest.trees))
}
