//! Which of alpha-beta's shortcuts suit a game, and with what margins.

use super::Score;

/// The mechanisms that a game turns on. Margins are in the units of its evaluation.
/// None of them can cause a false proof: they only leave wins unseen until a greater depth.
#[derive(Clone, Copy, Debug)]
pub struct Selectivity {
    /// Charge no depth for the answer to a threat. At the horizon it is searched in any case.
    pub free_replies: bool,
    /// Play out the noisy moves before evaluating.
    pub quiescence: bool,
    /// At the horizon, look for a win by a run of threats.
    pub threat_runs: bool,
    /// Where all but the remote moves lose, spare those and take the loss as the lowest estimate,
    /// until a proof is asked for.
    pub presumes_losses: bool,
    /// The bound on `move_kind`. If it is not zero, killers and histories order the moves, and
    /// inner nodes are evaluated too, which the futilities and the null move need.
    pub move_kinds: usize,
    /// Search the root within this much of the last score first.
    pub aspiration: Option<Score>,
    /// Give up on a node whose evaluation is above beta by this much for each ply of depth.
    pub reverse_futility: Option<Score>,
    /// Near the horizon, try only threats when the evaluation is below alpha by this much for each ply.
    pub razoring: Option<Score>,
    /// Skip quiet moves when the evaluation is below alpha by this much for each ply of depth.
    pub futility: Option<Score>,
    /// Skip moves that lose this much in an exchange for each ply of depth.
    pub exchange: Option<Score>,
    /// Skip the quiet moves after this many, plus so many times the depth, and its square.
    pub late_moves: Option<[i32; 3]>,
    /// Search late moves less deeply, unless they surprise. The reduction grows at this percentage of
    /// the usual rate.
    pub reductions: Option<i32>,
    /// Give up on a node where even a pass reaches beta. A lead of this much spares a ply of that test.
    pub null_move: Option<Score>,
    /// Search a move a ply deeper when no other comes near it, and two when none comes this near.
    pub singular: Option<Score>,
}

impl Selectivity {
    /// Every move is searched to the full depth.
    pub const NONE: Self = Self {
        free_replies: true,
        quiescence: false,
        threat_runs: false,
        presumes_losses: false,
        move_kinds: 0,
        aspiration: None,
        reverse_futility: None,
        razoring: None,
        futility: None,
        exchange: None,
        late_moves: None,
        reductions: None,
        null_move: None,
        singular: None,
    };
}
