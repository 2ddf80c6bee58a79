//! `Searcher`, the library's entry point to the search.

use std::sync::{Arc, Mutex};

use super::analysis::Analysis;
use super::limits::Limits;
use super::position::{Identity, Root, Searchable};
use crate::engine::MOST_THREADS;
use crate::game::{Error, ErrorKind};
use crate::network::Network;
use crate::platform::lock::lock;
use crate::platform::panics::catch;
use crate::platform::{Instant, threads};
use crate::search::{Algorithm, Context, FULL_SKILL, Memory, Observer, Request, Settings, Signals};

/// Searches positions. It keeps its tables from one move to the next, so use one for a whole game.
///
/// ```
/// use plyad::{Algorithm, Limits, Position, Searcher};
///
/// let mut searcher = Searcher::new().algorithm(Algorithm::AlphaBeta).threads(2).memory(8).skill(15);
/// let mut position = Position::new("connect4")?;
/// while let Some(best) = searcher.search(&position, Limits::nodes(1000))?.best {
///     position.play(&position.move_name(best).unwrap())?;
/// }
/// assert!(position.outcome().is_some());
/// searcher.clear();
/// # Ok::<(), plyad::Error>(())
/// ```
#[must_use]
pub struct Searcher {
    settings: Settings,
    memory: Memory,
    network: Option<Arc<Network>>,
    /// The game that `memory` holds results for.
    game: Option<Identity>,
    is_on_callers_thread: bool,
    /// The signals that the next search will obey.
    signals: Arc<Signals>,
}

/// Stops one search, from any thread. The search then returns the best that it has found.
///
/// ```
/// use plyad::{Limits, Position, Searcher};
///
/// let mut searcher = Searcher::new();
/// let stopper = searcher.stopper();
/// let analysis = searcher.search_with(&Position::new("chess")?, Limits::infinite(), |so_far| {
///     if so_far.depth == 5 {
///         stopper.stop();
///     }
/// })?;
/// assert!(analysis.depth >= 5);
/// # Ok::<(), plyad::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Stopper(pub(crate) Arc<Signals>);

impl Stopper {
    /// Stops the search, even if it has not begun. Once it is over, this does nothing.
    pub fn stop(&self) {
        self.0.stop();
    }
}

fn bad_network(error: anyhow::Error) -> Error {
    Error::from(error).or_kind(ErrorKind::BadNetwork)
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

impl Searcher {
    /// A searcher at full strength, with [`Algorithm::Auto`], one thread and 64 MiB.
    pub fn new() -> Self {
        Self {
            settings: Settings::default(),
            memory: Memory::new(64),
            network: None,
            game: None,
            is_on_callers_thread: false,
            signals: Arc::default(),
        }
    }

    /// Sets the search algorithm.
    pub fn algorithm(mut self, algorithm: Algorithm) -> Self {
        self.settings.algorithm = algorithm;
        self
    }

    /// Sets the skill level, from 0 for a beginner to 20 for full strength.
    pub fn skill(mut self, level: u32) -> Self {
        self.settings.skill = level.min(FULL_SKILL);
        self
    }

    /// Sets the random seed. Any seed but 0 also randomises the choice among moves that seem equally good.
    pub fn seed(mut self, seed: u64) -> Self {
        self.settings.seed = seed;
        self
    }

    /// Sets the number of threads, from 1 to 256.
    pub fn threads(mut self, count: usize) -> Self {
        self.settings.threads = count.clamp(1, MOST_THREADS as usize);
        self
    }

    /// Sets how many of the best moves are reported (MultiPV).
    pub fn lines(mut self, count: usize) -> Self {
        self.settings.lines = count.max(1);
        self
    }

    /// Sets the MiB for its tables and trees.
    pub fn memory(self, mebibytes: usize) -> Self {
        Self { memory: Memory::new(mebibytes.max(1)), ..self }
    }

    /// Searches on the thread that calls it, and starts none unless [`threads`](Self::threads) asks
    /// for more. By default a search gets a new thread, because a deep one needs a stack of some MiB:
    /// 32 are enough for any built-in game. In WebAssembly, it is always on the caller's thread.
    ///
    /// ```
    /// use plyad::{Limits, Position, Searcher};
    ///
    /// let caller = std::thread::current().id();
    /// let mut searcher = Searcher::new().on_callers_thread();
    /// searcher.search_with(&Position::new("connect4")?, Limits::depth(4), |_| {
    ///     assert_eq!(std::thread::current().id(), caller);
    /// })?;
    /// # Ok::<(), plyad::Error>(())
    /// ```
    pub fn on_callers_thread(self) -> Self {
        Self { is_on_callers_thread: true, ..self }
    }

    /// Evaluates by a network from `plyad train`, given the contents of its file. A search of a game
    /// with other features is then an error.
    ///
    /// ```no_run
    /// let searcher = plyad::Searcher::new().network(&std::fs::read("kalah.safetensors")?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// If the file is not a network, or is damaged.
    pub fn network(mut self, file: &[u8]) -> Result<Self, Error> {
        self.network = Some(Arc::new(Network::from_bytes(file).map_err(bad_network)?));
        self.memory.clear();
        Ok(self)
    }

    /// Forgets what earlier searches found. This is automatic when the game's type changes, but a searcher
    /// cannot detect a change of rules within one type.
    pub fn clear(&mut self) {
        self.memory.clear();
        self.settings.games_begun += 1;
    }

    /// A way to stop the next search.
    pub fn stopper(&self) -> Stopper {
        Stopper(self.signals.clone())
    }

    /// Searches `position` until one of the `limits` is reached.
    ///
    /// # Errors
    ///
    /// If the game's rules panic, if the system refuses a thread or memory, or if the proof asked for is
    /// impossible: a solve by [`Algorithm::MonteCarlo`], or a margin in a game that has none.
    pub fn search(
        &mut self,
        position: &impl Searchable,
        limits: Limits,
    ) -> Result<Analysis, Error> {
        self.search_with(position, limits, |_| {})
    }

    /// Like [`search`](Self::search), but calls `progress` after each depth, or periodically in MCTS. The
    /// solver, flat Monte Carlo and a weakened search report nothing until they end.
    ///
    /// # Errors
    ///
    /// As for [`search`](Self::search).
    pub fn search_with(
        &mut self,
        position: &impl Searchable,
        limits: Limits,
        mut progress: impl FnMut(&Analysis) + Send,
    ) -> Result<Analysis, Error> {
        self.run(position.root(), limits, &mut progress).map_err(Error::from)
    }

    fn run(
        &mut self,
        Root { game, name, position, networks }: Root,
        limits: Limits,
        progress: &mut (dyn FnMut(&Analysis) + Send),
    ) -> anyhow::Result<Analysis> {
        let (start, signals) = (Instant::now(), std::mem::take(&mut self.signals));
        if self.game.as_ref() != Some(&game) {
            self.memory.clear();
            self.game = Some(game);
        }
        if let Some(own) = &self.network {
            position.check_network(own, name.as_deref()).map_err(bad_network)?;
        }
        let network = self
            .network
            .clone()
            .into_iter()
            .chain(networks)
            .find(|it| self.settings.algorithm.uses(it));
        let request =
            Request { settings: self.settings, limits: limits.0, network, ..Request::default() };
        position.check(&request).map_err(|it| Error::from(it).or_kind(ErrorKind::BadRequest))?;
        let progress = Mutex::new(progress);
        let observer: Observer =
            &|report| lock(&progress)(&Analysis::of_report(&report, &position));
        let context = Context {
            signals: &signals,
            start,
            memory: &mut self.memory,
            observer: Some(observer),
        };
        let search =
            || catch(|| Ok(Analysis::of_answer(&position.search(&request, context)?, &position)));
        let result =
            if self.is_on_callers_thread { search() } else { threads::with_big_stack(search)? };
        if progress.is_poisoned() {
            panic!("the callback for progress panicked");
        }
        result.inspect_err(|_| self.memory.clear())
    }
}
