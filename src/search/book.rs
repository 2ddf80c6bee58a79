//! Playing from a game's opening book.

use super::{Answer, Bounds, Goal, Job, Line, Report};
use crate::traits::score::WIN;
use crate::traits::{Proof, Searchable, Value};

/// The book's move, if it is wanted. Analysis and proofs never use it.
pub fn answer<G: Searchable>(job: &Job<G>) -> Option<Answer> {
    let (settings, limits) = (job.request.settings, job.request.limits);
    let is_wanted =
        settings.uses_book && limits.goal == Goal::Play && !limits.infinite && settings.lines == 1;
    let (mv, plies) = is_wanted.then(|| job.game.book_move())??;
    let bounds = Bounds { low: Proof::Win(plies).score(0), high: WIN };
    let line = Line { value: Value::Decided { wins: true }, moves: vec![mv] };
    let is_allowed = job.root.iter().any(|line| line.moves[0] == mv);
    is_allowed.then(|| Answer::proving(Report::new(1, 1, vec![line]), bounds))
}
