//! Playing below full strength, as a person does: with a short search, and now and then with none.
//!
//! A level counts nodes on one thread and remembers nothing, so it is the same on any machine.

use crate::search::any_game::AnyGame;
use std::time::Duration;

use crate::game::{Move, Random, Score};
use crate::search::control::settings::{RATING_PER_SKILL, RATINGS};
use crate::search::control::time::Allowance;
use crate::search::{Algorithm, Goal, Limits, Request, Settings};

/// Each rung is a rating, the nodes after which no new depth begins, and the share of careless moves. They
/// are fitted to chess: see `docs/levels.md`.
const LADDER: [(u32, f32, f32); 7] = [
    (600, 60.0, 0.48),
    (1000, 210.0, 0.12),
    (1400, 700.0, 0.02),
    (1800, 2400.0, 0.0),
    (2200, 9500.0, 0.0),
    (2600, 48_000.0, 0.0),
    (2800, 125_000.0, 0.0),
];
/// The greatest random bonus on a move's score.
const NOISE: usize = 20;
/// The last depth is cut off at this many times the level's nodes.
const OVERRUN: u64 = 4;
/// The last depth is never cut off before this many nodes.
const FEWEST_NODES: u64 = 2000;
/// The memory of a level's search.
pub const MEBIBYTES: usize = 2;

/// With a resnet, lower skills play by its priors, and each higher skill doubles `FEWEST_VISITS`.
pub const FIRST_SEARCHING: u32 = 12;
const FEWEST_VISITS: u64 = 8;
/// The moves that skill 0 chooses among. Each skill above has one fewer.
const MOST_CHOICES: u32 = 22;

/// The parameters of a weak level.
#[derive(Clone, Copy)]
pub struct Level {
    /// The `Skill Level`, rounded down from the rating.
    pub skill: u32,
    nodes: u64,
    /// The share of moves that are chosen without a search.
    pub carelessness: f32,
}

impl Level {
    /// The level that `request` asks for, or `None` for full strength.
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

    /// The weakened request. It has a node limit, and its time limit only prevents a loss on the clock.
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

/// The bonus that a weak level adds to a move's score: its natural appeal, plus noise.
pub fn misjudgement(game: &dyn AnyGame, mv: Move, random: &mut Random) -> Score {
    game.appeal(mv) + random.below(NOISE) as Score
}
