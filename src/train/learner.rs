//! What a run needs of either kind of network.

use std::time::Duration;

use anyhow::Result;

use super::progress::FitProgress;
use super::shard::Replay;
use crate::game::Random;
use crate::network::Network;
use crate::network::nnue::Selectivity;
use crate::platform::Instant;
use crate::search::Signals;

/// A network in floats, which can be fitted.
pub trait Learner {
    /// The weights, rounded to the integers that a search uses.
    fn network(&self) -> Network;

    /// The search's settings that go with the network, if they are learned.
    fn selectivity(&mut self) -> Option<&mut Selectivity> {
        None
    }

    /// Fits it, and returns the last progress.
    fn fit(&mut self, task: Task, random: &mut Random, report: Report) -> Result<FitProgress>;
}

/// A callback that gets the progress of a fit, and can ask for the network so far. An error from it
/// ends the fit.
pub type Report<'a> = &'a mut dyn FnMut(FitProgress, &dyn Fn() -> Network) -> Result<()>;

/// What to fit to, for how long, and how hard.
#[derive(Clone, Copy)]
pub struct Task<'a> {
    pub games: &'a [&'a Replay],
    pub epochs: usize,
    /// The most time for the fit. If it is too short for the epochs, the learning rate falls faster.
    pub time: Duration,
    /// The share of this fit that an earlier run has done.
    pub done: f32,
    /// What the usual learning rate is multiplied by.
    pub rate: f32,
    /// Whether the network has learned from other games than these.
    pub is_fine_tuning: bool,
    /// Once these say stop, the fit reports at once.
    pub signals: &'a Signals,
}

impl Task<'_> {
    /// How much of the fit is done, by the time since `start` or by the samples, whichever is more.
    pub fn share(&self, start: Instant, seen: usize, planned: usize) -> f32 {
        let by_time = start.elapsed().div_duration_f32(self.time);
        (self.done + (seen as f32 / planned as f32).max(by_time)).min(1.0)
    }
}

/// One game in this many is left out. Its moves decide, so it is left out of every round or of none.
const HELD_OUT: u64 = 24;

pub fn is_held_out(game: &Replay) -> bool {
    game.episode.fingerprint().is_multiple_of(HELD_OUT)
}

/// Divides `games` into those to fit, and those to measure the fit by.
pub fn hold_out<'a>(games: &[&'a Replay]) -> Result<[Vec<&'a Replay>; 2]> {
    let games = games.iter().filter(|it| it.episode.positions() > 0);
    let (left_out, kept): (Vec<&Replay>, Vec<_>) = games.partition(|it| is_held_out(it));
    anyhow::ensure!(!kept.is_empty(), "there are no games to learn from");
    // With a handful of games, none may be left out, and there has to be a loss to show.
    Ok([kept.clone(), if left_out.is_empty() { kept } else { left_out }])
}
