//! `Auto`: alternates alpha-beta with the exact solver, so that whichever suits the position finishes first,
//! and there is a good move whenever the search is stopped.

use crate::search::any_game::AnyGame;
use anyhow::Result;

use super::solve::{Proving, Question};
use super::{Answer, Goal, Job, Memory, alphabeta, params};
use crate::game::{Proof, Value};

type Kernels = (alphabeta::Kernel, super::solve::Kernel);

/// Plays perfectly if the solver finishes in time, and by alpha-beta otherwise.
pub fn play(job: &Job, kernels: Kernels, memory: &mut Memory) -> Result<Answer> {
    let within_reach = |plies| {
        plies <= job.game.shortcuts().endgame.solvable && plies as usize <= job.depth_limit()
    };
    let share = match job.game.plies_left() {
        Some(plies)
            if within_reach(plies)
                && (job.game.has_distance_key() || job.objective.is_margin()) =>
        {
            params::SOLVER_SHARE
        }
        None if job.objective.is_margin() && job.request.limits.depth.is_none() => {
            params::SOLVER_SHARE_UNBOUNDED
        }
        _ => 0,
    };
    if share == 0 || job.line_count() > 1 {
        return Ok(alphabeta::search(job, kernels.0, memory.knowledge(job)?));
    }
    let question = Question { goal: Goal::Solve, horizon: job.depth_limit() };
    let (searched, solved) = alternate(job, kernels, question, share, memory)?;
    // A move that is proven to win, or to hold the best possible draw, beats any estimate.
    let is_proven = matches!(searched.report.lines[0].value, Value::Proven(_))
        || searched.exact_margin().is_some();
    let is_safe = matches!(solved.bounds.result(), Some(Proof::Win(_) | Proof::Draw));
    Ok(choose(
        searched,
        solved.bounds.exact().is_some()
            || solved.exact_margin().is_some()
            || (is_safe && !is_proven),
        solved,
    ))
}

/// Alpha-beta finds most wins sooner, but only the solver can show that there is none.
pub fn find_mate(job: &Job, kernels: Kernels, plies: u32, memory: &mut Memory) -> Result<Answer> {
    let question =
        Question { goal: Goal::Mate(plies), horizon: job.depth_limit().min(plies as usize) };
    let (mut searched, solved) = alternate(job, kernels, question, params::SOLVER_SHARE, memory)?;
    searched.report.has_no_mate = solved.bounds.high < Proof::Win(plies).score(0);
    let is_found = searched.report.lines[0].value.wins_within(plies);
    Ok(choose(searched, !is_found && solved.bounds.low > 0, solved))
}

/// If `better` is set, replaces alpha-beta's best line with the solver's.
fn choose(mut searched: Answer, better: bool, mut solved: Answer) -> Answer {
    if better {
        let (report, mut best) = (&mut searched.report, solved.report.lines.swap_remove(0));
        // Until the margin is known, alpha-beta's guess at it says more than the solver's bounds.
        if let (Value::Estimate(_), Value::Estimate(guess)) = (best.value, report.lines[0].value) {
            best.value = solved.margin.estimate(guess);
        }
        report.promote(best);
        report.depth = report.depth.max(solved.report.depth);
        report.seldepth = report.seldepth.max(report.depth);
        (searched.bounds, searched.margin) = (solved.bounds, solved.margin);
    }
    searched
}

/// Whether the end is so far off that a search of about these `nodes` is unlikely to prove anything.
fn is_far_off(game: &dyn AnyGame, nodes: u64) -> bool {
    let reach = params::SOLVER_PLIES_PER_DOUBLING * f64::from(nodes.max(1).ilog2());
    game.plies_left().is_some_and(|plies| f64::from(plies) > reach)
}

/// Gives the solver a turn after each depth of alpha-beta, of `share` percent of its nodes.
/// Returns both their answers.
fn alternate(
    job: &Job,
    (searcher, solver): Kernels,
    question: Question,
    share: u64,
    memory: &mut Memory,
) -> Result<(Answer, Answer)> {
    let (knowledge, proofs) = memory.tables(job.game, job.allowance().usual())?;
    let (budget, mut proving) = (job.budget(), Proving::new(job, solver, question, proofs));
    let mut flushed = 0;
    let searched = alphabeta::run(job, searcher, budget, knowledge, &mut |favourite, nodes| {
        let is_far = question.goal == Goal::Solve && is_far_off(job.game, nodes);
        let share = if is_far { share.min(params::SOLVER_SHARE_FAR) } else { share };
        let turn = (share * (nodes - std::mem::replace(&mut flushed, nodes))).div_ceil(100);
        proving.advance(budget.ordinary().at_most(turn), favourite)
    });
    Ok((searched, proving.answer(budget)))
}
