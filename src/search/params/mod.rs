//! The search constants shared by all games. A game's own margins are in its
//! [`Shortcuts`](crate::game::Shortcuts), and each `_percent` here scales one of them.

pub mod tunable;

use std::ops::Range;
use std::time::Duration;

use crate::game::Margin;
use tunable::tunable;

/// One ply, in the fixed-point units that reductions are summed in.
pub const PLY: i32 = 1024;

tunable! {
    // Aspiration windows.

    /// The least depth for aspiration windows. Shallower scores are too unstable.
    aspiration_depth = 5, 3..=10;
    /// The first aspiration margin, in percent of the game's.
    aspiration_percent = 100, 30..=300;
    /// The percent by which the aspiration margin grows after each fail high or fail low.
    aspiration_growth = 50, 20..=150;

    // Pruning.

    /// The greatest depth for futility and reverse futility pruning.
    futility_depth = 8, 3..=14;
    futility_percent = 100, 30..=300;
    reverse_futility_percent = 100, 30..=300;
    /// The greatest depth for razoring.
    razoring_depth = 2, 0..=6;
    razoring_percent = 100, 30..=300;
    /// The least depth for null move pruning.
    null_move_depth = 3, 2..=6;
    /// The base reduction of the null move search, in plies.
    null_move_reduction = 4, 2..=7;
    /// The null move reduction grows by one ply per this many plies of depth.
    null_move_depth_per_ply = 3, 2..=8;
    /// The most plies that the lead over beta adds to the null move reduction.
    null_move_lead_plies = 3, 0..=6;
    null_move_percent = 100, 30..=300;
    /// A null move is tried only if the evaluation is this far above beta, at depth 0.
    null_move_margin = 110, 0..=300;
    /// How much `null_move_margin` shrinks per ply of depth.
    null_move_margin_per_ply = 20, 5..=60;
    /// The least depth at which a null move cutoff is verified.
    verification_depth = 12, 6..=20;
    /// The least depth for ProbCut.
    probcut_depth = 5, 3..=10;
    probcut_percent = 100, 30..=300;
    /// The search of a noisy move in ProbCut is this many plies shallower than its node.
    noisy_probcut_plies = 4, 2..=6;
    /// The greatest depth for history pruning.
    history_pruning_depth = 4, 0..=8;
    history_pruning_percent = 100, 30..=300;
    exchange_percent = 100, 30..=300;
    /// A quiet move may lose this percent of the static exchange margin, times its reduced depth squared.
    quiet_exchange = 25, 5..=80;
    /// The delta pruning margin in quiescence search, in percent of the futility margin.
    delta_margin = 220, 50..=400;
    /// The futility margin per ply for a losing noisy move, in percent of the game's.
    losing_futility = 125, 50..=300;

    // Reductions and extensions.

    /// The least depth for the fail-high reduction.
    fail_high_depth = 3, 2..=8;
    /// The base late move reduction, in units of `1 / PLY`.
    late_move_base = 768, 0..=2000;
    late_move_percent = 100, 30..=300;
    /// The history score that cancels one ply of reduction.
    history_per_ply = 10_000, 3000..=30_000;
    /// The extra reduction of a quiet move when the table move is noisy.
    noisy_best_reduction = 800, 0..=2000;
    /// The extra reduction of a move whose siblings were refuted quickly: see `FEW_CUTOFFS`.
    cutoffs_reduction = 700, 0..=2000;
    /// A reduced move that beats alpha by this plus twice the depth is re-searched a ply deeper.
    deeper_margin = 50, 10..=200;
    /// A reduced move that beats alpha by less than this is re-searched a ply shallower.
    shallower_margin = 10, 0..=50;
    /// A reduced move that lowers its side's evaluation by this is reduced by a ply more.
    hindsight_margin = 55, 0..=300;
    /// A move reduced by at least this many plies gets one back if it raises its side's evaluation.
    hindsight_plies = 3, 1..=6;
/// The least depth for singular extensions.
    singular_depth = 6, 4..=10;
    singular_percent = 100, 30..=300;
    /// The depth at which the singular margin, which grows with depth, equals the game's.
    singular_full_margin_depth = 16, 6..=40;
    /// Below `singular_depth`, a fail-high table move is extended if the evaluation is this far below alpha.
    shallow_singular_margin = 25, 0..=150;

    // Move ordering.

    /// The history bonus of a cutoff, per ply of depth.
    history_bonus_per_ply = 300, 130..=500;
    /// The constant subtracted from every history bonus.
    history_bonus_offset = 120, 0..=125;
    /// The greatest history bonus.
    history_bonus_limit = 2000, 500..=4000;
    /// The percent of the history bonus that a move gets when the node after it fails low.
    fail_low_bonus = 60, 0..=200;
    /// The percent of the history bonus that the table move gets for a table cutoff.
    table_cutoff_bonus = 50, 0..=200;
    /// The history bonus per point that a move adds to the evaluation, up to `MOST_GAIN_BONUS`.
    gain_bonus = 6, 0..=20;
    /// The value of having the move, which is added to a move's gain for `gain_bonus`.
    tempo = 30, 0..=100;
    /// A noisy move may lose one point in the static exchange per this much history.
    history_per_point = 55, 20..=300;
/// A noisy move's history is divided by this before it is added to the move's rank.
    noisy_history_divisor = 8, 1..=32;

    // Correction history.

    /// The greatest correction.
    correction_limit = 200, 0..=600;
    /// The percent of an evaluation error, per ply of depth, that is added to a correction entry.
    correction_rate = 30, 5..=100;
}

/// A game's depth-dependent `margin` at `depth`, scaled by `percent`.
#[inline]
pub fn scaled_at(margin: Option<Margin>, depth: i32, percent: i32) -> Option<i32> {
    scaled(margin.map(|it| it.base + it.per_ply * depth), percent)
}

/// A game's fixed `margin`, scaled by `percent`.
#[inline]
pub fn scaled(margin: Option<i32>, percent: i32) -> Option<i32> {
    margin.map(|it| it * percent / 100)
}

/// The percent of the noisy ProbCut margin that applies when the position is improving.
pub const IMPROVING_PROBCUT: i32 = 75;
/// ProbCut and delta pruning require a capture to win this fraction of the evaluation's shortfall.
pub const EXCHANGE_SHARE: [i32; 2] = [2, 3];
/// A verification search makes no null move for this percent of its depth.
pub const VERIFIED_PERCENT: i32 = 75;
/// The number of root moves that are never reduced.
pub const FULL_ROOT_MOVES: i32 = 2;
/// With more cutoffs than this among a node's children, its moves count as quickly refuted.
pub const FEW_CUTOFFS: u32 = 2;
/// The most plies by which repeated fail highs reduce the root's depth.
pub const FAIL_HIGH_PLIES: i32 = 3;
/// The most moves searched in a quiescence node, by plies past the horizon. Deeper nodes search one. With
/// many pieces hanging, trying every order of captures would take minutes.
pub const QUIESCENCE_WIDTHS: [u32; 8] = [u32::MAX, u32::MAX, 4, 4, 2, 2, 2, 2];
/// Late move reductions grow with (this × ln depth) × (this × ln move number).
pub const LATE_MOVE_SCALE: f64 = 21.0;
/// The cap on the gap between alpha and the evaluation, as a term of a reduction.
pub const MOST_DEFICIT: i32 = 200;
/// A move is pruned if its reduction leaves less depth than this, in units of `1 / PLY`.
pub const LEAST_REDUCED_DEPTH: i32 = 400;
/// No move is pruned while the best score so far is this far below the evaluation.
pub const COLLAPSE: i32 = 1500;
/// The greatest history bonus for a move's effect on the evaluation.
pub const MOST_GAIN_BONUS: i32 = 1200;
/// At these depths, the moves after one that raises alpha are searched a ply less.
pub const ALPHA_REDUCTION_DEPTHS: Range<i32> = 3..14;
/// For a singular extension, the table's entry may be this much shallower than the node.
pub const SINGULAR_ENTRY_PLIES: i32 = 3;
/// The most threats in a run of threat-space search.
pub const LONGEST_THREAT_RUN: usize = 12;
/// The most nodes in one threat-space search. Many useless threats can be played in very many orders.
pub const MOST_THREAT_NODES: u64 = 2000;
/// What a killer adds to its rank where a policy orders the moves. Elsewhere it always comes first.
pub const GUIDED_KILLER_BONUS: i32 = 8000;
/// The bound on every history.
pub const HISTORY_LIMIT: i32 = 16_384;

// The root.

/// With a seed, the most that a natural opening move may fall short of the best.
pub const OPENING_NOISE: usize = 25;
/// With a seed, the most that any move may fall short, in a game of bounded length with a network. Networks
/// seldom tie, so without this every game of Connect Four would be the same.
pub const TIE_NOISE: usize = 12;
/// The delay before `currmove` is sent, as UCI asks.
pub const CURRENT_MOVE_DELAY: Duration = Duration::from_secs(1);

// The mate search. Its depth is 100 times the logarithm of the number of lines.

/// The depth that a threat costs the attacker.
pub const THREAT_COST: i32 = 10;
/// The depth that a quiet move costs the attacker.
pub const QUIET_COST: i32 = 60;
/// The depth that replies to a threat cost, as a multiple of the logarithm of their number.
pub const FORCED_REPLIES_COST: i32 = 100;
/// The depth that unforced replies cost, as a multiple of the logarithm of their number.
pub const FREE_REPLIES_COST: i32 = 60;
/// The extra depth that each flight costs, such as a king's escape square.
pub const FLIGHT_COST: i32 = 50;
/// The depth refunded for refuted replies, as a multiple of the logarithm of their number.
pub const BEATEN_CREDIT: i32 = 150;
/// The depth that a repetition costs. No quickest win has one, but banning it would corrupt the table.
pub const REPETITION_COST: i32 = 2000;
/// The initial depth increment between iterations.
pub const MATE_STEP: i32 = 60;
/// In play, the longest mate sought is `plies_free_of_past`, clamped to this range.
pub const MATE_PLIES: [u32; 2] = [31, 79];
/// The mate search's nodes per 100 of alpha-beta's, under `go mate`.
pub const ASKED_MATE_SHARE: u64 = 800;
/// The mate search's nodes per 100 of alpha-beta's, when the mover is far ahead and has no clock.
pub const WINNING_MATE_SHARE: u64 = 400;
/// The mate search's nodes per 100 of alpha-beta's, when one side seems far ahead.
pub const LIKELY_MATE_SHARE: u64 = 100;
/// The cap on the mate search's share during the first `SHORT_SEARCH` nodes of play.
pub const EARLY_MATE_SHARE: u64 = 25;
/// The mate search's nodes per 100 of alpha-beta's, in other searches without a clock.
pub const UNLIKELY_MATE_SHARE: u64 = 4;
/// The score from which a side counts as far ahead.
pub const MATING_LEAD: i32 = 400;
/// In play, the mate search begins once alpha-beta has searched this many nodes.
pub const NODES_BEFORE_MATES: u64 = 4000;
/// The nodes below which a search counts as short: see `EARLY_MATE_SHARE`.
pub const SHORT_SEARCH: u64 = 60_000;
/// When `go mate` finds no mate, alpha-beta still searches this many nodes, to have a sound move.
pub const NODES_WITHOUT_MATE: u64 = 5000;

// The transposition table.

/// For replacement, an entry loses this many plies of depth per search since it was stored.
pub const PLIES_PER_AGE: i32 = 4;
/// A bound does not replace the position's entry if that is deeper by more than this, after ageing.
pub const REPLACEMENT_PLIES: i32 = 3;

// Time management. No new depth begins after a share of the soft time limit. That share is the product of the
// three `TIME_BY_` factors.

/// `[a, b]` in the factor a + b × the share of nodes spent on moves other than the best.
pub const TIME_BY_RIVALS: [f64; 2] = [0.45, 1.1];
/// `[a, b]` in the factor a - b × the number of depths that have kept the best move.
pub const TIME_BY_STABILITY: [f64; 2] = [1.2, 0.06];
/// The most depths that count towards `TIME_BY_STABILITY`.
pub const MOST_STABLE_DEPTHS: u32 = 6;
/// The time grows by 1% per point that the score fell. The fall is clamped to this range.
pub const TIME_BY_DROP: [i32; 2] = [-10, 50];
/// Minimax begins no new depth after this share of the time, as each depth takes so much longer.
pub const MINIMAX_TIME_SHARE: f64 = 0.3;
/// The time is divided by this when only one move avoids a loss, or a tablebase decides the move.
pub const ONLY_MOVE_DIVISOR: u32 = 50;
/// The multiple of the soft time limit that MCTS may use while the best move is in doubt.
pub const MCTS_OVERTIME: f64 = 1.6;
/// The second move earns no overtime if its visits are below the best move's divided by this.
pub const MCTS_RIVAL_DIVISOR: u32 = 4;
/// The share of the remaining simulations that the second move can hope to gain on the first.
pub const MCTS_CATCH_UP: f64 = 0.6;

// The solver.

/// Under `auto`, the solver's nodes per 100 of alpha-beta's, when the end is in reach.
pub const SOLVER_SHARE: u64 = 200;
/// The solver's nodes per 100 of alpha-beta's, when the end is out of reach.
pub const SOLVER_SHARE_FAR: u64 = 20;
/// The solver's nodes per 100 of alpha-beta's, in a game with a margin and no bound on its length.
pub const SOLVER_SHARE_UNBOUNDED: u64 = 6;
/// The end is in reach if the plies left are at most this times log2 of alpha-beta's nodes.
pub const SOLVER_PLIES_PER_DOUBLING: f64 = 2.5;
/// Positions with at most this many plies left use the small part of the table.
pub const NEAR_END_PLIES: u32 = 21;
/// All positions use the small part of the table, until one proof takes this many nodes.
pub const SMALL_PROOF: u64 = 1 << 17;
/// Threads divide the work only where there are more plies left than this.
pub const SHARED_PLIES: u32 = 24;
/// A proof of this many nodes makes other threads check whether it settles a node that they are in.
pub const LARGE_PROOF: u64 = 500;
/// A test for a quick ending looks through this fraction of the plies that are left.
pub const QUICK_SHARE: [i32; 2] = [7, 12];
/// With at most this many plies left there is no quick test: it would cost as much as the full search.
pub const QUICK_MARGIN: i32 = 6;
/// With more than this many plies left, each quick test looks only one move further than the last.
pub const LONG_GAME: i32 = 50;
/// How far a move's history goes to its bound, in 1024ths, for each doubling of the nodes in a proof.
pub const PROOF_HISTORY_RATE: i32 = 10;
/// The solver's move ordering search gets one ply deeper per this many plies left.
pub const PLIES_PER_SHALLOW_DEPTH: u32 = 6;
/// The greatest depth of the move ordering search.
pub const MOST_SHALLOW_DEPTH: u32 = 5;
/// The move ordering search is a ply shallower if the evaluation is this far below beta.
pub const LIKELY_FAIL_LOW: i32 = 500;
/// The percent of the move ordering search's score that is added to a move's rank.
pub const SHALLOW_PERCENT: i32 = 27;
/// How much `SHALLOW_PERCENT` grows for each further ply left.
pub const SHALLOW_PERCENT_PER_PLY: i32 = 3;

// MCTS.

/// The virtual draws that a move's AMAF record starts with, so that a few results do not sway it.
pub const IMAGINED_VISITS: u16 = 4;

// MCTS with a network. Results run from 0 to 1.

/// The weight of the priors in PUCT: its exploration constant.
pub const PUCT_EXPLORATION: f32 = 0.46;
/// The number of visits around which the exploration constant begins to grow.
pub const PUCT_GROWTH: f32 = 500.0;
/// The exploration constant is multiplied by 1 + this × ln(1 + visits / `PUCT_GROWTH`).
pub const PUCT_GROWTH_RATE: f32 = 0.9;
/// First-play urgency: an unvisited move is valued below its position by this, times the square root of the
/// visited moves' total prior.
pub const FIRST_PLAY_PENALTY: f32 = 0.07;
/// In a position's value, a move that is worse than usual weighs less than its visits. The factor is e to the
/// power of minus this × its shortfall in utility × the fourth root of its visits.
pub const DOWNWEIGHTING: f32 = 2.5;
/// The share of the network's measured bias that is taken off its estimates.
pub const BIAS_SHARE: f32 = 0.35;
/// The move to play has the best utility less this over the square root of its visits...
pub const CHOICE_CAUTION: f32 = 0.35;
/// ...among those with at least the greatest count of visits divided by this.
pub const CHOICE_DIVISOR: u32 = 6;
/// What the policy's logits are divided by in play, so that fewer good moves go untried.
pub const PRIOR_TEMPERATURE: f32 = 1.75;
/// In a game with komi: the most that a lead adds to a move's utility, and how many times the lead's
/// spread it takes to add half of that.
pub const POINTS_UTILITY: f32 = 0.2;
pub const POINTS_SCALE: f32 = 2.0;
/// In a game with a margin: the most that it adds, and the share of the root's that this is centred on.
pub const MARGIN_UTILITY: f32 = 0.15;
pub const MARGIN_CENTRING: f32 = 0.8;
/// The weight of utility in the logits of the improved policy.
pub const POLICY_SHARPNESS: f32 = 20.0;
/// The utility penalty of a futile move: a constant, and a multiple of the variance of the result.
pub const FUTILE_COST: [f32; 2] = [0.02, 0.6];
/// The same penalty in points, where only they matter.
pub const FUTILE_POINTS: f32 = 0.25;
/// The share of its prior that a futile move keeps.
pub const FUTILE_PRIOR: f32 = 0.1;
/// The prior added to a pass near the end, since human game records teach no passes.
pub const PASS_PRIOR: f32 = 0.03;
/// A pass is played only if no other move is found to gain this many points...
pub const PASSING_MARGIN: f32 = 1.0;
/// ...for less than this much of the chance.
pub const PASSING_RISK: f32 = 0.01;

// Giving up.

/// With at least this chance of winning, MCTS plays a futile move rather than accept a losing count.
pub const DOUBTFUL_COUNT: f32 = 0.75;
/// The fewest rollouts needed to resign, unless the loss is proven.
pub const RESIGNATION_NODES: u64 = 1000;
