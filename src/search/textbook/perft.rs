//! Counting the move sequences of a given length, to check a game's rules against published counts.

use crate::game::Move;
use crate::search::Signals;
use crate::search::any_game::AnyGame;

/// The count after each legal move, or `None` if it was stopped. `depth` is at least 1.
pub fn perft(game: &dyn AnyGame, depth: u32, signals: &Signals) -> Option<Vec<(Move, u64)>> {
    let (mut game, root, mut stack) = (game.duplicate(), game.move_list(), Vec::new());
    let divide = |mv| Some((mv, game.after(mv, |g| count(g, depth - 1, &mut stack, signals))?));
    root.into_iter().map(divide).collect()
}

fn count(
    game: &mut dyn AnyGame,
    depth: u32,
    stack: &mut Vec<Move>,
    signals: &Signals,
) -> Option<u64> {
    if depth == 0 {
        return Some(1);
    }
    let first = stack.len();
    game.push_moves(stack);
    let mut total = 0;
    if depth == 1 {
        total = (stack.len() - first) as u64;
    } else if signals.is_stopped() {
        return None;
    } else {
        for index in first..stack.len() {
            total += game.after(stack[index], |game| count(game, depth - 1, stack, signals))?;
        }
    }
    stack.truncate(first);
    Some(total)
}
