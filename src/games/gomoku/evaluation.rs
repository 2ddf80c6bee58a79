//! The evaluation: a tiny network over every empty cell's shapes, and the threats that are in hand.
//!
//! Each of those has a weight in each of a few sums, and the score is a weighted total of the sums
//! that are positive. So an attack can count for much when it has the move, and little when it has not.

use super::Gomoku;
use super::shape::{SHAPES, Threat};
use super::weights::WEIGHTS;
use crate::traits::{LANES, Score, Side, Term};

/// By the kinds of threat that the side to move can make, and those that the other can.
const THREATS: Term = Term::new("threats", SHAPES.end(), [8, 16]);
const _: () = assert!(WEIGHTS.len() == LANES * (THREATS.end() + 1));

/// The total is in these parts of a point of score.
const PARTS: Score = 512;
const LIMIT: Score = 5000;

impl Gomoku {
    #[inline(always)]
    fn threats_index(&self) -> usize {
        let kinds = |side: Side| {
            let has = |threat: Threat| usize::from(self.count(side, threat) > 0);
            has(Threat::Four) | has(Threat::Fork) << 1 | has(Threat::FourThree) << 2
        };
        let has_open_three = self.count(!self.side, Threat::Unstoppable) > 0;
        THREATS.at(kinds(self.side), kinds(!self.side) | usize::from(has_open_three) << 3)
    }

    #[inline(always)]
    pub(super) fn worth(&self) -> Score {
        let worth = |side: Side, role: usize| &self.tally.worth[side.index()].0[LANES * role..];
        let (ours, theirs, (rows, _)) =
            (worth(self.side, 0), worth(!self.side, 1), WEIGHTS.as_chunks::<LANES>());
        let (threats, total, mut sum) = (&rows[self.threats_index()], &rows[THREATS.end()], 0);
        for lane in 0..LANES {
            let value = ours[lane].saturating_add(theirs[lane]).saturating_add(threats[lane]);
            sum += Score::from(value.max(0)) * Score::from(total[lane]);
        }
        (sum / PARTS).clamp(-LIMIT, LIMIT)
    }
}

#[cfg(feature = "tune")]
impl crate::traits::Tunable for Gomoku {
    const TERMS: &[Term] = &[SHAPES, THREATS];

    fn term_counts(&self) -> Option<crate::traits::TermCounts> {
        use crate::traits::{Game, TermCounts};
        let mut counts = vec![0; THREATS.end()];
        counts[self.threats_index()] = 1;
        self.legal_moves(|mv| {
            for side in Side::BOTH {
                self.shape(side, mv).features(side == self.side, |index| counts[index] += 1);
            }
        });
        Some(TermCounts { counts, shares: [1.0, 0.0] })
    }
}
