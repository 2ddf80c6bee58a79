//! Playing one game: an evaluation against itself, or against another.

mod alphabeta;
mod mcts;

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::shard::{Episode, NO_SCORE, Replay};
use super::subject::Subject;
use crate::engine::AnyPosition;
use crate::game::{Outcome, Random, Side};
use crate::network::Network;
use crate::platform::Instant;
use crate::search::{Algorithm, Context, Limits, Memory, Report, Request, Settings, Signals};

pub use alphabeta::label;

/// A game is drawn at this length.
pub const LONGEST_GAME: usize = 2000;
const MEBIBYTES: usize = 2;

/// A network, or `None` for the game's own evaluation.
pub type Evaluation = Option<Arc<Network>>;

/// The error by which a stopped run unwinds.
#[derive(Debug)]
pub struct Stopped;

impl std::fmt::Display for Stopped {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("the training was stopped")
    }
}

/// One side of a game.
pub struct Player {
    evaluation: Evaluation,
    nodes: u64,
    memory: Memory,
    signals: Arc<Signals>,
}

impl Player {
    /// A player that searches about `nodes` for a move. It fails with [`Stopped`] once `signals` say stop.
    pub fn new(evaluation: Evaluation, nodes: u64, signals: Arc<Signals>) -> Self {
        Self { evaluation, nodes, memory: Memory::new(MEBIBYTES), signals }
    }

    fn search(
        &mut self,
        position: &AnyPosition,
        settings: Settings,
        limits: Limits,
    ) -> Result<Report> {
        let Self { evaluation, memory, signals, .. } = self;
        let (settings, network) = (Settings { is_self_play: true, ..settings }, evaluation.clone());
        let request = Request { settings, limits, network, ..Request::default() };
        let context = Context { signals, start: Instant::now(), memory, observer: None };
        let report = position.search(&request, context)?.report;
        ensure!(!signals.is_stopped(), Stopped);
        Ok(report)
    }
}

/// A game in progress.
struct Table<'a, 'p> {
    subject: &'a Subject,
    players: &'a mut [&'p mut Player],
    random: Random,
    position: Arc<AnyPosition>,
    episode: Episode,
}

impl Table<'_, '_> {
    fn play(&mut self, mv: crate::game::Move, score: i16) {
        self.position = self.position.after(mv);
        self.episode.moves.push(mv);
        self.episode.scores.push(score);
    }

    fn open_at_random(&mut self, plies: usize) {
        for _ in 0..plies {
            let moves = self.position.game().near_moves();
            let Some(&mv) = moves.get(self.random.below(moves.len())) else { break };
            self.play(mv, NO_SCORE);
        }
    }

    /// The player to move, and its position.
    fn turn(&mut self) -> (&mut Player, &AnyPosition) {
        (self.players[self.position.side_to_move().index() % self.players.len()], &*self.position)
    }

    /// The result for the first player, once the game is over.
    fn result(&self) -> Option<i16> {
        let is_too_long = self.episode.moves.len() == LONGEST_GAME;
        let outcome = self.position.outcome().or(is_too_long.then_some(Outcome::Draw))?;
        let margin =
            self.position.margin().map(|it| it as i16 * self.position.side_to_move().sign() as i16);
        Some(margin.unwrap_or(outcome.half_points(Side::First) as i16 - 1))
    }
}

/// Plays from the random opening of `seed`. `players` has one player for each side, or one for both.
pub fn play(subject: &Subject, seed: u64, players: &mut [&mut Player]) -> Result<Replay> {
    let mut random = Random::new(seed);
    let is_unusual = subject.starts.len() > 1 && random.below(2) == 0;
    let number = if is_unusual { random.below(subject.starts.len()) } else { 0 };
    let (start, episode) =
        (subject.starts[number].clone(), Episode { start: number as u16, ..Episode::default() });
    let mut table = Table { subject, players, random, position: start.clone(), episode };
    let result = match subject.algorithm {
        Algorithm::Mcts => mcts::play(&mut table)?,
        _ => alphabeta::play(&mut table)?,
    };
    Ok(Replay { start, episode: Episode { result, ..table.episode } })
}
