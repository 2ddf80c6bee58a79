//! The constants that steer the searches, for all games. A game's own margins are in its
//! [`Selectivity`](crate::traits::Selectivity), [`Endgame`](crate::traits::Endgame) and
//! [`Guidance`](crate::traits::Guidance).

/// Reductions are summed in these fractions of a ply.
pub const PLY: i32 = 1024;

// Aspiration windows.

/// Shallower scores are too unsteady to aspire to.
pub const ASPIRATION_DEPTH: i32 = 5;
/// The percent by which the margin grows after each failure.
pub const ASPIRATION_GROWTH: i32 = 50;
/// The most plies by which fail-highs reduce the root.
pub const FAIL_HIGH_PLIES: i32 = 3;

// Pruning.

/// The greatest depth for futility and reverse futility pruning.
pub const FUTILITY_DEPTH: i32 = 8;
/// The greatest depth for razoring.
pub const RAZORING_DEPTH: i32 = 2;
/// The least depth for null move pruning.
pub const NULL_MOVE_DEPTH: i32 = 3;
/// The null move's search is reduced by this many plies,
pub const NULL_MOVE_REDUCTION: i32 = 4;
/// by one more for each so many of depth,
pub const NULL_MOVE_DEPTH_PER_PLY: i32 = 3;
/// and by at most this many for the lead over beta.
pub const NULL_MOVE_LEAD_PLIES: i32 = 3;
/// A quiet move may lose this fraction of the static exchange margin, times its depth squared.
pub const QUIET_EXCHANGE_DIVISOR: i32 = 4;
/// Delta pruning, in quiescence, allows this many futility margins.
pub const DELTA_MARGINS: i32 = 2;
/// By the plies past the horizon, the most noisy moves that are searched, and after that one. With
/// many pieces hanging, all their orders would take minutes.
pub const QUIESCENCE_WIDTHS: [u32; 8] = [u32::MAX, u32::MAX, 4, 4, 2, 2, 2, 2];

// Reductions and extensions.

/// The least depth for internal iterative reduction.
pub const ITERATIVE_REDUCTION_DEPTH: i32 = 4;
/// The late move reduction of every move, in fractions of a ply,
pub const LATE_MOVE_BASE: i32 = 768;
/// plus the product of this times the logarithm of the depth, and of the move's number.
pub const LATE_MOVE_SCALE: f64 = 21.0;
/// The history that takes a ply off a reduction.
pub const HISTORY_PER_PLY: i32 = 10_000;
/// The least depth for singular extensions.
pub const SINGULAR_DEPTH: i32 = 6;
/// The table's entry may be this much shallower than the node.
pub const SINGULAR_ENTRY_PLIES: i32 = 3;
/// At this depth, the other moves must fall short by the game's whole margin.
pub const SINGULAR_FULL_MARGIN_DEPTH: i32 = 16;
/// The most threats in a run of threat-space search.
pub const LONGEST_THREAT_RUN: usize = 12;
/// Its most nodes for one position. Many threats that lead nowhere have very many orders.
pub const MOST_THREAT_NODES: u64 = 2000;

// Move ordering.

/// The bound on every history.
pub const HISTORY_LIMIT: i32 = 16_384;
/// A cutoff's bonus is this for each ply of depth,
pub const HISTORY_BONUS_PER_PLY: i32 = 220;
/// less this,
pub const HISTORY_BONUS_OFFSET: i32 = 120;
/// and at most this.
pub const HISTORY_BONUS_LIMIT: i32 = 2000;
/// A noisy move's history counts this many times less than its rank.
pub const NOISY_HISTORY_DIVISOR: i32 = 8;

// The transposition table.

/// An entry is worth this many plies less for each search since its own.
pub const PLIES_PER_AGE: i32 = 4;
/// A bound does not replace the position's entry if that is worth this many plies more.
pub const REPLACEMENT_PLIES: i32 = 3;

// Time management. No new depth begins after a share of the usual time, which is the product of
// three factors.

/// The first: this, plus so much times the share of nodes that went to other moves than the best.
pub const TIME_BY_RIVALS: [f64; 2] = [0.45, 1.1];
/// The second: this, less so much for each depth that kept the best move,
pub const TIME_BY_STABILITY: [f64; 2] = [1.2, 0.06];
/// for at most so many depths.
pub const MOST_STABLE_DEPTHS: u32 = 6;
/// The third: a percent more for each point that the score fell, within this range.
pub const TIME_BY_DROP: [i32; 2] = [-10, 50];
/// Minimax's next depth takes so long that it does not begin after this share.
pub const MINIMAX_TIME_SHARE: f64 = 0.3;
/// The only move that does not lose gets this many times less.
pub const ONLY_MOVE_DIVISOR: u32 = 50;
/// How far past its usual time MCTS may go while the best move is in doubt.
pub const MCTS_OVERTIME: f64 = 1.6;
/// The share of the remaining simulations that the second move can hope to gain on the first.
pub const MCTS_CATCH_UP: f64 = 0.6;
/// The share of a move's own time, such as byo-yomi, that MCTS with a network always uses.
pub const PUCT_LEAST_TIME: f64 = 0.6;

// The solver.

/// Under `auto`, the solver's nodes for each hundred of alpha-beta's, where the end is in reach,
pub const SOLVER_SHARE: u64 = 200;
/// and in a game with margins that does not say how far off the end is.
pub const SOLVER_SHARE_UNBOUNDED: u64 = 6;
/// Positions with at most this many plies left use the small part of the table.
pub const NEAR_END_PLIES: u32 = 21;
/// Threads divide the work only where there are more plies left than this.
pub const SHARED_PLIES: u32 = 24;
/// A result that took this many nodes may be one that another thread is still after.
pub const NEWSWORTHY: u64 = 500;
/// A test for a quick ending looks through this fraction of the plies that are left,
pub const QUICK_SHARE: [i32; 2] = [7, 12];
/// unless no more than this are left, when it would cost as much as the full search,
pub const QUICK_MARGIN: i32 = 6;
/// or more than this, when each test looks only a move further.
pub const LONG_GAME: i32 = 50;
/// The search that orders moves gets a ply deeper for each so many plies that are left.
pub const PLIES_PER_SHALLOW_DEPTH: u32 = 6;
/// It is never deeper than this.
pub const MOST_SHALLOW_DEPTH: u32 = 5;

// MCTS.

/// The imagined draws that a move is credited with at first, so that a few results do not sway it.
pub const IMAGINED_VISITS: u16 = 4;

// MCTS with a network. Results run from 0 to 1.

/// The weight of the priors in PUCT,
pub const PUCT_EXPLORATION: f32 = 0.55;
/// and the visits after which it begins to grow.
pub const PUCT_GROWTH: f32 = 500.0;
/// A move not yet tried counts as this much worse than its position, once all the prior is tried.
pub const FIRST_PLAY_PENALTY: f32 = 0.1;
/// The most that a lead adds to a result,
pub const LEAD_UTILITY: f32 = 0.15;
/// and the share of the root's lead that it is measured from.
pub const LEAD_CENTRING: f32 = 0.8;
/// What a whole point of utility adds to a logit of the improved policy.
pub const POLICY_SHARPNESS: f32 = 20.0;
/// What a futile move costs: a constant, and a multiple of the variance of the result.
pub const FUTILE_COST: [f32; 2] = [0.02, 0.6];
/// The share of its prior that it keeps.
pub const FUTILE_PRIOR: f32 = 0.1;
/// What the prior of a pass gains near the end. People's records teach none.
pub const PASS_PRIOR: f32 = 0.03;

// Giving up.

/// MCTS concedes when the best move, with this many visits,
pub const CONCESSION_VISITS: u64 = 200;
/// has a lower chance than this.
pub const CONCESSION_CHANCE: f64 = 0.02;
/// With this chance, it plays on from a count that it would lose.
pub const DOUBTFUL_COUNT: f64 = 0.75;
/// No resignation rests on fewer rollouts, unless the loss is proven.
pub const RESIGNATION_NODES: u64 = 1000;
