//! Searching and solving.

use std::sync::Mutex;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use super::errors::exception;
use super::position::Position;
use super::waiting::wait_for;
use crate::engine::library::{self, Analysis, Limits, Stopper};
use crate::game::{Error, ErrorKind, Move, Proof, quote};
use crate::platform::lock::lock;
use crate::search::Algorithm;

pub fn algorithm_named(name: &str) -> PyResult<Algorithm> {
    let found = Algorithm::ALL.iter().find(|it| it.0.eq_ignore_ascii_case(name));
    found.map(|it| it.1).ok_or_else(|| {
        let names = Algorithm::ALL.map(|it| it.0).join(", ");
        let message = format!("the algorithms are {names}, not {}", quote(name));
        exception(Error::new(ErrorKind::BadValue, message), None)
    })
}

#[derive(FromPyObject)]
pub struct Settings {
    algorithm: String,
    threads: usize,
    memory: usize,
    skill: u32,
    seed: u64,
    lines: usize,
}

/// What a search is for, and when it ends.
#[derive(FromPyObject)]
pub struct Request {
    goal: String,
    nodes: Option<u64>,
    depth: Option<u32>,
    time: Option<Duration>,
}

impl Request {
    pub fn limits(&self) -> Limits {
        let goal = match self.goal.as_str() {
            "distance" => Limits::solve(),
            "result" => Limits::solve_result(),
            "margin" => Limits::solve_margin(),
            _ => Limits::default(),
        };
        let ends = [
            self.nodes.map(Limits::nodes),
            self.depth.map(Limits::depth),
            self.time.map(Limits::time),
        ];
        ends.into_iter().flatten().fold(goal, Limits::and)
    }
}

/// A score, a result, its plies, and a margin.
type Value = (i32, Option<&'static str>, Option<u32>, Option<i32>);
/// The position's value, the depth, the nodes, and each line with its names and its value.
type Found = (Value, u32, u64, Vec<(Vec<Move>, Vec<String>, Value)>);

fn value(score: i32, proof: Option<Proof>, margin: Option<i32>) -> Value {
    let plies = proof.and_then(|it| match it {
        Proof::Win(plies) | Proof::Loss(plies) => Some(plies),
        Proof::Draw => None,
    });
    (score, proof.map(Proof::word), plies, margin)
}

fn found(Analysis { score, proof, margin, variations, depth, nodes, .. }: Analysis) -> Found {
    let lines =
        variations.into_iter().map(|it| (it.moves, it.names, value(it.score, it.proof, it.margin)));
    (value(score, proof, margin), depth, nodes, lines.collect())
}

#[pyclass(frozen, module = "plyad._native")]
pub struct Searcher {
    inner: Mutex<library::Searcher>,
    /// That of the last search.
    stopper: Mutex<Option<Stopper>>,
}

impl Searcher {
    fn idle(&self) -> PyResult<std::sync::MutexGuard<'_, library::Searcher>> {
        let busy = "this Searcher is already searching: give each thread its own";
        self.inner.try_lock().map_err(|_| PyRuntimeError::new_err(busy))
    }
}

#[pymethods]
impl Searcher {
    #[new]
    fn new(settings: Settings, network: Option<&[u8]>) -> PyResult<Self> {
        let Settings { algorithm, threads, memory, skill, seed, lines } = settings;
        let mut inner = library::Searcher::new().algorithm(algorithm_named(&algorithm)?);
        inner = inner.threads(threads).memory(memory).skill(skill).seed(seed).lines(lines);
        if let Some(file) = network {
            inner = inner.network(file).map_err(|it| exception(it, None))?;
        }
        Ok(Self { inner: inner.on_callers_thread().into(), stopper: None.into() })
    }

    fn search(
        &self,
        py: Python,
        position: &Position,
        request: Request,
        on_progress: Option<Py<PyAny>>,
    ) -> PyResult<Found> {
        let searcher = &mut *self.idle()?;
        let (stopper, is_watched) = (searcher.stopper(), on_progress.is_some());
        *lock(&self.stopper) = Some(stopper.clone());
        let report = |py: Python, so_far: Analysis| {
            on_progress.iter().try_for_each(|it| it.call1(py, (found(so_far.clone()),)).map(drop))
        };
        let analysis = wait_for(py, (&stopper, position.graph()), report, |tell| {
            let progress = |so_far: &Analysis| _ = is_watched.then(|| tell(so_far.clone()));
            Ok(searcher.search_with(&position.inner, request.limits(), progress)?)
        });
        analysis.map(found)
    }

    fn stop(&self) {
        lock(&self.stopper).iter().for_each(Stopper::stop);
    }

    fn clear(&self) -> PyResult<()> {
        self.idle().map(|mut it| it.clear())
    }
}
