//! When to pass and when to resign, in games where people agree on the result.

use super::params::{CONCESSION_CHANCE, CONCESSION_VISITS, RESIGNATION_NODES};
use super::{Line, Report};
use crate::traits::{Move, Outcome, Scoring, Value};

/// Takes a hollow win out of the root moves, if there is a choice.
pub fn hold_back(game: &impl Scoring, root: &mut Vec<Line>) -> Option<Line> {
    let hollow = (root.len() > 1).then(|| game.hollow_win())??;
    root.extract_if(.., |line| line.moves[0] == hollow).next()
}

/// Brings the move that was held back to the front, if all the others lose. The position does not.
pub fn release(held_back: &Line, report: &mut Report) {
    if report.lines[0].value.is_lost() {
        report.lines.insert(0, held_back.clone());
        report.visits.splice(..0, report.visits.first().map(|_| 0));
    }
}

/// The move that ends a hopeless game, given the best move's value and its simulations.
pub fn concession(game: &impl Scoring, best: Value, visits: u64) -> Option<Move> {
    game.concession().filter(|_| visits >= CONCESSION_VISITS && best.win_rate() < CONCESSION_CHANCE)
}

/// Whether to resign instead of playing the report's move, if a chance below `percent` is hopeless.
pub fn resigns(game: &impl Scoring, report: &Report, percent: u32) -> bool {
    let (Line { value, moves }, is_late) = (&report.lines[0], game.concession().is_some());
    let is_sure = value.is_certain()
        || (is_late && report.nodes >= RESIGNATION_NODES && !report.visits.is_empty());
    // A pass can win by the strict count on stones that any player would call dead.
    let passes_out_a_loss = || {
        let ends_game = |&mv: &Move| game.clone().after(mv, |next| next.outcome().is_some());
        let loss = Outcome::Win(!game.side_to_move());
        moves.first().is_some_and(ends_game)
            && game.judge().is_some_and(|it| Outcome::of_lead(it.half_points) == loss)
    };
    // Where the margin counts, a lost game is still worth playing.
    game.margin().is_none()
        && ((is_sure && 100.0 * value.win_rate() < f64::from(percent))
            || (is_late && percent > 0 && passes_out_a_loss()))
}
