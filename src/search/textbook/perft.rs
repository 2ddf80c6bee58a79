//! Counting the move sequences of a given length, to check a game's rules against published counts.

use crate::game::{Derived, Move, Rules};
use crate::search::Signals;

/// The count after each legal move, or `None` if it was stopped. `depth` is at least 1.
pub fn perft<G: Rules>(game: &G, depth: u32, signals: &Signals) -> Option<Vec<(Move, u64)>> {
    let (mut game, mut root, mut stack) = (game.clone(), Vec::new(), Vec::new());
    game.list_moves(&mut root);
    let divide = |mv| Some((mv, game.after(mv, |g| count(g, depth - 1, &mut stack, signals))?));
    root.into_iter().map(divide).collect()
}

fn count<G: Rules>(
    game: &mut G,
    depth: u32,
    stack: &mut Vec<Move>,
    signals: &Signals,
) -> Option<u64> {
    if depth == 0 {
        return Some(1);
    }
    let first = stack.len();
    if game.has_moves() {
        game.moves(|mv| stack.push(mv));
    }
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
