//! What a trainer tells its caller.

use std::fmt;

use super::history::Round;
use crate::game::Error;

/// An event in training. It prints as the line that `plyad train` shows for it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Progress {
    /// A game of self-play, or a pair of games in a match, has ended.
    #[non_exhaustive]
    Games {
        /// The games so far in this stretch of play.
        count: usize,
        /// How fast they yield positions to learn from.
        positions_per_second: f64,
        /// In a match, the new network's lead so far. `None` in self-play.
        elo: Option<f64>,
    },
    /// So many games have been read from people's records.
    Records(usize),
    /// A fit has advanced.
    Fit(FitProgress),
    /// A round has ended.
    Round(Round),
    /// A message for people, such as where an old network is kept.
    Note(String),
    /// A file or a game could not be used. Training goes on without it.
    Skipped(Error),
}

/// The state of a fit.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct FitProgress {
    /// The share of the fit that is done, from 0 to 1.
    pub share: f32,
    /// Its speed.
    pub samples_per_second: f64,
    /// The loss on the held-out games.
    pub loss: f64,
    /// For MCTS, the share of the held-out moves that the policy ranks first.
    pub guessed: Option<f64>,
}

impl fmt::Display for Progress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Games { count, positions_per_second, elo } => {
                let phase = elo.map_or("self-play".into(), |elo| format!("match: {elo:+.0} Elo"));
                write!(f, "{phase}, {count} games, {positions_per_second:.0} positions a second")
            }
            Self::Records(count) => write!(f, "records: {count} games"),
            Self::Fit(fit) => write!(f, "fit: {:.0}%, {fit}", 100.0 * fit.share),
            Self::Round(round) => round.fmt(f),
            Self::Note(text) => text.fmt(f),
            Self::Skipped(error) => error.fmt(f),
        }
    }
}

impl fmt::Display for FitProgress {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.0} a second, held-out loss {:.6}", self.samples_per_second, self.loss)?;
        self.guessed.map_or(Ok(()), |it| write!(f, ", {:.1}% of moves guessed", 100.0 * it))
    }
}
