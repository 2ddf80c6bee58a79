//! The root of alpha-beta: one depth after another, for as many lines as are wanted.

use super::node::Searcher;
use crate::game::score::{INFINITY, WIN, is_decisive};
use crate::game::{Searchable, Value};
use crate::search::budget::Budget;
use crate::search::{Goal, Job, Line, Report, root};

/// One thread's view of the root.
pub struct Deepening<'a, G> {
    job: &'a Job<'a, G>,
    searcher: Searcher<'a>,
    /// The root moves, the best first. Only the wanted lines have exact values.
    lines: Vec<Line>,
}

impl<'a, G: Searchable> Deepening<'a, G> {
    pub fn new(job: &'a Job<'a, G>, searcher: Searcher<'a>) -> Self {
        Self { job, searcher, lines: job.root.clone() }
    }

    /// Deepens until `limit`, the budget or certainty ends the search.
    pub fn lead(mut self, budget: Budget, limit: usize) -> Report {
        let mut report = self.job.first_look();
        for depth in 1..=limit {
            if self.iterate(depth).is_none() {
                // A move that beat the last favourite at the new depth is worth having.
                if self.job.line_count() == 1 {
                    report.lines[0] = self.lines.swap_remove(0);
                }
                break;
            }
            let lines = self.lines[..self.job.line_count()].to_vec();
            report = Report::new(depth, self.searcher.deepest, lines);
            log::debug!("depth {depth}: {:?}", report.lines[0].value);
            if depth == limit || self.is_settled(depth) || budget.is_past(0.6) {
                break;
            }
            self.searcher.meter.book();
            self.job.tell(|| report.clone());
        }
        report
    }

    /// Fills the table for the leader, until dismissed. Every other helper keeps a ply ahead.
    pub fn help(mut self, thread: usize, limit: usize) {
        let mut depth = thread % 2;
        loop {
            depth = limit.min(depth + 1);
            let Some(()) = self.iterate(depth) else { return };
        }
    }

    /// Whether a deeper search could change nothing that is asked for.
    fn is_settled(&self, depth: usize) -> bool {
        if let Goal::Mate(plies) = self.job.request.limits.goal {
            return self.lines[0].value.wins_within(plies);
        }
        self.lines[..self.job.line_count()].iter().all(|line| {
            let score = line.value.score();
            is_decisive(score) && (WIN - score.abs()) as usize <= depth
        })
    }

    fn iterate(&mut self, depth: usize) -> Option<()> {
        let wanted = self.job.line_count();
        for first in 0..wanted {
            self.find_best(first, depth as i32)?;
        }
        root::sort(&mut self.lines[..wanted]);
        Some(())
    }

    /// Brings the best of the lines from `first` on to that place.
    fn find_best(&mut self, first: usize, depth: i32) -> Option<()> {
        let mut game = self.job.game.clone();
        let mut alpha = -INFINITY;
        self.searcher.meter.tick()?;
        for index in first..self.lines.len() {
            let mv = self.lines[index].moves[0];
            let score = game.after(mv, |game| {
                self.searcher.child::<G, true>(game, depth - 1, 1, alpha, INFINITY, index == first)
            })?;
            if score > alpha {
                alpha = score;
                let moves = self.searcher.variations.after(mv);
                self.lines[index] = Line { value: Value::from_score(score), moves };
                self.lines[first..=index].rotate_right(1);
            }
        }
        Some(())
    }
}
