//! Playing below full strength: a short search of many moves, and a careless choice among them.

use super::{FULL_SKILL, Goal, Limits, Report, Request, Settings};
use crate::traits::{Random, Score, Value};

/// The search to run in place of `request`, unless that is to be at full strength.
pub fn weakened(request: &Request) -> Option<Request> {
    let Request { settings, limits, .. } = *request;
    let level = settings.skill;
    (level < FULL_SKILL && limits.goal == Goal::Play).then(|| Request {
        settings: Settings {
            lines: settings.lines.max((FULL_SKILL + 2 - level) as usize),
            ..settings
        },
        limits: Limits {
            depth: Some(limits.depth.unwrap_or(u32::MAX).min(1 + level / 2)),
            nodes: Some(limits.nodes.unwrap_or(u64::MAX).min(1000 << (level / 2))),
            movetime: limits.movetime.or(limits.default_time()),
            ..limits
        },
        ..request.clone()
    })
}

/// Brings the line to play to the front. At the lowest levels, even a loss may be overlooked.
pub fn choose(report: &mut Report, settings: Settings, random: &mut Random) {
    let noise = 2 * (FULL_SKILL - settings.skill).pow(2) as usize;
    let clearest = 400 + 100 * settings.skill as Score;
    let (best, is_lost) = (report.lines[0].value.score(), report.lines[0].value.is_lost());
    let mut appeal = |score: Score| (score - best).max(-clearest) + random.below(noise) as Score;
    let appeals = report.lines.iter().map(|line| appeal(line.value.score()));
    let chosen =
        appeals.enumerate().max_by_key(|&(_, appeal)| appeal).map_or(0, |(index, _)| index);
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
