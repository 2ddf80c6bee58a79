//! Updating the killers and the move and correction histories from a node's result.

use super::history::{bonus, move_slot};
use super::worker::{Frame, NO_EVALUATION, NodeParams, Worker};
use crate::game::{Move, NO_MOVE, Ordering, Rules};
use crate::search::params::*;
use crate::search::table::{Bound, Entry};

impl Worker<'_> {
    /// Updates the history of the last quiet move by how much it changed the static evaluation.
    #[inline(always)]
    pub fn learn_from_evaluation<G: Rules>(&mut self, ply: usize) {
        if G::SHORTCUTS.eager_histories
            && let Some(slot) = self.frames[ply].last_slot
            && let Some(gain) = self.last_gain(ply)
        {
            let bonus = (gain + tempo()) * gain_bonus();
            self.history.update_slot(slot, bonus.clamp(-MOST_GAIN_BONUS, MOST_GAIN_BONUS));
        }
    }

    /// Rewards the quiet move of a table `entry` that fails high.
    pub fn learn_from_table<G: Rules>(&mut self, game: &G, node: NodeParams, entry: Entry) {
        let Entry { mv, score, .. } = entry;
        if G::SHORTCUTS.eager_histories
            && score >= node.beta
            && mv != NO_MOVE
            && !game.is_noisy(mv)
            && game.is_legal(mv)
        {
            let (recent, bonus) =
                (self.frames[node.ply].recent, bonus(node.depth) * table_cutoff_bonus() / 100);
            self.history.update_quiet(
                move_slot(game, mv),
                game.ordering().move_kind(mv),
                recent,
                bonus,
            );
        }
    }

    /// Records a beta cutoff by `mv`. The moves that were tried in vain begin at `first_failed`.
    #[inline(always)]
    pub fn learn_from_cutoff<G: Rules>(
        &mut self,
        game: &G,
        mv: Move,
        first_failed: usize,
        node: NodeParams,
    ) {
        if G::SHORTCUTS.move_kinds > 0 {
            let frame = &mut self.frames[node.ply];
            frame.cutoffs += 1;
            if !game.is_noisy(mv) {
                frame.killer = mv;
            }
            let surprises = frame.evaluation != NO_EVALUATION && frame.evaluation < node.beta;
            let depth = node.depth + i32::from(G::SHORTCUTS.eager_histories && surprises);
            self.history.update(game, mv, &self.failed[first_failed..], depth, frame.recent);
        }
    }

    /// Step 19. On a fail low, rewards the previous move. Also updates the correction history.
    #[inline(always)]
    pub fn learn_from_result<G: Rules>(&mut self, game: &G, node: NodeParams, best: Entry) {
        let NodeParams { depth, ply, .. } = node;
        let Frame { evaluation, recent, last_slot, .. } = self.frames[ply];
        if G::SHORTCUTS.eager_histories
            && best.bound == Bound::Upper
            && let Some(slot) = last_slot
        {
            let bonus = bonus(depth) * fail_low_bonus() / 100;
            self.history.update_quiet(slot, recent[0], self.frames[ply - 1].recent, bonus);
        }
        if G::SHORTCUTS.corrects
            && evaluation != NO_EVALUATION
            && (best.mv == NO_MOVE || !game.is_noisy(best.mv))
            && best.cuts(evaluation)
        {
            self.corrections.update(game, recent, best.score - evaluation, depth);
        }
    }
}
