//! When to report, and when a search on a clock has seen enough.

use std::time::Instant;

use super::tree::Tree;
use crate::search::Job;
use crate::search::budget::Budget;
use crate::search::params::{MCTS_CATCH_UP, MCTS_OVERTIME};
use crate::traits::Searchable;

/// The simulations between two looks at the root.
pub const STRETCH: u64 = 128;
/// The simulations before the first report. Later ones come at ever longer intervals.
const FIRST_REPORT: u64 = 1 << 10;

/// The schedule of reports.
pub struct Reports {
    next: u64,
    last: Instant,
}

impl Reports {
    pub fn new() -> Self {
        Self { next: FIRST_REPORT, last: Instant::now() }
    }

    /// Whether to report after this many simulations.
    pub fn is_due<G: Searchable>(&mut self, job: &Job<G>, simulations: u64) -> bool {
        let interval = job.request.settings.report_interval;
        let is_due =
            interval.map_or(simulations >= self.next, |interval| self.last.elapsed() >= interval);
        if is_due {
            // Guided simulations are some thirty times as dear.
            let longest = if G::GUIDANCE.rave.is_some() { 1 << 15 } else { 1 << 20 };
            *self = Self { next: self.next + self.next.min(longest), last: Instant::now() };
        }
        is_due
    }
}

/// Whether to answer now: the most visited move cannot be caught in the usual time, or that time
/// is over and no well-tried move looks better.
pub fn has_seen_enough(tree: &Tree, budget: Budget, simulations: u64) -> bool {
    let Some(used) = budget.share_used() else { return false };
    let children = || tree.children(tree.root()).iter().filter(|child| child.bounds().high >= 0);
    let Some(best) = children().max_by_key(|child| child.visits) else { return true };
    let others = children().filter(|child| child.mv != best.mv);
    let Some(second) = others.max_by_key(|child| child.visits) else { return true };
    if used < 1.0 {
        let remaining = simulations as f64 * (1.0 - used) / used;
        return f64::from(best.visits - second.visits) > MCTS_CATCH_UP * remaining;
    }
    let (a, b) = (
        u64::from(best.half_points) * u64::from(second.visits),
        u64::from(second.half_points) * u64::from(best.visits),
    );
    used >= MCTS_OVERTIME || a >= b || second.visits < best.visits / 4
}
