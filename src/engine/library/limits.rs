//! When a library user's search is to end.

use std::time::Duration;

use crate::search;
use crate::search::{Clock, Goal};

/// What to search for, and when to stop. The default is to find a move within a second.
///
/// ```
/// use plyad::{Limits, Position, Searcher};
/// use std::time::Duration;
///
/// let (position, second) = (Position::new("othello")?, Duration::from_secs(1));
/// let mut searcher = Searcher::new();
/// for limits in [Limits::time(second), Limits::clock(60 * second, second), Limits::infinite()] {
///     assert!(searcher.search(&position, limits.and(Limits::nodes(100)))?.nodes <= 100);
/// }
/// assert_eq!(searcher.search(&position, Limits::depth(3))?.depth, 3);
///
/// let position = Position::new("othello:4")?;
/// searcher.clear();
/// assert_eq!(searcher.search(&position, Limits::solve_margin())?.margin, Some(-10));
/// assert!(searcher.search(&position, Limits::solve())?.proof.is_some());
/// # Ok::<(), plyad::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[must_use]
pub struct Limits(pub(crate) search::Limits);

impl Limits {
    /// Think for this long.
    pub fn time(time: Duration) -> Self {
        Self(search::Limits { movetime: Some(time), ..Default::default() })
    }

    /// Take a fair share of a clock with this `time` left, which gains `increment` after each move.
    pub fn clock(time: Duration, increment: Duration) -> Self {
        Self(search::Limits {
            clock: Some(Clock { time, increment, ..Clock::default() }),
            ..Default::default()
        })
    }

    /// Search this many nodes, or run this many simulations. On one thread, the result repeats.
    pub fn nodes(nodes: u64) -> Self {
        Self(search::Limits { nodes: Some(nodes), ..Default::default() })
    }

    /// Look this many plies ahead. For the algorithms that simulate, that is 100 N² simulations.
    pub fn depth(plies: u32) -> Self {
        Self(search::Limits { depth: Some(plies), ..Default::default() })
    }

    /// Go on until a [`Stopper`](crate::Stopper) says so, or nothing more can be learned.
    pub fn infinite() -> Self {
        Self(search::Limits { infinite: true, ..Default::default() })
    }

    /// Prove the result, and how many plies it takes.
    pub fn solve() -> Self {
        Self(search::Limits { goal: Goal::Solve, ..Default::default() })
    }

    /// Prove only the result, which is often much quicker. The plies of a win or a loss are then an upper bound.
    pub fn solve_result() -> Self {
        Self(search::Limits { goal: Goal::SolveWdl, ..Default::default() })
    }

    /// Prove the final margin, in a game that has one.
    pub fn solve_margin() -> Self {
        Self(search::Limits { goal: Goal::SolveMargin, ..Default::default() })
    }

    /// Combines two limits: the first reached ends the search. If both are of one kind, `other` is used.
    pub fn and(self, Self(other): Self) -> Self {
        Self(search::Limits {
            goal: if other.goal == Goal::Play { self.0.goal } else { other.goal },
            depth: other.depth.or(self.0.depth),
            nodes: other.nodes.or(self.0.nodes),
            movetime: other.movetime.or(self.0.movetime),
            clock: other.clock.or(self.0.clock),
            infinite: other.infinite || self.0.infinite,
            ..other
        })
    }
}
