//! Which of alpha-beta's shortcuts suit a game, and with what margins.

use super::Score;

/// A margin that grows with the depth.
#[derive(Clone, Copy, Debug)]
pub struct Margin {
    /// What it is at depth zero.
    pub base: Score,
    /// What each ply adds.
    pub per_ply: Score,
}

/// What the reductions go by. They are in 1024ths of a ply.
#[derive(Clone, Copy, Debug)]
pub struct Reductions {
    /// How fast they grow with the depth and the move's number, in percent of the usual rate.
    pub growth: i32,
    /// What is taken off for each of: a principal variation, a noisy move, and a killer or a forcing one.
    pub ease: i32,
    /// What is taken off where the position was on a principal variation earlier.
    pub former_pv: i32,
    /// What is added where the node is expected to reach beta.
    pub expecting_cut: i32,
    /// What is added where the evaluation has not risen since the side's last turn.
    pub not_improving: i32,
    /// What is added for each point by which the evaluation is below alpha.
    pub per_deficit: i32,
    /// Whether to prune a quiet move that is reduced by about the whole depth.
    pub prunes: bool,
    /// Whether to revise a depth by what the search finds: a move's by its reduced score and by the
    /// evaluation after it, and that of the remaining moves when one raises alpha or many are refuted.
    pub hindsight: bool,
    /// The least depth for internal iterative reduction.
    pub iterative_depth: i32,
    /// Search a node a ply less where it is expected to reach beta, and seems this far above it.
    pub fail_high: Option<Margin>,
}

impl Reductions {
    /// Those that will do for most games.
    pub const USUAL: Self = Self {
        growth: 100,
        ease: 1024,
        former_pv: 0,
        expecting_cut: 1024,
        not_improving: 512,
        per_deficit: 0,
        prunes: false,
        hindsight: false,
        iterative_depth: 4,
        fail_high: None,
    };
}

/// The mechanisms that a game turns on. Margins are in the units of its evaluation.
/// None of them can cause a false proof: they only leave wins unseen until a greater depth.
#[derive(Clone, Copy, Debug)]
pub struct Selectivity {
    /// Forced-reply extension: charge no depth for the answer to a threat. At the horizon it is
    /// searched in any case.
    pub free_replies: bool,
    /// Quiescence search: play out the noisy moves before evaluating.
    pub quiescence: bool,
    /// Threat-space search: at the horizon, look for a win by a run of threats.
    pub threat_runs: bool,
    /// Give the search for mates a share of the nodes, in play as well as under `go mate`.
    pub seeks_mates: bool,
    /// Where all but the remote moves lose, spare those and presume the loss, until a proof is
    /// asked for.
    pub presumes_losses: bool,
    /// The bound on `move_kind`. If it is not zero, killers and histories order the moves.
    pub move_kinds: usize,
    /// Correction history: adjust the evaluation by its errors in positions with the same `correction_keys`.
    pub corrects: bool,
    /// Let the histories learn from more than cutoffs: from a move that no reply was good enough
    /// against, from what a move does to the evaluation, and from the table.
    pub eager_histories: bool,
    /// Move a score that fails high part of the way back to beta, the further the shallower the search.
    pub softens_fail_high: bool,
    /// History pruning: skip quiet moves whose history is below zero by this much for each ply of depth.
    pub history_pruning: Option<i32>,
    /// Aspiration windows: search the root within this much of the last score first.
    pub aspiration: Option<Score>,
    /// Hasten the root's second searches: less depth after a fail high, and a lower beta after a fail low.
    pub hastens_re_searches: bool,
    /// Reverse futility pruning: give up on a node whose evaluation is this far above beta.
    pub reverse_futility: Option<Margin>,
    /// Razoring: near the horizon, try only threats or noisy moves when the evaluation is this far below alpha.
    pub razoring: Option<Margin>,
    /// Futility pruning: skip quiet moves when the evaluation is below alpha by this much for each ply.
    pub futility: Option<Score>,
    /// Static exchange pruning: skip moves that lose this much for each ply of depth.
    pub exchange: Option<Score>,
    /// Late move pruning: skip the quiet moves after this many, plus so many times the depth, and
    /// its square.
    pub late_moves: Option<[i32; 3]>,
    /// Late move reductions, and those of whole nodes.
    pub reductions: Option<Reductions>,
    /// Null move pruning. A lead of this much spares a ply of its search.
    pub null_move: Option<Score>,
    /// ProbCut: trust a search of half the depth that is this far from beta, on either side.
    pub probcut: Option<Margin>,
    /// The same for single noisy moves: trust a shallow search of one that is this far above beta.
    pub noisy_probcut: Option<Score>,
    /// Singular extensions: a ply when no other move comes near, and two when none comes this near.
    pub singular: Option<Score>,
}

impl Selectivity {
    /// Every move is searched to the full depth.
    pub const NONE: Self = Self {
        free_replies: true,
        quiescence: false,
        threat_runs: false,
        seeks_mates: false,
        presumes_losses: false,
        move_kinds: 0,
        corrects: false,
        eager_histories: false,
        softens_fail_high: false,
        history_pruning: None,
        aspiration: None,
        hastens_re_searches: false,
        reverse_futility: None,
        razoring: None,
        futility: None,
        exchange: None,
        late_moves: None,
        reductions: None,
        null_move: None,
        probcut: None,
        noisy_probcut: None,
        singular: None,
    };

    /// See [`Reductions::hindsight`].
    pub const fn has_hindsight(&self) -> bool {
        matches!(self.reductions, Some(Reductions { hindsight: true, .. }))
    }

    /// Whether some shortcut needs the evaluation of inner nodes.
    pub const fn evaluates_inner_nodes(&self) -> bool {
        self.reverse_futility.is_some()
            || self.razoring.is_some()
            || self.futility.is_some()
            || self.null_move.is_some()
            || self.probcut.is_some()
    }
}
