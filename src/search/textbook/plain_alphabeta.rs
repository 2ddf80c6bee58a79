//! Alpha-beta as the textbook has it: minimax's value, without the moves that cannot change it.

use super::walk::Walk;
use crate::game::score::INFINITY;
use crate::game::{Rules, Score};
use crate::search::control::budget::Aborted;

/// The value of `game` for MAX, who is the side to move at the root.
///
/// Elsewhere MAX is already sure of `alpha`, and MIN of `beta`. A value that is not between them
/// will not be chosen, so a bound on it is enough.
pub fn value<G: Rules>(
    walk: &mut Walk,
    game: &mut G,
    mut alpha: Score,
    mut beta: Score,
) -> Result<Score, Aborted> {
    if let Some(score) = walk.leaf(game)? {
        return Ok(score);
    }
    let is_max = walk.is_max(game);
    let mut best = if is_max { -INFINITY } else { INFINITY };
    for mv in walk.moves(game) {
        let search = |walk: &mut Walk, game: &mut G| value(walk, game, alpha, beta);
        let score = walk.after(game, mv, Some((alpha, beta)), search)?;
        if is_max && score > best {
            (best, alpha) = (score, alpha.max(score));
            walk.prefer(mv);
        }
        if !is_max && score < best {
            (best, beta) = (score, beta.min(score));
            walk.prefer(mv);
        }
        if alpha >= beta {
            break;
        }
    }
    Ok(best)
}
