//! Which question the solver asks next.

use crate::game::Score;
use crate::game::score::WIN;
use crate::search::params::{LONG_GAME, QUICK_MARGIN, QUICK_SHARE};
use crate::search::{Bounds, Goal};

/// What the solver is to find out.
#[derive(Clone, Copy)]
pub struct Question {
    pub goal: Goal,
    /// The most plies to look ahead.
    pub horizon: usize,
}

impl Question {
    /// Whether the whole game lies within the horizon.
    pub fn sees_the_end(self, plies_left: Option<u32>) -> bool {
        plies_left.is_some_and(|plies| plies as usize <= self.horizon)
    }

    /// The margin to test for next. This is MTD(f): each test goes on from the bound that the last
    /// one gave. The first is whether the game is won, which is all that a player must know.
    pub fn next_margin(self, Bounds { low, high }: Bounds, guess: Score) -> Option<Score> {
        let is_result_known = low.signum() == high.signum();
        match self.goal {
            _ if low == high => None,
            Goal::SolveWdl if is_result_known => None,
            Goal::SolveWdl | Goal::Solve if !is_result_known => Some(Score::from(high > 0)),
            _ => Some(guess.clamp(low + 1, high)),
        }
    }

    /// The score to test for next, or `None` when there is no more to learn.
    pub fn next_test(self, Bounds { low, high }: Bounds, plies_left: Option<u32>) -> Option<Score> {
        if low == high {
            return None;
        }
        if low > 0 || high < 0 {
            return (self.goal != Goal::SolveWdl).then(|| (low + high + 1).div_euclid(2));
        }

        // A test for a quick ending looks only that far, so it costs little, and where it
        // succeeds it spares the full search.
        let horizon = self.horizon as Score;
        let sees_the_end = self.sees_the_end(plies_left);
        let wants_wins_only = matches!(self.goal, Goal::Mate(_));
        let reach = |soonest: Score| match sees_the_end {
            true if horizon - soonest > LONG_GAME => Some(soonest.max(1)),
            true if horizon - soonest > QUICK_MARGIN => {
                Some(soonest + (horizon - soonest) * QUICK_SHARE[0] / QUICK_SHARE[1] - 1)
            }
            true => None,
            false => (soonest <= horizon).then_some(soonest.max(1)),
        };
        let win = reach(WIN - high).filter(|_| high > 0);
        let loss = reach(WIN + low).filter(|_| low < 0 && !wants_wins_only);
        match (win, loss) {
            (Some(win), Some(loss)) if loss < win => Some(loss - WIN + 1),
            (Some(win), _) => Some(WIN - win),
            (None, Some(loss)) => Some(loss - WIN + 1),
            (None, None) if sees_the_end && high > 0 => Some(1),
            (None, None) => (sees_the_end && !wants_wins_only).then_some(0),
        }
    }
}
