//! Playing one game: an evaluation against itself, or against another.

mod alphabeta;
mod mcts;
mod opening;

use std::sync::Arc;
use std::time::Duration;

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

/// A search, and the evaluation that it uses.
#[derive(Clone)]
pub struct Entrant {
    evaluation: Evaluation,
    algorithm: Algorithm,
}

impl Entrant {
    /// A network is used by the search that it is for. Without one, the search is `algorithm`.
    pub fn new(evaluation: Evaluation, algorithm: Algorithm) -> Self {
        Self { algorithm: evaluation.as_deref().map_or(algorithm, Algorithm::of), evaluation }
    }

    pub fn with_network(&self, network: Arc<Network>) -> Self {
        Self::new(Some(network), self.algorithm)
    }
}

/// How hard a player thinks about each move.
#[derive(Clone, Copy)]
pub enum Effort {
    /// The nodes after which alpha-beta begins no new depth, or the simulations of MCTS.
    Nodes(u64),
    Time(Duration),
}

/// One side of a game.
pub struct Player {
    entrant: Entrant,
    effort: Effort,
    memory: Memory,
    signals: Arc<Signals>,
    /// Its last game of self-play, which the next may branch off.
    last: Option<Episode>,
}

impl Player {
    /// Alpha-beta with no network. It fails with [`Stopped`] once `signals` say stop.
    pub fn new(effort: Effort, signals: Arc<Signals>) -> Self {
        let entrant = Entrant::new(None, Algorithm::AlphaBeta);
        Self { entrant, effort, memory: Memory::new(MEBIBYTES), signals, last: None }
    }

    /// Plays as `entrant` from now on.
    pub fn enter(&mut self, entrant: &Entrant) -> &mut Self {
        let network = |it: &Entrant| it.evaluation.as_ref().map(Arc::as_ptr);
        if network(&self.entrant) != network(entrant) {
            self.memory.forget();
        }
        self.entrant = entrant.clone();
        self
    }

    fn search(&mut self, position: &AnyPosition, seed: u64, limits: Limits) -> Result<Report> {
        let Self { entrant: Entrant { evaluation, algorithm }, effort, memory, signals, .. } = self;
        let is_self_play = matches!(effort, Effort::Nodes(_));
        let settings =
            Settings { algorithm: *algorithm, seed, is_self_play, ..Settings::default() };
        let request =
            Request { settings, limits, network: evaluation.clone(), ..Request::default() };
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
    let (position, episode) =
        (subject.starts[number].clone(), Episode { start: number as u16, ..Episode::default() });
    let mut table = Table { subject, players, random, position, episode };
    let result = match (table.players[0].entrant.algorithm, table.players[0].effort) {
        (Algorithm::Mcts, Effort::Nodes(simulations)) => mcts::play(&mut table, simulations)?,
        _ => alphabeta::play(&mut table)?,
    };
    let start = subject.starts[usize::from(table.episode.start)].clone();
    Ok(Replay { start, episode: Episode { result, ..table.episode } })
}
