//! The module `plyad._native`. The package in `python/plyad` gives it its public face.
//!
//! A game that is written in Python is a [`scripted::Scripted`], which asks its rules through a
//! [`graph::Graph`] of the positions that it has seen.

mod errors;
mod graph;
mod picture;
mod position;
mod scripted;
mod searcher;
mod studying;
mod training;
mod waiting;

use std::ffi::OsString;
use std::process::ExitCode;

use pyo3::prelude::*;

use super::client::{Launch, SCRIPT};
use super::{cli, program::Program};
use crate::platform::panics::catch;
use scripted::Script;

#[pymodule]
mod _native {
    #[pymodule_export]
    use super::{
        main,
        position::{Position, read_games},
        scripted::check,
        searcher::Searcher,
        studying::{review, tree},
        training::train,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}

/// Runs the command line `words`, and says whether it succeeded. `script` starts this program again.
#[pyfunction]
fn main(py: Python, words: Vec<OsString>, script: Vec<OsString>, games: Vec<Script>) -> bool {
    SCRIPT.get_or_init(|| Launch(script));
    py.detach(|| {
        let add = |program: Program, script: Script| program.with(script.game(true).0);
        let run = || Ok(cli::main(games.into_iter().fold(Program::new(), add).registry()?, words));
        catch(run).unwrap_or_else(cli::fail) == ExitCode::SUCCESS
    })
}
