//! Errors, as Python's exceptions.

use pyo3::prelude::*;

use super::graph::Graph;
use crate::game::{Error, ErrorKind};

/// The exception for `error`. If the rules behind `graph` caused it, that is the one that they raised.
pub fn exception(error: impl Into<Error>, graph: Option<&Graph>) -> PyErr {
    let error = error.into();
    let kinds = std::iter::successors(Some(&error), |it| it.cause()).map(Error::kind);
    let kinds = Vec::from_iter(kinds.filter(|&it| it != ErrorKind::Other));
    let raised = graph.filter(|_| kinds.contains(&ErrorKind::Panic)).and_then(Graph::take_raised);
    let names = Vec::from_iter(kinds.iter().map(|it| format!("{it:?}")));
    raised.unwrap_or_else(|| {
        Python::attach(|py| {
            let errors = py.import("plyad.errors")?;
            let made =
                errors.call_method1("_exception", (names, error.to_string(), error.ply()))?;
            Ok(PyErr::from_value(made))
        })
        .unwrap_or_else(|failure: PyErr| failure)
    })
}
