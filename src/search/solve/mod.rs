//! The exact solver. It asks yes-or-no questions of the form "is the value at least this?", and
//! narrows the bounds until they meet. It never evaluates, so all that it finds is proof.

mod prover;
mod strategy;
mod table;

use anyhow::Result;

pub use strategy::Question;
pub use table::ProofTable;

use super::budget::{Budget, Meter};
use super::{Answer, Bounds, Goal, Job, Line, Memory, Report, root};
use crate::game::score::{INFINITY, WIN};
use crate::game::{Move, Probe, Score, Searchable, Value};
use prover::Prover;

/// What finding the rest of a proven line may cost, for those who watch.
const NODES_FOR_LINE: u64 = 50_000;

/// Solves with the whole budget and all the memory.
pub fn search<G: Searchable>(job: &Job<G>, memory: &mut Memory) -> Result<Answer> {
    memory.share(false);
    let question = Question { goal: job.request.limits.goal, horizon: job.depth_limit() };
    run(job, job.budget(), question, memory)
}

/// Answers `question` for the best root move, or for as many as there are lines to report.
pub fn run<G: Searchable>(
    job: &Job<G>,
    budget: Budget,
    question: Question,
    memory: &mut Memory,
) -> Result<Answer> {
    let table = if G::KEY_BITS > 0 { Some(&*memory.proofs()?) } else { None };
    let mut prover = Prover::new(table, Meter::new(budget, None));
    let (mut lines, mut all_bounds) = (job.root.clone(), Vec::new());
    for first in 0..job.line_count() {
        let mut bounds = Bounds::UNKNOWN;
        narrow(&mut prover, job.game, question, &mut lines[first..], &mut bounds);
        lines[first].value = bounds.value(lines[first].value.score());
        all_bounds.push(bounds);
    }
    let deepest = prover.deepest.max(1);
    drop(prover);

    if job.is_watched() && question.goal != Goal::SolveWdl {
        let mut prover = Prover::new(table, Meter::new(budget.at_most(NODES_FOR_LINE), None));
        for line in &mut lines[..job.line_count()] {
            follow(&mut prover, job.game, line);
        }
    }
    Ok(Answer { report: Report::new(deepest, deepest, lines), bounds: all_bounds[0] })
}

/// Tightens `bounds` on the best of `lines`, and keeps a line that achieves the lower one first.
fn narrow<G: Searchable>(
    prover: &mut Prover,
    game: &G,
    question: Question,
    lines: &mut [Line],
    bounds: &mut Bounds,
) -> Option<()> {
    let plies_left = game.plies_left();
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

/// The first of `moves` that scores `beta` or more, with a lower bound; or else an upper bound.
fn first_to_reach<G: Searchable>(
    prover: &mut Prover,
    game: &mut G,
    ply: usize,
    moves: impl Iterator<Item = Move>,
    beta: Score,
) -> Option<(Option<usize>, Score)> {
    prover.meter.tick()?;
    let mut best = -INFINITY;
    for (index, mv) in moves.enumerate() {
        let score = -game.after(mv, |game| prover.test(game, ply + 1, 1 - beta))?;
        if score >= beta {
            return Some((Some(index), score));
        }
        best = best.max(score);
    }
    Some((None, best))
}

/// Lengthens a proven line with moves that keep its value. The table holds most of the answers.
fn follow<G: Searchable>(prover: &mut Prover, game: &G, line: &mut Line) -> Option<()> {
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
