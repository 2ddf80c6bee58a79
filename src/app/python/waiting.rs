//! Long work, which leaves the interpreter free and ends at Ctrl-C.

use std::sync::mpsc::{RecvTimeoutError, channel};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;

use super::errors::exception;
use super::graph::Graph;
use crate::engine::library::Stopper;
use crate::platform::panics::catch;
use crate::platform::threads;

/// How often Python gets to handle its signals.
const PULSE: Duration = Duration::from_millis(20);
/// How long work may take to stop before its rules are taken to be stuck.
const PATIENCE: Duration = Duration::from_millis(500);

/// Runs `work` on a thread of its own. The events that it tells of are handed to `on_event` on this
/// one. If that raises an exception, or a signal's handler does, the work is stopped.
pub fn wait_for<T: Send, E: Send>(
    py: Python,
    (stopper, graph): (&Stopper, Option<&Graph>),
    on_event: impl Fn(Python, E) -> PyResult<()> + Send,
    work: impl FnOnce(&(dyn Fn(E) + Sync)) -> anyhow::Result<T> + Send,
) -> PyResult<T> {
    let (sender, events) = channel();
    let run = move || threads::hosted(|| catch(|| work(&|event| drop(sender.send(event)))));
    py.detach(move || {
        thread::scope(|scope| {
            let worker = threads::builder().spawn_scoped(scope, run)?;
            let mut raised: Option<(PyErr, Instant)> = None;
            loop {
                let event = match events.recv_timeout(PULSE) {
                    Err(RecvTimeoutError::Disconnected) => break,
                    event => event.ok(),
                };
                Python::attach(|py| match &raised {
                    None => {
                        let told = event.map_or(Ok(()), |it| on_event(py, it));
                        raised =
                            told.and_then(|()| py.check_signals()).err().zip(Some(Instant::now()));
                        raised.iter().for_each(|_| stopper.stop());
                    }
                    Some((_, since)) if since.elapsed() > PATIENCE => {
                        graph.iter().for_each(|it| it.interrupt(py));
                    }
                    Some(_) => {}
                });
            }
            let result = worker.join().expect("its panics are caught");
            raised.map_or_else(|| result.map_err(|it| exception(it, graph)), |it| Err(it.0))
        })
    })
}
