//! GTP's clocks: main time, and then Canadian byo-yomi.

use std::time::Duration;

use crate::game::Side;
use crate::search::{Clock, Limits};

/// What is kept back from a byo-yomi period, besides `Move Overhead`.
const RESERVE: Duration = Duration::from_millis(20);

/// Both players' time. The engine keeps it itself between the client's updates.
#[derive(Default)]
pub struct Clocks {
    main: Duration,
    period: Duration,
    period_stones: u32,
    /// For each side, its time, and the stones to play in it: 0 during the main time.
    left: [Option<(Duration, u32)>; 2],
}

impl Clocks {
    pub fn new(main: Duration, period: Duration, period_stones: u32) -> Self {
        let mut clocks = Self { main, period, period_stones, left: [None; 2] };
        clocks.reset();
        clocks
    }

    /// Starts a game. A period with no stones, or no time at all, means that there is no clock.
    pub fn reset(&mut self) {
        let is_timed =
            if self.period.is_zero() { !self.main.is_zero() } else { self.period_stones > 0 };
        self.left = [is_timed.then_some((self.main, 0)); 2];
    }

    pub fn set(&mut self, side: Side, time: Duration, stones: u32) {
        self.left[side.index()] = Some((time, stones));
    }

    /// Takes the time of a move off the clock.
    pub fn charge(&mut self, side: Side, spent: Duration) {
        let Some((time, stones)) = &mut self.left[side.index()] else { return };
        if *stones == 0 && spent > *time && self.period_stones > 0 {
            (*time, *stones) = (*time + self.period, self.period_stones);
        }
        (*time, *stones) = match *stones {
            1 => (self.period, self.period_stones),
            stones => (time.saturating_sub(spent), stones.saturating_sub(1)),
        };
    }

    /// The limits for a move of `side`, with this many points left to play on.
    pub fn limits(&self, side: Side, empty_points: usize) -> Limits {
        let thrifty =
            |time: Duration| Limits { movetime: Some(time), thrifty: true, ..Limits::default() };
        let per_stone =
            |time: Duration, stones: u32| (time / stones.max(1)).saturating_sub(RESERVE);
        let moves = empty_points as u32 / 3 + 10;
        match self.left[side.index()] {
            None => thrifty(Duration::from_secs(1) - RESERVE),
            Some((time, stones @ 1..)) => thrifty(per_stone(time, stones)),
            Some((time, 0)) if self.period_stones > 0 && !self.period.is_zero() => {
                thrifty(time / moves + per_stone(self.period, self.period_stones))
            }
            Some((time, 0)) => {
                let clock = Clock { time, increment: Duration::ZERO, moves_to_go: Some(moves) };
                Limits { clock: Some(clock), ..Limits::default() }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn byo_yomi_follows_the_main_time_and_renews_itself() {
        let seconds = Duration::from_secs;
        let mut clocks = Clocks::new(seconds(10), seconds(6), 2);
        let left = [4, 7, 1, 2].map(|spent| {
            clocks.charge(Side::First, seconds(spent));
            clocks.left[0].map(|(time, stones)| (time.as_secs(), stones)).unwrap()
        });
        assert_eq!(left, [(6, 0), (5, 1), (6, 2), (4, 1)]);
        assert_eq!(clocks.limits(Side::First, 50).movetime, Some(seconds(4) - RESERVE));
    }
}
