//! Correction history: the static evaluation's recent error in positions that share a key.

use super::history::{Recent, apply_bonus};
use crate::game::{Inputs, Rules, Score};
use crate::search::params::{correction_limit, correction_rate};

const SLOTS: usize = 1 << 14;
/// The bound on an entry.
const LIMIT: i32 = 1024;

/// For each side, a table for each of the game's keys, and one for the last two moves.
pub struct Corrections(Vec<i16>);

impl Corrections {
    pub fn new(is_used: bool) -> Self {
        Self(vec![0; if is_used { 2 * 4 * SLOTS } else { 0 }])
    }

    #[inline(always)]
    fn slots<G: Rules>(game: &G, recent: Recent) -> [usize; 4] {
        let [first, second, third] = game.inputs().correction_keys();
        let (mut slots, side) = ([0; 4], game.side_to_move().index());
        for (index, key) in
            [first, second, third, (recent[0] << 16 | recent[1]) as u64].into_iter().enumerate()
        {
            let slot =
                (key ^ key >> 32).wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2());
            slots[index] = 2 * (index * SLOTS + slot as usize) + side;
        }
        slots
    }

    /// What to add to the evaluation.
    #[inline(always)]
    pub fn of<G: Rules>(&self, game: &G, recent: Recent) -> Score {
        if !G::SHORTCUTS.corrects {
            return 0;
        }
        let mut sum = 0;
        for slot in Self::slots(game, recent) {
            sum += i32::from(self.0[slot]);
        }
        sum * correction_limit() / (4 * LIMIT)
    }

    /// Records that a search of `depth` scored `error` above the corrected evaluation.
    pub fn update<G: Rules>(&mut self, game: &G, recent: Recent, error: Score, depth: i32) {
        let bonus = (error * depth * correction_rate() / 100).clamp(-LIMIT / 4, LIMIT / 4);
        for slot in Self::slots(game, recent) {
            apply_bonus::<LIMIT>(&mut self.0[slot], bonus);
        }
    }
}
