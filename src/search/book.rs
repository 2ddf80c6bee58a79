//! Playing from an opening book: the game's own, or a user's.

use super::{Answer, Bounds, Job, Line, Report};
use crate::game::score::WIN;
use crate::game::{Proof, Value};

/// A book's move, if it is wanted. Analysis and proofs never use one.
pub fn answer(job: &Job) -> Option<Answer> {
    let is_wanted = job.request.settings.uses_book && job.request.is_playing();
    is_wanted.then(|| by_weight(job).or_else(|| proven(job)))?
}

/// A move from a user's book, drawn at random by weight.
fn by_weight(job: &Job) -> Option<Answer> {
    let offer = |(mv, weight): (_, u16)| {
        let line = job.root.iter().find(|line| line.moves[0] == mv && weight > 0)?;
        Some((line, f32::from(weight)))
    };
    let (lines, weights): (Vec<_>, Vec<_>) =
        job.request.book.as_ref()?.moves(job.game).into_iter().filter_map(offer).unzip();
    let mut random = job.random(job.request.settings.games_begun);
    let line = (!lines.is_empty()).then(|| lines[random.weighted(&weights)].clone())?;
    Some(Answer::unproven(Report::new(1, 1, vec![line])))
}

/// The winning move in the game's own book. Weak levels do not use it.
fn proven(job: &Job) -> Option<Answer> {
    let (mv, plies) = job.game.known_win().filter(|_| job.level.is_none())?;
    let bounds = Bounds { low: Proof::Win(plies).score(0), high: WIN };
    let line = Line { value: Value::Decided { wins: true }, moves: vec![mv] };
    let is_allowed = job.root.iter().any(|line| line.moves[0] == mv);
    is_allowed.then(|| Answer::proving(Report::new(1, 1, vec![line]), bounds))
}
