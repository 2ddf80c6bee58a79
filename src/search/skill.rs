//! Playing below full strength: a short search of many moves, and a careless choice among them.

use super::{Algorithm, FULL_SKILL, Forecast, Goal, Limits, Report, Request, Settings};
use crate::traits::{Move, Random, Score, Value};

/// With a network, the levels below this play by its priors, and each one above doubles the search.
const FIRST_SEARCHING: u32 = 12;
const FEWEST_VISITS: u64 = 8;
/// What each level further down adds to the temperature of the priors.
const WARMING: f32 = 0.2;

/// The search to run in place of `request`, unless that is to be at full strength.
pub fn weakened(request: &Request) -> Option<Request> {
    let Request { settings, limits, .. } = *request;
    let level = settings.skill;
    let nodes = match request.resnet() {
        Some(_) => FEWEST_VISITS << level.saturating_sub(FIRST_SEARCHING),
        None => 1000 << (level / 2),
    };
    let searches = limits.goal == Goal::Play && settings.algorithm != Algorithm::Random;
    (level < FULL_SKILL && searches).then(|| Request {
        settings: Settings {
            lines: settings.lines.max((FULL_SKILL + 2 - level) as usize),
            ..settings
        },
        limits: Limits {
            depth: Some(limits.depth.unwrap_or(u32::MAX).min(1 + level / 2)),
            nodes: Some(limits.nodes.unwrap_or(u64::MAX).min(nodes)),
            movetime: limits.movetime.or(limits.default_time()),
            ..limits
        },
        ..request.clone()
    })
}

/// The index of a line whose value, give or take some noise, is the best.
fn by_value(report: &Report, level: u32, random: &mut Random) -> usize {
    let noise = 2 * (FULL_SKILL - level).pow(2) as usize;
    let (clearest, best) = (400 + 100 * level as Score, report.lines[0].value.score());
    let mut appeal = |score: Score| (score - best).max(-clearest) + random.below(noise) as Score;
    let appeals = report.lines.iter().map(|line| appeal(line.value.score()));
    appeals.enumerate().max_by_key(|&(_, appeal)| appeal).map_or(0, |(index, _)| index)
}

/// The same by the priors. The lines have the likeliest moves, so even the worst looks like a move.
fn by_prior(
    report: &Report,
    forecast: &Forecast,
    level: u32,
    is_stone: impl Fn(Move) -> bool,
    random: &mut Random,
) -> usize {
    let (first, temperature) =
        (&report.lines[0], WARMING * FIRST_SEARCHING.saturating_sub(level) as f32);
    // Whether to pass is left to the search.
    if temperature == 0.0 || first.value.is_certain() || !is_stone(first.moves[0]) {
        return 0;
    }
    let weight = |line: &super::Line| {
        let prospect = forecast.of(line.moves[0]).filter(|it| !it.is_futile && is_stone(it.mv));
        prospect.map_or(0.0, |it| libm::powf(it.prior, 1.0 / temperature))
    };
    random.weighted(&Vec::from_iter(report.lines.iter().map(weight)))
}

/// Brings the line to play to the front. At the lowest levels, even a loss may be overlooked.
/// `is_stone` tells other moves from a pass.
pub fn choose(
    report: &mut Report,
    settings: Settings,
    is_stone: impl Fn(Move) -> bool,
    random: &mut Random,
) {
    let is_lost = report.lines[0].value.is_lost();
    let chosen = match &report.forecast {
        Some(forecast) => by_prior(report, forecast, settings.skill, is_stone, random),
        None => by_value(report, settings.skill, random),
    };
    report.lines[..=chosen].rotate_right(1);
    // The first line's value is read as the position's, which a careless move does not make lost.
    if report.lines[0].value.is_lost() && !is_lost {
        report.lines[0].value = Value::Presumed { wins: false };
    }
    if let Some(visits) = report.visits.get_mut(..=chosen) {
        visits.rotate_right(1);
    }
    report.lines.truncate(settings.lines);
}
