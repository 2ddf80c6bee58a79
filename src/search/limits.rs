//! What a search is asked for, and how a clock becomes a time budget.

use std::time::Duration;

/// How long a search with no limit thinks, leaving room to answer within a second.
const DEFAULT_TIME: Duration = Duration::from_millis(950);
/// The number of moves that a clock is spread over when nothing says how many are left.
const EXPECTED_MOVES: u32 = 22;

/// What the search is to find.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Goal {
    /// A good move.
    #[default]
    Play,
    /// A win within this many plies.
    Mate(u32),
    /// The exact value, with the distance to the end.
    Solve,
    /// Win, draw or loss.
    SolveWdl,
}

impl Goal {
    /// Whether the value has to be proven.
    pub fn is_solve(self) -> bool {
        matches!(self, Self::Solve | Self::SolveWdl)
    }
}

/// The clock of the side to move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Clock {
    /// The time left.
    pub time: Duration,
    /// The time added after each move.
    pub increment: Duration,
    /// The moves until more time is given.
    pub moves_to_go: Option<u32>,
}

/// When to stop. The first limit to be reached ends the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Limits {
    /// What to find.
    pub goal: Goal,
    /// The most plies to look ahead.
    pub depth: Option<u32>,
    /// The most nodes, or simulations.
    pub nodes: Option<u64>,
    /// The time for this move.
    pub movetime: Option<Duration>,
    /// Whether `movetime` is a deadline to keep clear of, rather than a time to fill.
    pub thrifty: bool,
    /// The time for the rest of the game.
    pub clock: Option<Clock>,
    /// Whether to answer only when stopped.
    pub infinite: bool,
    /// Whether it is still the opponent's time. The clock starts at `ponderhit`.
    pub ponder: bool,
}

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// What a move of ordinary difficulty should take. `None` means all of `hard`.
    pub soft: Option<Duration>,
    /// What no move may pass.
    pub hard: Duration,
}

impl Limits {
    /// The time to think, if no limit is given.
    pub(super) fn default_time(&self) -> Option<Duration> {
        (*self == Self { ponder: self.ponder, ..Self::default() }).then_some(DEFAULT_TIME)
    }

    /// The time to spend, given the time lost per move outside the search, and the most plies
    /// that the game can last.
    pub(super) fn allowance(&self, overhead: Duration, plies_left: Option<u32>) -> Allowance {
        let movetime = self.movetime.or(self.default_time()).unwrap_or(Duration::MAX);
        let Some(clock) = self.clock else {
            let soft = self.thrifty.then_some(movetime.saturating_sub(overhead));
            return Allowance { soft, hard: soft.unwrap_or(movetime) };
        };
        let moves = clock.moves_to_go.unwrap_or(EXPECTED_MOVES).min(150);
        // Games that fill their board are mostly settled well before it is full.
        let moves = plies_left.map_or(moves, |plies| moves.min(plies / 4 + 2)).max(1);
        let available = clock.time.saturating_sub(overhead);
        let share = available / moves + clock.increment / 4 * 3;
        let hard = share.saturating_mul(4).min(available / 4 * 3).min(movetime);
        Allowance { soft: Some(share.min(hard)), hard }
    }

    /// The cap on simulations. They have no depth, so a depth of N stands for 100 N² of them.
    pub(super) fn simulations(&self) -> Option<u64> {
        let depth = match self.goal {
            Goal::Mate(plies) => Some(self.depth.unwrap_or(u32::MAX).min(plies.saturating_add(30))),
            _ => self.depth,
        };
        let by_depth = depth.map(|depth| u64::from(depth.max(1)).pow(2).saturating_mul(100));
        by_depth.into_iter().chain(self.nodes).min()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clock_never_runs_out() {
        let overhead = Duration::from_millis(10);
        for (time, increment, moves_to_go) in
            [(60_000, 0, None), (100, 5000, None), (1000, 0, Some(1)), (0, 0, Some(0))]
        {
            let [time, increment] = [time, increment].map(Duration::from_millis);
            let clock = Some(Clock { time, increment, moves_to_go });
            let allowance = Limits { clock, ..Limits::default() }.allowance(overhead, None);
            assert!(allowance.hard <= time.saturating_sub(overhead), "{clock:?}");
            assert!(allowance.soft.unwrap() <= allowance.hard, "{clock:?}");
            assert_eq!(allowance.hard.is_zero(), time.is_zero(), "{clock:?}");
        }
    }

    #[test]
    fn only_a_search_without_limits_gets_the_default_time() {
        let hard = |limits: Limits| limits.allowance(Duration::ZERO, None).hard;
        let none = Limits::default();
        assert_eq!(hard(none), DEFAULT_TIME);
        assert_eq!(hard(Limits { ponder: true, ..none }), DEFAULT_TIME);
        assert_eq!(hard(Limits { depth: Some(9), ..none }), Duration::MAX);
        assert_eq!(hard(Limits { goal: Goal::Solve, ..none }), Duration::MAX);
    }
}
