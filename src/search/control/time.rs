//! Time management: how long a move may take, whichever dialect gave the clock.

use std::time::Duration;

use crate::game::MovesLeft;
use crate::search::{Clock, Limits, Settings};

/// The engine's own time for even an instant move, besides `Move Overhead`.
const INSTANT_MOVE: Duration = Duration::from_millis(2);
/// What is kept back from byo-yomi besides `Move Overhead`, since one late move loses the game.
const BYO_YOMI_RESERVE: Duration = Duration::from_millis(20);
/// When the clock is too short for its reserve, the spare time is divided by this.
const SHORT_CLOCK_DIVISOR: u32 = 3;
/// The most moves that the remaining time is divided among.
const MOST_SHARES: u32 = 150;
/// The most shares that one move may take.
const HARD_MOVE_SHARES: u32 = 4;

/// The time for one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowance {
    /// The soft limit: the time for a move of ordinary difficulty. `None` means all of `hard`.
    pub soft: Option<Duration>,
    /// The hard limit, which no move may exceed. `Duration::MAX` means no time limit.
    pub hard: Duration,
}

impl Allowance {
    /// What the move is expected to take.
    pub fn usual(self) -> Duration {
        self.soft.unwrap_or(self.hard)
    }
    /// The time for a move under `limits`. Only `movetime` is used in full. Every other limit keeps back
    /// `Move Overhead`, and a clock also keeps a reserve for the moves to come.
    pub fn new(limits: &Limits, settings: &Settings, moves: MovesLeft) -> Self {
        let movetime = limits.movetime.or(limits.default_time());
        let deadline = limits.deadline.map(|time| time.saturating_sub(settings.overhead));
        let (share, most) = limits.clock.map(|clock| clock.share(settings.overhead, moves)).unzip();
        let Some(hard) = [movetime, deadline, most].into_iter().flatten().min() else {
            return Self { soft: None, hard: Duration::MAX };
        };
        let hard = hard.min(settings.longest_move);
        Self { soft: share.or(deadline).map(|soft| soft.min(hard)), hard }
    }
}

impl Clock {
    /// The soft and hard limits for this move.
    fn share(self, overhead: Duration, moves: MovesLeft) -> (Duration, Duration) {
        let to_come = moves.most.min(self.moves_to_go.unwrap_or(u32::MAX)).max(1);
        let shares = self.moves_to_go.unwrap_or(moves.likely).min(to_come).clamp(1, MOST_SHARES);
        if !self.byo_yomi.is_zero() {
            let with_period =
                |main: Duration| (main + self.byo_yomi).saturating_sub(overhead + BYO_YOMI_RESERVE);
            let share = self.time / shares;
            return (with_period(share), with_period(self.time.min(share * HARD_MOVE_SHARES)));
        }
        let least = overhead + INSTANT_MOVE;
        let reserve = least + least.saturating_sub(self.increment) * (to_come - 1);
        // If even instant moves could not cover the overhead of all the moves to come, assume less overhead.
        let spare =
            || self.time.saturating_sub(overhead + INSTANT_MOVE * to_come) / SHORT_CLOCK_DIVISOR;
        let available = self.time.checked_sub(reserve).unwrap_or_else(spare);
        let share = available / shares + self.increment / 4 * 3;
        (share, share.saturating_mul(HARD_MOVE_SHARES).min(available / 4 * 3))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Random;
    use crate::search::Goal;

    const ENDLESS: MovesLeft = MovesLeft::within(None);

    fn ms(count: usize) -> Duration {
        Duration::from_millis(count as u64)
    }

    /// Counts the moves made in time in a game of `length`. Each takes the whole overhead, plus its whole
    /// allowance if `thinks`.
    fn moves_made(start: Clock, overhead: Duration, length: u32, thinks: bool) -> u32 {
        let (settings, mut clock) = (Settings { overhead, ..Settings::default() }, start);
        let is_in_time = |made: &u32| {
            let limits = Limits { clock: Some(clock), ..Limits::default() };
            let allowance =
                Allowance::new(&limits, &settings, MovesLeft::within(Some(2 * (length - made))));
            assert!(allowance.soft.unwrap() <= allowance.hard);
            let spent = allowance.hard * u32::from(thinks) + INSTANT_MOVE + overhead;
            let is_in_time = spent <= clock.time + clock.byo_yomi;
            clock.time = clock.time.saturating_sub(spent) + clock.increment;
            clock.moves_to_go = clock.moves_to_go.map(|moves| moves - 1);
            if clock.moves_to_go == Some(0) {
                clock = Clock { time: clock.time + start.time, ..start };
            }
            is_in_time
        };
        (0..length).take_while(is_in_time).count() as u32
    }

    #[test]
    fn no_game_is_lost_on_time_that_instant_moves_would_save() {
        let (mut random, mut saved) = (Random::new(0), 0);
        for _ in 0..3000 {
            let mut pick = |choices: &[usize]| choices[random.below(choices.len())];
            let mut clock = Clock {
                time: ms(pick(&[0, 30, 200, 1000, 5000, 60_000, 7_200_000])),
                ..Clock::default()
            };
            match pick(&[0, 1, 2, 3]) {
                0 => clock.increment = ms(pick(&[1, 10, 40, 5000])),
                1 => clock.moves_to_go = Some(pick(&[1, 2, 40]) as u32),
                2 => clock.byo_yomi = ms(pick(&[400, 30_000])),
                _ => {}
            }
            let (overhead, length) =
                (ms(pick(&[0, 10, 40, 300])), pick(&[1, 5, 21, 113, 200]) as u32);
            if moves_made(clock, overhead, length, false) == length {
                assert_eq!(
                    moves_made(clock, overhead, length, true),
                    length,
                    "{clock:?} {overhead:?}"
                );
                saved += 1;
            }
        }
        assert!(saved > 1500);
    }

    #[test]
    fn a_short_clock_is_still_used_and_lasts_a_long_game() {
        let (settings, mut time) =
            (Settings { overhead: ms(100), ..Settings::default() }, ms(5000));
        for made in 0..100 {
            let limits =
                Limits { clock: Some(Clock { time, ..Clock::default() }), ..Limits::default() };
            let allowance = Allowance::new(&limits, &settings, ENDLESS);
            assert!(
                allowance.hard + settings.overhead <= time
                    && (made > 20 || allowance.usual() > ms(20))
            );
            time -= allowance.hard + INSTANT_MOVE;
        }
    }

    #[test]
    fn main_time_before_byo_yomi_goes_to_the_hard_moves() {
        let allowance = |time| {
            let clock = Some(Clock { time, byo_yomi: ms(1000), ..Clock::default() });
            Allowance::new(&Limits { clock, ..Limits::default() }, &Settings::default(), ENDLESS)
        };
        let (early, late) = (allowance(ms(60_000)), allowance(ms(0)));
        assert!(late.usual() == late.hard && late.hard < ms(1000));
        assert!(late.hard < early.usual() && early.usual() < early.hard);
    }

    #[test]
    fn a_deadline_keeps_the_overhead_back_with_or_without_a_clock() {
        let settings = Settings { overhead: ms(40), ..Settings::default() };
        for clock in [None, Some(Clock { time: ms(100_000), ..Clock::default() })] {
            let limits = Limits { deadline: Some(ms(60)), clock, ..Limits::default() };
            assert_eq!(
                Allowance::new(&limits, &settings, ENDLESS),
                Allowance { soft: Some(ms(20)), hard: ms(20) }
            );
        }
    }

    #[test]
    fn only_a_timed_search_is_capped_and_only_one_without_limits_gets_the_default() {
        let settings = Settings { longest_move: ms(5000), ..Settings::default() };
        let (hard, none) =
            (|limits| Allowance::new(&limits, &settings, ENDLESS).hard, Limits::default());
        let days = Clock { byo_yomi: ms(43_200_000), ..Clock::default() };
        assert_eq!(hard(Limits { clock: Some(days), ..none }), ms(5000));
        assert_eq!([hard(none), hard(Limits { ponder: true, ..none })], [ms(950); 2]);
        assert_eq!(hard(Limits { depth: Some(9), ..none }), Duration::MAX);
        assert_eq!(hard(Limits { goal: Goal::Solve, ..none }), Duration::MAX);
    }
}
