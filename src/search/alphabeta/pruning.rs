//! Where the search spends more or less than its depth: pruning, reductions and extensions.
//! A game turns each on in its `Selectivity`. The steps are numbered as in `node.rs`.

use std::sync::LazyLock;

use super::picker::{Picker, Stage};
use super::table::{Bound, Entry};
use super::worker::{NO_EVALUATION, NodeParams, Worker};
use crate::search::budget::Aborted;
use crate::search::params::*;
use crate::traits::score::{MAX_ESTIMATE, is_extreme};
use crate::traits::{Move, Pressure, Score, Searchable};

/// What is known of a node before its moves are searched.
pub struct NodeInfo {
    pub entry: Option<Entry>,
    /// The entry's move if it is legal, or else `Move::NONE`.
    pub table_move: Move,
    /// The best guess at the score: the evaluation, or what the table knows better.
    guess: Score,
    /// Whether the evaluation has risen since the side's last turn.
    is_improving: bool,
    /// Whether the depth reaches the end of the game.
    pub is_exhaustive: bool,
}

/// What to do with a move.
pub enum Verdict {
    Prune,
    /// The node reaches beta even without it.
    MultiCut(Score),
    Search {
        extension: i32,
        reduction: i32,
    },
}

impl NodeInfo {
    /// Whether a presumed loss would answer `node` as well as a proven one.
    #[inline(always)]
    pub fn may_presume<G: Searchable>(&self, node: NodeParams) -> bool {
        G::SELECTIVITY.presumes_losses && !self.is_exhaustive && node.alpha >= -MAX_ESTIMATE
    }

    /// A node is searched a ply less if it was never worth storing a move for, and if it is all but sure
    /// to fail high.
    #[inline(always)]
    pub fn reduction<G: Searchable>(&self, node: NodeParams) -> i32 {
        let Some(rules) = G::SELECTIVITY.reductions.filter(|_| !self.is_exhaustive) else {
            return 0;
        };
        let matters = node.depth >= rules.iterative_depth && (node.is_pv || node.expects_cut);
        let is_ahead = scaled_at(rules.fail_high, node.depth, 100).is_some_and(|margin| {
            node.expects_cut
                && node.depth >= fail_high_depth()
                && !is_extreme(node.beta)
                && self.guess >= node.beta + margin
        });
        i32::from(self.table_move == Move::NONE && matters) + i32::from(is_ahead)
    }
}

/// The usual late move reduction of the `count`th move, in fractions of a ply.
#[inline(always)]
fn late_move_reduction<G: Searchable>(depth: i32, count: i32) -> i32 {
    static LOGS: LazyLock<[i32; 64]> = LazyLock::new(|| {
        std::array::from_fn(|n| (LATE_MOVE_SCALE * libm::log(n.max(1) as f64)) as i32)
    });
    let growth = LOGS[depth.min(63) as usize] * LOGS[count.min(63) as usize];
    let percent = G::SELECTIVITY.reductions.map_or(0, |it| it.growth * late_move_percent() / 100);
    late_move_base() + growth * percent / 100
}

/// The late move reduction of the root's `count`th move, in plies.
pub fn root_reduction<G: Searchable>(game: &G, mv: Move, depth: i32, count: i32) -> i32 {
    let is_exhaustive = game.plies_left().is_some_and(|plies| depth >= plies as i32);
    let applies = G::SELECTIVITY.reductions.is_some()
        && !is_exhaustive
        && count > 2
        && !game.is_noisy(mv)
        && !game.is_forcing(mv);
    if applies { (late_move_reduction::<G>(depth, count) / PLY - 1).min(depth - 2) } else { 0 }
}

impl Worker<'_> {
    #[inline(always)]
    pub fn node_info<G: Searchable>(
        &self,
        game: &G,
        ply: usize,
        entry: Option<Entry>,
        is_exhaustive: bool,
    ) -> NodeInfo {
        let evaluation = self.frames[ply].evaluation;
        let mv = entry.map_or(Move::NONE, |entry| entry.mv);
        NodeInfo {
            entry,
            table_move: if mv != Move::NONE && game.is_legal(mv) { mv } else { Move::NONE },
            guess: entry.map_or(evaluation, |entry| entry.refine(evaluation)),
            is_improving: evaluation > self.frames[ply.saturating_sub(2)].evaluation,
            is_exhaustive,
        }
    }

    /// A score for a node that is so far ahead, or behind, that its moves need not be searched.
    #[inline(always)]
    pub fn prune_node<G: Searchable, const HOT: bool>(
        &mut self,
        game: &mut G,
        node: NodeParams,
        info: &NodeInfo,
    ) -> Result<Option<Score>, Aborted> {
        let (NodeParams { depth, ply, beta, .. }, frame) = (node, self.frames[node.ply]);
        let lead = info.guess - beta;
        if frame.evaluation == NO_EVALUATION
            || frame.excluded != Move::NONE
            || is_extreme(beta)
            || game.pressure() != Pressure::Calm
        {
            return Ok(None);
        }

        // Step 8. Razoring: far below alpha, only a run of threats can help.
        if const { G::SELECTIVITY.razoring.is_some() }
            && depth <= razoring_depth()
            && let Some(margin) = scaled_at(G::SELECTIVITY.razoring, depth, razoring_percent())
            && frame.evaluation + margin < node.alpha
        {
            return Ok(self.threat_search(game, ply, false)?.or(Some(frame.evaluation)));
        }

        // Step 9. Reverse futility pruning: far above beta, no reply will bring it back.
        let plies = depth - i32::from(info.is_improving);
        if let Some(margin) =
            scaled_at(G::SELECTIVITY.reverse_futility, plies, reverse_futility_percent())
            && depth <= futility_depth()
            && lead >= margin
        {
            return Ok(Some(beta + lead / 2));
        }

        // Step 10. ProbCut, in a game where a pass proves nothing.
        if let Some(margin) = scaled_at(G::SELECTIVITY.probcut, depth, probcut_percent())
            && depth >= probcut_depth()
            && lead.abs() >= margin
        {
            return self.probcut(game, node, lead.signum() * margin);
        }

        // Or else null move pruning: if even a pass reaches beta, some real move surely does.
        let no_move = G::SELECTIVITY.move_kinds;
        if let Some(margin) = scaled(G::SELECTIVITY.null_move, null_move_percent())
            && lead >= 0
            && depth >= null_move_depth()
            && ply >= self.first_null_ply
            && node.expects_cut
            && frame.recent[0] != no_move
            && let Some(undo) = game.make_null_move()
        {
            self.watch::<HOT>(|sketcher| sketcher.step(ply + 1, Move::NONE));
            let next = &mut self.frames[ply + 1];
            (next.recent, next.last_slot) = ([no_move, frame.recent[0]], None);
            let reduction = null_move_reduction()
                + depth / null_move_depth_per_ply()
                + (lead / margin).min(null_move_lead_plies());
            let score =
                -self.search(game, node.null_window(depth - reduction, !node.expects_cut))?;
            game.unmake(Move::NONE, undo);
            let holds = score >= beta
                && (depth < verification_depth() || self.verify(game, node, depth - reduction)?);
            // A win that rests on a null move is no proof.
            return Ok(holds.then_some(if is_extreme(score) { beta } else { score }));
        }
        Ok(None)
    }

    /// The score of a search of half the depth, less `margin`, if it is that far from beta too.
    #[inline(always)]
    fn probcut<G: Searchable>(
        &mut self,
        game: &mut G,
        node: NodeParams,
        margin: Score,
    ) -> Result<Option<Score>, Aborted> {
        let beta = node.beta + margin;
        // Evaluations favour the side that moves last, so the depth keeps its parity.
        let depth = node.depth / 4 * 2 + node.depth % 2;
        let score = self.search(game, NodeParams { depth, alpha: beta - 1, beta, ..node })?;
        let holds = (score >= beta) == (margin > 0) && !is_extreme(beta);
        Ok(holds.then_some(if is_extreme(score) { score } else { score - margin }))
    }

    /// Verification search: whether the node reaches beta at `depth` with no null move for some
    /// plies. In zugzwang it does not.
    #[cold]
    fn verify<G: Searchable>(
        &mut self,
        game: &mut G,
        node: NodeParams,
        depth: i32,
    ) -> Result<bool, Aborted> {
        let (depth, before) = (depth.max(1), self.first_null_ply);
        self.first_null_ply = node.ply + 1 + (3 * depth / 4) as usize;
        let score = self.search(game, NodeParams { depth, ..node });
        self.first_null_ply = before;
        Ok(score? >= node.beta)
    }

    /// Step 12. Singular extension: searches the node without the table's move. If all others fall
    /// well short, that move is extended. If one of them reaches beta too, that is a multi-cut.
    #[inline(always)]
    pub fn singular_extension<G: Searchable>(
        &mut self,
        game: &mut G,
        mv: Move,
        node: NodeParams,
        info: &NodeInfo,
    ) -> Result<Verdict, Aborted> {
        let extend = |extension| Ok(Verdict::Search { extension, reduction: 0 });
        let NodeParams { depth, ply, is_pv, .. } = node;
        let Some(margin) = scaled(G::SELECTIVITY.singular, singular_percent()) else {
            return extend(0);
        };
        let applies =
            depth >= singular_depth() && (ply as i32) < 2 * self.root_depth && !info.is_exhaustive;
        let is_sound = |e: &Entry| {
            e.depth >= depth - SINGULAR_ENTRY_PLIES
                && e.bound != Bound::Upper
                && !is_extreme(e.score)
        };
        let Some(entry) = info.entry.filter(|entry| applies && is_sound(entry)) else {
            return extend(0);
        };
        let beta = entry.score - margin * depth / singular_full_margin_depth();
        self.frames[ply].excluded = mv;
        let score = self.search(
            game,
            NodeParams { depth: (depth - 1) / 2, alpha: beta - 1, beta, is_pv: false, ..node },
        )?;
        self.frames[ply].excluded = Move::NONE;
        match score {
            _ if score < beta - margin && !is_pv && (ply as i32) < self.root_depth => extend(2),
            _ if score < beta => extend(1),
            _ if beta >= node.beta && !is_pv && !is_extreme(node.beta) => {
                Ok(Verdict::MultiCut(beta))
            }
            _ if entry.score >= node.beta => extend(-2),
            _ => extend(-i32::from(node.expects_cut)),
        }
    }

    /// Decides how deeply to search the node's `count`th move, if at all.
    #[inline(always)]
    pub fn prune_or_reduce<G: Searchable>(
        &self,
        game: &G,
        (mv, count): (Move, i32),
        node: NodeParams,
        info: &NodeInfo,
        may_prune: bool,
        picker: &mut Picker,
    ) -> Verdict {
        let (rules, depth, frame) = (G::SELECTIVITY, node.depth, &self.frames[node.ply]);
        let (is_quiet, is_forcing) = (!game.is_noisy(mv), game.is_forcing(mv));
        let may_prune = may_prune && !(is_forcing && depth > 1);
        let history = if is_quiet { self.history.of_quiet(game, mv, frame.recent) } else { 0 };
        let mut reduction = 0;
        if rules.reductions.is_some() && !info.is_exhaustive {
            reduction = late_move_reduction::<G>(depth, count) - history * PLY / history_per_ply();
        }
        let reduced_depth = (depth - reduction / PLY).max(0);

        if may_prune && is_quiet {
            // Step 13. Late move pruning, and history pruning.
            let enough = |[base, per_ply, per_square]: [i32; 3]| {
                (base + (per_ply + per_square * depth) * depth) >> i32::from(!info.is_improving)
            };
            picker.wants_quiet &= rules.late_moves.is_none_or(|limit| count < enough(limit));

            let is_bad =
                |margin: i32| history < -margin * depth && depth <= history_pruning_depth();
            if scaled(rules.history_pruning, history_pruning_percent()).is_some_and(is_bad) {
                return Verdict::Prune;
            }

            // Step 14. Futility pruning.
            let is_futile = |margin| frame.evaluation + margin * (reduced_depth + 1) <= node.alpha;
            if frame.evaluation != NO_EVALUATION
                && reduced_depth <= futility_depth()
                && !is_extreme(node.alpha)
                && scaled(rules.futility, futility_percent()).is_some_and(is_futile)
            {
                picker.wants_quiet = false;
                return Verdict::Prune;
            }
        }

        // Step 15. Static exchange pruning.
        if let Some(margin) = scaled(rules.exchange, exchange_percent())
            && may_prune
            && (is_quiet || picker.stage == Stage::Losing)
        {
            let loss = if is_quiet {
                margin * quiet_exchange() / 100 * reduced_depth.pow(2)
            } else {
                margin * depth
            };
            if !game.static_exchange(mv, -loss) {
                return Verdict::Prune;
            }
        }

        // Step 16. Late move reductions.
        if let Some(reductions) = rules.reductions
            && reduction != 0
        {
            let eases = i32::from(node.is_pv)
                + i32::from(!is_quiet)
                + i32::from(mv == frame.killer || is_forcing);
            reduction += PLY * i32::from(node.expects_cut) - reductions.ease * eases;
            reduction += reductions.not_improving * i32::from(!info.is_improving);
            if frame.evaluation != NO_EVALUATION && !is_extreme(node.alpha) {
                let deficit = (node.alpha - frame.evaluation).clamp(-MOST_DEFICIT, MOST_DEFICIT);
                reduction += reductions.per_deficit * deficit;
            }
            if rules.singular.is_some() {
                let has_noisy_best =
                    info.table_move != Move::NONE && game.is_noisy(info.table_move);
                reduction += noisy_best_reduction() * i32::from(has_noisy_best && is_quiet)
                    + cutoffs_reduction() * i32::from(self.frames[node.ply + 1].cutoffs > 2);
            }
            reduction = game.reduction(mv, reduction);
            if reductions.prunes
                && may_prune
                && is_quiet
                && PLY * depth - reduction < LEAST_REDUCED_DEPTH
            {
                return Verdict::Prune;
            }
        }
        Verdict::Search { extension: 0, reduction: (reduction / PLY).min(depth - 2) }
    }
}
