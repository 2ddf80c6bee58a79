//! Playouts for m,n,k games.

use super::{Mnk, to_cell, to_move};
use crate::game::{Game, Heuristics, Move, Outcome, Playout, Policy, Probe, Proof, Random};

impl Mnk {
    /// Needs no tally, so it keeps only the stones up to date.
    #[inline(always)]
    fn uniform_playout(&mut self, random: &mut Random, mut empty: &mut [Move]) -> Outcome {
        let mut side = self.side;
        while let Some(mv) = draw(&mut empty, random) {
            self.lines.toggle(side, to_cell(mv));
            if self.lines.in_row_of(self.k, side, to_cell(mv)) {
                return Outcome::Win(side);
            }
            side = !side;
        }
        Outcome::Draw
    }

    /// Takes a win, blocks a threat, and otherwise plays anywhere.
    #[inline(always)]
    fn informed_playout(&mut self, random: &mut Random, mut empty: &mut [Move]) -> Outcome {
        loop {
            match self.probe() {
                Probe::Decided(Proof::Win(_)) => return Outcome::Win(self.side),
                Probe::Decided(Proof::Loss(_)) => return Outcome::Win(!self.side),
                Probe::Decided(Proof::Draw) => return Outcome::Draw,
                Probe::Forced | Probe::Open => {}
            }
            // Blocks stay in the list, so a drawn cell may be taken already.
            let choice = self.block().map(to_move).or_else(|| draw(&mut empty, random));
            if let Some(mv) = choice.filter(|&mv| self.is_legal(mv)) {
                self.make(mv);
            }
        }
    }
}

/// Takes a random move out of `moves`.
#[inline(always)]
fn draw(moves: &mut &mut [Move], random: &mut Random) -> Option<Move> {
    let index = random.below(moves.len());
    let last = *moves.split_off_last_mut()?;
    Some(moves.get_mut(index).map_or(last, |slot| std::mem::replace(slot, last)))
}

impl Playout for Mnk {
    #[inline(always)]
    fn playout(&mut self, policy: Policy, random: &mut Random, moves: &mut Vec<Move>) -> Outcome {
        self.list_moves(moves);
        match (self.outcome(), policy) {
            (Some(outcome), _) => outcome,
            (None, Policy::Uniform) => self.uniform_playout(random, moves),
            (None, Policy::Informed) => self.informed_playout(random, moves),
        }
    }
}
