//! Playing below full strength, as a person does: with a short search, and now and then with none.
//!
//! A level counts nodes on one thread and remembers nothing, so it is the same on any machine.

use crate::search::any_game::AnyGame;
use std::time::Duration;

use crate::game::{Move, Random, Score};
use crate::search::control::settings::{RATING_PER_SKILL, RATINGS};
use crate::search::control::time::Allowance;
use crate::search::{Algorithm, Goal, Limits, Request, Settings};

/// At some ratings: the nodes after which no new depth begins, and the share of careless moves.
/// They are fitted to chess: see `docs/levels.md`.
const LADDER: [(u32, f32, f32); 7] = [
    (600, 60.0, 0.48),
    (1000, 210.0, 0.12),
    (1400, 700.0, 0.02),
    (1800, 2400.0, 0.0),
    (2200, 9500.0, 0.0),
    (2600, 48_000.0, 0.0),
    (2800, 125_000.0, 0.0),
];
/// The most by which chance overrates a move.
const NOISE: usize = 20;
/// The last depth is cut off at this many times the level's nodes,
const OVERRUN: u64 = 4;
/// but never before this many.
const FEWEST_NODES: u64 = 2000;
/// The memory of a level's search.
pub const MEBIBYTES: usize = 2;

/// With a network for MCTS, the skills below this play by its priors, and each one above doubles the search.
pub const FIRST_SEARCHING: u32 = 12;
const FEWEST_VISITS: u64 = 8;
/// The moves that skill 0 chooses among. Each skill above has one fewer.
const MOST_CHOICES: u32 = 22;

/// How well to play.
#[derive(Clone, Copy)]
pub struct Level {
    /// The nearest `Skill Level` below.
    pub skill: u32,
    nodes: u64,
    /// The share of its moves that it makes without a search.
    pub carelessness: f32,
}

impl Level {
    /// That of `request`, unless it is for full strength.
    pub fn of(Request { settings, limits, .. }: &Request) -> Option<Self> {
        let searches = limits.goal == Goal::Play && settings.algorithm != Algorithm::Random;
        let rating = settings.limited_rating().filter(|_| searches)?;
        let rungs = LADDER.windows(2).find(|rungs| rating <= rungs[1].0)?;
        let ((low, fewer, careless), (high, more, careful)) = (rungs[0], rungs[1]);
        let share = (rating - low) as f32 / (high - low) as f32;
        Some(Self {
            skill: (rating - RATINGS[0]) / RATING_PER_SKILL,
            nodes: (fewer * libm::powf(more / fewer, share)) as u64,
            carelessness: careless + share * (careful - careless),
        })
    }

    /// The search to run in place of `request`. Time stops it only to save a loss on the clock.
    pub fn weaken(self, game: &dyn AnyGame, request: &Request) -> Request {
        let Request { mut settings, limits, .. } = *request;
        let nodes = match (request.resnet(), request.algorithm(game)) {
            (Some(_), _) => {
                settings.lines = settings.lines.max((MOST_CHOICES - self.skill) as usize);
                FEWEST_VISITS << self.skill.saturating_sub(FIRST_SEARCHING)
            }
            (None, Algorithm::Auto | Algorithm::AlphaBeta) => {
                settings.algorithm = Algorithm::AlphaBeta;
                (OVERRUN * self.nodes).max(FEWEST_NODES)
            }
            (None, _) => OVERRUN * self.nodes,
        };
        let time = Allowance::new(&limits, &settings, game.moves_left()).hard;
        let limits = Limits {
            nodes: Some(limits.nodes.unwrap_or(u64::MAX).min(nodes)),
            soft_nodes: Some(self.nodes),
            movetime: (time < Duration::MAX).then_some(time),
            deadline: None,
            clock: None,
            ..limits
        };
        let settings = Settings { threads: 1, ..settings };
        Request { settings, limits, ..request.clone() }
    }
}

/// What a level overrates a move by.
pub fn misjudgement(game: &dyn AnyGame, mv: Move, random: &mut Random) -> Score {
    game.appeal(mv) + random.below(NOISE) as Score
}
