//! The root of alpha-beta: one depth after another, for as many lines as are wanted.

use crate::lock::lock;
use std::cmp::Reverse;
use std::sync::Mutex;

use super::searcher::{Call, Searcher};
use super::shortcuts::root_reduction;
use crate::game::score::{INFINITY, MAX_ESTIMATE, WIN, is_decisive};
use crate::game::{Probe, Score, Searchable, Value};
use crate::search::budget::Budget;
use crate::search::watch::Watcher;
use crate::search::{Goal, Job, Line, Report};

/// Shallower scores are too unsteady to aspire to.
const ASPIRATION_DEPTH: i32 = 5;

/// A root move.
struct Candidate {
    line: Line,
    /// The nodes spent on it. A move that is hard to refute is likely to be good.
    effort: u64,
    is_lost: bool,
    /// Whether it is tried only when the others lose.
    is_remote: bool,
}

/// One thread's view of the root.
pub struct Deepening<'a, G, W> {
    job: &'a Job<'a, G>,
    searcher: Searcher<'a, W>,
    /// The best first. Only the wanted lines have exact values.
    candidates: Vec<Candidate>,
}

impl<'a, G: Searchable, W: Watcher> Deepening<'a, G, W> {
    pub fn new(job: &'a Job<'a, G>, mut searcher: Searcher<'a, W>) -> Self {
        if job.game.probe() == Probe::Open {
            searcher.frames[0].evaluation = job.game.evaluate();
        }
        let mut near = Vec::new();
        if G::SELECTIVITY.presumes_losses && !matches!(job.game.probe(), Probe::Decided(_)) {
            job.game.noisy_moves(|mv, _| near.push(mv));
            job.game.quiet_moves(|mv, _| near.push(mv));
        }
        let candidates = job.root.iter().map(|line| Candidate {
            line: line.clone(),
            effort: 0,
            is_lost: line.value.score() < -MAX_ESTIMATE,
            is_remote: !near.is_empty() && !near.contains(&line.moves[0]),
        });
        Self { job, searcher, candidates: candidates.collect() }
    }

    /// Deepens until a limit, certainty or `interlude` ends the search.
    pub fn lead(mut self, budget: Budget, mut interlude: impl FnMut(u64) -> bool) -> Report {
        let (mut report, mut steady_depths) = (self.job.first_look(), 0);
        let limit = self.job.depth_limit();
        for depth in 1..=limit {
            let last = report.lines[0].clone();
            if self.iterate(depth).is_none() {
                // A sketch is of a whole depth, and the line must be the one that it shows.
                if self.job.line_count() == 1 && !W::IS_ON {
                    report.lines[0] = self.salvage(last);
                }
                break;
            }
            report = self.report(depth);
            report.sketch = self.searcher.watcher.sketch(&report.lines[0].moves);
            let best = &report.lines[0];
            steady_depths = if best.moves[0] == last.moves[0] { steady_depths + 1 } else { 0 };
            let patience = self.patience(steady_depths, last.value.score() - best.value.score());
            log::debug!("depth {depth}: {:?}, worth {patience:.2} of the usual time", best.value);
            self.searcher.meter.book();
            if self.is_settled(depth)
                || interlude(self.searcher.meter.nodes())
                || depth == limit
                || (budget.can_save() && budget.is_past(patience))
            {
                break;
            }
            self.job.tell(|| report.clone());
        }
        report
    }

    /// The line to play when a depth is left unfinished: a move that has beaten the `last`
    /// favourite, or else that one, but never a move known to lose while another may not.
    fn salvage(&self, last: Line) -> Line {
        match self.candidates.iter().enumerate().find(|(_, candidate)| !candidate.is_lost) {
            Some((_, Candidate { line, .. }))
                if line.moves[0] == last.moves[0] || is_decisive(last.value.score()) =>
            {
                last
            }
            Some((0, Candidate { line, .. })) => line.clone(),
            Some((_, Candidate { line, .. })) => Line { moves: line.moves[..1].into(), ..last },
            None => last,
        }
    }

    /// Fills the table for the leader, until dismissed. Every other helper keeps a ply ahead.
    /// The `deepest` search that any helper finishes is kept.
    pub fn help(mut self, thread: usize, deepest: &Mutex<Report>) {
        let mut depth = thread % 2;
        loop {
            depth = self.job.depth_limit().min(depth + 1);
            let Some(()) = self.iterate(depth) else { return };
            let mut deepest = lock(deepest);
            if depth > deepest.depth as usize {
                *deepest = self.report(depth);
            }
        }
    }

    fn report(&self, depth: usize) -> Report {
        Report::new(depth, self.searcher.deepest, self.wanted().cloned().collect())
    }

    fn wanted(&self) -> impl Iterator<Item = &Line> {
        self.candidates[..self.job.line_count()].iter().map(|candidate| &candidate.line)
    }

    /// The share of the usual time after which no new depth is begun. It grows when the best move
    /// is new, has strong rivals, or has lost value.
    fn patience(&self, steady_depths: u32, drop: Score) -> f64 {
        let rivals = 1.0 - self.candidates[0].effort as f64 / self.searcher.meter.nodes() as f64;
        let novelty = 1.2 - 0.06 * f64::from(steady_depths.min(6));
        let worry = 1.0 + f64::from(drop.clamp(-10, 50)) / 100.0;
        (0.45 + 1.1 * rivals) * novelty * worry
    }

    /// Whether a deeper search could change nothing that is asked for.
    fn is_settled(&self, depth: usize) -> bool {
        if let Goal::Mate(plies) = self.job.request.limits.goal {
            return self.candidates[0].line.value.wins_within(plies);
        }
        // With reductions, a quicker win can hide well beyond its own length.
        let needed =
            |plies| if G::SELECTIVITY.reductions.is_some() { 2 * plies + 8 } else { plies };
        let scores = self.wanted().map(|line| line.value.score());
        scores
            .into_iter()
            .all(|score| is_decisive(score) && needed((WIN - score.abs()) as usize) <= depth)
    }

    fn iterate(&mut self, depth: usize) -> Option<()> {
        self.searcher.root_depth = depth as i32;
        for first in 0..self.job.line_count() {
            self.aspire(first, depth as i32)?;
        }
        let (wanted, others) = self.candidates.split_at_mut(self.job.line_count());
        wanted.sort_by_key(|candidate| Reverse(candidate.line.value.score()));
        others.sort_by_key(|candidate| Reverse(candidate.effort));
        Some(())
    }

    /// Looks for the score near the last one, and widens the window until it is inside.
    fn aspire(&mut self, first: usize, depth: i32) -> Option<()> {
        let guess = self.candidates[first].line.value.score();
        let margin = G::SELECTIVITY.aspiration.filter(|_| depth >= ASPIRATION_DEPTH);
        let mut margin = margin.unwrap_or(2 * INFINITY);
        let bound =
            |score: Score| if is_decisive(score) { score.signum() * INFINITY } else { score };
        let (alpha, beta) = match is_decisive(guess) {
            true => (-INFINITY, INFINITY),
            false => (bound(guess - margin), bound(guess + margin)),
        };
        let mut call = Call { depth, ply: 0, alpha, beta, expects_cut: false };
        loop {
            let score = self.find_best(first, call)?;
            margin += margin / 2;
            if score <= call.alpha {
                (call.alpha, call.depth) = (bound(score - margin), depth);
            } else if score >= call.beta {
                // A move that surprises is seldom wrong, so it is confirmed less deeply.
                call.beta = bound(score + margin);
                call.depth -= i32::from(
                    G::SELECTIVITY.reductions.is_some()
                        && self.job.game.plies_left().is_none()
                        && call.depth > depth - 3,
                );
            } else {
                return Some(());
            }
        }
    }

    /// Brings the best of the candidates from `first` on to that place, and returns its score.
    fn find_best(&mut self, first: usize, mut call: Call) -> Option<Score> {
        let (mut game, mut best) = (self.job.game.clone(), -INFINITY);
        let is_exhaustive = game.plies_left().is_some_and(|plies| call.depth >= plies as i32);
        self.searcher.meter.tick()?;
        self.searcher.watcher.enter(0, Some((call.alpha, call.beta)));
        for (index, count) in (first..self.candidates.len()).zip(1..) {
            let (candidate, searcher) = (&mut self.candidates[index], &mut self.searcher);
            if candidate.is_remote && best > -MAX_ESTIMATE && !is_exhaustive {
                continue;
            }
            let (mv, nodes_before) = (candidate.line.moves[0], searcher.meter.nodes());
            let reduction = (count > 1).then(|| root_reduction(&game, mv, call.depth, count));
            let score =
                searcher.try_move::<G, true>(&mut game, mv, call, call.depth - 1, reduction)?;
            candidate.effort += searcher.meter.nodes() - nodes_before;
            candidate.is_lost |= score <= -MAX_ESTIMATE && score < call.beta;
            candidate.is_lost &= score <= call.alpha.max(-MAX_ESTIMATE);
            best = best.max(score);
            if score > call.alpha {
                // Beyond the window the line is cut short, so a win's length is not shown.
                let value = match score >= call.beta && score > MAX_ESTIMATE {
                    true => Value::Decided { wins: true },
                    false => Value::from_score(score),
                };
                candidate.line = Line { value, moves: searcher.variations.after(mv) };
                self.candidates[first..=index].rotate_right(1);
                call.alpha = score;
            }
            if score >= call.beta {
                break;
            }
        }
        self.searcher.watcher.leave(&game, best);
        Some(best)
    }
}
