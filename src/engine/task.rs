//! A search that is ready to run on any thread.

use std::sync::{Arc, Mutex};

use anyhow::Result;

use super::AnyPosition;
use crate::game::{Move, WinCurve};
use crate::games::Ruleset;
use crate::platform::lock::lock;
use crate::platform::panics::catch;
use crate::platform::{Instant, threads};
use crate::search::{Answer, Context, Memory, Observer, Request, Signals};

/// A search, with all that it needs of the engine.
#[derive(Clone)]
pub struct Task {
    pub position: Arc<AnyPosition>,
    /// The settings and limits.
    pub request: Request,
    /// The rules of Go that the position is under, in a game that has them.
    pub ruleset: Option<Ruleset>,
    memory: Arc<Mutex<Memory>>,
}

impl Task {
    pub(super) fn new(
        position: Arc<AnyPosition>,
        request: Request,
        ruleset: Option<Ruleset>,
        memory: Arc<Mutex<Memory>>,
    ) -> Self {
        Self { position, request, ruleset, memory }
    }

    /// Gives the task an empty memory of its own, in place of the engine's.
    pub fn isolate(&mut self, mebibytes: usize) {
        self.memory = Arc::new(Mutex::new(Memory::new(mebibytes)));
    }

    /// Searches, on a clock that began at `start`. The thread needs a big stack.
    pub fn run(
        &self,
        signals: &Signals,
        start: Instant,
        observer: Option<Observer>,
    ) -> Result<Answer> {
        let mut memory = lock(&self.memory);
        self.run_in(&mut memory, signals, start, observer)
    }

    /// Like [`run`](Self::run), but starts the clock now, with no observer and no way to stop.
    pub fn run_now(&self) -> Result<Answer> {
        self.run(&Signals::default(), Instant::now(), None)
    }

    /// Like [`run`](Self::run), with another memory than the engine's.
    pub fn run_in(
        &self,
        memory: &mut Memory,
        signals: &Signals,
        start: Instant,
        observer: Option<Observer>,
    ) -> Result<Answer> {
        let context = Context { signals, start, memory, observer };
        let search = || self.position.search(&self.request, context);
        threads::hosted(|| catch(search)).inspect_err(|_| memory.clear())
    }

    /// The perft count for each move, or `None` if stopped. See [`AnyPosition::perft`].
    pub fn perft(&self, depth: u32, signals: &Signals) -> Result<Option<Vec<(Move, u64)>>> {
        threads::hosted(|| catch(|| Ok(self.position.perft(depth, signals))))
    }

    /// The curve that maps the search's scores to the expected result.
    pub fn win_curve(&self) -> WinCurve {
        self.position.win_curve(self.request.network.as_deref())
    }

    /// A move to play if the search fails.
    pub fn fallback(&self) -> Option<Move> {
        self.request
            .search_moves
            .first()
            .copied()
            .or_else(|| self.position.moves().first().copied())
    }
}
