//! The exact solver. It asks yes-or-no questions of the form "is the value at least this?", and
//! narrows the bounds until they meet. It evaluates only to order moves, so all that it finds is proof.

mod abdada;
mod endgame;
mod history;
mod null_window;
mod prover;
mod strategy;
mod table;

use crate::search::any_game::AnyGame;
use std::sync::atomic::AtomicU64;

use super::control::budget::{Aborted, Budget, Meter};
use super::control::objective::Objective;
use super::control::threads;
use super::{Answer, Bounds, Job, Line, Report, root};
use crate::game::score::{INFINITY, WIN, score_margin};
use crate::game::{Move, Probe, Score, Value};
use null_window::Test;
use prover::Prover;
use table::FURTHEST_STORED;

pub use prover::Kernel;
pub use strategy::Question;
pub use table::ProofTable;

/// The node budget for completing the proven lines.
const NODES_FOR_LINES: u64 = 200_000;
/// A [`leap`] gets this many times the nodes of the test before it.
const LEAP_SHARE: u64 = 10;

/// Solves for as many root moves as there are lines to report. There is a `thread_id` if other searches
/// use the table at the same time.
pub fn search(
    job: &Job,
    kernel: Kernel,
    (table, thread_id): (Option<&ProofTable>, Option<usize>),
) -> Answer {
    let question = Question { goal: job.request.limits.goal, horizon: job.depth_limit() };
    let budget = job.budget();
    let helpers = if table.is_some() { job.threads() - 1 } else { 0 };
    let thread_id = thread_id.or((helpers > 0).then_some(0));
    let solve = |prover: &mut Prover| {
        let mut solving = Proving::new(job, kernel, question, table);
        solving.advance_with(prover, job.line_count());
        solving
    };
    // A helper must not return, as that would dismiss the leader just before it finishes too.
    let help = |thread_id, meter: Meter| {
        let mut prover = Prover::new(job, kernel, table, Some(thread_id), meter);
        solve(&mut prover);
        while prover.meter.is_wanted() {
            std::thread::yield_now();
        }
    };
    let lead = |meter: Meter| solve(&mut Prover::new(job, kernel, table, thread_id, meter));
    threads::run(budget, 1..=helpers, help, lead).answer(budget)
}

/// A proof in progress. It resumes cheaply, since the table keeps what is proven.
pub struct Proving<'a> {
    job: &'a Job<'a>,
    kernel: Kernel,
    question: Question,
    table: Option<&'a ProofTable>,
    lines: Vec<Line>,
    /// For each reported line, the bounds on the best of that line and those after it.
    bounds: Vec<Bounds>,
    deepest: usize,
}

impl<'a> Proving<'a> {
    pub fn new(
        job: &'a Job<'a>,
        kernel: Kernel,
        question: Question,
        table: Option<&'a ProofTable>,
    ) -> Self {
        let mut bounds = vec![Bounds::UNKNOWN; job.line_count()];
        let (mut lines, mut game) = (job.root.clone(), job.game.duplicate());
        root::sort_by_rank(&mut lines, &mut |line| {
            Some(match (line.value, line.moves[0]) {
                (value, _) if value.is_certain() => 0,
                (value, _) if job.game.shortcuts().endgame.shallow_search.is_some() => {
                    value.score()
                }
                (_, mv) => game.after(mv, |next| next.order_bonus(mv)),
            })
        });
        if let Value::Margin(margin @ 1..) = lines[0].value {
            bounds[0].low = margin;
        }
        Self { job, kernel, question, table, lines, bounds, deepest: 1 }
    }

    /// Works on the best line, and says whether the question is answered.
    pub fn advance(&mut self, budget: Budget, favourite: Move) -> bool {
        let mut prover =
            Prover::new(self.job, self.kernel, self.table, None, Meter::new(budget, None));
        let is_margin = self.job.objective.is_margin();
        (!is_margin || self.favour(&mut prover, favourite).is_ok())
            && self.advance_with(&mut prover, 1)
    }

    /// Makes `favourite` the move to play, if it achieves the margin that is proven so far. The first
    /// win that the solver finds may be a small one.
    fn favour(&mut self, prover: &mut Prover, favourite: Move) -> Result<(), Aborted> {
        let index = self.lines.iter().position(|line| line.moves[0] == favourite).unwrap_or(0);
        let test = Test { ply: 0, beta: self.bounds[0].low, is_margin: true };
        if index > 0
            && (test.beta == -WIN
                || prover.test(&mut *self.job.game.duplicate(), favourite, test)? >= test.beta)
        {
            self.lines[..=index].rotate_right(1);
        }
        Ok(())
    }

    fn advance_with(&mut self, prover: &mut Prover, count: usize) -> bool {
        let is_done = (0..count).all(|first| {
            let (lines, bounds) = (&mut self.lines[first..], &mut self.bounds[first]);
            match self.job.objective.is_margin() {
                true => narrow_margin(prover, self.job.game, self.question, lines, bounds).is_ok(),
                false => narrow(prover, self.job.game, self.question, lines, bounds).is_ok(),
            }
        });
        self.deepest = self.deepest.max(prover.deepest);
        is_done
    }

    /// What is proven so far. Filling in the lines takes time from `budget`, but no nodes.
    pub fn answer(mut self, budget: Budget) -> Answer {
        let spent = AtomicU64::new(0);
        let meter = Meter::new(Budget { nodes: NODES_FOR_LINES, spent: &spent, ..budget }, None);
        let mut prover = Prover::new(self.job, self.kernel, self.table, None, meter);
        let (game, is_margin) = (self.job.game, self.job.objective.is_margin());
        for (line, &bounds) in self.lines.iter_mut().zip(&self.bounds) {
            line.value = match is_margin {
                true if bounds.low == bounds.high => Value::Margin(bounds.low),
                true => bounds.estimate(line.value.score()),
                false => bounds.value(line.value),
            };
            if self.job.is_watched() || self.job.request.wants_variations {
                follow(&mut prover, game, line);
            }
        }
        let report = Report::new(self.deepest, self.deepest, self.lines);
        match is_margin {
            true => Answer::of_margin(report, self.bounds[0], game.plies_left()),
            false => Answer::proving(report, self.bounds[0]),
        }
    }
}

/// Tightens `bounds` on the best margin of `lines`, and keeps a line that achieves the lower one first.
fn narrow_margin(
    prover: &mut Prover,
    game: &dyn AnyGame,
    question: Question,
    lines: &mut [Line],
    bounds: &mut Bounds,
) -> Result<(), Aborted> {
    let mut game = game.duplicate();
    let mut is_guessed = false;
    for line in
        lines.iter_mut().filter(|line| *bounds == Bounds::UNKNOWN && !line.value.is_certain())
    {
        let Some(score) = prover.guess(&*game, line.moves[0])? else { break };
        (line.value, is_guessed) = (Value::from_score(score), true);
    }
    let mut guess = 0;
    if is_guessed {
        root::sort(lines);
        guess = score_margin(lines[0].value.score());
    }
    while let Some(beta) = question.next_margin(*bounds, guess) {
        guess = tighten(prover, &mut *game, Test { ply: 0, beta, is_margin: true }, lines, bounds)?;
    }
    Ok(())
}

/// Runs one test of the root, and returns the bound that it gave.
fn tighten(
    prover: &mut Prover,
    game: &mut dyn AnyGame,
    test: Test,
    lines: &mut [Line],
    bounds: &mut Bounds,
) -> Result<Score, Aborted> {
    let (found, score) = first_to_reach(prover, game, test, lines)?;
    match found {
        Some(index) => {
            bounds.low = score;
            lines[..=index].rotate_right(1);
        }
        None => bounds.high = score,
    }
    assert!(bounds.low <= bounds.high, "its `key` or `can_reach` is wrong: two proofs disagree");
    log::debug!("at least {}? {bounds:?} after {} nodes", test.beta, prover.meter.nodes());
    Ok(score)
}

/// Tightens `bounds` on the best of `lines`, and keeps a line that achieves the lower one first.
fn narrow(
    prover: &mut Prover,
    game: &dyn AnyGame,
    question: Question,
    lines: &mut [Line],
    bounds: &mut Bounds,
) -> Result<(), Aborted> {
    let plies_left = game.plies_left();
    if question.sees_the_end(plies_left) && game.probe() == Probe::Open {
        try_relaxed(prover, game, lines, bounds)?;
    }
    let mut game = game.duplicate();
    let is_open_ended = plies_left.is_none() && game.has_keys() && question.goal.is_solve();
    // Without the table's help, each further ply would double the time, and a game that repeats never ends.
    let horizon = question.horizon.min(if is_open_ended { FURTHEST_STORED } else { usize::MAX });
    while let Some(beta) = (Question { horizon, ..question }).next_test(*bounds, plies_left) {
        let before = prover.meter.nodes();
        tighten(prover, &mut *game, Test { ply: 0, beta, is_margin: false }, lines, bounds)?;
        if is_open_ended {
            // If the leap is cut short, the table keeps what it has proven for the next.
            prover.most_nodes = prover.meter.nodes() + LEAP_SHARE * (prover.meter.nodes() - before);
            let _ = leap(prover, &mut *game, question.horizon, lines, bounds);
            prover.most_nodes = u64::MAX;
        }
    }
    Ok(())
}

/// Tests for a win and then for a loss at the horizon itself. In a game of unknown length the other
/// tests go one ply further each time, which is best for a quick ending, and far slower for a distant one.
fn leap(
    prover: &mut Prover,
    game: &mut dyn AnyGame,
    horizon: usize,
    lines: &mut [Line],
    bounds: &mut Bounds,
) -> Result<(), Aborted> {
    for beta in [WIN - horizon as Score, horizon as Score - WIN + 1] {
        if bounds.result().is_none() && (bounds.low + 1..=bounds.high).contains(&beta) {
            tighten(prover, game, Test { ply: 0, beta, is_margin: false }, lines, bounds)?;
        }
    }
    Ok(())
}

/// Rules out a win for either side, if it cannot win even the game's relaxed form.
fn try_relaxed(
    prover: &mut Prover,
    game: &dyn AnyGame,
    lines: &mut [Line],
    bounds: &mut Bounds,
) -> Result<(), Aborted> {
    let mover = game.side_to_move();
    // The first move that reaches `beta` under rules relaxed in favour of `side`, if the game has them.
    let mut reach = |side, beta, lines: &[Line]| {
        let test = Test { ply: 0, beta, is_margin: false };
        game.relaxed(side).map(|mut relaxed| first_to_reach(prover, &mut *relaxed, test, lines))
    };
    if bounds.low <= 0 && bounds.high > 0 {
        match reach(mover, 1, lines) {
            Some(found) if found?.0.is_none() => bounds.high = 0,
            // The real game is then likely to be won too, which makes the other test needless.
            _ => return Ok(()),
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
    Ok(())
}

/// The first of `lines` whose move passes `test`, with a lower bound; or else an upper bound.
fn first_to_reach(
    prover: &mut Prover,
    game: &mut dyn AnyGame,
    test: Test,
    lines: &[Line],
) -> Result<(Option<usize>, Score), Aborted> {
    prover.meter.tick()?;
    let mut best = -INFINITY;
    for (index, line) in lines.iter().enumerate() {
        let score = prover.test(game, line.moves[0], test)?;
        if score >= test.beta {
            return Ok((Some(index), score));
        }
        best = best.max(score);
    }
    Ok((None, best))
}

/// Lengthens a proven line with moves that keep its value. The table holds most of the answers.
fn follow(prover: &mut Prover, game: &dyn AnyGame, line: &mut Line) -> Option<()> {
    let (mut beta, is_margin) = match line.value {
        Value::Proven(proof) => (proof.score(0), false),
        Value::Margin(margin) => (margin, true),
        _ => return None,
    };
    let mut game = game.duplicate();
    loop {
        let (ply, mover) = (line.moves.len(), game.side_to_move());
        game.play(line.moves[ply - 1]);
        beta = game.for_mover(mover, beta);
        let is_endless = !is_margin && beta.abs() < WIN / 2 && game.plies_left().is_none();
        if is_endless || matches!(game.probe(), Probe::Decided(_)) {
            return Some(());
        }
        let options = root::lines(&*game, &[], Objective::Distance, None);
        let (index, _) =
            first_to_reach(prover, &mut *game, Test { ply, beta, is_margin }, &options).ok()?;
        line.moves.push(options[index?].moves[0]);
    }
}
