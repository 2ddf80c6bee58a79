//! The way in to training, for a program's own code and for `plyad train`.

use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Context;

use super::output::Output;
use super::plan::{Part, Plan, Source};
use super::progress::Progress;
use super::run::{Observer, Run};
use super::start::Start;
use super::state::State;
use super::subject::Subject;
use crate::engine::Engine;
use crate::engine::library::{Position, Stopper};
use crate::game::{Error, ErrorKind};
use crate::network::Network;
use crate::platform::lock::lock;
use crate::platform::panics::catch;
use crate::platform::{files, threads};
use crate::search::{Algorithm, Signals};

const MOST_THREADS: usize = 1024;

/// Trains a network for a game by self-play, as `plyad train` does. It prints nothing, and touches
/// no file unless [`output`](Self::output) names one.
///
/// ```
/// use plyad::{Limits, Position, Progress, Searcher, Trainer};
///
/// let position = Position::new("tictactoe")?;
/// let network = Trainer::new(&position)?.from_zero().rounds(1, 200).train_with(|progress| {
///     if let Progress::Round(round) = progress {
///         println!("{} games, {:+.0} Elo", round.games, round.match_elo);
///     }
/// })?;
/// let analysis = Searcher::new().network(&network)?.search(&position, Limits::depth(2))?;
/// assert!(analysis.best.is_some());
/// # Ok::<(), plyad::Error>(())
/// ```
#[must_use]
pub struct Trainer {
    engine: Engine,
    plan: Plan,
    signals: Arc<Signals>,
}

impl Trainer {
    /// A trainer for the game of `position`, under its options. Games begin at the game's start,
    /// whatever has been played. By default it runs for a minute on every core, and improves on the
    /// game's built-in network, or else on its [`evaluate`](crate::Rules::evaluate).
    ///
    /// # Errors
    ///
    /// [`Panic`](ErrorKind::Panic), if the game's rules panic.
    pub fn new(position: &Position) -> Result<Self, Error> {
        let plan = Plan { time: Duration::from_secs(60), ..Plan::default() };
        Ok(Self::with_plan(catch(|| position.engine())?, plan))
    }

    pub(crate) fn with_plan(engine: Engine, plan: Plan) -> Self {
        Self { engine, plan, signals: Arc::default() }
    }

    /// Trains for this long. It replaces [`rounds`](Self::rounds).
    pub fn time(self, time: Duration) -> Self {
        Self { plan: Plan { time, rounds: None, games: None, ..self.plan }, ..self }
    }

    /// Trains for `count` rounds, however long they take. Each has so many `games` of self-play, a
    /// fit and a match, whose games are learned from too. With a [`seed`](Self::seed) and one thread, the result repeats.
    pub fn rounds(self, count: usize, games: usize) -> Self {
        Self { plan: Plan { rounds: Some(count), games: Some(games.max(1)), ..self.plan }, ..self }
    }

    /// Sets the search that the network is for: [`Algorithm::AlphaBeta`] or [`Algorithm::Mcts`].
    /// With [`Algorithm::Auto`], the default, it is that of the network to start from. Without one, a
    /// run for a [`time`](Self::time) chooses by a match.
    pub fn algorithm(self, algorithm: Algorithm) -> Self {
        Self { plan: Plan { algorithm: Some(algorithm), ..self.plan }, ..self }
    }

    /// Sets the nodes for a move of self-play. The default is 400, or for MCTS 32.
    pub fn nodes(self, nodes: u64) -> Self {
        Self { plan: Plan { nodes: Some(nodes.clamp(1, u32::MAX.into())), ..self.plan }, ..self }
    }

    /// Sets the number of threads, from 1 to 1024.
    pub fn threads(self, count: usize) -> Self {
        Self { plan: Plan { threads: Some(count), ..self.plan }, ..self }
    }

    /// Sets the seed of the openings and the first weights. By default each run has a new one.
    pub fn seed(self, seed: u64) -> Self {
        Self { plan: Plan { seed: Some(seed), ..self.plan }, ..self }
    }

    /// Starts with no evaluation at all.
    pub fn from_zero(self) -> Self {
        Self { plan: Plan { from: Some(Source::Zero), ..self.plan }, ..self }
    }

    /// Starts from a trained network, given the contents of its file.
    pub fn from_network(self, file: &[u8]) -> Self {
        Self { plan: Plan { from: Some(Source::Bytes(file.into())), ..self.plan }, ..self }
    }

    /// Keeps the best network in `file`, and the games in the folder `FILE.data`, so that a later run
    /// resumes. A network that is already in `file` stays there until it is clearly beaten.
    pub fn output(self, file: impl Into<PathBuf>) -> Self {
        Self { plan: Plan { output: Some(file.into()), ..self.plan }, ..self }
    }

    /// A way to stop the training, from the callback or from any thread. It then returns the best
    /// network so far.
    pub fn stopper(&self) -> Stopper {
        Stopper(self.signals.clone())
    }

    /// Trains, and returns the run's best network, for [`Searcher::network`](crate::Searcher::network).
    /// If no round was won, that network plays as the start did.
    ///
    /// # Errors
    ///
    /// - [`BadRequest`](ErrorKind::BadRequest): the algorithm has no networks, or it is MCTS and the
    ///   game has no board.
    /// - [`BadNetwork`](ErrorKind::BadNetwork): the start or the output is no network for this game.
    /// - [`BadValue`](ErrorKind::BadValue): the output is of a run from another start.
    /// - [`Panic`](ErrorKind::Panic): the game's rules panicked.
    /// - [`System`](ErrorKind::System): a thread or a file was refused.
    pub fn train(self) -> Result<Vec<u8>, Error> {
        self.train_with(|_| {})
    }

    /// The same, and calls `progress` with each event, from one of the trainer's threads.
    ///
    /// # Errors
    ///
    /// As for [`train`](Self::train).
    pub fn train_with(self, progress: impl FnMut(&Progress) + Send) -> Result<Vec<u8>, Error> {
        let progress = Mutex::new(progress);
        let result = on_pool(self.plan.threads, || self.run(&|event| lock(&progress)(&event)));
        assert!(!progress.is_poisoned(), "the callback for progress panicked");
        result.map(|it| it.map_or(Vec::new(), |it| it.to_bytes())).map_err(|error| {
            // The outer layers only say what was being done, so the kind is that of a cause.
            let error = Error::from(error);
            let mut kinds = std::iter::successors(Some(&error), |it| it.cause()).map(Error::kind);
            let kind = kinds.find(|&it| it != ErrorKind::Other);
            error.or_kind(kind.unwrap_or(ErrorKind::Other))
        })
    }

    /// Carries out the plan. A part that runs alone returns no network, as it only writes files.
    fn run(&self, observer: Observer) -> anyhow::Result<Option<Arc<Network>>> {
        let Self { engine, plan, signals } = self;
        let (subject, path) = (Subject::new(engine), plan.output.as_deref());
        let algorithm = plan.algorithm.unwrap_or(Algorithm::Auto);
        // A request that cannot be met is refused before any file is touched.
        engine.algorithm_to_train(algorithm, None)?;
        let data = plan.data.clone().or(path.map(|it| files::with_suffix(it, ".data")));
        let output = path.map(|it| Output::open(it, engine, algorithm)).transpose()?;
        let of_rounds = output.as_ref().filter(|_| plan.only != Some(Part::Fit));
        let state = data.as_ref().zip(of_rounds).map(|(data, it)| State::open(data, it));
        let state = state.transpose()?;
        let earlier = of_rounds.zip(state.as_ref()).filter(|_| !plan.restarts);
        let start = Start::new(engine, algorithm, plan.from.as_ref(), earlier)?;
        let mut run = Run::new(plan, engine, &subject, start, data.as_deref(), signals, observer);
        match plan.only {
            None | Some(Part::Round) => run.rounds(output.zip(state)).map(Some),
            Some(Part::SelfPlay) => run.only_self_play().map(|()| None),
            Some(Part::Fit) => run.only_fit(output.context("a fit needs a file")?).map(|()| None),
        }
    }
}

/// Runs `work` in a pool of threads whose stacks hold a deep search. Every use of `rayon` inside it
/// goes to that pool, and a panic on any of the threads comes back as an error.
fn on_pool<T: Send>(
    count: Option<usize>,
    work: impl FnOnce() -> anyhow::Result<T> + Send,
) -> anyhow::Result<T> {
    if !threads::ARE_AVAILABLE {
        return catch(work);
    }
    rayon::ThreadPoolBuilder::new()
        .num_threads(count.unwrap_or_else(threads::cores).clamp(1, MOST_THREADS))
        .stack_size(threads::STACK)
        .build_scoped(|thread| threads::hosted(|| thread.run()), |it| it.install(|| catch(work)))
        .map_err(|cause| Error::new(ErrorKind::System, format!("cannot start a thread: {cause}")))?
}
