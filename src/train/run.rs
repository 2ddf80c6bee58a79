//! A run of training, and the steps that every kind of run shares: reading games and fitting.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};

use super::data::Folder;
use super::design::Design;
use super::import::import;
use super::learner::{Learner, Task};
use super::nnue::NnueLearner;
use super::output::save;
use super::plan::Plan;
use super::progress::{FitProgress, Progress};
use super::resnet::ResnetLearner;
use super::self_play::{Effort, Evaluation, Player, Stopped};
use super::shard::Replay;
use super::start::Start;
use super::subject::Subject;
use crate::engine::Engine;
use crate::game::Random;
use crate::network::Network;
use crate::platform::Instant;
use crate::platform::clock::new_seed;
use crate::search::{Algorithm, Signals};

/// The longest that a finished game or a fit goes unsaved.
pub const SAVING_INTERVAL: Duration = Duration::from_secs(40);
/// The nodes for a move of alpha-beta in self-play, and in the first rounds from nothing.
const NODES: u64 = 400;
const FEWEST_NODES: u64 = 50;
/// From nothing, the nodes grow with the square root of the positions: to 100 at a million.
const POSITIONS_PER_SQUARED_NODE: usize = 100;
const SIMULATIONS: u64 = 32;
const EPOCHS: usize = 12;
/// Only this many of the skipped records are named.
const MOST_WARNINGS: usize = 10;

pub type Observer<'a> = &'a (dyn Fn(Progress) + Sync);

pub struct Run<'a> {
    pub plan: &'a Plan,
    pub subject: &'a Subject,
    pub start: Start,
    pub design: Design,
    /// Where games are stored, if they are.
    pub folder: Option<Folder<'a>>,

    /// The positions that the run has played so far, as of its last round.
    pub positions: usize,
    pub random: Random,
    pub signals: &'a Arc<Signals>,
    pub observer: Observer<'a>,
}

impl<'a> Run<'a> {
    pub fn new(
        plan: &'a Plan,
        engine: &Engine,
        subject: &'a Subject,
        start: Start,
        data: Option<&'a Path>,
        signals: &'a Arc<Signals>,
        observer: Observer<'a>,
    ) -> Self {
        let seed = plan.seed.unwrap_or_else(new_seed);
        // A run that resumes with its old seed must not play its old games again.
        let files = data.and_then(|it| it.read_dir().ok()).map_or(0, Iterator::count);
        let random = Random::new(seed ^ (files as u64) << 32);
        let algorithm = start.algorithm;
        let design = Design::new(plan, engine, subject, algorithm, start.evaluation.as_deref());
        let folder = data.map(|path| Folder { path, subject, algorithm });
        Self { plan, subject, start, design, folder, positions: 0, random, signals, observer }
    }

    /// The nodes for a move of self-play. A network that starts from nothing learns most from many
    /// quick games, and needs deeper ones only as it fills.
    pub fn nodes(&self) -> u64 {
        self.plan.nodes.unwrap_or(match self.design.algorithm() {
            Algorithm::Mcts => SIMULATIONS,
            _ if self.start.is_trained() || self.plan.only.is_some() => NODES,
            _ => ((self.positions / POSITIONS_PER_SQUARED_NODE).isqrt() as u64).max(FEWEST_NODES),
        })
    }

    pub fn say(&self, line: String) {
        (self.observer)(Progress::Note(line));
    }

    pub fn warn(&self, error: anyhow::Error) {
        (self.observer)(Progress::Skipped(error.into()));
    }

    /// Adds the plan's records to the shards, and returns the games of all the shards.
    pub fn load_games(&self) -> Result<Vec<Replay>> {
        let Some(folder) = &self.folder else { return Ok(Vec::new()) };
        if !self.plan.records.is_empty() {
            folder.create()?;
        }
        let mut games = folder.load(|error| self.warn(error))?;
        for path in &self.plan.records {
            let (before, mut skipped) = (games.len(), 0);
            let skip = |error| {
                skipped += 1;
                if skipped <= MOST_WARNINGS {
                    self.warn(error);
                }
            };
            let (entrant, effort) =
                (self.entrant(&self.start.evaluation), Effort::Nodes(self.nodes()));
            let player = || {
                let mut player = Player::new(effort, Arc::default());
                player.enter(&entrant);
                player
            };
            let report = |count| (self.observer)(Progress::Records(count));
            import(path, folder, &mut games, player, skip, report)?;
            let new = games.len() - before;
            self.say(format!("{}: {new} new games, {skipped} skipped", path.display()));
        }
        self.subject.note_records(&games);
        Ok(games)
    }

    pub fn first_champion(&mut self) -> Result<Evaluation> {
        let needs_blank = self.start.evaluation.is_none() && !self.start.is_residual();
        if needs_blank { self.blank().map(Some) } else { Ok(self.start.evaluation.clone()) }
    }

    /// A network that knows nothing.
    pub fn blank(&mut self) -> Result<Arc<Network>> {
        Ok(self.learner(None)?.network().into())
    }

    /// A learner that goes on from `network`, or else from the run's start, if those weights fit.
    pub fn learner(&mut self, network: Evaluation) -> Result<Box<dyn Learner + 'a>> {
        self.learner_of(&self.design.clone(), network)
    }

    /// The same, for another `design`.
    pub fn learner_of(
        &mut self,
        design: &Design,
        network: Evaluation,
    ) -> Result<Box<dyn Learner + 'a>> {
        let Self { subject, start, random, .. } = self;
        let network = network.or(start.evaluation.clone()).filter(|it| design.has_room_for(it));
        Ok(match *design {
            Design::Nnue { size, ref teacher } => {
                let (old, teacher) = (network.as_deref().and_then(Network::nnue), teacher.clone());
                Box::new(NnueLearner::new(
                    subject,
                    old,
                    size,
                    start.is_residual(),
                    teacher,
                    random,
                )?)
            }
            Design::Resnet { shape, records_share } => {
                let old = network.as_deref().and_then(Network::resnet);
                Box::new(ResnetLearner::new(subject, old, shape, records_share, random)?)
            }
        })
    }

    /// Fits for at most `time`. An earlier run has `done` a share of this fit. The network so far is
    /// saved at `checkpoint` from time to time, and when the run is stopped.
    pub fn fit(
        &mut self,
        learner: &mut dyn Learner,
        games: &[&Replay],
        (time, done): (Duration, f32),
        checkpoint: Option<&Path>,
    ) -> Result<FitProgress> {
        let Self { plan, start, design, signals, observer, random, .. } = self;
        let keeps_weights = start.evaluation.as_ref().is_some_and(|it| design.has_room_for(it));
        let (epochs, rate) = (plan.epochs.unwrap_or(EPOCHS), plan.rate.unwrap_or(1.0));
        let is_fine_tuning = keeps_weights && start.is_trained();
        let task = Task { games, epochs, time, done, rate, is_fine_tuning, signals };
        let mut saved_at = Instant::now();
        learner.fit(task, random, &mut |progress, network| {
            log::info!("{}", Progress::Fit(progress));
            observer(Progress::Fit(progress));
            let (is_stopped, is_unfinished) = (signals.is_stopped(), progress.share < 1.0);
            let is_due = is_unfinished && (is_stopped || saved_at.elapsed() >= SAVING_INTERVAL);
            if let Some(path) = checkpoint.filter(|_| is_due) {
                save(path, &network().unfinished(progress.share))?;
                saved_at = Instant::now();
            }
            ensure!(!(is_stopped && is_unfinished), Stopped);
            Ok(())
        })
    }
}
