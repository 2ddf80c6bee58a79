//! Bounds and move pruning for the solver, from the live windows of a small board.

use std::cmp::Reverse;

use super::pairing::shortfall;
use super::threats::WinningCells;
use super::windows::{Keep, Placement, Windows, weight};
use super::{Cells, Mnk};
use crate::game::grid::bits;
use crate::game::{Candidates, Move, Proof, Side, Solving};
use crate::games::rows::quiet_bounds;

/// The number of moves that the blocker may choose from in the relaxed game. This favours the other side
/// further, so a win there proves nothing, and the relaxed game has keys of its own.
const BLOCKS: usize = 3;
/// On an empty board it has this many, and then one fewer each turn. One early mistake would undo the whole proof.
const OPENING_BLOCKS: usize = 10;
/// The blocks are chosen from this many of the heaviest cells.
const WEIGHED_BLOCKS: usize = 16;
/// A block is worse by the weight of this many empty windows for each cell that a pairing then lacks.
const WINDOWS_PER_CELL: u32 = 3;

impl Mnk {
    /// The windows that `side` can still fill. In the relaxed game, those that are sure to be blocked at no
    /// cost are dropped.
    #[inline(always)]
    pub(super) fn windows(&self, placement: &Placement, stones: [Cells; 2], side: Side) -> Windows {
        let blocked = if self.can_win(side) { stones[(!side).index()] } else { Cells::MAX };
        // In the real game, proofs are nearly twice as large with the windows pruned.
        let is_relaxed = self.only_winner == Some(side);
        let keep = if is_relaxed { Keep::Undominated } else { Keep::All };
        let mut windows = Windows::new(placement, stones[side.index()], blocked, keep);
        if is_relaxed {
            windows.drop_the_private();
        }
        windows
    }

    /// The moves, less the dominated cells: those whose live windows all pass through some other empty cell.
    /// That other cell is as good: play on as if the two were swapped, and every window is filled as soon for
    /// the mover, and no sooner for the opponent.
    #[inline(always)]
    pub(super) fn undominated_moves(&self, mut visit: impl FnMut(Move, i32)) {
        let Some(placement) = self.placement.as_ref().filter(|_| self.block().is_none()) else {
            return self.all_moves(visit);
        };
        let stones = self.stones();
        let (mut live, mut companions, mut weights) = (0, [Cells::MAX; 64], [0; 64]);
        for side in Side::BOTH.into_iter().filter(|&side| self.can_win(side)) {
            for &gaps in self.windows(placement, stones, side).gaps() {
                live |= gaps;
                for place in bits(gaps) {
                    companions[place] &= gaps;
                    weights[place] += weight(gaps) as i32;
                }
            }
        }
        // Of cells that have the same windows, only the first is kept.
        let is_outdone = |&place: &usize| {
            bits(companions[place])
                .any(|other| other < place || companions[other] >> place & 1 == 0)
        };
        let choices: Cells = bits(live).filter(|it| !is_outdone(it)).map(|it| 1 << it).sum();
        if choices == 0 {
            return self.all_moves(visit);
        }
        match self.can_win(self.side) {
            true => bits(choices).for_each(|it| visit(self.cell(it).into(), weights[it])),
            false => self.best_blocks(placement, choices, &weights, &mut visit),
        }
    }

    /// The blocker's moves in the relaxed game: the heavy cells that leave it nearest to a pairing.
    #[inline(always)]
    fn best_blocks(
        &self,
        placement: &Placement,
        mut choices: Cells,
        weights: &[i32; 64],
        visit: &mut dyn FnMut(Move, i32),
    ) {
        let defences = choices & self.windows(placement, self.stones(), !self.side).defences();
        // If nothing helps, any move will show the loss.
        choices = if defences == 0 { choices & choices.wrapping_neg() } else { defences };
        let (mut blocks, mut count) = ([(0, 0); WEIGHED_BLOCKS], 0);
        while count < WEIGHED_BLOCKS
            && let Some(place) = bits(choices).max_by_key(|&it| weights[it])
        {
            choices ^= 1 << place;
            let (mut stones, mv) = (self.stones(), self.cell(place).into());
            stones[self.side.index()] |= 1 << place;
            let lacking = shortfall(self.windows(placement, stones, !self.side).gaps(), u32::MAX);
            if lacking == 0 {
                return visit(mv, 0);
            }
            let penalty = (lacking * WINDOWS_PER_CELL * weight(0)) >> self.k;
            blocks[count] = (mv, weights[place] - penalty as i32);
            count += 1;
        }
        blocks[..count].sort_by_key(|&(_, rank)| Reverse(rank));
        let stones = self.size.area() - self.tally.empty_cells as usize;
        let width = OPENING_BLOCKS.saturating_sub(stones / 2).max(BLOCKS);
        blocks[..count.min(width)].iter().for_each(|&(mv, rank)| visit(mv, rank));
    }
}

impl Solving for Mnk {
    /// On a large board, the sums of `Windows::can_be_blocked` are kept up as the potentials, where
    /// 2ᴷ stands for 1. The mover's stone at most doubles its own.
    #[inline(always)]
    fn bounds(&self, needs_win: bool) -> (Proof, Proof) {
        let potential = |side: Side| self.tally.potential[side.index()];
        let mut may_win = 2 * potential(self.side) >= 1 << self.k;
        let mut may_lose = potential(!self.side) >= 1 << self.k;
        // This is skipped on the blocker's turn in the relaxed game, where `best_blocks` seeks a pairing.
        if let Some(placement) = self.placement.as_ref().filter(|_| self.can_win(self.side)) {
            let windows = |side| self.windows(placement, self.stones(), side);
            match needs_win {
                true => may_win = may_win && !windows(self.side).can_be_blocked(false),
                false => may_lose = may_lose && !windows(!self.side).can_be_blocked(true),
            }
        }
        quiet_bounds(self.tally.empty_cells, may_win, may_lose)
    }

    /// In the relaxed game the other side can only block, and only on its few best cells. Without its
    /// threats, far more positions share a key.
    fn relaxed(&self, side: Side) -> Option<Self> {
        self.placement?;
        let (mut tally, blocker) = (self.tally, (!side).index());
        (tally.threats[blocker], tally.potential[blocker]) = (WinningCells::default(), 0);
        Some(Self { tally, only_winner: Some(side), ..self.clone() })
    }
}
