//! Connect Four's threats, evaluation and move order.

use super::{Bits, Connect4};
use crate::game::{Candidates, Move, Score};

/// The score per stone in each row of four that its side can still complete.
const STONE_IN_OPEN_ROW: Score = 4;
/// The score for an empty cell that would complete a four.
const THREAT: Score = 25;
/// Extra for a threat on a cell that falls to its owner when the board fills up in turn.
const TIMELY_THREAT: Score = 60;

impl<B: Bits> Connect4<B> {
    /// The worth of one side's `stones`. `due` holds the cells that the filling order gives it.
    pub(super) fn prospects(&self, stones: B, wins: B, due: B) -> Score {
        let open = stones | self.empty();
        let in_open_rows = |step: u32| {
            let starts = open.fours(step);
            (0..4).map(|offset| (starts & (stones >> (offset * step))).count()).sum::<u32>()
        };
        let threats = wins & self.empty();
        STONE_IN_OPEN_ROW * (in_open_rows(7) + in_open_rows(8) + in_open_rows(9)) as Score
            + THREAT * threats.count() as Score
            + TIMELY_THREAT * (threats & due).count() as Score
    }

    /// The cells that the side to move gets if all other columns fill up first: on an even number
    /// of rows, the odd ones for the player who started.
    pub(super) fn due_cells(&self) -> B {
        if self.empty().count() % 2 == 1 { self.upper } else { !self.upper }
    }
}

impl<B: Bits> Candidates for Connect4<B> {
    #[inline(always)]
    fn proof_moves(&self, mut visit: impl FnMut(Move, i32)) {
        self.safe().for_each(|cell| visit(cell as u16, 0));
    }

    /// The safe moves: those that leave the most threats first, then from the centre outwards.
    #[inline(always)]
    fn quiet_moves(&self, mut visit: impl FnMut(Move, i32)) {
        // A threat just above one of the opponent's never comes into play.
        let useful = self.empty() & !((self.their_wins & self.empty()) << 1);
        let due = self.due_cells();
        self.safe().for_each(
            #[inline(always)]
            |cell| {
                let stone = B::cell(cell);
                let threats = (self.own | stone).completions() & useful;
                let off_centre = (2 * (cell / 8) + 1).abs_diff(self.size.width.into());
                // Playing under one's own threat lets the opponent block it.
                let spoils = (self.own_wins & self.board & (stone << 1)).any();
                let rank = 32 * threats.count() + 16 * (threats & due).count();
                visit(cell as u16, rank as i32 - off_centre as i32 - 64 * i32::from(spoils));
            },
        );
    }
}
