//! Threads that each take the next search.

use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, OnceLock, PoisonError};
use std::time::Instant;

use anyhow::{Result, anyhow};

use crate::engine::Task;
use crate::platform::lock::lock;
use crate::platform::threads;
use crate::search::{Answer, Memory, Signals};

/// How the searches bear on each other.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// They share a table. A thread that has no search of its own runs another's too, and the
    /// table divides the work.
    Together,
    /// Each begins with no memory, so its answer is the same whatever came before it.
    Apart,
}

impl Mode {
    pub(super) fn run(self, task: &Task, memory: &mut Memory, signals: &Signals) -> Result<Answer> {
        if self == Self::Apart {
            memory.forget();
        }
        task.run_in(memory, signals, Instant::now(), None)
    }
}

/// A search, and in time its answer.
pub struct Order {
    task: Task,
    answer: OnceLock<Option<Result<Answer>>>,
}

impl Order {
    /// `None` if the pool was halted first.
    pub fn wait(&self) -> Option<Result<Answer>> {
        Some(self.answer.wait().as_ref()?.as_ref().cloned().map_err(|error| anyhow!("{error:#}")))
    }
}

#[derive(Default)]
struct State {
    waiting: VecDeque<Arc<Order>>,
    /// The orders that have been begun, and can do with help.
    running: Vec<Arc<Order>>,
    /// Stops those who are helping. It is replaced each time.
    recall: Arc<Signals>,
}

/// Threads that run until the program ends.
#[derive(Default)]
pub struct Pool {
    state: Mutex<State>,
    changed: Condvar,
    halt: Signals,
}

impl Pool {
    /// Starts a thread for each of `memories`.
    pub fn start(memories: Vec<Memory>, mode: Mode) -> Result<Arc<Self>> {
        let pool = Arc::new(Self::default());
        for mut memory in memories {
            let pool = pool.clone();
            threads::builder().spawn(move || {
                loop {
                    pool.work(&mut memory, mode);
                }
            })?;
        }
        Ok(pool)
    }

    pub fn order(&self, task: Task) -> Arc<Order> {
        let order = Arc::new(Order { task, answer: OnceLock::new() });
        self.change(|state| state.waiting.push_back(order.clone()));
        order
    }

    /// Ends every search at once, from now on.
    pub fn halt(&self) {
        self.halt.cancel();
        self.change(|state| state.running.clear());
    }

    pub fn is_halted(&self) -> bool {
        self.halt.is_stopped()
    }

    /// After any change, the idle and the helping threads look again for the best thing to do.
    fn change(&self, change: impl FnOnce(&mut State)) {
        let mut state = lock(&self.state);
        change(&mut state);
        std::mem::take(&mut state.recall).cancel();
        self.changed.notify_all();
    }

    fn work(&self, memory: &mut Memory, mode: Mode) {
        let is_idle = |state: &mut State| state.waiting.is_empty() && state.running.is_empty();
        let state = self.changed.wait_while(lock(&self.state), is_idle);
        let mut state = state.unwrap_or_else(PoisonError::into_inner);
        let (order, recall) = match state.waiting.pop_front() {
            Some(order) => {
                state.running.extend((mode == Mode::Together).then(|| order.clone()));
                (order, None)
            }
            None => (state.running[0].clone(), Some(state.recall.clone())),
        };
        drop(state);
        let signals = recall.as_deref().unwrap_or(&self.halt);
        if recall.is_none() && self.halt.is_stopped() {
            self.change(|state| state.running.clear());
            return drop(order.answer.set(None));
        }
        let answer = mode.run(&order.task, memory, signals);
        if recall.as_ref().is_none_or(|recall| !recall.is_stopped()) {
            self.change(|state| state.running.retain(|other| !Arc::ptr_eq(other, &order)));
        }
        if recall.is_none() {
            order.answer.get_or_init(|| (!self.halt.is_stopped()).then_some(answer));
        }
    }
}
