//! The settings of single mechanisms.

use crate::game::Score;

/// A margin that grows with the depth.
#[derive(Clone, Copy, Debug)]
pub struct Margin {
    /// The margin at depth zero.
    pub base: Score,
    /// What each ply of depth adds.
    pub per_ply: Score,
}

/// The settings of late move reductions. Amounts are in 1024ths of a ply.
#[derive(Clone, Copy, Debug)]
pub struct Reductions {
    /// How fast a reduction grows with the depth and the move's number, in percent of the usual rate.
    pub growth: i32,
    /// Reduce less by this much in PV nodes, and for captures, killers and checks.
    pub ease: i32,
    /// Reduce less by this much in a position that was on a principal variation earlier.
    pub former_pv: i32,
    /// Reduce more by this much in a node that is expected to fail high.
    pub expecting_cut: i32,
    /// Reduce more by this much if the evaluation has not risen since the side's last turn.
    pub not_improving: i32,
    /// Reduce more by this much for each point that the evaluation is below alpha.
    pub per_deficit: i32,
    /// Prune a quiet move whose reduction is about the whole depth.
    pub prunes: bool,
    /// Revise a move's depth by what its reduced search found, and by the evaluation after it.
    /// Also reduce the remaining moves once one raises alpha, or many are refuted.
    pub hindsight: bool,
    /// The least depth for internal iterative reduction.
    pub iterative_depth: i32,
    /// Search a node one ply less if it is expected to fail high, and seems this far above beta.
    pub fail_high: Option<Margin>,
}

impl Reductions {
    /// Settings that suit most games.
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

/// The solver's settings. The thresholds are in [`plies_left`](crate::Rules::plies_left).
#[derive(Clone, Copy, Debug)]
pub struct Endgame {
    /// With at most this many plies left, a node uses no table and does not sort its moves.
    pub cheap: u32,
    /// With at least this many, moves are ordered by a shallow search.
    pub shallow_search: Option<u32>,
    /// With at most this many, [`Algorithm::Auto`](crate::Algorithm::Auto) tries to solve the game.
    pub solvable: u32,
    /// The most that a move's success in other proofs adds to its rank.
    pub history: i32,
    /// Every [key](crate::Rules::wide_key) is below 2 to this power. With at most 56, a table
    /// entry takes half the room.
    pub key_bits: u32,
}

impl Endgame {
    /// Every node is searched alike.
    pub const PLAIN: Self =
        Self { cheap: 0, shallow_search: None, solvable: 64, history: 0, key_bits: 128 };
}

/// The settings of RAVE, or rapid action value estimation. MCTS then credits a move with every
/// playout in which its side played it, however much later. That suits games whose stones stay put.
#[derive(Clone, Copy, Debug)]
pub struct Rave {
    /// A number above every move's.
    pub moves: usize,
    /// The visits at which a move's own results count as much as the credited ones.
    pub equivalence: f32,
    /// The visits of a node over which the [priors](crate::game::Candidates::priors) of its moves fade.
    pub prior_life: f32,
}
