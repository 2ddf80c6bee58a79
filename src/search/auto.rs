//! Searches in two stages, where alpha-beta and the exact solver each do what they are best at.

use anyhow::Result;

use super::solve::Question;
use super::{Answer, Goal, Job, Memory, alphabeta, solve};
use crate::game::{Proof, Searchable, Value};

/// What the solver gets of a search without an end, before alpha-beta starts to report.
const NODES_BEFORE_ANALYSIS: u64 = 2_000_000;
/// The solver's nodes are far cheaper than alpha-beta's, but no game is solved from further out.
const SOLVABLE_PLIES: u32 = 64;

/// Plays perfectly if half the budget solves the position, and by alpha-beta otherwise.
pub fn play<G: Searchable>(job: &Job<G>, memory: &mut Memory) -> Result<Answer> {
    let budget = job.budget();
    let has_keys = job.game.key().is_some();
    let within_reach = |plies| plies <= SOLVABLE_PLIES && plies as usize <= job.depth_limit();
    memory.share(has_keys);
    if !has_keys || job.line_count() > 1 || !job.game.plies_left().is_some_and(within_reach) {
        return alphabeta::run(job, budget, job.depth_limit(), memory);
    }

    let allowed = if budget.is_open_ended() { NODES_BEFORE_ANALYSIS } else { u64::MAX };
    let question = Question { goal: Goal::Solve, horizon: job.depth_limit() };
    let solved = solve::run(job, budget.half().at_most(allowed), question, memory)?;
    log::debug!("the solver proved {:?}", solved.bounds);
    if solved.bounds.exact().is_some() {
        return Ok(solved);
    }
    let searched = alphabeta::run(job, budget, job.depth_limit(), memory)?;
    // A move that is proven to win, or to hold the best possible draw, beats any estimate.
    let is_proven = matches!(searched.report.lines[0].value, Value::Proven(_));
    let is_safe = matches!(solved.bounds.result(), Some(Proof::Win(_) | Proof::Draw));
    Ok(if is_safe && !is_proven { solved } else { searched })
}

/// Alpha-beta finds most wins quickly but may overlook some, so the solver has the last word.
pub fn find_mate<G: Searchable>(job: &Job<G>, memory: &mut Memory) -> Result<Answer> {
    let (budget, goal) = (job.budget(), job.request.limits.goal);
    let Goal::Mate(plies) = goal else { unreachable!("only `go mate` comes here") };
    let horizon = job.depth_limit().min(plies as usize);
    let is_mate = |answer: &Answer| answer.report.lines[0].value.wins_within(plies);

    memory.share(job.game.key().is_some());
    let searched = alphabeta::run(job, budget, job.depth_limit().min(horizon + 6), memory)?;
    if is_mate(&searched) {
        return Ok(searched);
    }
    let solved = solve::run(job, budget, Question { goal, horizon }, memory)?;
    Ok(if solved.bounds.low > 0 { solved } else { searched })
}
