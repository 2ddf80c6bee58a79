//! The history heuristic, for proofs: a move that has settled a node after others failed is tried sooner.

use crate::game::{Move, Rules};
use crate::search::params::PROOF_HISTORY_RATE;

/// Moves are indexed by their low bits.
const SLOTS: usize = 128;
/// The extra bits of precision that an entry has over a rank.
const FINER_BITS: u32 = 4;

/// The history, indexed by side and move.
pub struct History([[i32; SLOTS]; 2]);

impl History {
    pub fn new() -> Self {
        Self([[0; SLOTS]; 2])
    }

    /// What `mv` adds to its rank.
    pub fn of<G: Rules>(&self, game: &G, mv: Move) -> i32 {
        let entry = self.0[game.side_to_move().index()][usize::from(mv) % SLOTS];
        if G::SHORTCUTS.endgame.history > 0 { entry >> FINER_BITS } else { 0 }
    }

    /// Raises the entry if `mv` has `settled` a node, and else lowers it. More `nodes` mean a larger step.
    pub fn update<G: Rules>(&mut self, game: &G, mv: Move, settled: bool, nodes: u64) {
        let entry = &mut self.0[game.side_to_move().index()][usize::from(mv) % SLOTS];
        let rate = PROOF_HISTORY_RATE * (nodes + 1).ilog2() as i32;
        let limit = G::SHORTCUTS.endgame.history << FINER_BITS;
        *entry += (if settled { limit } else { -limit } - *entry) * rate / 1024;
    }
}
