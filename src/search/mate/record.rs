//! The entries of the search for mates, under keys of their own in alpha-beta's table.
//! Where the moves that led to a position could change a finding, they are part of its key.

use super::MateFinder;
use super::attempt::{Attempt, Finding};
use crate::game::score::MAX_ESTIMATE;
use crate::game::{Derived, Move, NO_MOVE, Repetition, Rules, scramble};
use crate::search::table::{Bound, Entry};

/// The table depth of a win, for replacement, before its length is added.
const WIN_WORTH: i32 = 12;
/// Mate search depth per ply of a failure's table depth, which always stays below a win's.
const DEPTH_PER_PLY: i32 = 200;

/// A search that found no win.
#[derive(Clone, Copy)]
pub struct Failure {
    /// The defender's move that held.
    pub mv: Move,
    /// How many of the defender's moves were refuted.
    pub beaten: u8,
    /// The depth searched, or `MAX_ESTIMATE` if the search was exhaustive.
    depth: i32,
    plies: u32,
}

impl Failure {
    pub const NONE: Self = Self { mv: NO_MOVE, beaten: 0, depth: 0, plies: 0 };

    /// The stored finding, unless `attempt` asks for more depth or more plies.
    pub fn answer(self, attempt: Attempt) -> Option<Finding> {
        let finding = if self.depth == MAX_ESTIMATE { Finding::NoWin } else { Finding::Unknown };
        (self.plies >= attempt.plies && self.depth >= attempt.depth).then_some(finding)
    }
}

impl MateFinder<'_> {
    fn key<G: Rules>(&self, game: &G, is_win: bool, plies: u32) -> u64 {
        let is_free = plies <= game.repetition().plies_free_of_past();
        let hash = if is_free { game.zobrist() } else { !game.history_hash() };
        hash ^ scramble(2 * self.attacker as u64 + u64::from(is_win))
    }

    /// The first move and the length of a win within `plies`.
    pub(super) fn probe_win<G: Rules>(&self, game: &G, plies: u32) -> Option<(Move, u32)> {
        let probe = |most: u32| {
            let entry = self.table.get(self.key(game, true, most), 0)?;
            (entry.score as u32 <= most).then_some((entry.mv, entry.score as u32))
        };
        let free = game.repetition().plies_free_of_past();
        probe(plies.min(free)).or_else(|| probe(plies).filter(|_| plies > free))
    }

    pub(super) fn store_win<G: Rules>(&self, game: &G, mv: Move, length: u32) {
        let (score, worth) = (length as i32, WIN_WORTH + WIN_WORTH.min(length as i32));
        let entry = Entry { mv, score, bound: Bound::Exact, ..Entry::blank(worth) };
        self.table.put(self.key(game, true, length), 0, entry);
    }

    pub(super) fn probe_failure<G: Rules>(&self, game: &G, plies: u32) -> Failure {
        self.table.get(self.key(game, false, plies), 0).map_or(Failure::NONE, |entry| {
            let [plies, beaten] = entry.note.to_le_bytes();
            Failure { mv: entry.mv, beaten, depth: entry.score, plies: plies.into() }
        })
    }

    pub(super) fn store_failure<G: Rules>(
        &self,
        game: &G,
        Attempt { depth, plies, .. }: Attempt,
        finding: Finding,
        mv: Move,
        beaten: u8,
    ) {
        let entry = Entry {
            mv,
            score: if finding == Finding::NoWin { MAX_ESTIMATE } else { depth.max(-MAX_ESTIMATE) },
            bound: Bound::Exact,
            note: u16::from_le_bytes([plies as u8, beaten]),
            ..Entry::blank((depth / DEPTH_PER_PLY).min(WIN_WORTH - 2))
        };
        self.table.put(self.key(game, false, plies), 0, entry);
    }
}
