//! When to pass and when to resign, in games that end by agreement.

use crate::game::{Ending, Move, Outcome};
use crate::search::any_game::AnyGame;
use crate::search::params::{DOUBTFUL_COUNT, PASSING_MARGIN, PASSING_RISK, RESIGNATION_NODES};
use crate::search::{Line, Prospect, Report};

/// Takes an unseemly move out of the root moves, if there is a choice.
pub fn hold_back(
    game: &dyn AnyGame,
    ending: Option<&Ending>,
    root: &mut Vec<Line>,
) -> Option<Line> {
    let unseemly = (root.len() > 1).then(|| game.unseemly_move(ending))??;
    root.extract_if(.., |line| line.moves[0] == unseemly).next()
}

/// Puts the held-back move first if all the others lose, so that the position is not reported as lost.
pub fn release(held_back: &Line, report: &mut Report) {
    if report.lines[0].value.is_lost() {
        report.lines.insert(0, held_back.clone());
        report.visits.splice(..0, report.visits.first().map(|_| 0));
    }
}

/// Whether the deficit is too great to make up. A network's win rate nears zero long before then.
fn is_far_behind(game: &dyn AnyGame, prospect: &Prospect) -> bool {
    -2.0 * prospect.lead > game.moves_left().likely as f32
}

/// The pass that accepts a losing count, if the best move is futile. Such a move only loses more points,
/// unless the search is confident that the count is wrong.
pub fn concession(ending: Option<&Ending>, best: &Prospect) -> Option<Move> {
    let has_nothing_to_gain = best.is_futile && best.value < DOUBTFUL_COUNT;
    ending.filter(|it| it.is_lost && has_nothing_to_gain).map(|it| it.pass)
}

/// The move to play in place of a `best` one that is a pass: the most visited of those that gain
/// points. In a decided game points count for so little that the priors could outweigh them.
pub fn unfinished_business(
    ending: Option<&Ending>,
    best: &Prospect,
    all: &[Prospect],
) -> Option<Move> {
    ending.filter(|it| it.pass == best.mv)?;
    let gains = |it: &&Prospect| {
        it.visits > 0
            && !it.is_futile
            && it.lead > best.lead + PASSING_MARGIN
            && it.value > best.value - PASSING_RISK
    };
    all.iter().filter(gains).max_by_key(|it| it.visits).map(|it| it.mv)
}

/// Whether to resign instead of playing the report's move, if a chance below `percent` is hopeless.
pub fn resigns(game: &dyn AnyGame, report: &Report, percent: u32) -> bool {
    let (Line { value, moves }, is_late) = (&report.lines[0], game.may_resign());
    let is_searched = match report.prospect() {
        Some(prospect) => is_far_behind(game, prospect),
        None => report.nodes >= RESIGNATION_NODES && !report.visits.is_empty(),
    };
    let is_hopeless = (value.is_certain() || (is_late && is_searched))
        && 100.0 * value.win_rate() < f64::from(percent);
    // A pass can win by the strict count on stones that any player would call dead.
    let passes_out = is_late
        && percent > 0
        && moves.first().is_some_and(|&mv| !game.duplicate().after(mv, |next| next.has_moves()));
    let loses_count = || {
        game.judge(report.forecast.as_ref().map(|it| &it.ownership[..]))
            .map(|it| Outcome::of_lead(it.half_points) == Outcome::Win(!game.side_to_move()))
    };
    // Where the margin counts, a lost game is still worth playing.
    game.margin().is_none() && (is_hopeless || passes_out) && loses_count().unwrap_or(is_hopeless)
}
