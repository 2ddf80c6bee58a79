//! Playing below full strength, as a person does: with a short search, and now and then with none.
//!
//! A level counts nodes on one thread and remembers nothing, so it is the same on any machine.

use std::cmp::Reverse;
use std::time::Duration;

use crate::game::{Derived, Manners, Move, Ordering, Proof, Random, Rules, Score, Value};
use crate::search::control::settings::{RATING_PER_SKILL, RATINGS};
use crate::search::control::time::Allowance;
use crate::search::{Algorithm, Forecast, Goal, Job, Limits, Line, Report, Request, Settings};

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
/// The share of the moves that a careless look takes in.
const NOTICED: f32 = 0.5;
/// With a score below this, it does not give more away to put off the end.
const HOPELESS: Score = -500;
/// With a score above this, what is left is routine, and no move is careless.
const ROUTINE: Score = 2000;
/// A capture that wins this much is never missed.
const OBVIOUS_GAIN: Score = 450;
/// The last depth is cut off at this many times the level's nodes,
const OVERRUN: u64 = 4;
/// but never before this many.
const FEWEST_NODES: u64 = 2000;
/// The memory of a level's search.
pub const MEBIBYTES: usize = 2;

/// With a network for MCTS, the skills below this play by its priors, and each one above doubles the search.
const FIRST_SEARCHING: u32 = 12;
const FEWEST_VISITS: u64 = 8;
/// The moves that skill 0 chooses among. Each skill above has one fewer.
const MOST_CHOICES: u32 = 22;
/// What each skill further down adds to the temperature of the priors.
const WARMING: f32 = 0.2;

/// How well to play.
#[derive(Clone, Copy)]
pub struct Level {
    /// The nearest `Skill Level` below.
    skill: u32,
    nodes: u64,
    carelessness: f32,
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
    pub fn weaken<G: Rules>(self, game: &G, request: &Request) -> Request {
        let Request { mut settings, limits, .. } = *request;
        let nodes = match (request.resnet(), request.algorithm::<G>()) {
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
        let time = Allowance::new(&limits, &settings, game.manners().moves_left()).hard;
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

    /// Brings the line to play to the front of the search's `report`, and leaves so many `lines`.
    pub fn choose<G: Rules>(self, job: &Job<G>, report: &mut Report, lines: usize) {
        let mut random = job.random(job.request.settings.games_begun);
        let (best, has_cell) = (&report.lines[0], |mv| job.game.target_cell(mv).is_some());
        let is_desperate =
            best.value.score() < HOPELESS && !job.game.ordering().static_exchange(best.moves[0], 0);
        let mut chosen = match &report.forecast {
            Some(forecast) => self.by_prior(report, forecast, has_cell, &mut random),
            None if random.fraction() < self.carelessness && best.value.score() < ROUTINE => {
                greedy_line(job, NOTICED, &mut random)
            }
            None if is_desperate => greedy_line(job, 1.0, &mut random),
            None => best,
        }
        .clone();
        // The first line's value is read as the position's, which a careless move does not make lost.
        if chosen.value.is_lost() && !best.value.is_lost() {
            chosen.value = Value::Presumed { wins: false };
        }
        report.promote(chosen);
        report.lines.truncate(lines);
    }

    /// The lines have the likeliest moves, so even the worst looks like a move.
    fn by_prior<'a>(
        self,
        report: &'a Report,
        forecast: &Forecast,
        has_cell: impl Fn(Move) -> bool,
        random: &mut Random,
    ) -> &'a Line {
        let (first, temperature) =
            (&report.lines[0], WARMING * FIRST_SEARCHING.saturating_sub(self.skill) as f32);
        // Whether to pass is left to the search.
        if temperature == 0.0 || first.value.is_certain() || !has_cell(first.moves[0]) {
            return first;
        }
        let weight = |line: &Line| {
            let prospect = forecast.of(line.moves[0]).filter(|it| !it.is_futile && has_cell(it.mv));
            prospect.map_or(0.0, |it| libm::powf(it.prior, 1.0 / temperature))
        };
        &report.lines[random.weighted(&Vec::from_iter(report.lines.iter().map(weight)))]
    }
}

/// What a level overrates a move by.
pub fn misjudgement(game: &impl Rules, mv: Move, random: &mut Random) -> Score {
    game.manners().appeal(mv) + random.below(NOISE) as Score
}

/// The move that looks best with no thought for the reply, among a `share` of them. It takes a win
/// at once, and puts nothing where it can be taken for less.
fn greedy_line<'a, G: Rules>(job: &'a Job<G>, share: f32, random: &mut Random) -> &'a Line {
    let (mut game, mut evaluator, mover) =
        (job.game.clone(), job.evaluator(), job.game.side_to_move());
    let appeal = |line: &&Line| {
        let (mv, is_noticed) = (line.moves[0], random.fraction() < share);
        let looks = game.after(mv, |next| match next.outcome() {
            None => next.for_mover(mover, evaluator.evaluate(next)),
            Some(_) => line.value.score(),
        });
        Reverse((
            line.value == Value::Proven(Proof::Win(1)),
            job.game.ordering().static_exchange(mv, 0),
            is_noticed || job.game.ordering().static_exchange(mv, OBVIOUS_GAIN),
            line.value.score().signum() * Score::from(line.value.is_certain()),
            looks + misjudgement(job.game, mv, random),
        ))
    };
    job.root.iter().min_by_key(appeal).expect("there is a move")
}
