//! A node of the tree.

use std::ops::Range;

use bytemuck::Zeroable;

use crate::game::score::{WIN, delayed};
use crate::game::{Move, Score};
use crate::search::Bounds;

/// A move, and what is known of it *for the side that makes it*.
#[derive(Clone, Copy, Debug, Zeroable)]
pub struct Node {
    /// The average result, from 0 to 1. Selection reads it far more often than backup changes it.
    pub mean: f32,
    /// One over the square root of the visits, kept for the same reason.
    pub spread: f32,
    pub visits: u32,
    pub half_points: u32,
    /// Where the children lie, side by side, in the arena.
    pub first_child: u32,
    pub child_count: u16,
    pub mv: Move,
    /// Proven bounds, with distances counted from before the move.
    low: i16,
    high: i16,
}

impl Node {
    /// A move never tried. Its mean is beyond any other's UCT value, so it soon will be.
    #[inline(always)]
    pub fn new(mv: Move) -> Self {
        let high = WIN as i16 - 1;
        Self { mean: 1e6, mv, low: -high, high, ..Self::zeroed() }
    }

    #[inline(always)]
    pub fn children(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.child_count)
    }

    #[inline(always)]
    pub fn bounds(&self) -> Bounds {
        Bounds { low: self.low.into(), high: self.high.into() }
    }

    /// Sets the bounds from those of the position after the move. Says whether they changed.
    #[inline(always)]
    pub fn prove(&mut self, after: Bounds) -> bool {
        let before = self.bounds();
        (self.low, self.high) = (delayed(-after.high, 1) as i16, delayed(-after.low, 1) as i16);
        before != self.bounds()
    }

    /// Whether the move's score may still turn out to lie on either side of some point between
    /// `alpha` and `beta`.
    #[inline(always)]
    pub fn is_open(&self, alpha: Score, beta: Score) -> bool {
        alpha.max(self.low.into()) < beta.min(self.high.into())
    }

    /// Counts a simulation.
    #[inline(always)]
    pub fn record(&mut self, half_points: u32) {
        self.visits += 1;
        self.half_points += half_points;
        let share = 1.0 / self.visits as f32;
        self.mean = 0.5 * self.half_points as f32 * share;
        self.spread = share.sqrt();
    }
}

/// The bounds of a position whose moves are `children`.
#[inline(always)]
pub fn best_of(children: &[Node]) -> Bounds {
    children.iter().fold(Bounds::exactly(-WIN), |best, child| Bounds {
        low: best.low.max(child.low.into()),
        high: best.high.max(child.high.into()),
    })
}
