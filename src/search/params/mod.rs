//! The constants that steer the searches, for all games. A game's own margins are in its
//! [`Selectivity`](crate::game::Selectivity), [`Endgame`](crate::game::Endgame) and
//! [`Guidance`](crate::game::Guidance).

pub mod tunable;

use std::ops::Range;
use std::time::Duration;

use crate::game::Margin;
use tunable::tunable;

/// Reductions are summed in these fractions of a ply.
pub const PLY: i32 = 1024;

tunable! {
    // Aspiration windows.

    /// Shallower scores are too unsteady to aspire to.
    aspiration_depth = 5, 3..=10;
    /// The first margin, in percent of the game's. So is every `_percent`.
    aspiration_percent = 100, 30..=300;
    /// The percent by which the margin grows after each failure.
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
    /// The null move's search is reduced by this many plies,
    null_move_reduction = 4, 2..=7;
    /// by one more for each so many of depth,
    null_move_depth_per_ply = 3, 2..=8;
    /// and by at most this many for the lead over beta.
    null_move_lead_plies = 3, 0..=6;
    null_move_percent = 100, 30..=300;
    /// It is tried if the evaluation is this far above beta,
    null_move_margin = 110, 0..=300;
    /// less this for each ply of depth.
    null_move_margin_per_ply = 20, 5..=60;
    /// From this depth, a null move's cutoff is verified.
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
    /// A quiet move may lose this percent of the static exchange margin, times its depth squared.
    quiet_exchange = 25, 5..=80;
    /// Delta pruning, in quiescence, allows this percent of the futility margin.
    delta_margin = 220, 50..=400;
    /// A losing noisy move is futile by this percent of that margin, for each ply of depth.
    losing_futility = 125, 50..=300;

    // Reductions and extensions.

    /// The least depth for the fail-high reduction.
    fail_high_depth = 3, 2..=8;
    /// The late move reduction of every move, in fractions of a ply.
    late_move_base = 768, 0..=2000;
    late_move_percent = 100, 30..=300;
    /// The history that takes a ply off a reduction.
    history_per_ply = 10_000, 3000..=30_000;
    /// What a quiet move's reduction gains where the table's move is noisy,
    noisy_best_reduction = 800, 0..=2000;
    /// and any move's where its siblings have been refuted quickly.
    cutoffs_reduction = 700, 0..=2000;
    /// A reduced move that beats alpha by this, and twice the depth, is searched a ply deeper.
    deeper_margin = 50, 10..=200;
    /// One that beats it by less than this is searched a ply less deeply.
    shallower_margin = 10, 0..=50;
    /// A reduced move that lowers its side's evaluation by this is reduced by a ply more.
    hindsight_margin = 55, 0..=300;
    /// One that raises it gets a ply back, if it lost this many.
    hindsight_plies = 3, 1..=6;
/// The least depth for singular extensions.
    singular_depth = 6, 4..=10;
    singular_percent = 100, 30..=300;
    /// At this depth, the other moves must fall short by the game's whole margin.
    singular_full_margin_depth = 16, 6..=40;
    /// At a lesser depth, the table's move is extended if it cut where the evaluation is this far below alpha.
    shallow_singular_margin = 25, 0..=150;

    // Move ordering.

    /// A cutoff's bonus is this for each ply of depth,
    history_bonus_per_ply = 300, 130..=500;
    /// less this,
    history_bonus_offset = 120, 0..=125;
    /// and at most this.
    history_bonus_limit = 2000, 500..=4000;
    /// The percent of it that a move gets when no reply reaches alpha.
    fail_low_bonus = 60, 0..=200;
    /// The percent that the table's move gets when its entry cuts.
    table_cutoff_bonus = 50, 0..=200;
    /// A move gets this for each point that it adds to the evaluation, up to `MOST_GAIN_BONUS`,
    gain_bonus = 6, 0..=20;
    /// where having the move counts as this many.
    tempo = 30, 0..=100;
    /// A noisy move may lose a point in the exchange for each so much of its history.
    history_per_point = 55, 20..=300;
/// A noisy move's history counts this many times less than its rank.
    noisy_history_divisor = 8, 1..=32;

    // Correction history.

    /// The greatest correction.
    correction_limit = 200, 0..=600;
    /// The percent of an error, for each ply of depth, that an entry gains.
    correction_rate = 30, 5..=100;
}

/// A game's `margin` at `depth`, at a percentage from above.
#[inline]
pub fn scaled_at(margin: Option<Margin>, depth: i32, percent: i32) -> Option<i32> {
    scaled(margin.map(|it| it.base + it.per_ply * depth), percent)
}

/// Likewise for one that is the same at any depth.
#[inline]
pub fn scaled(margin: Option<i32>, percent: i32) -> Option<i32> {
    margin.map(|it| it * percent / 100)
}

/// The percent of ProbCut's margin for noisy moves that is left where the position is improving.
pub const IMPROVING_PROBCUT: i32 = 75;
/// A noisy move is tried only if its exchange wins this fraction of what the evaluation lacks.
pub const EXCHANGE_SHARE: [i32; 2] = [2, 3];
/// A verification search makes no null move for this percent of its depth.
pub const VERIFIED_PERCENT: i32 = 75;
/// The root's first moves, which are not reduced.
pub const FULL_ROOT_MOVES: i32 = 2;
/// A move's siblings have been refuted quickly if there were more cutoffs than this.
pub const FEW_CUTOFFS: u32 = 2;
/// The most plies by which fail-highs reduce the root.
pub const FAIL_HIGH_PLIES: i32 = 3;
/// By the plies past the horizon, the most noisy moves that are searched, and after that one. With
/// many pieces hanging, all their orders would take minutes.
pub const QUIESCENCE_WIDTHS: [u32; 8] = [u32::MAX, u32::MAX, 4, 4, 2, 2, 2, 2];
/// A late move reduction grows with this times the logarithm of the depth, times the same of the
/// move's number.
pub const LATE_MOVE_SCALE: f64 = 21.0;
/// No greater difference between the evaluation and alpha counts in a reduction.
pub const MOST_DEFICIT: i32 = 200;
/// A move is pruned if its reduction leaves less than this of the node's depth.
pub const LEAST_REDUCED_DEPTH: i32 = 400;
/// No move is pruned while the best so far falls short of the evaluation by this much.
pub const COLLAPSE: i32 = 1500;
/// The greatest bonus for what a move does to the evaluation.
pub const MOST_GAIN_BONUS: i32 = 1200;
/// At these depths, the moves after one that raises alpha are searched a ply less.
pub const ALPHA_REDUCTION_DEPTHS: Range<i32> = 3..14;
/// For a singular extension, the table's entry may be this much shallower than the node.
pub const SINGULAR_ENTRY_PLIES: i32 = 3;
/// The most threats in a run of threat-space search.
pub const LONGEST_THREAT_RUN: usize = 12;
/// Its most nodes for one position. Many threats that lead nowhere have very many orders.
pub const MOST_THREAT_NODES: u64 = 2000;
/// The bound on every history.
pub const HISTORY_LIMIT: i32 = 16_384;

// The root.

/// With a seed, the most that a natural opening move may fall short of the best.
pub const OPENING_NOISE: usize = 25;
/// The same for any move of a game with a bounded length and a network. A network seldom scores two
/// moves exactly alike, so without this every game of Connect Four would be the same.
pub const TIE_NOISE: usize = 12;
/// UCI asks for no `currmove` before this.
pub const CURRENT_MOVE_DELAY: Duration = Duration::from_secs(1);

// The search for mates. Its depth is in hundredths of the logarithm of the number of lines.

/// The depth that a threat costs the attacker,
pub const THREAT_COST: i32 = 10;
/// and that any other move does.
pub const QUIET_COST: i32 = 60;
/// The percent of the logarithm of their number that the replies to a threat cost,
pub const FORCED_REPLIES_COST: i32 = 100;
/// and that other replies do.
pub const FREE_REPLIES_COST: i32 = 60;
/// What each flight adds.
pub const FLIGHT_COST: i32 = 50;
/// The percent of the logarithm of their number that the replies already beaten take off.
pub const BEATEN_CREDIT: i32 = 150;
/// What a repetition costs. It is in no quickest win, but to rule it out would mislead the table.
pub const REPETITION_COST: i32 = 2000;
/// The first step from one depth to the next.
pub const MATE_STEP: i32 = 60;
/// In play, it looks as many plies ahead as the past has no part in, within this range.
pub const MATE_PLIES: [u32; 2] = [31, 79];
/// Its nodes for each hundred of alpha-beta's: under `go mate`,
pub const ASKED_MATE_SHARE: u64 = 800;
/// where one side seems far ahead,
pub const LIKELY_MATE_SHARE: u64 = 100;
/// the same in a search that is still short,
pub const EARLY_MATE_SHARE: u64 = 25;
/// and in other analysis.
pub const UNLIKELY_MATE_SHARE: u64 = 4;
/// The score that is far ahead.
pub const MATING_LEAD: i32 = 400;
/// In play, it begins once alpha-beta has had this many nodes.
pub const NODES_BEFORE_MATES: u64 = 4000;
/// Up to this many, a search is short.
pub const SHORT_SEARCH: u64 = 60_000;
/// Where `go mate` finds none, alpha-beta takes this many nodes, to have a sound move.
pub const NODES_WITHOUT_MATE: u64 = 5000;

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
/// The only move that does not lose, or one from a tablebase, gets this many times less.
pub const ONLY_MOVE_DIVISOR: u32 = 50;
/// How far past its usual time MCTS may go while the best move is in doubt.
pub const MCTS_OVERTIME: f64 = 1.6;
/// The second move casts no doubt with this many times fewer visits than the first.
pub const MCTS_RIVAL_DIVISOR: u32 = 4;
/// The share of the remaining simulations that the second move can hope to gain on the first.
pub const MCTS_CATCH_UP: f64 = 0.6;
/// The share of a move's own time, such as byo-yomi, that MCTS with a network always uses.
pub const PUCT_LEAST_TIME: f64 = 0.6;

// The solver.

/// Under `auto`, the solver's nodes for each hundred of alpha-beta's, where the end is in reach,
pub const SOLVER_SHARE: u64 = 200;
/// where it is further off,
pub const SOLVER_SHARE_FAR: u64 = 20;
/// and in a game with margins that does not say how far off the end is.
pub const SOLVER_SHARE_UNBOUNDED: u64 = 6;
/// The end is in reach if each doubling of alpha-beta's nodes stands for no more plies than this.
pub const SOLVER_PLIES_PER_DOUBLING: f64 = 2.5;
/// Positions with at most this many plies left use the small part of the table.
pub const NEAR_END_PLIES: u32 = 21;
/// So do all others, until one takes more nodes than that part has entries.
pub const SMALL_PROOF: u64 = 1 << 17;
/// Threads divide the work only where there are more plies left than this.
pub const SHARED_PLIES: u32 = 24;
/// A result that took this many nodes may be one that another thread is still after.
pub const LARGE_PROOF: u64 = 500;
/// A test for a quick ending looks through this fraction of the plies that are left,
pub const QUICK_SHARE: [i32; 2] = [7, 12];
/// unless no more than this are left, when it would cost as much as the full search,
pub const QUICK_MARGIN: i32 = 6;
/// or more than this, when each test looks only a move further.
pub const LONG_GAME: i32 = 50;
/// How far a move's history goes to its bound, in 1024ths, for each doubling of the nodes in a proof.
pub const PROOF_HISTORY_RATE: i32 = 10;
/// The search that orders moves gets a ply deeper for each so many plies that are left.
pub const PLIES_PER_SHALLOW_DEPTH: u32 = 6;
/// It is never deeper than this.
pub const MOST_SHALLOW_DEPTH: u32 = 5;
/// It is a ply shallower where the evaluation is this far below what is to be proven.
pub const LIKELY_FAIL_LOW: i32 = 500;
/// This much of its score is added to a move's rank.
pub const SHALLOW_PERCENT: i32 = 27;
/// So is this much more, for each further ply that is left.
pub const SHALLOW_PERCENT_PER_PLY: i32 = 3;

// MCTS.

/// The imagined draws that a move is credited with at first, so that a few results do not sway it.
pub const IMAGINED_VISITS: u16 = 4;

// MCTS with a network. Results run from 0 to 1.

/// The weight of the priors in PUCT,
pub const PUCT_EXPLORATION: f32 = 0.46;
/// the visits after which it begins to grow,
pub const PUCT_GROWTH: f32 = 500.0;
/// and the share of itself that it gains for each unit of their logarithm.
pub const PUCT_GROWTH_RATE: f32 = 0.5;
/// First-play urgency: a move not yet tried counts as this much worse than its position, once all
/// the prior is tried.
pub const FIRST_PLAY_PENALTY: f32 = 0.07;
/// What the policy's logits are divided by in play, so that fewer good moves go untried.
pub const PRIOR_TEMPERATURE: f32 = 1.25;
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
