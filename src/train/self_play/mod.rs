//! Playing one game, between two evaluations or within one.

mod alphabeta;
mod mcts;

use std::sync::Arc;

use anyhow::Result;

use super::data::Game;
use super::shard::{NO_SCORE, Record};
use super::subject::Subject;
use crate::engine::AnyPosition;
use crate::game::{Outcome, Random, Side};
use crate::network::Network;
use crate::platform::Instant;
use crate::search::{Algorithm, Context, Limits, Memory, Report, Request, Settings, Signals};

pub use alphabeta::label;

/// Any game is called at this length.
pub const LONGEST_GAME: usize = 2000;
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
    /// One that searches about `nodes` for a move.
    pub fn new(evaluation: Evaluation, nodes: u64) -> Self {
        Self { evaluation, nodes, memory: Memory::new(MEBIBYTES) }
    }

    fn search(
        &mut self,
        position: &dyn AnyPosition,
        settings: Settings,
        limits: Limits,
    ) -> Result<Report> {
        let request =
            Request { settings, limits, network: self.evaluation.clone(), ..Request::default() };
        let context = Context {
            signals: &Signals::default(),
            start: Instant::now(),
            memory: &mut self.memory,
            observer: None,
        };
        Ok(position.search(&request, context)?.report)
    }
}

/// A game in progress.
struct Table<'a, 'p> {
    subject: &'a Subject,
    players: &'a mut [&'p mut Player],
    random: Random,
    position: Arc<dyn AnyPosition>,
    record: Record,
}

impl Table<'_, '_> {
    fn play(&mut self, mv: crate::game::Move, score: i16) {
        self.position = self.position.after(mv);
        self.record.moves.push(mv);
        self.record.scores.push(score);
    }

    fn open_at_random(&mut self, plies: usize) {
        for _ in 0..plies {
            let moves = self.position.learning().opening_moves();
            let Some(&mv) = moves.get(self.random.below(moves.len())) else { break };
            self.play(mv, NO_SCORE);
        }
    }

    /// The player to move, and its position.
    fn turn(&mut self) -> (&mut Player, &dyn AnyPosition) {
        (self.players[self.position.side_to_move().index() % self.players.len()], &*self.position)
    }

    /// That for the first player, once the game is over.
    fn result(&self) -> Option<i16> {
        let outcome = self
            .position
            .outcome()
            .or((self.record.moves.len() == LONGEST_GAME).then_some(Outcome::Draw))?;
        let margin =
            self.position.margin().map(|it| it as i16 * self.position.side_to_move().sign() as i16);
        Some(margin.unwrap_or(outcome.half_points(Side::First) as i16 - 1))
    }
}

/// Plays from the random opening of `seed`. The first of `players` has the first side, and the last
/// the second.
pub fn play(subject: &Subject, seed: u64, players: &mut [&mut Player]) -> Result<Game> {
    let mut random = Random::new(seed);
    let is_unusual = subject.starts.len() > 1 && random.below(2) == 0;
    let number = if is_unusual { random.below(subject.starts.len()) } else { 0 };
    let (start, record) =
        (subject.starts[number].clone(), Record { start: number as u16, ..Record::default() });
    let mut table = Table { subject, players, random, position: start.clone(), record };
    let result = if subject.algorithm == Algorithm::Mcts {
        mcts::play(&mut table)
    } else {
        alphabeta::play(&mut table)
    }?;
    Ok(Game { start, record: Record { result, ..table.record } })
}
