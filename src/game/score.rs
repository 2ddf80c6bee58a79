//! Values of positions: estimates, proofs, and the integer scale that orders both.

use super::{Outcome, Side};

/// A value for the side to move, where 100 is about a pawn in chess. Estimates are within ±30,000.
/// Beyond that, 32,000 - `n` is a win in `n` plies from the root, and its negative is such a loss.
pub type Score = i32;

/// The Elo difference for a scoring `rate`. `libm` rounds alike on every machine.
pub fn elo(rate: f64) -> f64 {
    400.0 * libm::log10(rate / (1.0 - rate))
}

/// The score of a game already won.
pub const WIN: Score = 32_000;
/// Above every score.
pub const INFINITY: Score = WIN + 1;
/// The bound on a network's evaluation and on `Rules::evaluate`. It leaves room for margins on top.
pub const MAX_EVALUATION: Score = MAX_ESTIMATE / 3;
/// Every evaluation is below this. Within a search, it stands for a presumed win.
pub const MAX_ESTIMATE: Score = 30_000;
/// In a report, a presumed win ranks just below a certain one of unknown length.
const PRESUMED: Score = MAX_ESTIMATE - 1;
/// The score of a tablebase win, before its distance is subtracted: above any evaluation, below any mate.
pub const TABLEBASE_WIN: Score = 20_000;
/// The most plies that any search goes from its root.
pub const MAX_PLY: usize = 512;

/// Whether `score` is a win or a loss rather than an estimate.
#[inline]
pub fn is_decisive(score: Score) -> bool {
    score.abs() > MAX_ESTIMATE
}

/// Whether `score` is decisive, or the estimate that stands for a win or a loss without a proof.
#[inline]
pub fn is_extreme(score: Score) -> bool {
    score.abs() >= MAX_ESTIMATE
}

/// The largest [margin](crate::Rules::margin). A larger one counts as this.
pub const MAX_MARGIN: i32 = 10_000;
/// Up to this margin, a point is 100 on the scale of estimates. Beyond it there is room only for 1.
const FULL_POINTS: i32 = 200;

/// A margin on the scale of estimates.
#[inline]
pub fn margin_score(margin: i32) -> Score {
    margin + 99 * margin.clamp(-FULL_POINTS, FULL_POINTS)
}

/// The margin that a score stands for.
pub fn score_margin(score: Score) -> i32 {
    let full = score.clamp(-100 * FULL_POINTS, 100 * FULL_POINTS);
    full / 100 + score - full
}

/// Moves the ending of a decisive score `plies` further away, or nearer if negative.
/// Tables count distances from the position itself, and searches from their root.
#[inline]
pub fn delayed(score: Score, plies: i32) -> Score {
    if is_decisive(score) { score - score.signum() * plies } else { score }
}

/// A certain result for the side to move.
///
/// ```
/// use plyad::{Limits, Position, Proof, Searcher};
/// let position = Position::from_fen("tictactoe", "xx1/oo1/3 x")?;
/// assert_eq!(Searcher::new().search(&position, Limits::solve())?.proof, Some(Proof::Win(1)));
/// # Ok::<(), plyad::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Proof {
    /// A win within this many plies.
    Win(u32),
    /// A draw.
    Draw,
    /// A loss within this many plies.
    Loss(u32),
}

impl Proof {
    /// The result of a finished game for `side`.
    #[inline]
    pub fn of(outcome: Outcome, side: Side) -> Self {
        match outcome {
            Outcome::Win(winner) if winner == side => Self::Win(0),
            Outcome::Win(_) => Self::Loss(0),
            Outcome::Draw => Self::Draw,
        }
    }

    /// How the game ends, if this is the result for `side`.
    pub fn outcome(self, side: Side) -> Outcome {
        match self {
            Self::Win(_) => Outcome::Win(side),
            Self::Draw => Outcome::Draw,
            Self::Loss(_) => Outcome::Win(!side),
        }
    }

    /// Reads a root score that is known to be exact. An estimate is no proof.
    pub(crate) fn from_score(score: Score) -> Option<Self> {
        let plies = WIN.saturating_sub(score.abs()).max(0) as u32;
        match score {
            0 => Some(Self::Draw),
            _ => is_decisive(score).then_some(if score > 0 {
                Self::Win(plies)
            } else {
                Self::Loss(plies)
            }),
        }
    }

    /// `win`, `draw` or `loss`.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Win(_) => "win",
            Self::Draw => "draw",
            Self::Loss(_) => "loss",
        }
    }

    /// The score of this result in a position `ply` plies from the root.
    #[inline]
    pub(crate) fn score(self, ply: usize) -> Score {
        match self {
            Self::Win(plies) => WIN - ply as Score - plies as Score,
            Self::Draw => 0,
            Self::Loss(plies) => ply as Score + plies as Score - WIN,
        }
    }
}

/// What a search reports of a position. Only a [`Proof`] is ever shown as a mate or as solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Value {
    /// A guess, where 100 is about a pawn in chess.
    Estimate(Score),
    /// A win or a loss against every defence that was tried, though some defences were not.
    Presumed {
        /// Whether the side to move is the one that wins.
        wins: bool,
    },
    /// A certain win or loss, of unknown length.
    Decided {
        /// Whether the side to move is the one that wins.
        wins: bool,
    },
    /// A certain final margin.
    Margin(i32),
    /// A certain result, with its length.
    Proven(Proof),
}

impl Value {
    /// Reads a root score. Zero stays an estimate, since the scale cannot tell it from a draw.
    pub fn from_score(score: Score) -> Self {
        match Proof::from_score(score).filter(|_| score != 0) {
            Some(proof) => Self::Proven(proof),
            None if is_extreme(score) => Self::Presumed { wins: score > 0 },
            None => Self::Estimate(score.clamp(1 - PRESUMED, PRESUMED - 1)),
        }
    }

    /// Reads the number after `cp` in an `info` line.
    pub fn from_centipawns(score: Score) -> Self {
        match score.saturating_abs() {
            PRESUMED => Self::Presumed { wins: score > 0 },
            MAX_ESTIMATE => Self::Decided { wins: score > 0 },
            _ => Self::Estimate(score),
        }
    }

    /// Whether the result is certain.
    pub fn is_certain(self) -> bool {
        matches!(self, Self::Decided { .. } | Self::Margin(_) | Self::Proven(_))
    }

    /// Whether it is certainly a loss.
    pub fn is_lost(self) -> bool {
        matches!(
            self,
            Self::Decided { wins: false } | Self::Margin(..0) | Self::Proven(Proof::Loss(_))
        )
    }

    /// The estimate for the results of some simulations, on the Elo curve.
    pub fn from_results(half_points: u64, games: u64) -> Self {
        // One virtual draw keeps a move with few games or none from looking certain.
        Self::from_rate((half_points + 1) as f64 / (2 * games + 2) as f64)
    }

    /// The estimate for a network's expected result, from 0 to 1. It is never certain.
    pub(crate) fn from_forecast(rate: f32) -> Self {
        Self::from_rate(f64::from(rate).clamp(1e-4, 1.0 - 1e-4))
    }

    /// The estimate for an expected result strictly between 0 and 1.
    pub(crate) fn from_rate(rate: f64) -> Self {
        Self::Estimate(elo(rate).round() as Score)
    }

    /// The expected result between 0 and 1, on the Elo curve.
    pub fn win_rate(self) -> f64 {
        1.0 / (1.0 + libm::exp10(-f64::from(self.score()) / 400.0))
    }

    /// The chances of a win, a draw and a loss, in thousandths.
    pub fn chances(self, curve: WinCurve) -> [u32; 3] {
        let chance = |score: Score| {
            (1000.0 / (1.0 + libm::exp((curve.even_odds - f64::from(score)) / curve.spread))) as u32
        };
        let [win, loss] = match self {
            Self::Estimate(score) => [chance(score), chance(-score)],
            Self::Presumed { wins: true } => [999, 0],
            Self::Presumed { wins: false } => [0, 999],
            Self::Decided { wins: true } | Self::Proven(Proof::Win(_)) => [1000, 0],
            Self::Decided { wins: false } | Self::Proven(Proof::Loss(_)) => [0, 1000],
            Self::Proven(Proof::Draw) => [0, 0],
            Self::Margin(margin) => [margin > 0, margin < 0].map(|holds| 1000 * u32::from(holds)),
        };
        [win, 1000 - win - loss, loss]
    }

    /// Whether this is a proven win in at most `plies`.
    pub fn wins_within(self, plies: u32) -> bool {
        matches!(self, Self::Proven(Proof::Win(needed)) if needed <= plies)
    }

    /// The plies to a proven win, or minus the plies to a proven loss.
    pub fn mate_plies(self) -> Option<i32> {
        match self {
            Self::Proven(Proof::Win(plies)) => Some(plies as i32),
            Self::Proven(Proof::Loss(plies)) => Some(-(plies as i32)),
            _ => None,
        }
    }

    /// The distance to mate in the winner's moves, as UCI counts it.
    pub fn mate_moves(self) -> Option<i32> {
        self.mate_plies().map(|plies| (plies + plies.signum()) / 2)
    }

    /// The value's place on the common scale.
    pub fn score(self) -> Score {
        let sign = |wins| if wins { 1 } else { -1 };
        match self {
            Self::Estimate(score) => score,
            Self::Presumed { wins } => sign(wins) * PRESUMED,
            Self::Decided { wins } => sign(wins) * MAX_ESTIMATE,
            Self::Margin(margin) => margin_score(margin),
            Self::Proven(proof) => proof.score(0),
        }
    }
}

/// As UCI has it: `cp 35` or `mate 3`.
impl std::fmt::Display for Value {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.mate_moves() {
            Some(moves) => write!(f, "mate {moves}"),
            None => write!(f, "cp {}", self.score()),
        }
    }
}

/// A logistic curve from estimates to the chance of a win.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WinCurve {
    /// The estimate that wins half of its games. The higher it is, the more games are drawn.
    pub even_odds: f64,
    /// The increase in the estimate that multiplies the odds by e.
    pub spread: f64,
}

impl WinCurve {
    /// The curve of ratings, which has no draws: 400 more is ten times the odds.
    pub const ELO: Self = Self { even_odds: 0.0, spread: 400.0 / std::f64::consts::LN_10 };
}
