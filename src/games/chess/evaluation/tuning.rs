//! The evaluation as the tuner sees it.

use super::weights::WEIGHTS;
use super::{FULL_PHASE, FULL_SCALE, Tally, count_features, endings, leader, phase, terms, unpair};
use crate::games::Chess;
use crate::traits::{Score, Term, TermCounts, Tunable};

struct Counts(Vec<i32>);

impl Tally for Counts {
    fn count(&mut self, weight: usize, times: i32) {
        self.0[weight] += times;
    }

    fn negate(&mut self) {
        self.0.iter_mut().for_each(|count| *count = -*count);
    }
}

impl Chess {
    /// The present weights.
    pub fn weights() -> Vec<[Score; 2]> {
        WEIGHTS.iter().map(|&pair| unpair(pair).into()).collect()
    }
}

impl Tunable for Chess {
    const TERMS: &[Term] = terms::ALL;

    fn term_counts(&self) -> Option<TermCounts> {
        let board = self.board();
        let (mut counts, mut total) = (Counts(vec![0; terms::COUNT]), 0);
        count_features(board, &mut counts);
        count_features(board, &mut total);
        let leader = leader(board, unpair(total).1);
        let middle = phase(board) as f32 / FULL_PHASE as f32;
        let end = (1.0 - middle) * endings::scale(board, leader) as f32 / FULL_SCALE as f32;
        (endings::chase(board, leader) == 0)
            .then_some(TermCounts { counts: counts.0, shares: [middle, end] })
    }
}
