//! The search of one node.

use super::picker::{Picker, Stage};
use super::searcher::{Call, NO_EVALUATION, Searcher};
use super::shortcuts::{Outlook, Verdict};
use super::table::{Bound, Entry};
use crate::game::score::{MAX_ESTIMATE, MAX_PLY};
use crate::game::{Move, Pressure, Probe, Proof, Score, Searchable};
use crate::search::watch::Watcher;

impl<W: Watcher> Searcher<'_, W> {
    #[inline(always)]
    pub fn node<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        mut call: Call,
    ) -> Option<Score> {
        let Call { ply, alpha, beta, .. } = call;
        let probe = game.probe();
        let excluded = self.frames[ply].excluded;
        let is_forced = probe == Probe::Forced;
        let is_free = call.depth <= 0 || (G::SELECTIVITY.free_replies && excluded == Move::NONE);
        call.depth = call.depth.max(0) + i32::from(is_forced && is_free);
        if call.depth > 0 && probe == Probe::Open && (ply as i32) < 2 * self.root_depth {
            call.depth += i32::from(game.pressure() == Pressure::Pressing);
        }
        if call.depth == 0 && G::SELECTIVITY.quiescence {
            return self.quiesce::<G, PV>(game, call);
        }
        self.enter::<PV>(ply)?;
        if let Probe::Decided(proof) = probe {
            return Some(proof.score(ply));
        }
        if game.repeats_within(ply) {
            return Some(0);
        }
        if call.depth == 0 || ply >= MAX_PLY {
            let estimate = game.evaluate();
            if G::SELECTIVITY.threat_runs && estimate < beta {
                return self.win_or::<G, PV>(game, ply, estimate);
            }
            return Some(estimate);
        }
        let (worst, best) = (Proof::Loss(0).score(ply), Proof::Win(1).score(ply));
        if worst >= beta || best <= alpha {
            return Some(if best <= alpha { best } else { worst });
        }
        // A search that reaches the end of the game takes no shortcuts, and so is exact.
        let plies_left = game.plies_left().map_or(i32::MAX, |plies| plies as i32);
        let is_exhaustive = call.depth >= plies_left;
        call.depth = call.depth.min(plies_left);

        // Evaluating takes about as long as the table's line takes to arrive from memory, so it
        // comes first, and the table does not store it.
        if excluded == Move::NONE {
            let is_calm = G::SELECTIVITY.move_kinds > 0 && !is_forced && !is_exhaustive;
            self.frames[ply].evaluation = if is_calm { game.evaluate() } else { NO_EVALUATION };
        }
        let entry = self.recall(game, ply).filter(|_| excluded == Move::NONE);
        if let Some(entry) = entry.filter(|e| !PV && e.depth >= call.depth && e.cuts(beta)) {
            return Some(entry.score);
        }
        let outlook = self.outlook(game, ply, entry, is_exhaustive);
        if !PV && let Some(score) = self.cut_early(game, call, &outlook)? {
            return Some(score);
        }
        call.depth -= outlook.doubt::<G, PV>(call);

        let best = self.try_moves::<G, PV>(game, call, &outlook)?;
        if excluded == Move::NONE {
            self.store(game, ply, best);
        }
        Some(best.score)
    }

    #[inline(always)]
    fn try_moves<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        mut call: Call,
        outlook: &Outlook,
    ) -> Option<Entry> {
        let (Call { depth, ply, .. }, frame) = (call, self.frames[call.ply]);
        let mut best = Entry::blank(depth);
        let mut picker =
            Picker::new(outlook.table_move, frame.killer, frame.recent, self.moves.len());
        let (first_failed, mut count) = (self.failed.len(), 0);
        self.frames[ply + 1].killer = Move::NONE;

        while let Some(mv) = picker.next(game, self.history, &mut self.moves) {
            if mv == frame.excluded {
                continue;
            }
            if picker.stage == Stage::Remote && outlook.may_presume::<G>(call) && count > 0 {
                best.score = best.score.max(-MAX_ESTIMATE);
                break;
            }
            count += 1;
            // Until some move avoids a loss, none is skipped: a loss must be a proof.
            let may_skip = best.score > -MAX_ESTIMATE && !outlook.is_exhaustive;
            let (extension, reduction) =
                match self.judge::<G, PV>(game, mv, count, call, outlook, may_skip, &mut picker)? {
                    Verdict::Skip => continue,
                    Verdict::Cut(score) => {
                        (best.score, best.bound, best.depth) = (score, Bound::Lower, depth / 2);
                        break;
                    }
                    Verdict::Search { extension, reduction } => (extension, reduction),
                };
            let reduction = (count > 1).then_some(reduction);
            let score = self.try_move::<G, PV>(game, mv, call, depth - 1 + extension, reduction)?;
            best.score = best.score.max(score);
            if score > call.alpha {
                (call.alpha, best.mv, best.bound) = (score, mv, Bound::Exact);
                if PV {
                    self.variations.extend(ply, mv);
                }
                if score >= call.beta {
                    best.bound = Bound::Lower;
                    self.learn_cut(game, mv, first_failed, call);
                    break;
                }
            } else if G::SELECTIVITY.move_kinds > 0 {
                self.failed.push(mv);
            }
            if best.score > -MAX_ESTIMATE && !outlook.is_exhaustive {
                picker.last_stage = Stage::Losing;
            }
        }
        picker.finish(&mut self.moves);
        self.failed.truncate(first_failed);
        if count == 0 && frame.excluded == Move::NONE {
            (best.score, best.bound) = (game.final_result().score(ply), Bound::Exact);
        }
        Some(best)
    }

    #[inline(always)]
    fn learn_cut<G: Searchable>(&mut self, game: &G, mv: Move, first_failed: usize, call: Call) {
        if G::SELECTIVITY.move_kinds > 0 {
            let frame = &mut self.frames[call.ply];
            if !game.is_noisy(mv) {
                frame.killer = mv;
            }
            self.history.learn(game, mv, &self.failed[first_failed..], call.depth, frame.recent);
        }
    }
}
