//! The solver's move ordering: how quickly a move is likely to be proven good.

use super::weights::WEIGHTS;
use super::{Bits, Connect4};
use crate::game::Move;

/// With at most this many empty cells, counting open rows costs more time than it saves.
const FEW_CELLS: u32 = 17;

/// Indices of weights. Each of the first three has two: for an even number of empty cells, then for an odd. A
/// cell is *due* to the side that gets it if the board fills up in turn.
const DUE_THREAT: usize = 0;
const OTHER_THREAT: usize = 2;
const DUE_CELL: usize = 4;
const FROM_SIDE: usize = 6;
const SAFE_REPLY: usize = 7;
const HALF_FULL_ROW: usize = 8;
const OPPONENTS_ROW: usize = 9;
const HEIGHT: usize = 10;
/// A stone two cells below its side's threat leaves the opponent no move in that column.
const CLOSED_COLUMN: usize = 11;
const SHARED_THREAT: usize = 12;

impl<B: Bits> Connect4<B> {
    #[inline(always)]
    pub(super) fn rate(&self, last: Move) -> i32 {
        let weights = self.order_weights();
        let worth = |index: usize, amount: u32| i32::from(weights[index]) * amount as i32;
        let (empty, stones, column) = (self.empty(), self.theirs(), u32::from(last / 8));
        let (parity, due) = (empty.count() as usize % 2, !self.due_cells());
        // A threat just above one of the opponent's never comes into play.
        let threats = self.their_wins & empty & !((self.own_wins & empty) << 1);
        let stone = B::cell(last.into());
        let rating = worth(DUE_THREAT + parity, (threats & due).count())
            + worth(OTHER_THREAT + parity, (threats & !due).count())
            + worth(DUE_CELL + parity, (stone & due).count())
            + worth(FROM_SIDE, column.min(u32::from(self.size.width) - 1 - column))
            + worth(HEIGHT, u32::from(last % 8))
            + worth(CLOSED_COLUMN, (threats & stone << 2).count())
            + worth(SHARED_THREAT, (threats & self.own_wins).count())
            + worth(SAFE_REPLY, self.safe().count());
        if empty.count() <= FEW_CELLS {
            return rating;
        }
        let (mut half_full, mut open_to_mover) = (0, 0);
        for step in [7, 8, 9] {
            let (one, two) = (stones | stones >> step, stones & stones >> step);
            let has_two = two | two >> (2 * step) | one & one >> (2 * step);
            half_full += ((stones | empty).fours(step) & has_two).count();
            open_to_mover += (self.own | empty).fours(step).count();
        }
        rating + worth(HALF_FULL_ROW, half_full) + worth(OPPONENTS_ROW, open_to_mover)
    }

    /// The weights that the solver orders its moves by.
    pub fn order_weights(&self) -> &[i16; WEIGHTS.len()] {
        #[cfg(feature = "tune")]
        return &self.trial_weights;
        #[cfg(not(feature = "tune"))]
        &WEIGHTS
    }

    /// This position, to be solved under other weights.
    #[cfg(feature = "tune")]
    pub fn with_order_weights(self, trial_weights: [i16; WEIGHTS.len()]) -> Self {
        Self { trial_weights, ..self }
    }
}
