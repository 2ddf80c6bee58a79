//! The history heuristic: butterfly, capture and continuation histories, one set for each thread.

use crate::game::{Move, Ordering, Rules, Score};
use crate::search::params::{
    HISTORY_LIMIT, history_bonus_limit, history_bonus_offset, history_bonus_per_ply,
    history_per_point,
};

/// Moves are indexed by their low bits.
const MOVE_SLOTS: usize = 1 << 12;
const CONTEXTS: usize = 4;
const NOISY_CONTEXTS: usize = 16;

/// The kinds of the last move and of the one before it.
pub type Recent = [usize; 2];

pub struct History {
    /// The game's move kinds, plus one that stands for no move.
    kinds: usize,

    /// Butterfly history, indexed by side, move and context.
    quiet: Vec<i16>,
    /// Capture history, indexed by move kind and context.
    noisy: Vec<i16>,
    /// Continuation history, indexed by the kinds of a recent move and of this one.
    continuations: Vec<i16>,
}

/// History gravity: moves an entry towards the limit, the more slowly the nearer it is.
pub fn apply_bonus<const LIMIT: i32>(entry: &mut i16, bonus: i32) {
    *entry += (bonus - i32::from(*entry) * bonus.abs() / LIMIT) as i16;
}

impl History {
    pub fn new(move_kinds: usize) -> Self {
        let kinds = move_kinds + 1;
        Self {
            kinds,

            quiet: vec![0; 2 * MOVE_SLOTS * CONTEXTS],
            noisy: vec![0; kinds * NOISY_CONTEXTS],
            continuations: vec![0; kinds * kinds],
        }
    }

    /// The history score of a quiet move.
    #[inline(always)]
    pub fn of_quiet<G: Rules>(&self, game: &G, mv: Move, recent: Recent) -> i32 {
        if G::SHORTCUTS.move_kinds == 0 {
            return 0;
        }
        let kind = game.ordering().move_kind(mv);
        let (last, before) = (recent[0] * self.kinds + kind, recent[1] * self.kinds + kind);
        i32::from(self.quiet[move_slot(game, mv)])
            + i32::from(self.continuations[last])
            + i32::from(self.continuations[before])
    }

    /// The history score of a noisy move.
    #[inline(always)]
    pub fn of_noisy<G: Rules>(&self, game: &G, mv: Move) -> i32 {
        self.noisy[noisy_slot(game, mv)].into()
    }

    /// How much a noisy move may lose in the static exchange, given its history.
    pub fn allowance<G: Rules>(&self, game: &G, mv: Move) -> Score {
        G::SHORTCUTS.exchange.map_or(0, |_| self.of_noisy(game, mv) / history_per_point())
    }

    /// Adds `bonus` to the butterfly history alone.
    #[inline]
    pub fn update_slot(&mut self, slot: usize, bonus: i32) {
        apply_bonus::<HISTORY_LIMIT>(&mut self.quiet[slot], bonus);
    }

    /// Adds `bonus` to the histories of a quiet move, which followed the `recent` ones.
    #[inline]
    pub fn update_quiet(&mut self, slot: usize, kind: usize, recent: Recent, bonus: i32) {
        apply_bonus::<HISTORY_LIMIT>(&mut self.quiet[slot], bonus);
        for earlier in recent {
            apply_bonus::<HISTORY_LIMIT>(
                &mut self.continuations[earlier * self.kinds + kind],
                bonus,
            );
        }
    }

    /// Rewards the move that caused a beta cutoff at this depth, and penalises the moves tried before it.
    #[inline(always)]
    pub fn update<G: Rules>(
        &mut self,
        game: &G,
        best: Move,
        failed: &[Move],
        depth: i32,
        recent: Recent,
    ) {
        let bonus = bonus(depth);
        let best_is_noisy = game.is_noisy(best);
        for (mv, bonus) in failed.iter().map(|&mv| (mv, -bonus)).chain([(best, bonus)]) {
            if game.is_noisy(mv) {
                apply_bonus::<HISTORY_LIMIT>(&mut self.noisy[noisy_slot(game, mv)], bonus);
            } else if !best_is_noisy {
                self.update_quiet(
                    move_slot(game, mv),
                    game.ordering().move_kind(mv),
                    recent,
                    bonus,
                );
            }
        }
    }
}

#[inline(always)]
pub fn move_slot<G: Rules>(game: &G, mv: Move) -> usize {
    (game.ordering().quiet_context(mv) * 2 + game.side_to_move().index()) * MOVE_SLOTS
        + usize::from(mv) % MOVE_SLOTS
}

fn noisy_slot<G: Rules>(game: &G, mv: Move) -> usize {
    game.ordering().move_kind(mv) * NOISY_CONTEXTS + game.ordering().noisy_context(mv)
}

/// The history bonus for a cutoff at `depth`.
#[inline]
pub fn bonus(depth: i32) -> i32 {
    (history_bonus_per_ply() * depth - history_bonus_offset()).min(history_bonus_limit())
}
