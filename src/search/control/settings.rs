//! The search's settings and the list of algorithms.

use std::time::Duration;

use crate::game::Policy;
use crate::network::Network;

/// The least and the greatest rating.
pub const RATINGS: [u32; 2] = [600, 2800];
/// The rating that each `Skill Level` adds to the least.
pub const RATING_PER_SKILL: u32 = 110;

/// A `Skill Level` that people choose by name.
#[derive(Clone, Copy, serde::Serialize)]
pub struct NamedLevel {
    pub name: &'static str,
    pub skill: u32,
    /// Its rating in chess, unless it is full strength.
    pub rating: Option<u32>,
}

const fn level(name: &'static str, skill: u32) -> NamedLevel {
    let rating = RATINGS[0] + skill * RATING_PER_SKILL;
    NamedLevel { name, skill, rating: if rating < RATINGS[1] { Some(rating) } else { None } }
}

pub const LEVELS: [NamedLevel; 5] = [
    level("beginner", 0),
    level("easy", 2),
    level("medium", 7),
    level("hard", 13),
    level("perfect", 20),
];
/// A trace of more simulations than this has only its beginning in full.
pub const LONGEST_FULL_TRACE: usize = 1000;
/// The skill level that means full strength.
pub const FULL_SKILL: u32 = 20;

/// A way to search.
///
/// ```
/// use plyad::{Algorithm, Limits, Position, Searcher};
/// let mut searcher = Searcher::new().algorithm(Algorithm::Mcts);
/// assert_eq!(searcher.search(&Position::new("connect4")?, Limits::nodes(500))?.nodes, 500);
/// # Ok::<(), plyad::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Algorithm {
    /// The strongest for the game.
    Auto,
    /// The plain walk of the whole tree.
    Minimax,
    /// Alpha-beta with all its refinements.
    AlphaBeta,
    /// Random games from each root move.
    MonteCarlo,
    /// Monte Carlo tree search.
    Mcts,
    /// The textbook's alpha-beta: minimax's value, with the moves in their own order.
    PlainAlphaBeta,
    /// A random legal move, chosen by the seed.
    Random,
    /// The textbook's Monte Carlo tree search: no proofs, no early stop, and the best win rate is played.
    Uct,
}

impl Algorithm {
    /// Every algorithm, with its name in the `Algorithm` option.
    pub(crate) const ALL: [(&str, Self); 8] = [
        ("auto", Self::Auto),
        ("minimax", Self::Minimax),
        ("alphabeta", Self::AlphaBeta),
        ("montecarlo", Self::MonteCarlo),
        ("mcts", Self::Mcts),
        ("alphabeta-plain", Self::PlainAlphaBeta),
        ("random", Self::Random),
        ("uct", Self::Uct),
    ];

    pub(crate) fn name(self) -> &'static str {
        Self::ALL[self as usize].0
    }

    /// Whether it counts simulations, and not nodes.
    pub(crate) fn simulates(self) -> bool {
        matches!(self, Self::MonteCarlo | Self::Mcts | Self::Uct)
    }

    /// The search that `network` is for.
    pub(crate) fn of(network: &Network) -> Self {
        if network.resnet().is_some() { Self::Mcts } else { Self::AlphaBeta }
    }

    /// Whether this algorithm can search with `network`.
    pub(crate) fn uses(self, network: &Network) -> bool {
        self == Self::Auto || (self == Self::Mcts) == network.resnet().is_some()
    }
}

/// How to search.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub algorithm: Algorithm,
    /// Whether playouts are uniform or use the game's knowledge.
    pub policy: Policy,
    /// The weight of UCT's exploration term, in hundredths.
    pub exploration: u32,
    /// The source of every random choice.
    pub seed: u64,
    /// The number of threads.
    pub threads: usize,
    /// The number of root moves to report on.
    pub lines: usize,
    /// The time lost per move outside the search.
    pub overhead: Duration,
    /// The most that a move may take, whatever the clock allows.
    pub longest_move: Duration,
    /// How well to play, up to [`FULL_SKILL`].
    pub skill: u32,
    /// Whether `rating` takes the place of `skill`.
    pub limits_strength: bool,
    /// How well to play, within [`RATINGS`].
    pub rating: u32,
    /// Whether to play from an opening book.
    pub uses_book: bool,
    /// A tablebase is probed only in positions with at most this many pieces, kings included.
    pub probe_limit: u32,
    /// The number of games begun, which varies a weak level's mistakes from game to game.
    pub games_begun: usize,
    /// Whether MCTS with a network samples root moves by Gumbel noise, as self-play needs.
    pub is_self_play: bool,
    /// If set, MCTS reports by the clock instead of by its count.
    pub report_interval: Option<Duration>,
    /// Whether a long search by alpha-beta reports each root move that it begins.
    pub reports_moves: bool,
    /// If set, the answer has a sketch of the search, with about this many nodes.
    pub sketch: Option<usize>,
    /// The simulations of flat Monte Carlo or uniform MCTS that the answer describes step by step.
    pub traced: usize,
    /// Whether minimax, like plain alpha-beta, takes the moves in their own order, and goes
    /// straight to a depth that it is given.
    pub walks_once: bool,
    /// Whether those two take the moves from the last to the first.
    pub is_right_to_left: bool,
    /// Whether they value a leaf by the game's result with best play, as 1, 0 or -1.
    pub solves_leaves: bool,
}

impl Settings {
    /// These settings, for a search that is to be followed step by step: one walk, on one thread, with no
    /// book and no weakening.
    pub fn by_the_book(self) -> Self {
        Self { walks_once: true, threads: 1, lines: 1, uses_book: false, ..self.at_full_strength() }
    }

    /// How many of the `traced` simulations are described with their rivals and their random moves.
    pub fn traced_in_full(self) -> usize {
        if self.traced > LONGEST_FULL_TRACE { LONGEST_FULL_TRACE / 10 } else { self.traced }
    }

    /// These settings, with no weakening.
    pub fn at_full_strength(self) -> Self {
        Self { skill: FULL_SKILL, limits_strength: false, ..self }
    }

    /// The rating to play at, or `None` for full strength.
    pub fn limited_rating(self) -> Option<u32> {
        let by_skill = RATINGS[0] + RATING_PER_SKILL * self.skill;
        self.limits_strength
            .then_some(self.rating)
            .or((self.skill < FULL_SKILL).then_some(by_skill))
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            algorithm: Algorithm::Auto,
            policy: Policy::Informed,
            exploration: 100,
            seed: 0,
            threads: 1,
            lines: 1,
            overhead: Duration::from_millis(10),
            longest_move: Duration::MAX,
            skill: FULL_SKILL,
            limits_strength: false,
            rating: 1500,
            uses_book: false,
            probe_limit: 7,
            games_begun: 0,
            is_self_play: false,
            report_interval: None,
            reports_moves: false,
            sketch: None,
            traced: 0,
            walks_once: false,
            is_right_to_left: false,
            solves_leaves: false,
        }
    }
}
