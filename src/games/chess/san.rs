//! Reading Standard Algebraic Notation, as people type it.

use anyhow::{Result, bail};

use super::Chess;
use crate::traits::{Game, Move, Notation, refusal};

/// A name without the marks that people add or leave out at will.
fn bare(name: &str) -> String {
    name.replace(['x', '+', '#', '=', '!', '?', '-'], "").replace(['0', 'o'], "O")
}

/// Whether `typed` is `name`, but for the square that it starts from or the piece that it promotes to.
fn is_short_for(typed: &str, name: &str) -> bool {
    let is_piece = name.len() > 3 && name.starts_with(['N', 'B', 'R', 'Q']);
    let is_promotion = name.ends_with(['N', 'B', 'R', 'Q']);
    (is_piece && typed.strip_prefix(&name[..1]) == Some(&name[name.len() - 2..]))
        || (is_promotion && typed == &name[..name.len() - 1])
}

pub fn read(game: &Chess, text: &str) -> Result<Move> {
    let mut names = Vec::new();
    game.legal_moves(|mv| names.push((mv, bare(&game.recorded_name(mv)))));
    let typed = bare(text);
    // Letter case matters only in that `B` is always a bishop, and `b` first of all a pawn.
    let is_loosely = |name: &str| {
        name.eq_ignore_ascii_case(&typed) && (name.starts_with('B') || !typed.starts_with('B'))
    };
    let found = names.iter().filter(|(_, name)| is_loosely(name));
    if let Some((mv, _)) = found.max_by_key(|(_, name)| name.starts_with('b')) {
        return Ok(*mv);
    }
    let meant = names.iter().filter(|(_, name)| is_short_for(&typed, name));
    match meant.map(|&(mv, _)| game.recorded_name(mv)).collect::<Vec<_>>().as_slice() {
        [] => bail!(refusal!(
            "no-such-move",
            "expected a move that is legal here, written as e2e4, e7e8q or Nf3"
        )),
        meant => bail!(refusal!("ambiguous", "it could mean {}", meant.join(" or "))),
    }
}
