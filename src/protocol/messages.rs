//! The replies that the protocol gives as JSON. The engine writes them, and its clients read them.

use serde::{Deserialize, Serialize};

use crate::game::Error;

/// `query view`: all that a front end needs to draw a position and offer its moves.
#[derive(Debug, Serialize)]
pub struct View {
    /// The game's name, as it was set.
    pub game: String,
    pub fen: String,
    /// The side to move: 1 or 2.
    pub turn: usize,
    /// The result, as `query result` gives it.
    pub result: String,
    pub board: Option<Board>,
    /// A text diagram, for a game that has no board.
    pub diagram: Vec<String>,
    pub moves: Vec<LegalMove>,
    /// The moves so far, as the protocol writes them, and as a record does.
    pub played: Vec<String>,
    pub record: Vec<String>,
}

/// A rectangle of cells, whose indices run from 0 at the top left.
#[derive(Debug, Serialize)]
pub struct Board {
    /// The labels, from the left and from the top.
    pub columns: Vec<String>,
    pub rows: Vec<String>,
    /// A character for each cell.
    pub cells: String,
    /// The cells that the last move started from and ended on.
    pub last_from: Option<usize>,
    pub last_to: Option<usize>,
    pub winning: Vec<usize>,
    /// The empty cells that are forbidden to the side to move.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub forbidden: Vec<usize>,
}

/// A legal move.
#[derive(Debug, Serialize)]
pub struct LegalMove {
    /// The move as the protocol writes it.
    #[serde(rename = "move")]
    pub mv: String,
    /// The move as people write it.
    pub name: String,
    /// The cells that it starts from and ends on.
    pub from: Option<usize>,
    pub to: Option<usize>,
}

/// `query count`: a game of Go as people would count it. Each pair has Black's first.
#[derive(Debug, Serialize, Deserialize)]
pub struct Count {
    /// The indices of the dead stones' cells.
    pub dead: Vec<usize>,
    pub territory: [Vec<usize>; 2],
    /// The territory, and the living stones or else the prisoners.
    pub points: [usize; 2],
    /// Black's lead, after the komi.
    pub lead: f64,
}

/// `go trace`: a node of minimax or alpha-beta. Its values are MAX's.
#[derive(Debug, Serialize)]
pub struct Node {
    pub ply: usize,
    /// The move that leads here, as the protocol writes it, and as people do.
    #[serde(rename = "move")]
    pub mv: String,
    pub name: String,
    #[serde(rename = "max")]
    pub is_max: bool,
    #[serde(rename = "over")]
    pub is_over: bool,
    #[serde(rename = "pruned")]
    pub is_pruned: bool,
    pub value: Option<TracedValue>,
    /// α and β on entering the node, each if it is finite.
    pub window: Option<[Option<TracedValue>; 2]>,
}

/// An estimate, or a win or loss with its plies from the root.
#[derive(Debug, Serialize)]
#[serde(untagged)]
pub enum TracedValue {
    Score(i32),
    Win { win: u32 },
    Loss { loss: u32 },
}

/// `go trace`: one simulation.
#[derive(Debug, Serialize)]
pub struct Simulated {
    /// From the root down.
    pub path: Vec<Choice>,
    pub rollout: Vec<String>,
    /// The result, as `query result` gives it.
    pub result: String,
}

/// `go trace`: a later simulation of a long run.
#[derive(Debug, Serialize)]
pub struct Brief {
    /// For each level: who moves, the move, and its name.
    pub path: Vec<(usize, String, String)>,
    pub result: String,
}

/// The choice of a child.
#[derive(Debug, Serialize)]
pub struct Choice {
    /// Who chooses: 1 or 2.
    pub turn: usize,
    /// The parent's visits.
    pub visits: u32,
    /// The children that have been tried or proven, and how many others there are.
    pub children: Vec<Child>,
    pub untried: usize,
    /// The chosen child, with this simulation counted.
    pub chosen: Child,
}

/// A move's results, for the side that plays it.
#[derive(Debug, Serialize)]
pub struct Child {
    #[serde(rename = "move")]
    pub mv: String,
    pub name: String,
    pub visits: u32,
    pub wins: f64,
    /// UCT's exploration term.
    pub bonus: f32,
    /// `win`, `draw` or `loss`.
    pub proven: Option<&'static str>,
}

/// `query error`: the last refusal.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ErrorReport {
    /// The code that says what was refused.
    pub code: String,
    /// The code of its cause, if that has one.
    pub cause: Option<String>,
    /// The number of the refused move, from 1.
    pub ply: Option<usize>,
    /// The text after `error:`.
    pub message: String,
    /// The part of `message` that gives the reason.
    pub reason: String,
}

impl ErrorReport {
    pub fn new(error: &anyhow::Error) -> Self {
        let outermost = error.chain().find_map(|it| it.downcast_ref::<Error>());
        let chain = std::iter::successors(outermost, |it| it.cause());
        let mut coded = chain.filter_map(|it| Some((it, it.kind().code()?)));
        let (first, message) = (coded.next(), format!("{error:#}"));
        Self {
            code: first.map_or("bad-command", |(_, code)| code).into(),
            cause: coded.last().map(|(_, code)| code.into()),
            ply: first.and_then(|(it, _)| it.ply()),
            reason: first.and_then(|(it, _)| it.cause()).map_or(message.clone(), Error::to_string),
            message,
        }
    }
}
