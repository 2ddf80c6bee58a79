//! Quiescence search: at the horizon, noisy moves are played until the position can be evaluated.

use super::picker::{Picker, Stage};
use super::table::{Bound, Entry};
use super::worker::{NO_EVALUATION, NodeParams, Worker};
use crate::search::budget::Aborted;
use crate::search::params::{QUIESCENCE_WIDTHS, delta_margin};
use crate::traits::score::{INFINITY, MAX_ESTIMATE, MAX_PLY, is_extreme};
use crate::traits::{Move, Probe, Score, Searchable};

impl Worker<'_> {
    #[inline(always)]
    pub fn quiescence_node<G: Searchable, const HOT: bool>(
        &mut self,
        game: &mut G,
        mut node: NodeParams,
    ) -> Result<Score, Aborted> {
        let NodeParams { ply, beta, is_pv, .. } = node;

        // Step 1. The end of the game, and draws by repetition.
        self.enter(ply, is_pv)?;
        let is_forced = match game.probe() {
            Probe::Decided(proof) => return Ok(self.objective.score(game, proof, ply)),
            probe => probe == Probe::Forced,
        };
        if game.repeats_within(ply) || ply >= MAX_PLY {
            return Ok(0);
        }

        // Step 2. Static evaluation, and transposition table cutoff.
        let standing = if is_forced { NO_EVALUATION } else { self.evaluate(game, ply) };
        let entry = self.probe_table(game, ply);
        if let Some(entry) = entry.filter(|entry| !is_pv && entry.depth >= 0 && entry.cuts(beta)) {
            return Ok(entry.score);
        }

        // Step 3. Stand pat, unless under threat.
        let mut best = Entry::blank(0);
        if !is_forced {
            best.score = entry.map_or(standing, |entry| entry.refine(standing));
            node.alpha = node.alpha.max(best.score);
        }

        let mut picker =
            Picker::new(Move::NONE, Move::NONE, self.frames[ply].recent, self.moves.len());
        let mut width = QUIESCENCE_WIDTHS.get(-node.depth as usize).copied().unwrap_or(1);
        while best.score < beta && (width > 0 || best.score < -MAX_ESTIMATE) {
            if best.score >= -MAX_ESTIMATE {
                picker.last_stage = Stage::Noisy;
            }
            let Some(mv) = picker.next(game, self.history, &mut self.moves) else { break };

            // Step 4. Delta pruning.
            let is_futile = |margin| {
                standing + margin * delta_margin() / 100 <= node.alpha
                    && !game.static_exchange(mv, 1)
            };
            if G::SELECTIVITY.exchange.is_some()
                && !is_forced
                && G::SELECTIVITY.futility.is_some_and(is_futile)
            {
                continue;
            }

            // Step 5. The move.
            width = width.saturating_sub(1);
            let (mover, undo) = (game.side_to_move(), self.make::<G, HOT>(game, mv, ply));
            let score =
                self.quiesce(game, node.full_window(node.depth - 1).after_move(game, mover))?;
            let score = game.for_mover(mover, score);
            game.unmake(mv, undo);
            best.score = best.score.max(score);
            if score > node.alpha {
                (node.alpha, best.mv) = (score, mv);
                if is_pv {
                    self.variations.extend(ply, mv);
                }
            }
        }
        picker.finish(&mut self.moves);
        if best.score == -INFINITY {
            return Ok(game.final_result().score(ply));
        }
        if best.score >= beta {
            best.bound = Bound::Lower;
            // So shallow a search seldom earns its whole lead over beta.
            if G::SELECTIVITY.exchange.is_some() && !is_extreme(best.score) && !is_extreme(beta) {
                best.score = (best.score + beta) / 2;
            }
        }
        self.store(game, ply, best);
        Ok(best.score)
    }
}
