//! What the manager has said with `INFO` of the rules and the time.

use std::time::Duration;

use anyhow::{Result, bail};

use crate::search::{Clock, Limits};

#[derive(Default)]
pub struct Terms {
    /// A bit mask.
    pub rule: i64,
    pub turn_time: Option<Duration>,
    /// Zero means no limit.
    pub match_time: Option<Duration>,
    pub time_left: Option<Duration>,
    pub nodes: Option<u64>,
    pub depth: Option<u32>,
}

impl Terms {
    /// The name of the game, but for its size.
    pub fn family(&self) -> Result<&'static str> {
        let unknown = match self.rule {
            0 => return Ok("gomokufreestyle"),
            1 => return Ok("gomoku"),
            rule @ 0..16 if rule & 4 != 0 => "renju",
            8..16 => "caro",
            2 | 3 => "a continuous game",
            _ => "unknown",
        };
        bail!("rule {} is {unknown}, and Plyad plays only rules 0 and 1", self.rule)
    }

    /// Takes the time of a move off the clock, for a manager that does not say what is left.
    pub fn charge(&mut self, time: Duration) {
        self.time_left = self.time_left.or(self.match_time).map(|left| left.saturating_sub(time));
    }

    pub fn limits(&self) -> Limits {
        let is_endless = self.match_time == Some(Duration::ZERO);
        let time = self.time_left.or(self.match_time).filter(|_| !is_endless);
        Limits {
            movetime: self.turn_time,
            thrifty: self.turn_time.is_some(),
            clock: time.map(|time| Clock { time, ..Clock::default() }),
            nodes: self.nodes,
            depth: self.depth,
            ..Limits::default()
        }
    }
}
