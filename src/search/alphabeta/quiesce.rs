//! Quiescence: at the horizon, noisy moves are played until the position can be evaluated.

use super::picker::{Picker, Stage};
use super::searcher::{Call, NO_EVALUATION, Searcher};
use super::table::{Bound, Entry};
use crate::game::score::{INFINITY, MAX_ESTIMATE, MAX_PLY};
use crate::game::{Move, Probe, Score, Searchable};
use crate::search::watch::Watcher;

/// By the plies past the horizon, the most noisy moves that are searched, and after that one. With
/// many pieces hanging, all their orders would take minutes.
const WIDTHS: [u32; 8] = [u32::MAX, u32::MAX, 4, 4, 2, 2, 2, 2];

impl<W: Watcher> Searcher<'_, W> {
    #[inline(always)]
    pub fn quiesce<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        call: Call,
    ) -> Option<Score> {
        self.visit(
            game,
            call,
            #[inline(always)]
            |this, game| this.quiet_node::<G, PV>(game, call),
        )
    }

    #[inline(always)]
    fn quiet_node<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        call: Call,
    ) -> Option<Score> {
        let Call { ply, mut alpha, beta, .. } = call;
        self.enter::<PV>(ply)?;
        let is_forced = match game.probe() {
            Probe::Decided(proof) => return Some(proof.score(ply)),
            probe => probe == Probe::Forced,
        };
        if game.repeats_within(ply) || ply >= MAX_PLY {
            return Some(0);
        }
        let standing = if is_forced { NO_EVALUATION } else { game.evaluate() };
        let entry = self.recall(game, ply);
        if let Some(entry) = entry.filter(|entry| !PV && entry.depth >= 0 && entry.cuts(beta)) {
            return Some(entry.score);
        }

        let mv = Move::NONE;
        let mut best = Entry::blank(0);
        let mut picker = Picker::new(mv, mv, self.frames[ply].recent, self.moves.len());
        // Unless it is under threat, the side to move may stand pat.
        if !is_forced {
            best.score = entry.map_or(standing, |entry| entry.refine(standing));
            alpha = alpha.max(best.score);
        }
        let mut width = WIDTHS.get(-call.depth as usize).copied().unwrap_or(1);
        while best.score < beta && (width > 0 || best.score < -MAX_ESTIMATE) {
            if best.score >= -MAX_ESTIMATE {
                picker.last_stage = Stage::Noisy;
            }
            let Some(mv) = picker.next(game, self.history, &mut self.moves) else { break };
            let is_futile = |margin| standing + 2 * margin <= alpha && !game.gains(mv, 1);
            if !is_forced && G::SELECTIVITY.futility.is_some_and(is_futile) {
                continue;
            }
            width = width.saturating_sub(1);
            let undo = self.make(game, mv, ply);
            let score = -self.quiesce::<G, PV>(
                game,
                Call { depth: call.depth - 1, ply: ply + 1, alpha: -beta, beta: -alpha, ..call },
            )?;
            game.unmake(mv, undo);
            best.score = best.score.max(score);
            if score > alpha {
                (alpha, best.mv) = (score, mv);
                if PV {
                    self.variations.extend(ply, mv);
                }
            }
        }
        picker.finish(&mut self.moves);
        if best.score == -INFINITY {
            return Some(game.final_result().score(ply));
        }
        if best.score >= beta {
            best.bound = Bound::Lower;
        }
        self.store(game, ply, best);
        Some(best.score)
    }
}
