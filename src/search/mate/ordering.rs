//! The order in which the search for mates tries its moves.

use super::attempt::Attempt;
use crate::game::score::MAX_PLY;
use crate::game::{Move, NO_MOVE};
use crate::search::params::HISTORY_LIMIT;

// Move ordering bonuses. Each array holds the defender's, then the attacker's.
pub const TABLE_BONUS: i32 = 1 << 24;
pub const THREAT_BONUS: i32 = 12_000;
const KILLER_BONUS: [i32; 2] = [5000, 40_000];
const COUNTER_BONUS: [i32; 2] = [10_000, 40_000];
/// Divisors of a history update: for a win, for a reply that surprises, and for one that does not.
pub const WIN_SLOWNESS: i32 = 32;
pub const SURPRISE_SLOWNESS: i32 = 16;
pub const EXPECTED_SLOWNESS: i32 = 256;
/// Moves are indexed by their low bits.
const SLOTS: usize = 1 << 12;

/// The moves that have done well: killers, countermoves and a history, for each side.
pub struct MoveOrder {
    killers: Vec<[Move; 2]>,
    counters: Vec<Move>,
    history: Vec<i32>,
}

fn slot(mv: Move, attacks: bool) -> usize {
    usize::from(attacks) * SLOTS + usize::from(mv) % SLOTS
}

impl MoveOrder {
    pub fn new() -> Self {
        Self {
            killers: vec![[NO_MOVE; 2]; MAX_PLY / 2],
            counters: vec![Move::default(); 2 * SLOTS],
            history: vec![0; 2 * SLOTS],
        }
    }

    #[inline]
    pub fn of(&self, attempt: Attempt, mv: Move, attacks: bool) -> i32 {
        let ([first, second], side) = (self.killers[attempt.ply], usize::from(attacks));
        self.history[slot(mv, attacks)]
            + KILLER_BONUS[side] * i32::from(mv == first || mv == second)
            + COUNTER_BONUS[side] * i32::from(mv == self.counters[slot(attempt.last, attacks)])
    }

    /// Makes `mv` a killer and a countermove, and moves its history `1 / slowness` of the way to the limit.
    pub fn reward(&mut self, attempt: Attempt, mv: Move, attacks: bool, slowness: i32) {
        let (killers, history) =
            (&mut self.killers[attempt.ply], &mut self.history[slot(mv, attacks)]);
        if killers[0] != mv {
            *killers = [mv, killers[0]];
        }
        self.counters[slot(attempt.last, attacks)] = mv;
        *history += (HISTORY_LIMIT - *history) / slowness;
    }

    /// Lowers the history of a refuted reply.
    pub fn punish(&mut self, mv: Move) {
        let history = &mut self.history[slot(mv, false)];
        *history -= (HISTORY_LIMIT + *history) / SURPRISE_SLOWNESS;
    }
}
