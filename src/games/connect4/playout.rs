//! Connect Four's playouts.

use super::{Bits, Connect4};
use crate::game::{Move, Outcome, Playouts, Policy, Random, Rules};

impl<B: Bits> Connect4<B> {
    /// One of `cells`, which holds at least one cell and at most one in each column.
    fn sample(&self, cells: B, random: &mut Random) -> B {
        loop {
            let column = random.below(self.size.width.into()) as u32;
            let cell = cells & (B::from(0xff) << (8 * column));
            if cell.any() {
                return cell;
            }
        }
    }

    /// Drops `stone` and passes the turn, leaving the threats as they were.
    fn place(&mut self, stone: B) {
        (self.own, self.filled, self.side) = (self.theirs(), self.filled | stone, !self.side);
    }

    /// A uniform playout. It needs no threats, so it updates only the stones.
    #[inline(always)]
    fn uniform_playout(mut self, random: &mut Random) -> Outcome {
        while self.filled != self.board {
            let stone = self.sample(self.playable(), random);
            if (self.own | stone).has_four() {
                return Outcome::Win(self.side);
            }
            self.place(stone);
        }
        Outcome::Draw
    }

    /// Takes a win, and otherwise plays a move that does not lose at once.
    #[inline(always)]
    fn informed_playout(mut self, random: &mut Random) -> Outcome {
        while self.filled != self.board {
            if (self.playable() & self.own_wins).any() {
                return Outcome::Win(self.side);
            }
            let safe = self.safe();
            if !safe.any() {
                return Outcome::Win(!self.side);
            }
            let stone = if safe.without_first().any() { self.sample(safe, random) } else { safe };
            self.play(stone.first() as u16);
        }
        Outcome::Draw
    }
}

impl<B: Bits> Playouts for Connect4<B> {
    fn play_plainly(&mut self, mv: Move) {
        let stone = B::cell(mv.into());
        self.lost = (self.own | stone).has_four();
        self.place(stone);
    }

    #[inline(always)]
    fn playout(&mut self, policy: Policy, random: &mut Random, _: &mut Vec<Move>) -> Outcome {
        match (self.outcome(), policy) {
            (Some(outcome), _) => outcome,
            (None, Policy::Uniform) => self.uniform_playout(random),
            (None, Policy::Informed) => self.informed_playout(random),
        }
    }
}
