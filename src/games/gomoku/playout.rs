//! Gomoku's playouts.

use super::Gomoku;
use super::heuristics::RANK;
use crate::game::{Candidates, Move, Outcome, Playouts, Policy, Probe, Random, Rules};
use crate::games::rows::Row;

/// A playout that has lasted this long has little to do with where it began, and counts as a draw.
const LONGEST_PLAYOUT: usize = 60;
/// The greatest random bonus on a move's log-odds, in hundredths.
const NOISE: usize = 300;

impl Gomoku {
    pub(super) fn row(&self) -> Row {
        Row { length: 5, is_exact: self.is_exact }
    }

    /// Answers threats, and otherwise plays one of the likeliest moves.
    fn informed_playout(&mut self, random: &mut Random, moves: &mut Vec<Move>) -> Outcome {
        moves.clear();
        loop {
            match self.probe() {
                Probe::Decided(proof) => return proof.outcome(self.side),
                _ if moves.len() == LONGEST_PLAYOUT => return Outcome::Draw,
                _ => {}
            }
            let mut best = (i32::MIN, 0);
            self.quiet_moves(|mv, rank| {
                best = best.max((rank + RANK * random.below(NOISE) as i32, mv));
            });
            if best.0 == i32::MIN {
                self.moves(|mv| best.1 = mv);
            }
            moves.push(best.1);
            self.play(best.1);
        }
    }
}

impl Playouts for Gomoku {
    fn play_plainly(&mut self, mv: Move) {
        self.lines.toggle(self.side, mv.into());
        self.tally.winner = self.lines.wins(self.row(), self.side, mv.into()).then_some(self.side);
        self.tally.empty_cells -= 1;
        self.side = !self.side;
    }

    fn rewind(&mut self, start: &Self) {
        self.lines.clone_from(&start.lines);
        (self.tally.winner, self.tally.empty_cells) = (start.tally.winner, start.tally.empty_cells);
        self.side = start.side;
    }

    #[inline(always)]
    fn playout(&mut self, policy: Policy, random: &mut Random, moves: &mut Vec<Move>) -> Outcome {
        match (self.outcome(), policy) {
            (Some(outcome), _) => outcome,
            (None, Policy::Uniform) => self.lines.play_out(self.row(), self.side, random),
            (None, Policy::Informed) => self.informed_playout(random, moves),
        }
    }

    fn expands_after(&self) -> u32 {
        if self.is_threatened() { 1 } else { 4 }
    }
}
