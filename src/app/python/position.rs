//! A position of a built-in game or of a Python one, and the games in a file.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use pyo3::prelude::*;

use super::errors::exception;
use super::graph::Graph;
use super::picture;
use super::scripted::{Script, Scripted};
use crate::engine::{self, Engine, Registry, library};
use crate::game::{Move, Outcome, Rules, Style};
use crate::platform::panics::catch;
use crate::records::Reader;

/// It never changes: each step gives a new one.
#[pyclass(frozen, module = "plyad._native")]
#[derive(Clone)]
pub struct Position {
    pub inner: library::Position,
    graph: Option<Arc<Graph>>,
}

impl Position {
    pub fn graph(&self) -> Option<&Graph> {
        self.graph.as_deref()
    }

    fn ask<T>(&self, question: impl FnOnce(&library::Position) -> Result<T>) -> PyResult<T> {
        catch(|| question(&self.inner)).map_err(|it| exception(it, self.graph()))
    }

    fn changed(&self, change: impl FnOnce(&mut library::Position) -> Result<()>) -> PyResult<Self> {
        let mut next = self.clone();
        self.ask(|_| change(&mut next.inner)).map(|()| next)
    }

    /// An engine at this position, with further `options`.
    pub fn engine(&self, options: &[(String, String)]) -> Result<Engine> {
        let mut engine = self.inner.engine()?;
        options.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
        engine.adopt(self.inner.position.clone());
        Ok(engine)
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(game: &str) -> PyResult<Self> {
        let inner = library::Position::new(game).map_err(|it| exception(it, None))?;
        Ok(Self { inner, graph: None })
    }

    #[staticmethod]
    fn of(script: Script) -> PyResult<Self> {
        let graph = Arc::new(Graph::new(false));
        let inner = catch(|| {
            let game = script.game_in(graph.clone()).0;
            Ok(library::Position::of(&game, &game.description().family)?)
        });
        Ok(Self { inner: inner.map_err(|it| exception(it, Some(&graph)))?, graph: Some(graph) })
    }

    /// The position `object` of the same Python game.
    fn at(&self, object: Py<PyAny>) -> PyResult<Self> {
        self.changed(|it| {
            it.position = engine::start(it.position.game().typed::<Scripted>().at(object));
            Ok(())
        })
    }

    /// The moves of a `line` in a Python game, as its rules gave them.
    fn values(&self, py: Python, line: Vec<Move>) -> PyResult<Vec<Py<PyAny>>> {
        self.ask(|it| {
            let mut game = it.position.game().typed::<Scripted>().clone();
            let take = |mv| {
                let value = game.value(py, mv);
                game.play(mv);
                value
            };
            Ok(line.into_iter().map(take).collect())
        })
    }

    fn with_fen(&self, fen: &str) -> PyResult<Self> {
        self.changed(|it| Ok(it.set_fen(fen)?))
    }

    fn with_option(&self, name: &str, value: &str) -> PyResult<Self> {
        self.changed(|it| Ok(it.set_option(name, value)?))
    }

    fn after(&self, moves: &str) -> PyResult<Self> {
        self.changed(|it| Ok(it.play(moves)?))
    }

    /// The position before the last move, and the name of that move.
    fn before(&self) -> PyResult<(Self, Option<String>)> {
        let mut before = self.clone();
        self.ask(|_| Ok(before.inner.undo())).map(|name| (before, name))
    }

    fn moves(&self) -> PyResult<Vec<String>> {
        self.ask(|it| Ok(it.position.name_each(&it.moves(), Style::default())))
    }

    fn played(&self) -> PyResult<Vec<String>> {
        self.ask(|it| Ok(it.played()))
    }

    fn side_to_move(&self) -> PyResult<usize> {
        self.ask(|it| Ok(it.side_to_move().index()))
    }

    /// Whether the game is over, and its winner.
    fn outcome(&self) -> PyResult<(bool, Option<usize>)> {
        Ok(match self.ask(|it| Ok(it.outcome()))? {
            Some(Outcome::Win(side)) => (true, Some(side.index())),
            outcome => (outcome.is_some(), None),
        })
    }

    fn fen(&self) -> PyResult<String> {
        self.ask(|it| Ok(it.fen()))
    }

    fn diagram(&self) -> PyResult<String> {
        self.ask(|it| Ok(it.to_string()))
    }

    fn board(&self) -> PyResult<Option<Vec<String>>> {
        let board = self.ask(|it| Ok(it.board()))?;
        Ok(board.map(|it| it.cells().chunks(it.width()).map(String::from_iter).collect()))
    }

    fn svg(&self) -> PyResult<Option<String>> {
        self.ask(|it| Ok(picture::draw(it.description(), &it.position)))
    }
}

/// A game from a file: its name, its options, any FEN that it starts from, and its moves.
type Recorded = (String, BTreeMap<String, String>, Option<String>, String);

#[pyfunction]
pub fn read_games(py: Python, path: PathBuf, game: Option<String>) -> PyResult<Vec<Recorded>> {
    let read = || {
        let games = Registry::default();
        let mut reader = Reader::open(&path, &games)?;
        reader.game = game;
        let mut recorded = Vec::new();
        for (record, number) in reader.records().zip(1..) {
            let record = record.with_context(|| format!("game {number}"))?;
            ensure!(record.sequels.is_empty(), "game {number} has an edit or a move out of turn");
            let (_, description) = games.look_up(&record.game)?;
            let mut options = record.options().settings(&description, |_| None)?;
            options.retain(|it| description.rule_options.contains(&it.0) && it.0 != "UCI_Chess960");
            let options = options.into_iter().collect();
            recorded.push((record.game, options, record.setup.fen, record.setup.moves));
        }
        Ok(recorded)
    };
    let result =
        py.detach(|| catch(read).with_context(|| format!("cannot read {}", path.display())));
    result.map_err(|it| exception(it, None))
}
