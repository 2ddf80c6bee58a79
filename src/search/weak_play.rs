//! Choosing the move of a weak level, once its short search is over.

use std::cmp::Reverse;

use super::params::PRIOR_TEMPERATURE;
use super::root::skill::{FIRST_SEARCHING, Level, misjudgement};
use super::{Forecast, Job, Line, Report};
use crate::game::{Move, Proof, Random, Score, Value};

/// The share of the legal moves that a careless move is chosen from.
const NOTICED: f32 = 0.5;
/// Below this score, a level does not give up material to delay the loss.
const HOPELESS: Score = -500;
/// Above this score the win is routine, and no move is careless.
const ROUTINE: Score = 2000;
/// A capture that wins this much is never missed.
const OBVIOUS_GAIN: Score = 450;
/// The temperature of the network's policy rises by a quarter for each skill level below
/// `FIRST_SEARCHING`. The priors have been warmed once already.
const WARMING: f32 = 0.25 / PRIOR_TEMPERATURE;

/// Moves the line to play to the front of `report`, and keeps only `lines` lines.
pub fn choose(level: Level, job: &Job, report: &mut Report, lines: usize) {
    let mut random = job.random(job.request.settings.games_begun);
    let (best, has_cell) = (&report.lines[0], |mv| job.game.target_cell(mv).is_some());
    let is_desperate = best.value.score() < HOPELESS && !job.game.static_exchange(best.moves[0], 0);
    let mut chosen = match &report.forecast {
        Some(forecast) => by_prior(level, report, forecast, has_cell, &mut random),
        None if random.fraction() < level.carelessness && best.value.score() < ROUTINE => {
            greedy_line(job, NOTICED, &mut random)
        }
        None if is_desperate => greedy_line(job, 1.0, &mut random),
        None => best,
    }
    .clone();
    // Callers read the first line's value as the position's, and a careless move does not prove it lost.
    if chosen.value.is_lost() && !best.value.is_lost() {
        chosen.value = Value::Presumed { wins: false };
    }
    report.promote(chosen);
    report.lines.truncate(lines);
}

/// Samples a line by its prior. The lines hold only the likeliest moves, so even the worst is plausible.
fn by_prior<'a>(
    level: Level,
    report: &'a Report,
    forecast: &Forecast,
    has_cell: impl Fn(Move) -> bool,
    random: &mut Random,
) -> &'a Line {
    let (first, temperature) =
        (&report.lines[0], WARMING * FIRST_SEARCHING.saturating_sub(level.skill) as f32);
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

/// The move that looks best without considering the reply, among a random `share` of the moves. It always
/// takes a win in one, and avoids losing a static exchange.
fn greedy_line<'a>(job: &'a Job, share: f32, random: &mut Random) -> &'a Line {
    let (mut game, mut evaluator, mover) =
        (job.game.duplicate(), job.evaluator(), job.game.side_to_move());
    let appeal = |line: &&Line| {
        let (mv, is_noticed) = (line.moves[0], random.fraction() < share);
        let looks = game.after(mv, |next| match next.outcome() {
            None => next.for_mover(mover, next.evaluate(&mut evaluator)),
            Some(_) => line.value.score(),
        });
        Reverse((
            line.value == Value::Proven(Proof::Win(1)),
            job.game.static_exchange(mv, 0),
            is_noticed || job.game.static_exchange(mv, OBVIOUS_GAIN),
            line.value.score().signum() * Score::from(line.value.is_certain()),
            looks + misjudgement(job.game, mv, random),
        ))
    };
    job.root.iter().min_by_key(appeal).expect("there is a move")
}
