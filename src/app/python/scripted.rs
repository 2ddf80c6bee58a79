//! `Rules` for a game that is written in Python.

use std::collections::HashSet;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedStr;
use pyo3::types::{PyInt, PyList, PyString};

use super::errors::exception;
use super::graph::{Edge, Graph, Node};
use crate::engine::Game;
use crate::game::conformance::Suite;
use crate::game::{
    BoardView, Description, Endgame, Error, ErrorKind, Move, NO_MOVE, Outcome, Playouts, Policy,
    READS_NO_FEN, Random, Rules, Shortcuts, Side, Solving, checksum,
};
use crate::platform::lock::lock;
use crate::platform::panics::catch;

/// A playout that is longer than this is taken to be endless.
const LONGEST_PLAYOUT: usize = 100_000;

/// A game as `rules.py` hands it over.
#[derive(FromPyObject)]
pub struct Script {
    start: Py<PyAny>,
    /// The JSON of its [`Description`].
    description: String,
    offers: Offers,
}

/// Which of the optional methods the game has. The others are never called.
#[derive(Clone, Copy, FromPyObject)]
struct Offers {
    read_fen: bool,
    board: bool,
    cells: bool,
    diagram: bool,
    evaluate: bool,
    margin: bool,
    order: bool,
    plies_left: bool,
}

impl Script {
    /// The game, and its start. Like all that asks the rules, it unwinds if they raise.
    pub fn game(self, shows_exceptions: bool) -> (Game, Scripted) {
        self.game_in(Arc::new(Graph::new(shows_exceptions)))
    }

    pub fn game_in(self, graph: Arc<Graph>) -> (Game, Scripted) {
        let description: Description =
            graph.ask(|_| serde_json::from_str(&self.description).map_err(broken));
        let node = graph.ask(|py| node_of(&graph, self.start.into_bound(py)));
        let start = Scripted { node, graph, offers: self.offers };
        (Game::new(description, start.clone()), start)
    }
}

/// A position of a Python game.
#[derive(Clone)]
pub struct Scripted {
    node: Arc<Node>,
    graph: Arc<Graph>,
    offers: Offers,
}

/// The exception for rules that break their contract.
fn broken(message: impl ToString) -> PyErr {
    exception(Error::new(ErrorKind::BrokenRules, message.to_string()), None)
}

/// Reads what the rules' `method` has returned, which should be `wanted`.
fn read<'py, T: FromPyObjectOwned<'py>>(
    answer: &Bound<'py, PyAny>,
    method: &str,
    wanted: &str,
) -> PyResult<T> {
    answer.extract().map_err(|_| broken(format!("`{method}` must return {wanted}, not {answer:?}")))
}

fn node_of(graph: &Graph, object: Bound<PyAny>) -> PyResult<Arc<Node>> {
    let fen = object.call_method0(intern!(object.py(), "fen"))?;
    Ok(graph.intern(object.unbind(), &read::<PyBackedStr>(&fen, "fen", "a string")?))
}

fn side_of(number: &Bound<PyAny>, method: &str) -> PyResult<Side> {
    let side = Side::BOTH.get(read::<usize>(number, method, "0 or 1")?).copied();
    side.ok_or_else(|| broken(format!("`{method}` must return 0 or 1, not {number:?}")))
}

fn outcome_of(object: &Bound<PyAny>) -> PyResult<Option<Outcome>> {
    let outcome = object.call_method0(intern!(object.py(), "outcome"))?;
    if outcome.is_none() {
        return Ok(None);
    }
    let refusal = |_| broken(format!("`outcome` must return an Outcome or None, not {outcome:?}"));
    let winner = outcome.getattr(intern!(object.py(), "winner")).map_err(refusal)?;
    Ok(Some(if winner.is_none() {
        Outcome::Draw
    } else {
        Outcome::Win(side_of(&winner, "outcome")?)
    }))
}

fn moves_of<'py>(object: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyList>> {
    let py = object.py();
    let moves = match object.call_method0(intern!(py, "moves"))?.cast_into::<PyList>() {
        Ok(list) => list,
        Err(other) => py.get_type::<PyList>().call1((other.into_inner(),))?.cast_into()?,
    };
    if moves.is_empty() {
        return Err(broken("a game that goes on must have a move: give an `outcome`, or a pass"));
    }
    Ok(moves)
}

fn child_of<'py>(
    object: &Bound<'py, PyAny>,
    mv: &Bound<'py, PyAny>,
) -> PyResult<Bound<'py, PyAny>> {
    let child = object.call_method1(intern!(object.py(), "play"), (mv,))?;
    if child.is_none() || child.is(object) {
        return Err(broken("`play` must return a new position, and leave its own as it was"));
    }
    Ok(child)
}

impl Scripted {
    /// The same game, at the position `object`.
    pub fn at(&self, object: Py<PyAny>) -> Self {
        Self {
            node: self.graph.ask(|py| node_of(&self.graph, object.into_bound(py))),
            ..self.clone()
        }
    }

    /// A legal move, as the rules gave it.
    pub fn value(&self, py: Python, mv: Move) -> Py<PyAny> {
        self.edge(mv).value.clone_ref(py)
    }

    fn ask<T>(&self, question: impl FnOnce(&Bound<PyAny>) -> PyResult<T>) -> T {
        self.graph.ask(|py| question(self.node.object.bind(py)))
    }

    /// What is in `slot`, which the rules are asked for the first time.
    fn recall<'a, T>(
        &self,
        slot: &'a OnceLock<T>,
        question: impl FnOnce(&Bound<PyAny>) -> PyResult<T>,
    ) -> &'a T {
        // To ask while the slot is locked could deadlock with the interpreter's own lock.
        slot.get().unwrap_or_else(|| {
            let answer = self.ask(question);
            slot.get_or_init(|| answer)
        })
    }

    /// The number that the rules' `method` returns, rounded.
    fn number(object: &Bound<PyAny>, method: &Bound<PyString>) -> PyResult<i32> {
        Ok(read::<f64>(&object.call_method0(method)?, method.to_str()?, "a number")?.round() as i32)
    }

    fn edges(&self) -> &[Edge] {
        self.recall::<Box<_>>(&self.node.facts.edges, |object| {
            let mut edges = Vec::new();
            for value in moves_of(object)? {
                let (number, (order, child)) = (self.usual_number(&value)?, Default::default());
                edges.push(Edge { number, value: value.unbind(), order, child });
            }
            make_distinct(&mut edges)?;
            self.graph.count(edges.len());
            Ok(edges.into())
        })
    }

    /// The number of a move, unless another in its position has that too. It is the same in every
    /// process, since games of training are stored as numbers.
    fn usual_number(&self, value: &Bound<PyAny>) -> PyResult<Move> {
        let small = value.cast::<PyInt>().ok().and_then(|it| it.extract().ok());
        if let Some(number) = small.filter(|&it| it != NO_MOVE) {
            return Ok(number);
        }
        let numbers = self.graph.numbers.bind(value.py());
        if let Some(number) = numbers.get_item(value)? {
            return number.extract();
        }
        let spelling = value.py().import("plyad.rules")?.call_method1("_spell", (value,))?;
        let number = checksum([spelling.extract::<&str>()?.as_bytes()]) % u64::from(NO_MOVE);
        numbers.set_item(value, number).map(|()| number as Move)
    }

    fn index(&self, mv: Move) -> usize {
        self.edges().iter().position(|it| it.number == mv).expect("the move is legal")
    }

    fn edge(&self, mv: Move) -> &Edge {
        &self.edges()[self.index(mv)]
    }

    fn known_child(&self, edge: &Edge) -> Option<Arc<Node>> {
        let child = lock(&edge.child).upgrade();
        child.inspect(|it| self.graph.keep(it))
    }

    fn child(&self, edge: &Edge) -> Arc<Node> {
        self.known_child(edge).unwrap_or_else(|| {
            let play =
                |it: &Bound<PyAny>| node_of(&self.graph, child_of(it, edge.value.bind(it.py()))?);
            let child = self.ask(play);
            *lock(&edge.child) = Arc::downgrade(&child);
            child
        })
    }

    fn cells(&self, mv: Move) -> [Option<usize>; 2] {
        if !self.offers.cells {
            return [None; 2];
        }
        let edges = self.edges();
        let cells = self.recall(&self.node.facts.cells, |object| {
            let ends = |edge: &Edge| {
                let cell = |method| {
                    read(&object.call_method1(method, (&edge.value,))?, method, "an index or None")
                };
                Ok([cell("origin_cell")?, cell("target_cell")?])
            };
            edges.iter().map(ends).collect()
        });
        cells[self.index(mv)].map(|it| it.map(Into::into))
    }
}

/// Gives each move that shares its number with an earlier one the next that is free.
fn make_distinct(edges: &mut [Edge]) -> PyResult<()> {
    if edges.len() > usize::from(NO_MOVE) {
        return Err(broken(format!("a position may have at most {NO_MOVE} moves")));
    }
    if !edges.is_sorted_by(|a, b| a.number < b.number) {
        let mut taken = HashSet::with_capacity(edges.len());
        for edge in edges {
            while !taken.insert(edge.number) {
                edge.number = (edge.number + 1) % NO_MOVE;
            }
        }
    }
    Ok(())
}

/// A network reads a game that has no board through these bytes.
impl Hash for Scripted {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write(self.node.fen.as_bytes());
    }
}

impl Rules for Scripted {
    const SHORTCUTS: Shortcuts =
        Shortcuts { endgame: Endgame { history: 1000, ..Endgame::PLAIN }, ..Shortcuts::LEARNED };

    fn side_to_move(&self) -> Side {
        *self.recall(&self.node.facts.side, |it| {
            side_of(&it.call_method0(intern!(it.py(), "side_to_move"))?, "side_to_move")
        })
    }

    fn outcome(&self) -> Option<Outcome> {
        *self.recall(&self.node.facts.outcome, outcome_of)
    }

    fn moves(&self, visit: impl FnMut(Move)) {
        self.edges().iter().map(|it| it.number).for_each(visit);
    }

    fn play(&mut self, mv: Move) {
        self.node = self.child(self.edge(mv));
    }

    fn move_name(&self, mv: Move) -> String {
        let value = &self.edge(mv).value;
        self.ask(|it| read(&it.call_method1("move_name", (value,))?, "move_name", "a string"))
    }

    fn fen(&self) -> String {
        self.node.fen.to_string()
    }

    fn read_fen(&self, text: &str) -> Result<Self, String> {
        if !self.offers.read_fen {
            return Err(READS_NO_FEN.into());
        }
        let read = self.ask(|it| match it.call_method1("read_fen", (text,)) {
            Err(error) if error.is_instance_of::<PyValueError>(it.py()) => {
                Ok(Err(error.value(it.py()).to_string()))
            }
            read => read.map(|it| Ok(it.unbind())),
        });
        read.map(|it| self.at(it))
    }

    fn board(&self) -> Option<BoardView> {
        let ask = |object: &Bound<PyAny>| {
            let rows: Vec<String> =
                read(&object.call_method0("board")?, "board", "a list of strings")?;
            let width = rows.first().map_or(0, |it| it.chars().count());
            let is_rectangle = rows.iter().all(|it| it.chars().count() == width);
            if !is_rectangle || !(1..=26).contains(&width) || rows.len() > 26 {
                return Err(broken("`board` must return 1 to 26 rows of one length, from 1 to 26"));
            }
            Ok(Box::new(BoardView::new(width, rows.concat().chars())))
        };
        self.offers.board.then(|| self.recall(&self.node.facts.board, ask).as_ref().clone())
    }

    fn origin_cell(&self, mv: Move) -> Option<usize> {
        self.cells(mv)[0]
    }

    fn target_cell(&self, mv: Move) -> Option<usize> {
        self.cells(mv)[1]
    }

    fn diagram(&self) -> Vec<String> {
        match self.offers.diagram {
            true => self.ask(|it| Ok(it.str()?.to_str()?.lines().map(Into::into).collect())),
            false => self.board().map_or_else(|| vec![self.fen()], |it| it.diagram()),
        }
    }

    fn margin(&self) -> Option<i32> {
        let ask = |it: &Bound<PyAny>| Self::number(it, intern!(it.py(), "margin"));
        self.offers.margin.then(|| *self.recall(&self.node.facts.margin, ask))
    }

    fn evaluate(&self) -> i32 {
        let ask = |it: &Bound<PyAny>| Self::number(it, intern!(it.py(), "evaluate"));
        match self.offers.evaluate {
            true => *self.recall(&self.node.facts.evaluation, ask),
            false => self.margin().map_or(0, |it| it.saturating_mul(100)),
        }
    }

    fn order(&self, mv: Move) -> i32 {
        if !self.offers.order {
            return 0;
        }
        let edge = self.edge(mv);
        *self.recall(&edge.order, |it| {
            let order = it.call_method1(intern!(it.py(), "order"), (&edge.value,))?;
            Ok(read::<f64>(&order, "order", "a number")?.clamp(-1e6, 1e6).round() as i32)
        })
    }

    fn plies_left(&self) -> Option<u32> {
        let ask = |it: &Bound<PyAny>| {
            read(&it.call_method0(intern!(it.py(), "plies_left"))?, "plies_left", "a count")
        };
        self.offers.plies_left.then(|| *self.recall(&self.node.facts.plies_left, ask))
    }

    fn wide_key(&self) -> Option<u128> {
        Some(self.node.key)
    }

    fn zobrist(&self) -> u64 {
        self.node.key as u64
    }

    fn solving(&self) -> &impl Solving<Self> {
        self
    }

    fn playouts(&mut self) -> &mut impl Playouts<Self> {
        self
    }
}

impl Solving for Scripted {
    /// A move that has been played before is likely to have settled this position then, and
    /// much of what follows it is known.
    fn order_bonus(&self, _: Move) -> i32 {
        300
    }

    fn is_cheap_to_play(&self, mv: Move) -> bool {
        lock(&self.edge(mv).child).strong_count() > 0
    }
}

impl Playouts for Scripted {
    /// Follows the graph as far as it goes, and adds one node. The rest is played without FENs, since
    /// few of its positions will be seen again.
    fn playout(&mut self, _: Policy, random: &mut Random, _: &mut Vec<Move>) -> Outcome {
        let mut plies = 0..LONGEST_PLAYOUT;
        while self.outcome().is_none() && plies.next().is_some() {
            let edge = &self.edges()[random.below(self.edges().len())];
            let known = self.known_child(edge);
            let is_new = known.is_none();
            self.node = known.unwrap_or_else(|| self.child(edge));
            if is_new && self.node.facts.edges.get().is_none() {
                break;
            }
        }
        self.outcome().unwrap_or_else(|| {
            self.ask(|object| {
                let mut object = object.clone();
                for _ in plies {
                    let moves = moves_of(&object)?;
                    object = child_of(&object, &moves.get_item(random.below(moves.len()))?)?;
                    if let Some(outcome) = outcome_of(&object)? {
                        return Ok(outcome);
                    }
                }
                Err(broken(format!(
                    "random moves must end the game, and {LONGEST_PLAYOUT} have not"
                )))
            })
        })
    }
}

/// Runs the conformance suite on so many `positions`.
#[pyfunction]
pub fn check(py: Python, script: Script, positions: usize) -> PyResult<()> {
    let (suite, graph) =
        (Suite { games: 300, positions, has_whole_fens: false }, Arc::new(Graph::new(false)));
    let result = py.detach(|| catch(|| suite.run(&script.game_in(graph.clone()).1)));
    result.map_err(|it| exception(Error::from(it).or_kind(ErrorKind::BrokenRules), Some(&graph)))
}
