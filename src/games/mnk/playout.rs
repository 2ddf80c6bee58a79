//! Playouts for m,n,k games.

use super::Mnk;
use crate::game::{Game, Heuristics, Move, Outcome, Playout, Policy, Probe, Random};
use crate::games::grid::draw;

impl Mnk {
    /// Takes a win, blocks a threat, and otherwise plays anywhere.
    #[inline(always)]
    fn informed_playout(&mut self, random: &mut Random, moves: &mut Vec<Move>) -> Outcome {
        self.list_moves(moves);
        let mut empty = moves.as_mut_slice();
        loop {
            if let Probe::Decided(proof) = self.probe() {
                return proof.outcome(self.side);
            }
            // Blocks stay in the list, so a drawn cell may be taken already.
            let choice = self
                .block()
                .map(Move::from)
                .or_else(|| draw(&mut empty, |count| random.below(count)));
            if let Some(mv) = choice.filter(|&mv| self.is_legal(mv)) {
                self.make(mv);
            }
        }
    }
}

impl Playout for Mnk {
    #[inline(always)]
    fn playout(&mut self, policy: Policy, random: &mut Random, moves: &mut Vec<Move>) -> Outcome {
        match (self.outcome(), policy) {
            (Some(outcome), _) => outcome,
            (None, Policy::Uniform) => self.lines.play_out(self.row(), self.side, random),
            (None, Policy::Informed) => self.informed_playout(random, moves),
        }
    }
}
