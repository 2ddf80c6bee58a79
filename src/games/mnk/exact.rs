//! Keys, bounds and move pruning for the solver. Small boards are reduced to their live windows.

use super::Mnk;
use super::threats::WinningCells;
use super::windows::{Cells, MOST_CELLS, Placement, Windows, places, weight};
use crate::game::grid::Cell;
use crate::game::{Candidates, Move, Proof, Side, Solving};
use crate::games::rows::quiet_bounds;

/// The largest board that has keys: twice 3⁷⁰ is just under 2¹¹².
const KEYED_CELLS: usize = 70;
/// With more stones than this, a position's mirror images are seldom met.
const SYMMETRIC_STONES: u32 = 7;
/// The number of moves that the blocker may choose from in the relaxed game. This favours the other side
/// further, so a win there proves nothing, and the relaxed game has keys of its own.
const BLOCKS: usize = 3;

impl Mnk {
    /// What a stone adds to the position's set of stones, if the board has keys.
    pub(super) fn bit(&self, cell: Cell) -> u128 {
        1u128.unbounded_shl(u32::from(cell.y) * u32::from(self.size.width) + u32::from(cell.x))
    }

    fn cell(&self, place: usize) -> Cell {
        Cell { x: place as u8 % self.size.width, y: place as u8 / self.size.width }
    }

    fn stones(&self) -> [Cells; 2] {
        self.tally.stones.map(|stones| stones as Cells)
    }

    /// The windows that `side` can still fill. In the relaxed game, those that are sure to be blocked at no
    /// cost are dropped.
    #[inline(always)]
    fn windows(&self, placement: &Placement, stones: [Cells; 2], side: Side) -> Windows {
        let blocked = if self.can_win(side) { stones[(!side).index()] } else { Cells::MAX };
        let mut windows = Windows::new(placement, blocked, !(stones[0] | stones[1]));
        if self.only_winner == Some(side) {
            windows.drop_the_private();
        }
        windows
    }

    /// The least of the stones' images under the board's symmetries.
    fn least_image(&self, stones: [Cells; 2]) -> [Cells; 2] {
        let (width, height) = (self.size.width, self.size.height);
        let image = |symmetry: u8| {
            let moved = |Cell { x, y }| {
                let x = if symmetry & 1 == 0 { x } else { width - 1 - x };
                let y = if symmetry & 2 == 0 { y } else { height - 1 - y };
                if symmetry & 4 == 0 { Cell { x, y } } else { Cell { x: y, y: x } }
            };
            stones.map(|set| places(set).map(|it| self.bit(moved(self.cell(it))) as Cells).sum())
        };
        (0..if width == height { 8 } else { 4 }).map(image).min().unwrap_or(stones)
    }

    /// The stones as a number in base 3.
    fn plain_key(&self) -> u128 {
        let digit = |place: usize| {
            (self.tally.stones[0] >> place & 1) + 2 * (self.tally.stones[1] >> place & 1)
        };
        (0..self.size.area()).fold(0, |code, place| 3 * code + digit(place)) << 1
            | self.side as u128
    }
}

impl Mnk {
    /// The key: for each side, the cells of its live windows. A cell in no live window is ignored, filled or
    /// not, since a stone there is a pass. Other empty cells go in both sets, so the stones are the cells in
    /// only one, and the windows can be read back.
    #[inline(always)]
    pub(super) fn window_key(&self) -> Option<u128> {
        let Some(placement) = &self.placement else {
            return (self.size.area() <= KEYED_CELLS).then(|| self.plain_key());
        };
        let mut stones = self.stones();
        if (stones[0] | stones[1]).count_ones() <= SYMMETRIC_STONES {
            stones = self.least_image(stones);
        }
        let cover = |side| self.windows(placement, stones, side).all().iter().fold(0, |a, b| a | b);
        let (ours, theirs) = (cover(self.side), cover(!self.side));
        let gaps = (ours | theirs) & !(stones[0] | stones[1]);
        let rules = self.only_winner.map_or(0, |side| 1 + u128::from(side == self.side));
        Some(
            (rules << MOST_CELLS | u128::from(ours | gaps)) << MOST_CELLS
                | u128::from(theirs | gaps),
        )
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
        let (empty, mut live) = (!(stones[0] | stones[1]), 0);
        let (mut companions, mut weights) = ([Cells::MAX; 64], [0; 64]);
        for side in Side::BOTH {
            for gaps in self.windows(placement, stones, side).all().iter().map(|it| it & empty) {
                live |= gaps;
                for place in places(gaps) {
                    companions[place] &= gaps;
                    weights[place] += weight(gaps) as i32;
                }
            }
        }
        // Of cells that have the same windows, only the first is kept.
        let is_outdone = |&place: &usize| {
            places(companions[place])
                .any(|other| other < place || companions[other] >> place & 1 == 0)
        };
        let mut choices: Cells = places(live).filter(|it| !is_outdone(it)).map(|it| 1 << it).sum();
        if choices == 0 {
            return self.all_moves(visit);
        }
        if !self.can_win(self.side) {
            for _ in 0..BLOCKS {
                let Some(place) = places(choices).max_by_key(|&it| weights[it]) else { break };
                visit(self.cell(place).into(), weights[place]);
                choices ^= 1 << place;
            }
        } else {
            places(choices).for_each(|place| visit(self.cell(place).into(), weights[place]));
        }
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
        if let Some(placement) = &self.placement {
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
