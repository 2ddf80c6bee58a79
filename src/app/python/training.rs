//! Training a network.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;

use super::errors::exception;
use super::position::Position;
use super::searcher::algorithm_named;
use super::waiting::wait_for;
use crate::train::{Progress, Trainer};

#[derive(FromPyObject)]
pub struct Plan {
    time: Duration,
    rounds: Option<(usize, usize)>,
    algorithm: String,
    threads: Option<usize>,
    seed: Option<u64>,
    from_zero: bool,
    network: Option<Vec<u8>>,
    output: Option<PathBuf>,
}

/// The best network. `on_progress` gets the line for each round and for each message.
#[pyfunction]
pub fn train(
    py: Python,
    position: &Position,
    plan: Plan,
    on_progress: Py<PyAny>,
) -> PyResult<Vec<u8>> {
    fn given<T>(trainer: Trainer, value: Option<T>, set: fn(Trainer, T) -> Trainer) -> Trainer {
        value.into_iter().fold(trainer, set)
    }
    let mut trainer =
        Trainer::new(&position.inner).map_err(|it| exception(it, position.graph()))?;
    trainer = trainer.time(plan.time).algorithm(algorithm_named(&plan.algorithm)?);
    trainer = given(trainer, plan.rounds, |it, (count, games)| it.rounds(count, games));
    trainer = given(trainer, plan.threads, Trainer::threads);
    trainer = given(trainer, plan.seed, Trainer::seed);
    trainer = given(trainer, plan.from_zero.then_some(()), |it, ()| it.from_zero());
    trainer = given(trainer, plan.network, |it, file| it.from_network(&file));
    trainer = given(trainer, plan.output, Trainer::output);
    let report = |py: Python, line: String| on_progress.call1(py, (line,)).map(drop);
    wait_for(py, (&trainer.stopper(), position.graph()), report, |tell| {
        Ok(trainer.train_with(|event| {
            if matches!(event, Progress::Round(_) | Progress::Note(_) | Progress::Skipped(_)) {
                tell(event.to_string());
            }
        })?)
    })
}
