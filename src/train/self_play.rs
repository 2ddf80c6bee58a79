//! Playing one game, between two evaluations or within one.

use std::sync::Arc;
use std::time::Instant;

use anyhow::Result;

use super::shard::{NO_SCORE, Record};
use super::subject::Subject;
use crate::engine::Position;
use crate::network::Network;
use crate::search::{Algorithm, Context, Goal, Limits, Line, Memory, Request, Settings, Signals};
use crate::traits::score::is_extreme;
use crate::traits::{Outcome, Random, Score, Side, Value};

/// An opening is this many random moves, and up to as many again.
const RANDOM_PLIES: usize = 6;
/// A search may take this many times its soft limit, and the solver near the end this many.
const HARD_LIMIT: u64 = 10;
const SOLVER_LIMIT: u64 = 200;
/// Most games are called once both sides have seen such a lead for some plies. The others show how to win.
const WINNING: Score = 1000;
const WINNING_PLIES: usize = 4;
const PLAYED_OUT: usize = 5;
/// A game without an end in sight is drawn once it is this long, and has been level for some plies.
const DRAWING_LENGTH: usize = 80;
const LEVEL: Score = 10;
const LEVEL_PLIES: usize = 12;
/// Any game is called at this length.
const LONGEST_GAME: usize = 2000;
const MEBIBYTES: usize = 2;

/// A network, or `None` for the game's own evaluation.
pub type Evaluation = Option<Arc<Network>>;

/// One side of a game.
pub struct Player {
    evaluation: Evaluation,
    nodes: u64,
    memory: Memory,
}

impl Player {
    /// One that begins no new depth after `nodes`.
    pub fn new(evaluation: Evaluation, nodes: u64) -> Self {
        Self { evaluation, nodes, memory: Memory::new(MEBIBYTES) }
    }

    fn search(&mut self, position: &dyn Position, limits: Limits) -> Result<Line> {
        let settings = Settings { algorithm: Algorithm::AlphaBeta, ..Settings::default() };
        let request = Request {
            settings,
            limits,
            search_moves: Vec::new(),
            network: self.evaluation.clone(),
        };
        let context = Context {
            signals: &Signals::default(),
            start: Instant::now(),
            memory: &mut self.memory,
            observer: None,
        };
        Ok(position.search(&request, context)?.report.lines.swap_remove(0))
    }

    /// Near the end of a game with a margin, the label is exact.
    fn think(&mut self, position: &dyn Position) -> Result<Line> {
        let (left, solvable) = position.learning().plies_to_solve();
        if position.margin().is_some() && left.is_some_and(|plies| plies <= solvable / 2) {
            let limits = Limits {
                goal: Goal::SolveMargin,
                nodes: Some(SOLVER_LIMIT * self.nodes),
                ..Limits::default()
            };
            if let line @ Line { value: Value::Margin(_), .. } = self.search(position, limits)? {
                return Ok(line);
            }
        }
        self.search(
            position,
            Limits {
                soft_nodes: Some(self.nodes),
                nodes: Some(HARD_LIMIT * self.nodes),
                ..Limits::default()
            },
        )
    }
}

/// Plays from the random opening of `seed`. The first of `players` has the first side, and the last
/// the second.
pub fn play(subject: &Subject, seed: u64, players: &mut [&mut Player]) -> Result<Record> {
    let mut random = Random::new(seed);
    let start = if subject.starts.len() > 1 && random.below(2) == 0 {
        random.below(subject.starts.len())
    } else {
        0
    };
    let mut position = subject.starts[start].clone();
    let mut record = Record { start: start as u16, ..Record::default() };
    let room =
        position.learning().plies_to_solve().0.map_or(usize::MAX, |plies| plies as usize / 3);
    let plies = if room < 2 * RANDOM_PLIES {
        random.below(room + 1)
    } else {
        RANDOM_PLIES + random.below(RANDOM_PLIES + 1)
    };
    for _ in 0..plies {
        let moves = position.learning().opening_moves();
        let Some(&mv) = moves.get(random.below(moves.len())) else { break };
        position = position.after(mv);
        record.moves.push(mv);
        record.scores.push(NO_SCORE);
    }
    let may_be_called = random.below(PLAYED_OUT) > 0;
    // For the first player.
    let mut leads = Vec::new();
    record.result = loop {
        let (side, game) = (position.side_to_move(), position.learning());
        let sign = if side == Side::First { 1 } else { -1 };
        if position.outcome().is_some() || record.moves.len() == LONGEST_GAME {
            let half_points = position.outcome().unwrap_or(Outcome::Draw).half_points(Side::First);
            break position.margin().map_or(half_points as i32 - 1, |margin| sign * margin);
        }
        let Line { value, moves } = players[side.index() % players.len()].think(&*position)?;
        record.moves.push(moves[0]);
        record.scores.push(if game.is_quiet(moves[0]) { value.score() as i16 } else { NO_SCORE });
        leads.push(sign * value.score());
        let is_endless = game.plies_to_solve().0.is_none();
        if !subject.has_margin
            && let Some(result) = adjudicate(&leads, may_be_called, is_endless)
        {
            break result;
        }
        position = position.after(moves[0]);
    } as i16;
    Ok(record)
}

/// The result for the first player, if the scores leave no doubt.
fn adjudicate(leads: &[Score], may_be_called: bool, is_endless: bool) -> Option<i32> {
    let last = *leads.last()?;
    let lasted = |plies, holds: &dyn Fn(Score) -> bool| {
        leads.iter().rev().take_while(|&&it| holds(it)).count() >= plies
    };
    if is_extreme(last)
        || (may_be_called && lasted(WINNING_PLIES, &|it| it * last.signum() >= WINNING))
    {
        return Some(last.signum());
    }
    (is_endless && leads.len() >= DRAWING_LENGTH && lasted(LEVEL_PLIES, &|it| it.abs() <= LEVEL))
        .then_some(0)
}
