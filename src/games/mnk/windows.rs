//! A small board's live windows as sets of cells, and what they prove.

use super::Cells;
use super::pairing::shortfall;
use crate::game::grid::{Cell, Size, bits};

/// Where the windows of a board lie.
#[derive(Clone, Copy, Debug)]
pub struct Placement {
    k: u32,
    directions: [Direction; 4],
}

#[derive(Clone, Copy, Debug, Default)]
struct Direction {
    /// The places from one cell of a line to the next.
    step: u32,
    /// The cells where a window can start.
    starts: Cells,
    /// The window that starts at place 0.
    shape: Cells,
}

impl Placement {
    /// `None` if the board is too large, or if windows are single cells.
    pub fn new(size: Size, k: u32) -> Option<Self> {
        if size.area() > Cells::BITS as usize || k < 2 {
            return None;
        }
        let (width, last) = (i32::from(size.width), k as i32 - 1);
        let directions = [(1, 0), (0, 1), (1, 1), (-1, 1)].map(|(across, up)| {
            let mut direction = Direction::default();
            for Cell { x, y } in size.cells() {
                let (x, y) = (i32::from(x), i32::from(y));
                if (0..width).contains(&(x + last * across)) && y + last * up < size.height.into() {
                    direction.step = (up * width + across) as u32;
                    direction.starts |= 1 << (y * width + x);
                    direction.shape = (0..k).map(|n| 1 << (n * direction.step)).sum();
                }
            }
            direction
        });
        Some(Self { k, directions })
    }
}

/// One side's live windows: line by line, and in their order along each line.
pub struct Windows {
    windows: [Cells; MOST_WINDOWS],
    /// Each window's empty cells.
    gaps: [Cells; MOST_WINDOWS],
    len: usize,
}

const MOST_WINDOWS: usize = 4 * Cells::BITS as usize;

/// Which of the live windows to keep.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Keep {
    All,
    /// A window is left out where a neighbour's empty cells are a subset of its own, since that
    /// neighbour is filled no later.
    Undominated,
}

impl Windows {
    /// The windows that have no cell of `blocked`.
    #[inline(always)]
    pub fn new(placement: &Placement, own: Cells, blocked: Cells, keep: Keep) -> Self {
        let mut live = Self { windows: [0; MOST_WINDOWS], gaps: [0; MOST_WINDOWS], len: 0 };
        for Direction { step, starts, shape } in placement.directions {
            let open = bits(shape).fold(starts, |starts, offset| starts & !(blocked >> offset));
            let mut needed = open & !((open & own) << step);
            needed &= !(needed >> step & own.unbounded_shr(placement.k * step));
            for first in bits(open & !(open << step)) {
                let mut start: Cells = 1 << first;
                while open & start != 0 {
                    let window = shape << start.trailing_zeros();
                    (live.windows[live.len], live.gaps[live.len]) = (window, window & !own);
                    live.len += usize::from(keep == Keep::All || needed & start != 0);
                    start <<= step;
                }
            }
        }
        live
    }

    pub fn gaps(&self) -> &[Cells] {
        &self.gaps[..self.len]
    }

    /// The cells, filled or not, that are in a window.
    pub fn cover(&self) -> Cells {
        self.windows[..self.len].iter().fold(0, |cover, window| cover | window)
    }

    /// The cells where a block stops every move that would make two threats at once.
    pub fn defences(&self) -> Cells {
        let pairs = || self.gaps().iter().filter(|gaps| gaps.count_ones() == 2);
        let forks = pairs()
            .flat_map(|a| pairs().filter(move |&b| a != b && a & b != 0).map(move |b| a | b));
        forks.fold(Cells::MAX, |defences, fork| defences & fork)
    }

    /// Drops the windows that have two empty cells in no other window. The blocker can answer a stone on one
    /// with a stone on the other, at no cost elsewhere.
    pub fn drop_the_private(&mut self) {
        loop {
            let tally = |(once, twice), gaps: &Cells| (once | gaps, twice | once & gaps);
            let (private, mut kept) = (!self.gaps().iter().fold((0, 0), tally).1, 0);
            for index in 0..self.len {
                (self.windows[kept], self.gaps[kept]) = (self.windows[index], self.gaps[index]);
                kept += usize::from((self.gaps[index] & private).count_ones() < 2);
            }
            if std::mem::replace(&mut self.len, kept) == kept {
                return;
            }
        }
    }

    /// Whether the blocker can keep every window from being filled, by a [pairing](super::pairing) or by
    /// the theorem of Erdős and Selfridge.
    ///
    /// For that theorem, let a window that lacks n stones weigh 2⁻ⁿ. A blocker who is to move, and always
    /// takes the heaviest cell, removes at least as much as the next stone can add. So if the sum is below
    /// 1 at its turn, no window ever weighs 1. If the other side is to move, that adds the weight of one
    /// cell at most.
    #[inline(always)]
    pub fn can_be_blocked(mut self, is_blocker_to_move: bool) -> bool {
        self.drop_the_private();
        let sum: u32 = self.gaps().iter().map(|&gaps| weight(gaps)).sum();
        let heaviest = || {
            let mut by_cell = [0; 64];
            for &gaps in self.gaps() {
                bits(gaps).for_each(|place| by_cell[place] += weight(gaps));
            }
            by_cell.into_iter().max().unwrap_or(0)
        };
        sum < weight(0) && (is_blocker_to_move || sum + heaviest() < weight(0))
            || shortfall(self.gaps(), 1) == 0
    }
}

/// The weight of a window that lacks the stones on `gaps`. No window is longer than 20.
pub fn weight(gaps: Cells) -> u32 {
    1 << 20 >> gaps.count_ones()
}
