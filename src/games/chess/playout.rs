//! Random games of chess.

use super::Chess;
use crate::game::{Move, Outcome, Playouts, Policy, Random, Rules};

impl Playouts for Chess {
    /// Picks from the sets of moves without listing them.
    #[inline(always)]
    fn playout(&mut self, _: Policy, random: &mut Random, _: &mut Vec<Move>) -> Outcome {
        loop {
            let (sets, count) = self.moves_by_piece();
            let total = sets[..count].iter().map(|moves| moves.len()).sum();
            if total == 0 || self.is_drawn_by_rule() {
                return self.outcome().expect("the game is over");
            }
            let (mut set, mut index) = (0, random.below(total));
            while index >= sets[set].len() {
                (set, index) = (set + 1, index - sets[set].len());
            }
            self.move_piece(sets[set].into_iter().nth(index).expect("the set is that large"));
        }
    }
}
