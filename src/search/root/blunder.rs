//! A last look at the move to play, so that even the shortest search does not allow mate in one.
//!
//! Only the chosen move's replies are tried, unless one of them wins. Trying every move's before the
//! search would delay its start on a big board.

use crate::search::any_game::AnyGame;
use std::cmp::Reverse;

use crate::game::{Move, Outcome, Proof, Value};
use crate::search::{Line, Report};

/// If the report's move loses at once and another of the `root` does not, puts that one first.
pub fn avoid(game: &dyn AnyGame, root: &[Line], report: &mut Report) {
    let first = &report.lines[0];
    // A win allows no mate, and where the margin is known, the smallest loss is what counts.
    if matches!(first.value, Value::Proven(Proof::Win(_)) | Value::Margin(_)) {
        return;
    }
    let mut position = game.duplicate();
    let Some(refuted) = refutation(&mut *position, first.moves[0]) else { return };
    // The search has not ranked the other moves, so prefer those that lose no material, then by score.
    let mut others =
        Vec::from_iter(root.iter().filter(|it| it.value != Value::Proven(Proof::Loss(2))));
    others.sort_by_key(|it| Reverse((game.static_exchange(it.moves[0], 0), it.value.score())));
    let mut lines = report.lines.iter().chain(others);
    let Some(safe) = lines.find(|it| refutation(&mut *position, it.moves[0]).is_none()) else {
        return;
    };
    let safe = safe.clone();
    report.demote(refuted);
    report.promote(safe);
}

/// The line in which `mv` loses on the spot, or to the reply.
fn refutation(game: &mut dyn AnyGame, mv: Move) -> Option<Line> {
    let opponent = !game.side_to_move();
    let is_lost = |game: &mut dyn AnyGame| game.outcome() == Some(Outcome::Win(opponent));
    let moves = game.after(mv, |next| {
        if next.outcome().is_some() || next.side_to_move() != opponent {
            return is_lost(next).then(|| vec![mv]);
        }
        let mut replies = next.move_list();
        replies.retain(|&reply| next.may_win(reply));
        replies.into_iter().find(|&reply| next.after(reply, is_lost)).map(|reply| vec![mv, reply])
    })?;
    Some(Line { value: Value::Proven(Proof::Loss(moves.len() as u32)), moves })
}
