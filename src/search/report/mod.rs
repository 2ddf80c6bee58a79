//! What a search tells its caller.

pub mod bounds;
pub mod forecast;
pub mod sketch;
pub mod trace;
pub mod variations;
pub mod watch;

use std::time::Duration;

use super::{Bounds, Forecast, Prospect, Simulation, Sketch};
use crate::game::{Move, Outcome, Proof, Side, Value, WinCurve};

/// A root move, with the play expected to follow.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The value for the side to move at the root.
    pub value: Value,
    /// The moves, from the root. There are none only when the game is over.
    pub moves: Vec<Move>,
}

/// The state of a search.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Report {
    /// The plies looked ahead.
    pub depth: u32,
    /// The plies looked ahead in the longest line.
    pub seldepth: u32,
    /// The nodes or simulations so far.
    pub nodes: u64,
    /// The time so far.
    pub elapsed: Duration,
    /// The best lines, the best first. There is at least one.
    pub lines: Vec<Line>,
    /// The simulations behind each line, if there were any.
    pub visits: Vec<u64>,
    /// The network's predictions, if one guided the simulations.
    pub forecast: Option<Forecast>,
    /// The thousandths of the transposition table that this search has filled, if it has one.
    pub table_fill: Option<u32>,
    /// The positions that were found in a tablebase, if there is one.
    pub tablebase_hits: Option<u64>,
    /// Whether it is proven that there is no win as quick as `go mate` asks for.
    pub has_no_mate: bool,
    /// A root move that is about to be searched, and its number. Such a report has nothing else.
    pub current_move: Option<(Move, usize)>,
    /// What the search did, if that was asked for.
    pub sketch: Option<Sketch>,
    /// The first simulations, if they were asked for.
    pub trace: Vec<Simulation>,
}

impl Report {
    /// What the forecast says of the move to play.
    pub fn prospect(&self) -> Option<&Prospect> {
        self.forecast.as_ref()?.of(*self.lines[0].moves.first()?)
    }
    /// The curve from this report's scores to chances: the game's `own`, or Elo's after simulations.
    pub fn win_curve(&self, own: WinCurve) -> WinCurve {
        if self.visits.is_empty() { own } else { WinCurve::ELO }
    }

    /// Puts `line` first, in place of any other that has its move.
    pub fn promote(&mut self, line: Line) {
        let index = self.lines.iter().position(|it| it.moves[0] == line.moves[0]);
        if !self.visits.is_empty() {
            let visits =
                index.filter(|&it| it < self.visits.len()).map(|it| self.visits.remove(it));
            self.visits.insert(0, visits.unwrap_or(0));
        }
        self.lines.retain(|it| it.moves[0] != line.moves[0]);
        self.lines.insert(0, line);
    }

    /// Replaces the first line with `line`, which has the same move, and moves it to the end.
    pub fn demote(&mut self, line: Line) {
        self.lines[0] = line;
        self.lines.rotate_left(1);
        let count = self.visits.len().min(self.lines.len());
        self.visits[..count].rotate_left(count.min(1));
    }

    /// A report whose nodes and time are still to be filled in.
    pub fn new(depth: usize, seldepth: usize, lines: Vec<Line>) -> Self {
        Self { depth: depth as u32, seldepth: seldepth.max(depth) as u32, lines, ..Self::default() }
    }
}

/// The final result of a search.
#[derive(Clone, Debug, PartialEq)]
pub struct Answer {
    /// The last report. Its first line starts with the move to play.
    pub report: Report,
    /// What was proven. The move to play achieves the lower bound.
    pub bounds: Bounds,
    /// The proven bounds on the final margin, in points.
    pub margin: Bounds,
}

impl Answer {
    /// The answer of a search that does not set out to prove anything.
    pub fn unproven(report: Report) -> Self {
        Self::proving(report, Bounds::UNKNOWN)
    }

    /// The answer of a search that proves no margin.
    pub fn proving(report: Report, bounds: Bounds) -> Self {
        Self { report, bounds, margin: Bounds::UNKNOWN }
    }

    /// The answer of a search that proves bounds on the margin, in a game that ends within `plies`.
    pub fn of_margin(report: Report, margin: Bounds, plies: Option<u32>) -> Self {
        Self { report, bounds: Bounds::of_margin(margin, plies), margin }
    }

    /// The final margin, if it is known.
    pub fn exact_margin(&self) -> Option<i32> {
        (self.margin.low == self.margin.high).then_some(self.margin.low)
    }

    /// The answer for a finished game. `mv` is a move for a client that plays on in a drawn one.
    pub fn game_over(outcome: Outcome, side: Side, margin: Option<i32>, mv: Option<Move>) -> Self {
        let proof = Proof::of(outcome, side);
        let line = Line { value: Value::Proven(proof), moves: Vec::from_iter(mv) };
        Self {
            report: Report::new(0, 0, vec![line]),
            bounds: Bounds::exactly(proof.score(0)),
            margin: margin.map_or(Bounds::UNKNOWN, Bounds::exactly),
        }
    }
}
