//! The goal and the limits of a search.

use std::time::Duration;

/// How long a search with no limit thinks, leaving room to answer within a second.
const DEFAULT_TIME: Duration = Duration::from_millis(950);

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
    /// The final margin.
    SolveMargin,
}

impl Goal {
    /// Whether the value has to be proven.
    pub fn is_solve(self) -> bool {
        matches!(self, Self::Solve | Self::SolveWdl | Self::SolveMargin)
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
    /// The time for each move once `time` is gone.
    pub byo_yomi: Duration,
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
    /// The nodes after which alpha-beta begins no new depth.
    pub soft_nodes: Option<u64>,
    /// The time to think.
    pub movetime: Option<Duration>,
    /// The time by which the client must have the move.
    pub deadline: Option<Duration>,
    /// The time for the rest of the game.
    pub clock: Option<Clock>,
    /// Whether to answer only when stopped.
    pub infinite: bool,
    /// Whether it is still the opponent's time. The clock starts at `ponderhit`.
    pub ponder: bool,
}

impl Limits {
    /// The time to think, if no limit is given.
    pub fn default_time(&self) -> Option<Duration> {
        (*self == Self { ponder: self.ponder, ..Self::default() }).then_some(DEFAULT_TIME)
    }

    /// The cap on simulations. They have no depth, so a depth of N stands for 100 N² of them.
    pub fn simulations(&self) -> Option<u64> {
        let depth = match self.goal {
            Goal::Mate(plies) => Some(self.depth.unwrap_or(u32::MAX).min(plies.saturating_add(30))),
            _ => self.depth,
        };
        let by_depth = depth.map(|depth| u64::from(depth.max(1)).pow(2).saturating_mul(100));
        by_depth.into_iter().chain(self.nodes).min()
    }
}
