//! Alpha-beta and the exact solver by turns, so that whichever suits the position finishes first,
//! and there is a good move whenever the search is stopped.

use anyhow::Result;

use super::solve::{Question, Solving};
use super::{Answer, Goal, Job, Memory, alphabeta};
use crate::game::{Proof, Searchable, Value};

/// The solver's nodes for each of alpha-beta's.
const SOLVER_SHARE: u64 = 2;
/// No game is solved from further out.
const SOLVABLE_PLIES: u32 = 64;

/// Plays perfectly if the solver finishes in time, and by alpha-beta otherwise.
pub fn play<G: Searchable>(job: &Job<G>, memory: &mut Memory) -> Result<Answer> {
    let within_reach = |plies| plies <= SOLVABLE_PLIES && plies as usize <= job.depth_limit();
    if job.line_count() > 1
        || job.game.key().is_none()
        || !job.game.plies_left().is_some_and(within_reach)
    {
        return alphabeta::search(job, memory);
    }
    let question = Question { goal: Goal::Solve, horizon: job.depth_limit() };
    let (searched, solved) = alternate(job, question, memory)?;
    // A move that is proven to win, or to hold the best possible draw, beats any estimate.
    let is_proven = matches!(searched.report.lines[0].value, Value::Proven(_));
    let is_safe = matches!(solved.bounds.result(), Some(Proof::Win(_) | Proof::Draw));
    Ok(choose(searched, solved.bounds.exact().is_some() || (is_safe && !is_proven), solved))
}

/// Alpha-beta finds most wins sooner, but only the solver can show that there is none.
pub fn find_mate<G: Searchable>(job: &Job<G>, plies: u32, memory: &mut Memory) -> Result<Answer> {
    let question =
        Question { goal: Goal::Mate(plies), horizon: job.depth_limit().min(plies as usize) };
    let (searched, solved) = alternate(job, question, memory)?;
    let is_found = searched.report.lines[0].value.wins_within(plies);
    Ok(choose(searched, !is_found && solved.bounds.low > 0, solved))
}

/// The solver's best line takes the place of alpha-beta's, if it is `better`.
fn choose(mut searched: Answer, better: bool, mut solved: Answer) -> Answer {
    if better {
        let (report, best) = (&mut searched.report, solved.report.lines.swap_remove(0));
        report.lines.retain(|line| line.moves[0] != best.moves[0]);
        report.lines.insert(0, best);
        report.depth = report.depth.max(solved.report.depth);
        report.seldepth = report.seldepth.max(report.depth);
    }
    searched
}

/// Gives the solver a turn after each depth of alpha-beta. Returns both their answers.
fn alternate<G: Searchable>(
    job: &Job<G>,
    question: Question,
    memory: &mut Memory,
) -> Result<(Answer, Answer)> {
    let (knowledge, proofs) = memory.tables(job.game, job.allowance().hard)?;
    let (budget, mut solving) = (job.budget(), Solving::new(job, question, proofs));
    let mut booked = 0;
    let searched = alphabeta::run(job, budget, knowledge, |nodes| {
        let turn = SOLVER_SHARE * (nodes - std::mem::replace(&mut booked, nodes));
        solving.advance(budget.ordinary().at_most(turn), 1)
    });
    Ok((searched, solving.answer(budget)))
}
