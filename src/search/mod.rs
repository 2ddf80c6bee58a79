//! The algorithms, each written once for all games.
//!
//! Those in [`textbook`] are the place to start reading.

mod alphabeta;
mod any_game;
mod auto;
mod book;
mod control;
mod job;
mod mate;
mod mcts;
mod memory;
pub(crate) mod params;
mod ranked;
mod report;
mod root;
mod solve;
mod table;
mod textbook;
mod weak_play;

use anyhow::{Result, ensure};

use crate::game::{Rules, Value};
use crate::platform::Instant;
use job::Job;
use mcts::puct;
use root::skill;
use root::skill::Level;
use textbook::{deepen, growth, montecarlo};

pub use any_game::{AnyGame, boxed};
pub use control::budget::Signals;
pub use report::bounds::Bounds;

pub use control::limits::{Clock, Goal, Limits};
pub use control::lookup::{AnyBook, AnyTablebase, any_book, any_tablebase};
pub use control::request::{Observer, Request, Restriction};
pub use control::settings::{Algorithm, FULL_SKILL, LEVELS, LONGEST_FULL_TRACE, RATINGS, Settings};
pub use mcts::puct::{Evaluation, glance, settled_owners};
pub use memory::Memory;
#[cfg(feature = "tune")]
pub use params::TUNABLES;
pub use report::forecast::{Forecast, Prospect};
pub use report::sketch::{Finding, Sketch};
pub use report::trace::{Candidate, Selection, Simulation};
pub use report::{Answer, Line, Report};
pub use root::etiquette::resigns;
pub use root::{evaluate, evaluator};
pub use textbook::perft::perft;

#[cfg(feature = "tune")]
pub use params::tunable::Tunable;

/// What a caller lends to a search.
pub struct Context<'a> {
    pub signals: &'a Signals,
    /// When the search was requested.
    pub start: Instant,
    /// The tables and trees from earlier searches.
    pub memory: &'a mut Memory,
    pub observer: Option<Observer<'a>>,
}

/// The loops of each algorithm that are compiled for one game. See [`any_game`].
pub struct Kernels {
    alphabeta: alphabeta::Kernel,
    solver: solve::Kernel,
    mcts: mcts::Kernel,
    walk: deepen::Kernel,
    monte_carlo: montecarlo::Kernel,
}

impl Kernels {
    pub const fn of<G: Rules>() -> Self {
        Self {
            alphabeta: alphabeta::Kernel::of::<G>(),
            solver: solve::Kernel::of::<G>(),
            mcts: mcts::Kernel::of::<G>(),
            walk: deepen::value::<G>,
            monte_carlo: montecarlo::simulate::<G>,
        }
    }
}

/// Searches `game` as `request` says. It fails if there is no memory for the tables, or no
/// way to prove what is asked.
pub fn search(
    game: &dyn AnyGame,
    kernels: &Kernels,
    request: &Request,
    context: Context,
) -> Result<Answer> {
    let Context { signals, start, memory, observer } = context;
    check(game, request)?;
    let resumed = game.without_draw().filter(|_| request.limits.goal == Goal::Play);
    let game = resumed.as_deref().unwrap_or(game);
    let weakened = Level::of(request).map(|level| level.weaken(game, request));
    let observer = observer.filter(|_| weakened.is_none());
    let job = Job::new(game, weakened.as_ref().unwrap_or(request), signals, start, observer);
    if let Some(outcome) = game.outcome()
        && (job.root.is_empty() || request.limits.goal.is_solve())
    {
        let mv = job.root.first().map(|line| line.moves[0]);
        return Ok(Answer::game_over(outcome, game.side_to_move(), game.margin(), mv));
    }
    assert!(!job.root.is_empty(), "a game that goes on must have a move");
    if let Some(mut answer) = book::answer(&job) {
        job.complete(&mut answer.report);
        return Ok(answer);
    }
    let mut answer = match job.level {
        Some(_) if request.resnet().is_none() => {
            run(&job, kernels, &mut Memory::new(skill::MEBIBYTES))?
        }
        _ => run(&job, kernels, memory)?,
    };
    job.complete(&mut answer.report);
    if let Some(level) = job.level {
        weak_play::choose(level, &job, &mut answer.report, request.settings.lines);
    }
    memory.time_used += answer.report.elapsed;
    log::debug!("searched {} nodes in {:?}", answer.report.nodes, answer.report.elapsed);
    Ok(answer)
}

/// Hands the job to its algorithm.
fn run(job: &Job, kernels: &Kernels, memory: &mut Memory) -> Result<Answer> {
    let (request, game) = (job.request, job.game);
    let solve = |memory: &mut Memory| {
        memory
            .proofs(game, job.allowance().usual())
            .map(|it| solve::search(job, kernels.solver, it))
    };
    Ok(match (request.algorithm(game), request.limits.goal) {
        (Algorithm::Minimax | Algorithm::PlainAlphaBeta, _) => deepen::search(job, kernels.walk),
        (Algorithm::Random, _) => choose_at_random(job),
        (Algorithm::MonteCarlo, _) => montecarlo::search(job, kernels.monte_carlo),
        (Algorithm::Uct, _) => growth::search(job, memory.release()),
        (_, Goal::SolveMargin) => solve(memory)?,
        (Algorithm::Mcts, _) if request.resnet().is_some() => {
            puct::search(job, memory.shared_tree()?)
        }
        (Algorithm::Mcts, _) => mcts::search(job, kernels.mcts, memory.forest(job.threads())?),
        (_, Goal::Solve | Goal::SolveWdl) => solve(memory)?,
        (_, Goal::Mate(plies)) if game.has_keys() => {
            auto::find_mate(job, (kernels.alphabeta, kernels.solver), plies, memory)?
        }
        (Algorithm::Auto, Goal::Play) if request.settings.sketch.is_none() => {
            auto::play(job, (kernels.alphabeta, kernels.solver), memory)?
        }
        (_, Goal::Play | Goal::Mate(_)) => {
            alphabeta::search(job, kernels.alphabeta, memory.knowledge(job)?)
        }
    })
}

fn choose_at_random(job: &Job) -> Answer {
    let mut report = Report::new(1, 1, job.root.clone());
    job.random(0).shuffle(&mut report.lines);
    // Callers read the first line's value as the position's, which is unknown here.
    report.lines.iter_mut().for_each(|line| line.value = Value::Estimate(0));
    Answer::unproven(report)
}

/// Rejects a request for an impossible proof.
pub fn check(game: &dyn AnyGame, request: &Request) -> Result<()> {
    let (algorithm, goal) = (request.settings.algorithm, request.limits.goal);
    ensure!(
        !matches!(algorithm, Algorithm::MonteCarlo | Algorithm::Uct | Algorithm::Random)
            || !goal.is_solve(),
        "'solve' needs another algorithm: {} proves nothing",
        algorithm.name()
    );
    ensure!(
        goal != Goal::SolveMargin || game.margin().is_some(),
        "this game has no margin to solve for"
    );
    Ok(())
}
