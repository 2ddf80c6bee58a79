//! GTP's clocks: main time, and then Canadian or Japanese byo-yomi.

use std::time::Duration;

use crate::game::Side;
use crate::search::{Clock, Limits};

/// The time for a move when there is no clock.
const UNTIMED: Duration = Duration::from_secs(1);

/// Both players' time. The engine keeps it itself between the client's updates.
#[derive(Clone, Debug, Default)]
pub struct Clocks {
    main: Duration,
    period: Duration,
    period_stones: u32,
    /// Whether the client counts periods, each for one stone. Only the present one is used.
    is_japanese: bool,
    /// For each side, its time, and the stones to play in it: 0 during the main time.
    left: [Option<(Duration, u32)>; 2],
}

impl Clocks {
    pub fn new(main: Duration, period: Duration, period_stones: u32) -> Self {
        let mut clocks = Self { main, period, period_stones, ..Self::default() };
        clocks.reset();
        clocks
    }

    pub fn japanese(main: Duration, period: Duration, periods: u32) -> Self {
        Self { is_japanese: true, ..Self::new(main, period * periods.min(1), periods.min(1)) }
    }

    /// Starts a game. A period with no stones, or no time at all, means that there is no clock.
    pub fn reset(&mut self) {
        let is_timed =
            if self.period.is_zero() { !self.main.is_zero() } else { self.period_stones > 0 };
        self.left = [is_timed.then_some((self.main, 0)); 2];
    }

    pub fn set(&mut self, side: Side, time: Duration, stones: u32) {
        self.left[side.index()] =
            Some((time, if self.is_japanese { stones.min(1) } else { stones }));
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

    /// The limits for a move of `side`.
    pub fn limits(&self, side: Side) -> Limits {
        let (time, byo_yomi) = match self.left[side.index()] {
            None => (Duration::ZERO, UNTIMED),
            Some((time, 0)) => {
                (time, self.period.checked_div(self.period_stones).unwrap_or_default())
            }
            Some((time, stones)) => (Duration::ZERO, time / stones),
        };
        Limits { clock: Some(Clock { time, byo_yomi, ..Clock::default() }), ..Limits::default() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_japanese_period_is_for_one_stone() {
        let mut clocks = Clocks::japanese(Duration::ZERO, Duration::from_secs(30), 5);
        clocks.set(Side::First, Duration::from_secs(30), 5);
        for _ in 0..2 {
            assert_eq!(clocks.limits(Side::First).clock.unwrap().byo_yomi.as_secs(), 30);
            clocks.charge(Side::First, Duration::from_secs(20));
        }
    }

    #[test]
    fn byo_yomi_follows_the_main_time_and_renews_itself() {
        let seconds = Duration::from_secs;
        let mut clocks = Clocks::new(seconds(10), seconds(6), 2);
        let left = [4, 7, 1, 2].map(|spent| {
            clocks.charge(Side::First, seconds(spent));
            clocks.left[0].map(|(time, stones)| (time.as_secs(), stones)).unwrap()
        });
        assert_eq!(left, [(6, 0), (5, 1), (6, 2), (4, 1)]);
        assert_eq!(
            clocks.limits(Side::First).clock,
            Some(Clock { byo_yomi: seconds(4), ..Clock::default() })
        );
    }
}
