//! When to report, and when a search on a clock has seen enough.

use std::time::Duration;

use super::tree::Tree;
use crate::platform::Instant;
use crate::search::Job;
use crate::search::control::budget::Budget;
use crate::search::params::{MCTS_CATCH_UP, MCTS_OVERTIME, MCTS_RIVAL_DIVISOR};

/// The simulations between two checks of whether to report or stop.
pub const STRETCH: u64 = 128;
/// The schedule of reports: by the clock if that is asked for, or else at ever longer intervals.
pub struct Reports {
    next: u64,
    longest_gap: u64,
    interval: Option<Duration>,
    last: Instant,
}

impl Reports {
    pub fn new(job: &Job) -> Self {
        let shortcuts = job.game.shortcuts();
        // The slower a simulation, the fewer between reports.
        let (next, longest_gap) = match job.request.resnet() {
            Some(_) => (1 << 7, 1 << 11),
            None if shortcuts.rave.is_some() || shortcuts.prefers_mcts => (1 << 10, 1 << 15),
            None => (1 << 10, 1 << 20),
        };
        Self {
            next,
            longest_gap,
            interval: job.request.settings.report_interval,
            last: Instant::now(),
        }
    }

    /// Whether to report after this many simulations.
    pub fn is_due(&mut self, simulations: u64) -> bool {
        let is_due = self.interval.map_or(simulations >= self.next, |it| self.last.elapsed() >= it);
        if is_due {
            (self.next, self.last) = (self.next + self.next.min(self.longest_gap), Instant::now());
        }
        is_due
    }
}

/// Whether to stop now: the most visited move cannot be overtaken within the soft time limit, or that limit
/// has passed and no well-visited move has a better mean.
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
    used >= MCTS_OVERTIME || a >= b || second.visits < best.visits / MCTS_RIVAL_DIVISOR
}
