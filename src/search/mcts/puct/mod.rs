//! MCTS with a network: its priors guide the selection, by PUCT, and its value stands for a rollout.
//!
//! The network is so much slower than the tree that all threads share one tree, under one lock. A thread
//! takes a [`leaf`] from the [`growth`], evaluates it without the lock, and brings the result back.

mod backup;
mod cache;
mod choice;
mod evaluation;
mod growth;
mod gumbel;
mod leaf;
mod utility;

use std::sync::Mutex;

use super::Forest;
use super::pace::{Reports, has_seen_enough};
use super::summary::summarise;
use super::tree::Tree;
use crate::game::{Move, Value};
use crate::platform::lock::lock;
use crate::search::control::budget::{Budget, Meter};
use crate::search::control::threads;
use crate::search::params::{FUTILE_COST, FUTILE_POINTS, FUTILE_PRIOR, MCTS_OVERTIME, PASS_PRIOR};
use crate::search::{Answer, Forecast, Job};
use cache::Cache;
pub use evaluation::{Evaluation, Forecaster, glance, settled_owners};
use growth::{Growth, Step};
use leaf::{Leaf, Leaves};
use utility::Utility;

/// The cache gets `1 / CACHE_SHARE` of the memory.
const CACHE_SHARE: usize = 8;

/// The tree, and the network's latest answers.
pub struct SharedTree {
    forest: Forest,
    cache: Cache,
}

impl SharedTree {
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        Ok(Self {
            forest: Forest::new(bytes - bytes / CACHE_SHARE, 1)?,
            cache: Cache::new(bytes / CACHE_SHARE)?,
        })
    }
}

/// Gives the root moves their priors. Returns each one's utility penalty.
///
/// A futile move loses so little that noise would often hide the loss. So its prior goes to the pass, and it
/// is played only if clearly better.
fn prepare_root(job: &Job, tree: &mut Tree, root: &Evaluation, utility: Utility) -> Vec<f32> {
    // Self-play learns from its priors, so it must not learn to neglect a move that is needed.
    let (kept_share, cost) = match job.is_for_points {
        true => (1.0, FUTILE_POINTS * utility.per_point()),
        false => (FUTILE_PRIOR, FUTILE_COST[0] + FUTILE_COST[1] * root.value * (1.0 - root.value)),
    };
    let ending = job.ending.as_ref();
    let mut futile = ending.map_or(Vec::new(), |it| it.futile.clone());
    futile.sort_unstable();
    let is_futile = |mv: Move| futile.binary_search(&mv).is_ok();
    let futile_share: f32 = root.priors.iter().filter(|it| is_futile(it.0)).map(|it| it.1).sum();
    let (children, mut costs) = (tree.root().children(), Vec::new());
    for (node, &(mv, prior)) in tree.nodes[children.clone()].iter_mut().zip(&root.priors) {
        let is_futile = is_futile(mv);
        node.bonus = match ending {
            Some(it) if mv == it.pass => prior + (1.0 - kept_share) * futile_share + PASS_PRIOR,
            _ if is_futile => kept_share * prior,
            _ => prior,
        };
        if node.visits == 0 {
            node.expect(root.value, root.lead);
        }
        costs.push(f32::from(is_futile) * cost);
    }
    let total: f32 = tree.nodes[children.clone()].iter().map(|it| it.bonus).sum();
    tree.nodes[children].iter_mut().for_each(|it| it.bonus /= total);
    costs
}

/// Gives its count to each move that ends the game with a proven result, as no simulation goes there.
fn count_last_moves(job: &Job, forecast: &mut Forecast) {
    for (prospect, line) in forecast.moves.iter_mut().zip(&job.root) {
        if prospect.visits == 0 && matches!(line.value, Value::Proven(_)) {
            let mut next = job.game.duplicate();
            next.play(prospect.mv);
            let sign = job.game.side_to_move().sign() * next.side_to_move().sign();
            let lead = next.lead().filter(|_| !next.has_moves());
            prospect.lead = lead.map_or(prospect.lead, |it| sign * it);
        }
    }
}

/// Runs one simulation, through the root move `first` if that is given. `None` ends the search.
fn simulate(
    growth: &Mutex<Growth>,
    look: &mut dyn FnMut(&[Move], usize) -> Leaf,
    meter: &mut Meter,
    first: Option<usize>,
) -> Option<()> {
    loop {
        let step = lock(growth).descend(first)?;
        if let Step::Evaluate(pending_leaf) = step {
            meter.tick().ok()?;
            let leaf = look(&pending_leaf.moves, pending_leaf.width);
            lock(growth).back_up(&pending_leaf, &leaf);
            return Some(());
        }
        meter.is_wanted().then(std::thread::yield_now)?;
    }
}

/// Whether to answer before the time is up. Time that cannot be saved is all used, except on a `pass`: new
/// values often overturn a choice that looks clear, and the next move inherits the tree.
fn may_stop(growth: &Growth, budget: Budget, pass: Option<Move>) -> bool {
    has_seen_enough(growth.tree, budget, budget.spent())
        && match growth.choice().clear_favourite() {
            Some(mv) => budget.can_save() || Some(mv) == pass,
            None => budget.is_past(MCTS_OVERTIME),
        }
}

pub fn search(job: &Job, SharedTree { forest, cache }: &mut SharedTree) -> Answer {
    let (ending, is_restricted) = (job.ending.as_ref(), !job.request.restrictions.is_empty());
    // An old tree would have visits to moves that are now futile or barred.
    forest.root.take_if(|_| ending.is_some() || is_restricted);
    forest.replant(job, &[]);
    forest.root.take_if(|_| is_restricted);

    let (tree, mut leaves) = (&mut forest.trees[0], Leaves::new(job, cache));
    let root = job.impression.as_ref().expect("there is a network");
    let utility = Utility::new(job, root);
    let costs = prepare_root(job, tree, root, utility);
    let growth = Mutex::new(Growth::new(tree, &job.root, job.line_count(), utility, costs));
    let answer = || {
        let growth = lock(&growth);
        let mut forecast = growth.choice().forecast(&root.ownership);
        count_last_moves(job, &mut forecast);
        summarise(job, std::slice::from_ref(growth.tree), Some(forecast))
    };

    let help = |_, mut meter: Meter| {
        let mut leaves = Leaves::new(job, cache);
        while simulate(&growth, &mut |moves, width| leaves.look(moves, width), &mut meter, None)
            .is_some()
        {}
    };
    let budget = job.simulation_budget();
    threads::run(budget, 1..job.threads(), help, |mut meter| {
        let (mut look, mut reports) =
            (|moves: &[Move], width| leaves.look(moves, width), Reports::new(job));
        if job.request.settings.is_self_play {
            let mut simulate = |first| simulate(&growth, &mut look, &mut meter, Some(first));
            gumbel::search(&growth, budget.nodes as usize, &mut job.random(0), &mut simulate);
            return;
        }
        while simulate(&growth, &mut look, &mut meter, None).is_some() {
            meter.flush_nodes();
            if may_stop(&lock(&growth), budget, ending.map(|it| it.pass)) {
                break;
            } else if reports.is_due(budget.spent()) {
                job.tell(|| answer().report);
            }
        }
    });
    log::debug!("network runs on the first thread: {}", leaves.runs);
    answer()
}
