//! Playouts for m,n,k games.

use super::Mnk;
use crate::game::{Move, Outcome, Playouts, Policy, Probe, Random, Rules};
use crate::games::rows::draw;

impl Mnk {
    /// Takes a win, blocks a threat, and otherwise plays anywhere.
    #[inline(always)]
    fn informed_playout(&mut self, random: &mut Random, moves: &mut Vec<Move>) -> Outcome {
        moves.clear();
        self.moves(|mv| moves.push(mv));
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
                self.play(mv);
            }
        }
    }
}

impl Playouts for Mnk {
    #[inline(always)]
    fn playout(&mut self, policy: Policy, random: &mut Random, moves: &mut Vec<Move>) -> Outcome {
        match (self.outcome(), policy) {
            (Some(outcome), _) => outcome,
            (None, Policy::Uniform) => self.lines.play_out(self.row(), self.side, random),
            (None, Policy::Informed) => self.informed_playout(random, moves),
        }
    }
}
