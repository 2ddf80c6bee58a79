//! Reading a mate's line from the table. Parts of a proof may have been shortened since it was
//! stored, so its length is worked out again along the way.

use super::MateFinder;
use super::node::ending;
use crate::game::{Candidates, Derived, Move, Proof, Rules, Value};
use crate::search::Line;

/// An upper bound on the plies to a win, and the known moves of its line in reverse order.
type Win = (u32, Vec<Move>);

impl MateFinder<'_> {
    /// The line of `mv`, which wins within `length`.
    pub(super) fn line<G: Rules>(&self, game: &mut G, mv: Move, length: u32) -> Line {
        let (length, mut moves) = self.follow(game, mv, length);
        moves.reverse();
        Line { value: Value::Proven(Proof::Win(length)), moves }
    }

    fn follow<G: Rules>(&self, game: &mut G, mv: Move, length: u32) -> Win {
        let (length, mut moves) = game.after(mv, |next| self.rest(next, length - 1));
        moves.push(mv);
        (length + 1, moves)
    }

    /// The win from a position that is known to be won within `most`.
    fn rest<G: Rules>(&self, game: &mut G, most: u32) -> Win {
        if let Some((_, plies)) = ending(game, game.has_moves()) {
            return (plies, Vec::new());
        }
        let (length, moves) = match self.probe_win(game, most) {
            _ if game.side_to_move() != self.attacker => self.longest_defence(game, most),
            Some((mv, length)) if game.is_legal(mv) => self.follow(game, mv, length),
            _ => return (most, Vec::new()),
        };
        if let Some(&mv) = moves.last() {
            self.store_win(game, mv, length);
        }
        (length, moves)
    }

    /// Finds the defender's longest line, by following the reply with the highest bound until one holds.
    fn longest_defence<G: Rules>(&self, game: &mut G, most: u32) -> Win {
        let mut replies = Vec::new();
        game.candidates().all_moves(|mv, _| replies.push((most, Vec::new(), mv)));
        for (length, _, mv) in &mut replies {
            let known = game.after(*mv, |next| match ending(next, next.has_moves()) {
                Some((_, plies)) => Some(plies),
                None => self.probe_win(next, most - 1).map(|it| it.1),
            });
            *length = known.map_or(most, |it| it + 1);
        }
        loop {
            let longest = replies.iter_mut().max_by_key(|it| (it.0, it.1.len()));
            let (length, moves, mv) = longest.expect("the game is not over");
            if !moves.is_empty() {
                return (*length, std::mem::take(moves));
            }
            (*length, *moves) = self.follow(game, *mv, *length);
        }
    }
}
