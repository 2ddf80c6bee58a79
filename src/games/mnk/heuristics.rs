//! Threats, evaluation and move order in m,n,k games, all from the live windows.

use super::Mnk;
use crate::game::grid::Cell;
use crate::game::{Candidates, Move, Score};

/// Boards of up to this many cells are small enough to treat no cell as remote.
const SMALL_BOARD: usize = 49;

/// What a live window is worth when it lacks `missing` of its `k` stones.
pub fn window_worth(k: u32, missing: u32) -> Score {
    const BY_MISSING: [Score; 5] = [200, 80, 36, 10, 2];
    let stones = (k - missing) as Score;
    // The last term tells stones apart in windows that are still far from complete.
    if stones == 0 { 0 } else { BY_MISSING.get(missing as usize).unwrap_or(&0) + stones }
}

impl Mnk {
    /// How much a stone on `cell` would build and block. Zero means that it is in no live window.
    #[inline(always)]
    fn urgency(&self, cell: Cell) -> i32 {
        let mut urgency = 0;
        for (side, weight) in [(self.side, 5), (!self.side, 4)] {
            self.lines.live_windows(
                self.k,
                side,
                cell,
                #[inline(always)]
                |_, gaps| {
                    urgency += weight << (2 * 6u32.saturating_sub(gaps.count_ones()));
                },
            );
        }
        urgency
    }

    /// The cells of row `y` within two steps of a stone. On an empty board, that is the centre.
    fn near_stones(&self, y: usize) -> u32 {
        if self.size.area() <= SMALL_BOARD {
            return u32::MAX;
        }
        if self.tally.empty_cells as usize == self.size.area() {
            return self.lines.centre_in_row(y);
        }
        let around = y.saturating_sub(2)..usize::from(self.size.height).min(y + 3);
        let stones = around.fold(0, |stones, y| stones | self.lines.filled_in_row(y));
        stones | stones << 1 | stones << 2 | stones >> 1 | stones >> 2
    }

    /// Ranks the empty cells that `choose` picks from each row. Cells in no live window are left
    /// out: a stone there is a pass, and a stone anywhere else is never worse than a pass.
    #[inline(always)]
    fn rank_cells(&self, choose: impl Fn(usize) -> u32, mut visit: impl FnMut(Move, i32)) {
        self.lines.for_each_empty(
            choose,
            #[inline(always)]
            |cell| match self.urgency(cell) {
                0 => {}
                urgency => visit(cell.into(), urgency),
            },
        );
    }

    /// The cell that must be blocked, if the opponent threatens to win.
    pub(super) fn block(&self) -> Option<Cell> {
        self.tally.threats[(!self.side).index()].first()
    }
}

impl Candidates for Mnk {
    #[inline(always)]
    fn proof_moves(&self, visit: impl FnMut(Move, i32)) {
        self.undominated_moves(visit);
    }

    #[inline(always)]
    fn quiet_moves(&self, mut visit: impl FnMut(Move, i32)) {
        match self.block() {
            Some(cell) => visit(cell.into(), 0),
            None => self.rank_cells(|y| self.near_stones(y), visit),
        }
    }

    #[inline(always)]
    fn remote_moves(&self, visit: impl FnMut(Move, i32)) {
        if self.size.area() > SMALL_BOARD && self.block().is_none() {
            self.rank_cells(|y| !self.near_stones(y), visit);
        }
    }
}
