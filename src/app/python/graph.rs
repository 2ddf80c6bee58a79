//! The positions of a Python game that have been seen, with all that its rules have said of them.
//!
//! A call into Python takes as long as dozens of nodes of search. So each question is asked once
//! for a position, and positions with the same FEN are one node, however they were reached.

use std::collections::HashMap;
use std::panic::resume_unwind;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, Weak};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::game::{BoardView, Move, Outcome, Side};
use crate::platform::lock::lock;
use crate::platform::panics::Panic;
use crate::platform::threads;

/// The bytes that fill a generation of nodes. Two generations are kept.
const GENERATION_BYTES: usize = 128 << 20;
/// A guess at the bytes of a node, with its object in Python.
const NODE_BYTES: usize = 1024;

/// A position. All but its object is found when it is first wanted.
pub struct Node {
    pub object: Py<PyAny>,
    pub fen: Box<str>,
    /// A hash of the FEN, so wide that no two positions share it.
    pub key: u128,
    generation: AtomicUsize,
    pub facts: Facts,
}

#[derive(Default)]
pub struct Facts {
    pub side: OnceLock<Side>,
    pub outcome: OnceLock<Option<Outcome>>,
    pub edges: OnceLock<Box<[Edge]>>,
    pub evaluation: OnceLock<i32>,
    pub margin: OnceLock<i32>,
    pub plies_left: OnceLock<u32>,
    pub board: OnceLock<Box<BoardView>>,
    /// For each edge, its origin and its target.
    pub cells: OnceLock<Box<[[Option<u16>; 2]]>>,
}

/// A legal move.
pub struct Edge {
    pub number: Move,
    pub value: Py<PyAny>,
    pub order: OnceLock<i32>,
    pub child: Mutex<Weak<Node>>,
}

/// The nodes that have been used of late, and those of the generation before.
#[derive(Default)]
struct Generations {
    young: HashMap<u128, Arc<Node>>,
    old: HashMap<u128, Arc<Node>>,
}

pub struct Graph {
    nodes: Mutex<Generations>,
    generation: AtomicUsize,
    young_bytes: AtomicUsize,
    /// The number of each move that is not itself a small number.
    pub numbers: Py<PyDict>,
    /// Whether an exception is shown on stderr, since no caller will get it.
    shows_exceptions: bool,
    raised: Mutex<Option<PyErr>>,
    /// Python's number for the thread that last asked the rules.
    asker: AtomicU64,
}

impl Graph {
    pub fn new(shows_exceptions: bool) -> Self {
        threads::HOST.get_or_init(|| |work| Python::attach(|py| py.detach(work)));
        Self {
            nodes: Mutex::default(),
            generation: 1.into(),
            young_bytes: 0.into(),
            numbers: Python::attach(|py| PyDict::new(py).unbind()),
            shows_exceptions,
            raised: Mutex::default(),
            asker: 0.into(),
        }
    }

    /// Puts a `question` to the rules. If they raise an exception, it is kept, and the thread unwinds.
    pub fn ask<T>(&self, question: impl FnOnce(Python) -> PyResult<T>) -> T {
        let answer = Python::attach(|py| {
            self.asker.store(thread_number(py), Relaxed);
            question(py).map_err(|error| {
                if self.shows_exceptions {
                    error.display(py);
                }
                let message = format!("the game's rules raised {error}");
                let _earlier = lock(&self.raised).replace(error);
                Panic(message)
            })
        });
        answer.unwrap_or_else(|panic| resume_unwind(Box::new(panic)))
    }

    /// The last exception that the rules raised.
    pub fn take_raised(&self) -> Option<PyErr> {
        lock(&self.raised).take()
    }

    /// Raises `KeyboardInterrupt` in rules that are stuck. Python itself does so only on the main thread.
    pub fn interrupt(&self, py: Python) {
        let (thread, kind) = (self.asker.load(Relaxed), py.get_type::<PyKeyboardInterrupt>());
        if thread != thread_number(py) {
            // SAFETY: the thread is attached, and `kind` is a live class of exception.
            unsafe { pyo3::ffi::PyThreadState_SetAsyncExc(thread as _, kind.as_ptr()) };
        }
    }

    /// The node for the position `object`, whose FEN is `fen`.
    pub fn intern(&self, object: Py<PyAny>, fen: &str) -> Arc<Node> {
        let key = cityhash_rs::cityhash_110_128(fen.as_bytes());
        let known = {
            let Generations { young, old } = &*lock(&self.nodes);
            young.get(&key).or_else(|| old.get(&key)).cloned()
        };
        let node = known.unwrap_or_else(|| {
            let (generation, facts) = Default::default();
            Arc::new(Node { object, fen: fen.into(), key, generation, facts })
        });
        self.keep(&node);
        node
    }

    /// Puts `node` in the young generation.
    pub fn keep(&self, node: &Arc<Node>) {
        let generation = self.generation.load(Relaxed);
        if node.generation.load(Relaxed) == generation {
            return;
        }
        node.generation.store(generation, Relaxed);
        self.count(node.facts.edges.get().map_or(0, |it| it.len()));
        // Dropping a node may run Python code, so that waits until the lock is released.
        let (mut _replaced, mut _forgotten) = (None, None);
        let Generations { young, old } = &mut *lock(&self.nodes);
        _replaced = young.insert(node.key, node.clone());
        if self.young_bytes.fetch_add(NODE_BYTES + node.fen.len(), Relaxed) > GENERATION_BYTES {
            self.young_bytes.store(0, Relaxed);
            self.generation.fetch_add(1, Relaxed);
            _forgotten = Some(std::mem::replace(old, std::mem::take(young)));
        }
    }

    /// Counts the memory of so many `edges`, with their moves in Python.
    pub fn count(&self, edges: usize) {
        self.young_bytes.fetch_add(edges * 2 * size_of::<Edge>(), Relaxed);
    }
}

fn thread_number(py: Python) -> u64 {
    thread_local!(static NUMBER: std::cell::OnceCell<u64> = const { std::cell::OnceCell::new() });
    let ask = || py.import("threading")?.call_method0("get_ident")?.extract();
    NUMBER.with(|number| *number.get_or_init(|| ask().unwrap_or(0)))
}
