//! A node of the tree.

use std::ops::Range;

use bytemuck::Zeroable;

use crate::game::score::{WIN, delayed};
use crate::game::{Move, Rave, Score};
use crate::search::Bounds;
use crate::search::params::IMAGINED_VISITS;

/// A move, and what is known of it *for the side that makes it*.
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct Node {
    /// The expected result, from 0 to 1. Selection reads it far more often than backup changes it.
    pub mean: f32,
    /// The exploration term, before it is multiplied by the parent's weight: 1 / sqrt(visits) under UCT, and
    /// the prior under RAVE and PUCT.
    pub bonus: f32,
    pub visits: u32,
    pub half_points: u32,
    /// Where the children lie, side by side, in the arena.
    pub first_child: u32,
    /// The number of children, and [`EXTRA_TURN`].
    count_and_flag: u16,
    pub mv: Move,
    /// Proven bounds, with distances counted from before the move.
    low: i16,
    high: i16,
    /// For RAVE, all moves as first (AMAF): the simulations in which the side played this move at any later
    /// time. PUCT keeps its [`lead`](Self::lead) in these four bytes.
    amaf_visits: u16,
    amaf_half_points: u16,
}

const _: () = assert!(size_of::<Node>() == 32, "two nodes share a cache line");

/// Marks a move after which the same side moves again.
const EXTRA_TURN: u16 = 1 << 15;
/// The most children of a node.
pub const MOST_CHILDREN: usize = EXTRA_TURN as usize - 1;

impl Node {
    /// An unvisited move. Its mean exceeds any visited move's UCT value, so it is selected first.
    #[inline]
    pub fn new(mv: Move) -> Self {
        let high = WIN as i16 - 1;
        Self { mean: 1e6, mv, low: -high, high, ..Self::zeroed() }
    }

    /// An unvisited move with a prior, for RAVE.
    #[inline]
    pub fn with_prior(mv: Move, bonus: f32) -> Self {
        let (amaf_visits, amaf_half_points) = (IMAGINED_VISITS, IMAGINED_VISITS);
        Self { mean: 0.5, bonus, amaf_visits, amaf_half_points, ..Self::new(mv) }
    }

    /// For PUCT, the expected lead in points.
    pub fn lead(&self) -> f32 {
        bytemuck::cast([self.amaf_visits, self.amaf_half_points])
    }

    /// For PUCT, replaces the expected result and lead.
    pub fn expect(&mut self, mean: f32, lead: f32) {
        [self.amaf_visits, self.amaf_half_points] = bytemuck::cast(lead);
        (self.mean, self.half_points) = (mean, (2.0 * mean * self.visits as f32).round() as u32);
    }

    #[inline]
    pub fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + self.child_count()
    }

    #[inline]
    pub fn child_count(&self) -> usize {
        usize::from(self.count_and_flag & !EXTRA_TURN)
    }

    #[inline]
    pub fn set_child_count(&mut self, count: usize) {
        self.count_and_flag = self.count_and_flag & EXTRA_TURN | count as u16;
    }

    #[inline]
    pub fn gives_extra_turn(&self) -> bool {
        self.count_and_flag & EXTRA_TURN != 0
    }

    #[inline]
    pub fn mark_extra_turn(&mut self) {
        self.count_and_flag |= EXTRA_TURN;
    }

    /// Sets the bounds, which count from before the move.
    #[inline]
    pub fn set_bounds(&mut self, Bounds { low, high }: Bounds) {
        (self.low, self.high) = (low as i16, high as i16);
    }

    #[inline]
    pub fn bounds(&self) -> Bounds {
        Bounds { low: self.low.into(), high: self.high.into() }
    }

    /// Sets the bounds from those of the position after the move. Says whether they changed.
    #[inline(always)]
    pub fn prove(&mut self, after: Bounds) -> bool {
        let before = self.bounds();
        let Bounds { low, high } = if self.gives_extra_turn() { after } else { after.negated() };
        self.set_bounds(Bounds { low: delayed(low, 1), high: delayed(high, 1) });
        before != self.bounds()
    }

    /// Whether the move's proven bounds overlap the window from `alpha` to `beta`, so that it is still worth
    /// searching.
    #[inline]
    pub fn is_open(&self, alpha: Score, beta: Score) -> bool {
        alpha.max(self.low.into()) < beta.min(self.high.into())
    }

    /// Counts a simulation through this move.
    #[inline]
    pub fn record(&mut self, half_points: u32, uses_rave: bool) {
        self.visits += 1;
        self.half_points += half_points;
        if !uses_rave {
            let share = 1.0 / self.visits as f32;
            self.mean = 0.5 * self.half_points as f32 * share;
            self.bonus = share.sqrt();
        }
    }

    /// Counts a simulation in which the move was played, now or later. AMAF results are blended with the
    /// move's own, and weigh at most `equivalence` visits.
    #[inline(always)]
    pub fn update_amaf(&mut self, half_points: u32, rave: Rave) {
        if self.amaf_visits >= u16::MAX / 2 {
            self.amaf_visits /= 2;
            self.amaf_half_points /= 2;
        }
        self.amaf_visits += 1;
        self.amaf_half_points += half_points as u16;
        let (visits, points) = (f32::from(self.amaf_visits), f32::from(self.amaf_half_points));
        let damping = 1.0 + visits / rave.equivalence;
        self.mean = 0.5 * (self.half_points as f32 * damping + points)
            / (self.visits as f32 * damping + visits);
    }
}

/// The bounds of a position whose moves are `children`.
#[inline]
pub fn best_of(children: &[Node]) -> Bounds {
    children.iter().fold(Bounds::exactly(-WIN), |best, child| Bounds {
        low: best.low.max(child.low.into()),
        high: best.high.max(child.high.into()),
    })
}
