//! What the rounds need of either kind of network.

use std::time::Duration;

use anyhow::Result;

use super::data::Game;
use super::nnue::{NnueLearner, Teacher};
use super::resnet::ResnetLearner;
use super::subject::Subject;
use crate::game::Random;
use crate::network::Network;
use crate::network::resnet::Shape;
use crate::platform::Instant;

/// The network to make.
pub enum Design {
    Nnue {
        hidden: usize,
        teacher: Option<Teacher>,
    },
    Resnet {
        shape: Shape,
        /// The share of the samples that come from records, where there is self-play too.
        records_share: f32,
    },
}

impl Design {
    /// Whether `network` has exactly this size.
    pub(super) fn is_that_of(&self, network: &Network) -> bool {
        match *self {
            Self::Nnue { hidden, .. } => network.nnue().is_some_and(|it| it.hidden() == hidden),
            Self::Resnet { .. } => self.has_room_for(network),
        }
    }

    /// Whether the weights of `network` can be kept. An NNUE may be widened.
    pub(super) fn has_room_for(&self, network: &Network) -> bool {
        match *self {
            Self::Nnue { hidden, .. } => network.nnue().is_some_and(|it| it.hidden() <= hidden),
            Self::Resnet { shape, .. } => network.resnet().is_some_and(|it| it.shape == shape),
        }
    }

    /// A learner that has the weights of `network`, if those are of use.
    pub(super) fn learner<'a>(
        &self,
        subject: &'a Subject,
        network: Option<&Network>,
        is_residual: bool,
        random: &mut Random,
    ) -> Box<dyn Learner + 'a> {
        let network = network.filter(|it| self.has_room_for(it));
        match *self {
            Self::Nnue { hidden, ref teacher } => {
                let old = network.and_then(Network::nnue);
                Box::new(NnueLearner::new(
                    subject,
                    old,
                    hidden,
                    is_residual,
                    teacher.clone(),
                    random,
                ))
            }
            Self::Resnet { shape, records_share } => {
                let old = network.and_then(Network::resnet);
                Box::new(ResnetLearner::new(subject, old, shape, records_share, random))
            }
        }
    }
}

/// A network in floats, which can be fitted.
pub trait Learner {
    /// The network that is nearest to it.
    fn network(&self) -> Network;

    /// Fits it to `games`. Returns the last progress.
    fn fit(
        &mut self,
        games: &[&Game],
        schedule: Schedule,
        random: &mut Random,
        report: Report,
    ) -> Result<Progress>;
}

/// Is told how a fit is going, and can ask for the network so far.
pub type Report<'a> = &'a mut dyn FnMut(Progress, &dyn Fn() -> Network) -> Result<()>;

/// How long to fit, and how hard.
#[derive(Clone, Copy)]
pub struct Schedule {
    pub epochs: usize,
    /// It ends sooner if this runs out, and the rate falls accordingly.
    pub time: Duration,
    pub threads: usize,
    /// The share that an earlier run has done.
    pub done: f32,
    /// What the usual learning rate is multiplied by.
    pub rate: f32,
    /// Whether the network has learned from other games than these.
    pub is_fine_tuning: bool,
}

impl Schedule {
    /// The share that is done of a fit that began at `start`, and has `seen` so many samples.
    pub fn share(&self, start: Instant, seen: usize, planned: usize) -> f32 {
        let by_time = start.elapsed().div_duration_f32(self.time);
        (self.done + (seen as f32 / planned as f32).max(by_time)).min(1.0)
    }
}

/// How a fit is going.
#[derive(Clone, Copy)]
pub struct Progress {
    /// From 0 to 1.
    pub share: f32,
    pub samples_per_second: f64,
    /// On the games that are left out.
    pub loss: f64,
    /// The share of their moves that are the policy's favourite, if there is a policy.
    pub guessed: Option<f64>,
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.0} a second, held-out loss {:.6}", self.samples_per_second, self.loss)?;
        self.guessed.map_or(Ok(()), |it| write!(f, ", {:.1}% of moves guessed", 100.0 * it))
    }
}

/// Divides `games` into those to fit, and those to measure the fit by.
pub fn hold_out<'a>(games: &[&'a Game]) -> Result<[Vec<&'a Game>; 2]> {
    /// One game in this many is left out. It is chosen by its moves, so in every round or in none.
    const HELD_OUT: u64 = 24;
    let games = games.iter().filter(|it| it.record.positions() > 0);
    let (left_out, kept): (Vec<&Game>, Vec<_>) =
        games.partition(|it| it.record.fingerprint().is_multiple_of(HELD_OUT));
    anyhow::ensure!(!kept.is_empty(), "there are no games to learn from");
    // With a handful of games, none may be left out, and there has to be a loss to show.
    Ok([kept.clone(), if left_out.is_empty() { kept } else { left_out }])
}
