//! The root moves before a search, and their lines after it.

pub mod blunder;

pub mod etiquette;
pub mod skill;
pub mod tablebase;

use crate::search::any_game::AnyGame;
use std::cmp::Reverse;

use super::control::objective::Objective;
use super::{Line, glance};
use crate::game::{Move, Outcome, Probe, Proof, Score, Value};

use crate::network::{Evaluator, Network};

/// The result of a position, if no search is needed to know it.
pub fn known_result(game: &dyn AnyGame) -> Option<Proof> {
    match (game.outcome(), game.probe()) {
        (Some(outcome), _) => Some(Proof::of(outcome, game.side_to_move())),
        (None, Probe::Decided(proof)) => Some(proof),
        (None, _) => None,
    }
}

/// [`known_result`] as a score, `ply` plies from the root.
fn known_score(game: &dyn AnyGame, ply: usize) -> Option<Score> {
    known_result(game).map(|proof| proof.score(ply))
}

/// An evaluator that uses `network`, or else the game's own evaluation.
pub fn evaluator<'a>(game: &dyn AnyGame, network: Option<&'a Network>) -> Evaluator<'a> {
    Evaluator::for_features(&|| game.feature_set(), game.shortcuts().caches_scores, network)
}

/// The static evaluation of a position, by `network` or else by the game itself.
pub fn evaluate(game: &dyn AnyGame, network: Option<&Network>) -> Value {
    match glance(game, network) {
        Some(evaluation) => Value::from_forecast(evaluation.value),
        None => Value::Estimate(game.evaluate(&mut evaluator(game, network))),
    }
}

/// A move that wins on the spot. Even in a lost position, people expect one to be blocked.
fn winning_move(game: &mut dyn AnyGame) -> Option<Move> {
    let (moves, win) = (game.move_list(), Outcome::Win(game.side_to_move()));
    moves.into_iter().find(|&mv| game.after(mv, |next| next.outcome() == Some(win)))
}

/// A line for each legal move, or for each of `search_moves`: sure wins first, sure losses last, and the
/// rest as the game ranks them.
pub fn lines(
    game: &dyn AnyGame,
    search_moves: &[Move],
    objective: Objective,
    mut evaluator: Option<&mut Evaluator>,
) -> Vec<Line> {
    let probe = game.probe();
    let mut ranks = if matches!(probe, Probe::Decided(_)) { Vec::new() } else { game.candidates() };
    let (mut game, mut moves) = (game.duplicate(), game.move_list());
    if let (Probe::Decided(Proof::Loss(_)), Some(&any)) = (probe, moves.first()) {
        ranks.extend(game.after(any, winning_move).map(|block| (block, 0)));
    }
    moves.retain(|mv| search_moves.is_empty() || search_moves.contains(mv));

    let mover = game.side_to_move();
    let look = |mv| {
        let value = game.after(mv, |next| {
            // A network knows more of dead stones than the quick count does.
            let is_open = evaluator.is_none() && next.is_judged();
            let known = if is_open { None } else { known_score(next, 1) };
            match (known, next.margin().filter(|_| objective.is_margin())) {
                (Some(_), Some(margin)) => Value::Margin(next.for_mover(mover, margin)),
                (Some(score), None) => objective.exact_value(next.for_mover(mover, score)),
                (None, _) => Value::Estimate(
                    next.for_mover(mover, evaluator.as_mut().map_or(0, |it| next.evaluate(it))),
                ),
            }
        });
        Line { value, moves: vec![mv] }
    };
    let mut lines: Vec<Line> = moves.into_iter().map(look).collect();
    sort_by_rank(&mut lines, &mut |line| {
        ranks.iter().find(|(mv, _)| *mv == line.moves[0]).map(|&(_, rank)| rank)
    });
    lines
}

/// A line for each legal move, with nothing known of it.
pub fn unvalued_lines(game: &dyn AnyGame) -> Vec<Line> {
    let line = |mv| Line { value: Value::Estimate(0), moves: vec![mv] };
    game.move_list().into_iter().map(line).collect()
}

/// Completes a won or lost line, which the search ended as soon as the probe knew the result.
pub fn finish_line(game: &dyn AnyGame, line: &mut Line) {
    let Value::Proven(Proof::Win(plies) | Proof::Loss(plies)) = line.value else { return };
    let (mover, mut game) = (game.side_to_move(), game.duplicate());
    for &mv in &line.moves {
        game.play(mv);
    }
    let mut score = line.value.score();
    score *= if game.side_to_move() == mover { 1 } else { -1 };
    if !matches!(game.probe(), Probe::Decided(_)) {
        return;
    }
    for ply in line.moves.len()..plies as usize {
        let moves = game.move_list();
        let keeps = |&mv: &Move| game.after(mv, |next| stays_under(next, ply + 1, -score));
        let Some(mv) = moves.iter().copied().find(keeps) else { return };
        game.play(mv);
        line.moves.push(mv);
        score = -score;
    }
}

/// Whether the probe shows, here or a ply later, that the side to move gets `score` at most.
fn stays_under(game: &mut dyn AnyGame, ply: usize, score: Score) -> bool {
    if let Some(known) = known_score(game, ply) {
        return known <= score;
    }
    let is_refuted =
        |next: &mut dyn AnyGame| known_score(next, ply + 1).is_some_and(|it| -it <= score);
    game.candidates().into_iter().all(|(mv, _)| game.after(mv, is_refuted))
}

/// Puts the best line first. Equal lines keep their order.
pub fn sort(lines: &mut [Line]) {
    lines.sort_by_key(|line| Reverse(line.value.score()));
}

/// Puts sure wins first and sure losses last, and the rest by their `rank`.
pub fn sort_by_rank(lines: &mut [Line], rank: &mut dyn FnMut(&Line) -> Option<i32>) {
    let proven = |line: &Line| if line.value.is_certain() { line.value.score() } else { 0 };
    lines.sort_by_cached_key(|line| Reverse((proven(line), rank(line))));
}
