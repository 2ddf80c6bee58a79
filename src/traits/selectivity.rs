//! Which of alpha-beta's shortcuts suit a game, and with what margins.

use super::Score;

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
    /// History pruning: skip quiet moves whose history is below zero by this much for each ply of depth.
    pub history_pruning: Option<i32>,
    /// Aspiration windows: search the root within this much of the last score first.
    pub aspiration: Option<Score>,
    /// Confirm a root move that fails high less deeply.
    pub fail_high_reduction: bool,
    /// Reverse futility pruning: give up on a node whose evaluation is above beta by this much for
    /// each ply of depth.
    pub reverse_futility: Option<Score>,
    /// Razoring: near the horizon, try only threats when the evaluation is below alpha by this much
    /// for each ply.
    pub razoring: Option<Score>,
    /// Futility pruning: skip quiet moves when the evaluation is below alpha by this much for each ply.
    pub futility: Option<Score>,
    /// Static exchange pruning: skip moves that lose this much for each ply of depth.
    pub exchange: Option<Score>,
    /// Late move pruning: skip the quiet moves after this many, plus so many times the depth, and
    /// its square.
    pub late_moves: Option<[i32; 3]>,
    /// Late move reductions, which grow at this percentage of the usual rate.
    pub reductions: Option<i32>,
    /// Null move pruning. A lead of this much spares a ply of its search.
    pub null_move: Option<Score>,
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
        history_pruning: None,
        aspiration: None,
        fail_high_reduction: false,
        reverse_futility: None,
        razoring: None,
        futility: None,
        exchange: None,
        late_moves: None,
        reductions: None,
        null_move: None,
        singular: None,
    };

    /// Whether some shortcut needs the evaluation of inner nodes.
    pub const fn evaluates_inner_nodes(&self) -> bool {
        self.reverse_futility.is_some()
            || self.razoring.is_some()
            || self.futility.is_some()
            || self.null_move.is_some()
    }
}
