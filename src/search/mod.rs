//! The algorithms, each written once for all games.
//!
//! [`minimax`] and [`montecarlo`] are the textbook ones, and the place to start reading.

mod alphabeta;
mod auto;
mod book;
mod budget;
mod cpu;
mod job;
mod limits;
mod mcts;
mod memory;
mod minimax;
mod montecarlo;
mod pages;
mod perft;
mod report;
mod root;
mod sketch;
mod skill;
mod solve;
mod threads;
mod time;
mod variations;
mod watch;

use anyhow::Result;

pub use budget::Signals;
pub use job::{Algorithm, Context, Request, Settings};
pub use limits::{Goal, Limits};
pub use memory::Memory;
pub use perft::perft;
pub use report::{Answer, Bounds, Line, Report};
pub use sketch::{Finding, Sketch};
pub use skill::FULL_SKILL;
pub use threads::thread_builder;
pub use time::Clock;

use crate::game::Searchable;
use job::Job;
use watch::Sketcher;

/// Searches `game` as `request` says. It fails only if there is no memory for the tables.
pub fn search<G: Searchable>(game: &G, request: &Request, context: Context) -> Result<Answer> {
    let Context { signals, start, memory, observer } = context;
    let mut game = game.clone();
    if request.limits.goal == Goal::Play {
        game.waive_draw();
    }
    let weakened = skill::weakened(request);
    let observer = observer.filter(|_| weakened.is_none());
    let job = Job::new(&game, weakened.as_ref().unwrap_or(request), signals, start, observer);
    if let Some(outcome) = game.outcome()
        && (job.root.is_empty() || request.limits.goal.is_solve())
    {
        let mv = job.root.first().map(|line| line.moves[0]);
        return Ok(Answer::game_over(outcome, game.side_to_move(), mv));
    }
    if let Some(mut answer) = book::answer(&job).filter(|_| weakened.is_none()) {
        job.complete(&mut answer.report);
        return Ok(answer);
    }
    let (algorithm, sketch) = (request.settings.algorithm.resolved::<G>(), request.settings.sketch);
    let mut answer = match (algorithm, request.limits.goal) {
        (Algorithm::Minimax, _) => match sketch {
            Some(size) => minimax::search(&job, &mut Sketcher::new(size)),
            None => minimax::search(&job, &mut ()),
        },
        (Algorithm::MonteCarlo, _) => montecarlo::search(&job),
        (Algorithm::Mcts, _) => mcts::search(&job, memory)?,
        (_, Goal::Solve | Goal::SolveWdl) => solve::search(&job, memory)?,
        (_, Goal::Mate(plies)) => auto::find_mate(&job, plies, memory)?,
        (_, Goal::Play) => match sketch {
            Some(size) => alphabeta::watch(&job, memory, Sketcher::new(size))?,
            None if algorithm == Algorithm::Auto => auto::play(&job, memory)?,
            None => alphabeta::search(&job, memory)?,
        },
    };
    job.complete(&mut answer.report);
    if weakened.is_some() {
        skill::choose(
            &mut answer.report,
            request.settings,
            &mut job.random(request.settings.games_begun),
        );
    }
    log::debug!("searched {} nodes in {:?}", answer.report.nodes, answer.report.elapsed);
    Ok(answer)
}
