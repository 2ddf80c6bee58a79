//! Minimax: every move, to a fixed depth. It is the oracle for the other searches.

use super::walk::Walk;
use crate::game::score::INFINITY;
use crate::game::{Rules, Score};
use crate::search::control::budget::Aborted;

/// The value of `game` for MAX, who is the side to move at the root.
pub fn value<G: Rules>(walk: &mut Walk, game: &mut G) -> Result<Score, Aborted> {
    if let Some(score) = walk.leaf(game)? {
        return Ok(score);
    }
    let is_max = walk.is_max(game);
    let mut best = if is_max { -INFINITY } else { INFINITY };
    for mv in walk.moves(game) {
        let score = walk.after(game, mv, None, value)?;
        if (is_max && score > best) || (!is_max && score < best) {
            best = score;
            walk.prefer(mv);
        }
    }
    Ok(best)
}
