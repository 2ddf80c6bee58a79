//! Where the search spends more or less than its depth: pruning, reductions and extensions.
//! A game turns each on in its `Selectivity`.

use std::sync::LazyLock;

use super::picker::{Picker, Stage};
use super::searcher::{Call, NO_EVALUATION, Searcher};
use super::table::{Bound, Entry};
use crate::game::score::{MAX_ESTIMATE, is_extreme};
use crate::game::{Move, Pressure, Score, Searchable};
use crate::search::watch::Watcher;

/// The greatest depth at which margins prune.
const SHALLOW: i32 = 8;
/// The greatest depth at which a node is razored.
const RAZOR_DEPTH: i32 = 2;
/// The least depth at which a move is tested for being singular.
const SINGULAR_DEPTH: i32 = 6;
/// Reductions are summed in these fractions of a ply.
const PLY: i32 = 1024;
/// The history that is worth a ply.
const HISTORY_PER_PLY: i32 = 10_000;

/// What is known of a node before its moves are searched.
pub struct Outlook {
    pub entry: Option<Entry>,
    /// The entry's move if it is legal, or else `Move::NONE`.
    pub table_move: Move,
    /// The best guess at the score: the evaluation, or what the table knows better.
    guess: Score,
    /// Whether the evaluation has risen since the side's last turn.
    is_improving: bool,
    pub is_exhaustive: bool,
}

/// What to do with a move.
pub enum Verdict {
    Skip,
    /// The node reaches beta even without it.
    Cut(Score),
    Search {
        extension: i32,
        reduction: i32,
    },
}

impl Outlook {
    /// Whether the lowest estimate would answer the call as well as a proven loss.
    #[inline(always)]
    pub fn may_presume<G: Searchable>(&self, call: Call) -> bool {
        G::SELECTIVITY.presumes_losses && !self.is_exhaustive && call.alpha >= -MAX_ESTIMATE
    }

    /// A node that was never worth storing a move for is searched a ply less.
    #[inline(always)]
    pub fn doubt<G: Searchable, const PV: bool>(&self, call: Call) -> i32 {
        let is_unknown = self.table_move == Move::NONE && !self.is_exhaustive;
        i32::from(
            G::SELECTIVITY.reductions.is_some()
                && is_unknown
                && call.depth >= 4
                && (PV || call.expects_cut),
        )
    }
}

/// The usual reduction of the `count`th move, in fractions of a ply.
#[inline(always)]
fn lateness<G: Searchable>(depth: i32, count: i32) -> i32 {
    static LOGS: LazyLock<[i32; 64]> =
        LazyLock::new(|| std::array::from_fn(|n| (21.0 * libm::log(n.max(1) as f64)) as i32));
    let growth = LOGS[depth.min(63) as usize] * LOGS[count.min(63) as usize];
    PLY * 3 / 4 + growth * G::SELECTIVITY.reductions.unwrap_or(0) / 100
}

/// The reduction of the root's `count`th move.
pub fn root_reduction<G: Searchable>(game: &G, mv: Move, depth: i32, count: i32) -> i32 {
    let is_exhaustive = game.plies_left().is_some_and(|plies| depth >= plies as i32);
    let applies = G::SELECTIVITY.reductions.is_some()
        && !is_exhaustive
        && count > 2
        && !game.is_noisy(mv)
        && !game.is_forcing(mv);
    if applies { (lateness::<G>(depth, count) / PLY - 1).min(depth - 2) } else { 0 }
}

impl<W: Watcher> Searcher<'_, W> {
    #[inline(always)]
    pub fn outlook<G: Searchable>(
        &self,
        game: &G,
        ply: usize,
        entry: Option<Entry>,
        is_exhaustive: bool,
    ) -> Outlook {
        let evaluation = self.frames[ply].evaluation;
        let mv = entry.map_or(Move::NONE, |entry| entry.mv);
        Outlook {
            entry,
            table_move: if mv != Move::NONE && game.is_legal(mv) { mv } else { Move::NONE },
            guess: entry.map_or(evaluation, |entry| entry.refine(evaluation)),
            is_improving: evaluation > self.frames[ply.saturating_sub(2)].evaluation,
            is_exhaustive,
        }
    }

    /// A score for a node that is so far ahead, or behind, that its moves need not be searched.
    #[inline(always)]
    pub fn cut_early<G: Searchable>(
        &mut self,
        game: &mut G,
        call: Call,
        outlook: &Outlook,
    ) -> Option<Option<Score>> {
        let (Call { depth, ply, beta, .. }, frame) = (call, self.frames[call.ply]);
        let lead = outlook.guess - beta;
        if frame.evaluation == NO_EVALUATION
            || frame.excluded != Move::NONE
            || is_extreme(beta)
            || game.pressure() != Pressure::Calm
        {
            return Some(None);
        }
        if let Some(margin) = G::SELECTIVITY.razoring
            && depth <= RAZOR_DEPTH
            && frame.evaluation + margin * depth < call.alpha
        {
            return self.win_or::<G, false>(game, ply, frame.evaluation).map(Some);
        }
        if lead < 0 {
            return Some(None);
        }
        if let Some(margin) = G::SELECTIVITY.reverse_futility
            && depth <= SHALLOW
            && lead >= margin * (depth - i32::from(outlook.is_improving))
        {
            return Some(Some(beta + lead / 2));
        }

        // The null move: if even a pass reaches beta, some real move surely does.
        let no_move = G::SELECTIVITY.move_kinds;
        if let Some(margin) = G::SELECTIVITY.null_move
            && depth >= 3
            && frame.recent[0] != no_move
            && let Some(undo) = game.pass()
        {
            self.watcher.step(ply + 1, Move::NONE);
            self.frames[ply + 1].recent = [no_move, frame.recent[0]];
            let reduced = depth - 4 - depth / 3 - (lead / margin).min(3);
            let score =
                -self.search::<G, false>(game, call.test_child(reduced, !call.expects_cut))?;
            game.unmake(Move::NONE, undo);
            // A win that rests on a pass is no proof.
            return Some((score >= beta).then_some(if is_extreme(score) { beta } else { score }));
        }
        Some(None)
    }

    /// Decides how deeply to search the node's `count`th move.
    #[inline(always)]
    #[expect(clippy::too_many_arguments)]
    pub fn judge<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        mv: Move,
        count: i32,
        call: Call,
        outlook: &Outlook,
        may_skip: bool,
        picker: &mut Picker,
    ) -> Option<Verdict> {
        if picker.stage == Stage::Table {
            return self.test_singular::<G, PV>(game, mv, call, outlook);
        }
        let (rules, depth, frame) = (G::SELECTIVITY, call.depth, &self.frames[call.ply]);
        let is_quiet = !game.is_noisy(mv);
        let is_forcing = game.is_forcing(mv);
        let may_skip = may_skip && !(is_forcing && depth > 1);
        let history = if is_quiet { self.history.of_quiet(game, mv, frame.recent) } else { 0 };
        let mut reduction = 0;
        if rules.reductions.is_some() && !outlook.is_exhaustive {
            reduction = lateness::<G>(depth, count) - history * PLY / HISTORY_PER_PLY;
        }

        if may_skip && is_quiet {
            let reach = (depth - reduction / PLY).max(0);
            let enough = |[base, per_ply, per_square]: [i32; 3]| {
                (base + (per_ply + per_square * depth) * depth) >> i32::from(!outlook.is_improving)
            };
            picker.wants_quiet &= rules.late_moves.is_none_or(|limit| count < enough(limit));
            let is_futile = |margin| frame.evaluation + margin * (reach + 1) <= call.alpha;
            if frame.evaluation != NO_EVALUATION
                && reach <= SHALLOW
                && !is_extreme(call.alpha)
                && rules.futility.is_some_and(is_futile)
            {
                picker.wants_quiet = false;
                return Some(Verdict::Skip);
            }
            if rules.exchange.is_some_and(|margin| !game.gains(mv, -margin / 4 * reach * reach)) {
                return Some(Verdict::Skip);
            }
        } else if may_skip
            && picker.stage == Stage::Losing
            && rules.exchange.is_some_and(|margin| !game.gains(mv, -margin * depth))
        {
            return Some(Verdict::Skip);
        }

        if reduction != 0 {
            let eases =
                i32::from(PV) + i32::from(!is_quiet) + i32::from(mv == frame.killer || is_forcing);
            reduction += PLY * (i32::from(call.expects_cut) - eases);
            reduction += PLY / 2 * i32::from(!outlook.is_improving);
            reduction = game.reduction(mv, reduction);
        }
        Some(Verdict::Search { extension: 0, reduction: (reduction / PLY).min(depth - 2) })
    }

    /// Searches the node without the table's move. If all others fall well short, that move is
    /// extended; if one of them reaches beta too, the node is cut.
    #[inline(always)]
    fn test_singular<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        mv: Move,
        call: Call,
        outlook: &Outlook,
    ) -> Option<Verdict> {
        let extend = |extension| Some(Verdict::Search { extension, reduction: 0 });
        let Call { depth, ply, .. } = call;
        let Some(margin) = G::SELECTIVITY.singular else { return extend(0) };
        let applies =
            depth >= SINGULAR_DEPTH && (ply as i32) < 2 * self.root_depth && !outlook.is_exhaustive;
        let is_sound =
            |e: &Entry| e.depth >= depth - 3 && e.bound != Bound::Upper && !is_extreme(e.score);
        let Some(entry) = outlook.entry.filter(|entry| applies && is_sound(entry)) else {
            return extend(0);
        };
        let beta = entry.score - margin * depth / 16;
        self.frames[ply].excluded = mv;
        let score = self.search::<G, false>(
            game,
            Call { depth: (depth - 1) / 2, alpha: beta - 1, beta, ..call },
        )?;
        self.frames[ply].excluded = Move::NONE;
        match score {
            _ if score < beta - margin && !PV && (ply as i32) < self.root_depth => extend(2),
            _ if score < beta => extend(1),
            _ if beta >= call.beta && !PV && !is_extreme(call.beta) => Some(Verdict::Cut(beta)),
            _ => extend(-i32::from(entry.score >= call.beta)),
        }
    }
}
