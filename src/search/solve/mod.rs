//! The exact solver. It asks yes-or-no questions of the form "is the value at least this?", and
//! narrows the bounds until they meet. It never evaluates, so all that it finds is proof.

mod prover;
mod strategy;
mod table;
mod team;

use std::cmp::Reverse;
use std::sync::atomic::AtomicU64;

use anyhow::Result;

pub use strategy::Question;
pub use table::ProofTable;

use super::budget::{Budget, Meter};
use super::{Answer, Bounds, Job, Line, Memory, Report, root, threads};
use crate::game::score::{INFINITY, WIN};
use crate::game::{Move, Probe, Score, Searchable, Value};
use prover::{Prover, Test};

/// What finding the rest of the proven lines may cost, for those who watch.
const NODES_FOR_LINES: u64 = 200_000;

/// Solves for as many root moves as there are lines to report.
pub fn search<G: Searchable>(job: &Job<G>, memory: &mut Memory) -> Result<Answer> {
    let question = Question { goal: job.request.limits.goal, horizon: job.depth_limit() };
    let ((table, seat), budget) = (memory.proofs(job.game, job.allowance().hard)?, job.budget());
    let helpers = if table.is_some() { job.threads() - 1 } else { 0 };
    let seat = seat.or((helpers > 0).then_some(0));
    let solve = |prover: &mut Prover<G>| {
        let mut solving = Solving::new(job, question, table);
        solving.advance_with(prover, job.line_count());
        solving
    };
    // A helper that left would dismiss the leader, which is a few looks at the table behind it.
    let help = |seat, meter: Meter| {
        let mut prover = Prover::new(table, Some(seat), meter);
        solve(&mut prover);
        while prover.meter.is_wanted() {
            std::thread::yield_now();
        }
    };
    let lead = |meter: Meter| solve(&mut Prover::new(table, seat, meter));
    Ok(threads::run(budget, 1..=helpers, help, lead).answer(budget))
}

/// A proof in progress. It can be taken up again cheaply, since the table keeps what is proven.
pub struct Solving<'a, G> {
    job: &'a Job<'a, G>,
    question: Question,
    table: Option<&'a ProofTable>,
    lines: Vec<Line>,
    /// For each of the first lines, the bounds on the best of it and those after it.
    bounds: Vec<Bounds>,
    deepest: usize,
}

impl<'a, G: Searchable> Solving<'a, G> {
    pub fn new(job: &'a Job<'a, G>, question: Question, table: Option<&'a ProofTable>) -> Self {
        let bounds = vec![Bounds::UNKNOWN; job.line_count()];
        let (mut lines, mut game) = (job.root.clone(), job.game.clone());
        lines.sort_by_cached_key(|line| match (line.value, line.moves[0]) {
            (Value::Proven(proof), _) => Reverse((proof.score(0), 0)),
            (_, mv) => Reverse((0, game.after(mv, |next| next.promise(mv)))),
        });
        Self { job, question, table, lines, bounds, deepest: 1 }
    }

    /// Works on the best `count` lines, and says whether the question is answered.
    pub fn advance(&mut self, budget: Budget, count: usize) -> bool {
        self.advance_with(&mut Prover::new(self.table, None, Meter::new(budget, None)), count)
    }

    fn advance_with(&mut self, prover: &mut Prover<G>, count: usize) -> bool {
        let is_done = (0..count).all(|first| {
            let (lines, bounds) = (&mut self.lines[first..], &mut self.bounds[first]);
            narrow(prover, self.job.game, self.question, lines, bounds).is_some()
        });
        self.deepest = self.deepest.max(prover.deepest);
        is_done
    }

    /// What is proven so far. Filling in the lines takes time from `budget`, but no nodes.
    pub fn answer(mut self, budget: Budget) -> Answer {
        let spent = AtomicU64::new(0);
        let meter = Meter::new(Budget { nodes: NODES_FOR_LINES, spent: &spent, ..budget }, None);
        let mut prover = Prover::new(self.table, None, meter);
        for (line, bounds) in self.lines.iter_mut().zip(&self.bounds) {
            line.value = bounds.value(line.value);
            if self.job.is_watched() {
                follow(&mut prover, self.job.game, line);
            }
        }
        Answer {
            report: Report::new(self.deepest, self.deepest, self.lines),
            bounds: self.bounds[0],
        }
    }
}

/// Tightens `bounds` on the best of `lines`, and keeps a line that achieves the lower one first.
fn narrow<G: Searchable>(
    prover: &mut Prover<G>,
    game: &G,
    question: Question,
    lines: &mut [Line],
    bounds: &mut Bounds,
) -> Option<()> {
    let plies_left = game.plies_left();
    if question.sees_the_end(plies_left) && game.probe() == Probe::Open {
        try_relaxed(prover, game, lines, bounds)?;
    }
    let mut game = game.clone();
    while let Some(beta) = question.next_test(*bounds, plies_left) {
        match first_to_reach(prover, &mut game, 0, lines.iter().map(|line| line.moves[0]), beta)? {
            (Some(index), score) => {
                bounds.low = score;
                lines[..=index].rotate_right(1);
            }
            (None, score) => bounds.high = score,
        }
        log::debug!("at least {beta}? {bounds:?} after {} nodes", prover.meter.nodes());
    }
    Some(())
}

/// Rules out a win for either side, if it cannot win even the game's relaxed form.
fn try_relaxed<G: Searchable>(
    prover: &mut Prover<G>,
    game: &G,
    lines: &mut [Line],
    bounds: &mut Bounds,
) -> Option<()> {
    let mover = game.side_to_move();
    // The first move that reaches `beta` with the rules in favour of `side`, if they can be.
    let mut reach = |side, beta, lines: &[Line]| {
        let (mut relaxed, moves) = (game.clone(), lines.iter().map(|line| line.moves[0]));
        relaxed.relax(side).then(|| first_to_reach(prover, &mut relaxed, 0, moves, beta))
    };
    if bounds.low <= 0 && bounds.high > 0 {
        match reach(mover, 1, lines) {
            Some(found) if found?.0.is_none() => bounds.high = 0,
            // The real game is then likely to be won too, which makes the other test needless.
            _ => return Some(()),
        }
    }
    if bounds.low < 0
        && bounds.high >= 0
        && let Some(found) = reach(!mover, 0, lines)
        && let Some(holding) = found?.0
    {
        bounds.low = 0;
        lines[..=holding].rotate_right(1);
    }
    Some(())
}

/// The first of `moves` that scores `beta` or more, with a lower bound; or else an upper bound.
fn first_to_reach<G: Searchable>(
    prover: &mut Prover<G>,
    game: &mut G,
    ply: usize,
    moves: impl Iterator<Item = Move>,
    beta: Score,
) -> Option<(Option<usize>, Score)> {
    prover.meter.tick()?;
    let mut best = -INFINITY;
    for (index, mv) in moves.enumerate() {
        let score = prover.test(game, mv, Test { ply, beta })?;
        if score >= beta {
            return Some((Some(index), score));
        }
        best = best.max(score);
    }
    Some((None, best))
}

/// Lengthens a proven line with moves that keep its value. The table holds most of the answers.
fn follow<G: Searchable>(prover: &mut Prover<G>, game: &G, line: &mut Line) -> Option<()> {
    let Value::Proven(proof) = line.value else { return None };
    let (mut game, mut score) = (game.clone(), proof.score(0));
    loop {
        let ply = line.moves.len();
        game.make(line.moves[ply - 1]);
        score = -score;
        let is_endless = score.abs() < WIN / 2 && game.plies_left().is_none();
        if is_endless || matches!(game.probe(), Probe::Decided(_)) {
            return Some(());
        }
        let options = root::lines(&game, &[]);
        let moves = options.iter().map(|option| option.moves[0]);
        let (index, _) = first_to_reach(prover, &mut game, ply, moves, score)?;
        line.moves.push(options[index?].moves[0]);
    }
}
