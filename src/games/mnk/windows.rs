//! A small board's live windows as sets of cells, and what they prove.

use crate::game::grid::{Cell, Size};

/// The most cells for which two bits each, and two more, fit in a key.
pub const MOST_CELLS: usize = 55;

/// A set of cells, with a bit for each, row after row.
pub type Cells = u64;

/// The place of each cell of a set.
pub fn places(mut cells: Cells) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let place = (cells != 0).then_some(cells.trailing_zeros() as usize % 64);
        cells &= cells.wrapping_sub(1);
        place
    })
}

/// Where the windows of a board lie.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    /// For each direction, the cells where a window can start, and (`shapes`) the window at cell 0.
    starts: [Cells; 4],
    shapes: [Cells; 4],
}

impl Placement {
    /// `None` if the board is too large, or if windows are single cells.
    pub fn new(size: Size, k: u32) -> Option<Self> {
        if size.area() > MOST_CELLS || k < 2 {
            return None;
        }
        let (width, last) = (i32::from(size.width), k as i32 - 1);
        let mut placement = Self { starts: [0; 4], shapes: [0; 4] };
        for (direction, (across, up)) in [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().enumerate() {
            for Cell { x, y } in size.cells() {
                let (x, y) = (i32::from(x), i32::from(y));
                if (0..width).contains(&(x + last * across)) && y + last * up < size.height.into() {
                    placement.starts[direction] |= 1 << (y * width + x);
                    placement.shapes[direction] =
                        (0..=last).map(|n| 1 << (n * (up * width + across))).sum();
                }
            }
        }
        Some(placement)
    }

    /// Calls `visit` with each window that has no cell of `blocked`.
    #[inline(always)]
    pub fn for_each_live(&self, blocked: Cells, mut visit: impl FnMut(Cells)) {
        for (starts, shape) in self.starts.into_iter().zip(self.shapes) {
            let live = places(shape).fold(starts, |starts, offset| starts & !(blocked >> offset));
            places(live).for_each(|start| visit(shape << start));
        }
    }
}

/// One side's live windows.
pub struct Windows {
    windows: [Cells; 4 * MOST_CELLS],
    len: usize,
    empty: Cells,
}

impl Windows {
    #[inline(always)]
    pub fn new(placement: &Placement, blocked: Cells, empty: Cells) -> Self {
        let mut live = Self { windows: [0; 4 * MOST_CELLS], len: 0, empty };
        placement.for_each_live(blocked, |window| {
            live.windows[live.len] = window;
            live.len += 1;
        });
        live
    }

    pub fn all(&self) -> &[Cells] {
        &self.windows[..self.len]
    }

    #[inline(always)]
    fn retain(&mut self, keep: impl Fn(Cells) -> bool) {
        let mut kept = 0;
        for index in 0..self.len {
            self.windows[kept] = self.windows[index];
            kept += usize::from(keep(self.windows[index]));
        }
        self.len = kept;
    }

    /// Drops the windows that have two empty cells in no other window. The blocker can answer a stone on one
    /// with a stone on the other, at no cost elsewhere.
    pub fn drop_the_private(&mut self) {
        loop {
            let tally = |(once, twice), window: &Cells| (once | window, twice | once & window);
            let (private, before) =
                (self.empty & !self.all().iter().fold((0, 0), tally).1, self.len);
            self.retain(|window| (window & private).count_ones() < 2);
            if self.len == before {
                return;
            }
        }
    }

    /// Whether the blocker can keep every window from being filled.
    ///
    /// First, the theorem of Erdős and Selfridge. Let a window that lacks n stones weigh 2⁻ⁿ. A
    /// blocker who is to move, and always takes the heaviest cell, removes at least as much as the
    /// next stone can add. So if the sum is below 1 at its turn, no window ever weighs 1. If the other
    /// side is to move, that adds the weight of one cell at most.
    #[inline(always)]
    pub fn can_be_blocked(&mut self, is_blocker_to_move: bool) -> bool {
        self.drop_the_private();
        let (mut sum, mut by_cell) = (0, [0; 64]);
        for gaps in self.all().iter().map(|window| window & self.empty) {
            sum += weight(gaps);
            places(gaps).for_each(|place| by_cell[place] += weight(gaps));
        }
        let heaviest = if is_blocker_to_move { 0 } else { by_cell.into_iter().max().unwrap_or(0) };
        sum + heaviest < weight(0) || (sum < 2 * weight(0) && self.can_be_paired(by_cell))
    }

    /// Whether separate pairs of empty cells can be found such that each window holds a pair. The
    /// blocker then answers a stone on one cell of a pair by taking the other. The search is greedy.
    fn can_be_paired(&mut self, by_cell: [u32; 64]) -> bool {
        loop {
            let Some(first) = self.all().first() else { return true };
            let mut tightest = first & self.empty;
            for gaps in self.all().iter().map(|window| window & self.empty) {
                tightest = if gaps.count_ones() < tightest.count_ones() { gaps } else { tightest };
            }
            let mut best = (i32::MIN, 0);
            for first in places(tightest) {
                for second in places(tightest & (!1 << first)) {
                    let pair = 1 << first | 1 << second;
                    let mut gain = 0;
                    for window in self.all() {
                        gain += i32::from(window & pair == pair) * (weight(0) / 4) as i32;
                    }
                    best = best.max((gain - (by_cell[first] + by_cell[second]) as i32, pair));
                }
            }
            let pair = best.1;
            if pair == 0 {
                return false;
            }
            self.retain(|window| window & pair != pair);
            self.empty &= !pair;
        }
    }
}

/// The weight of a window that lacks the stones on `gaps`. No window is longer than 20.
pub fn weight(gaps: Cells) -> u32 {
    1 << 20 >> gaps.count_ones()
}
