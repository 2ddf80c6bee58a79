//! A plan, and the steps that every way of training shares: reading games, playing and fitting.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::SAVING_INTERVAL;
use super::data::{Folder, Game, Session};
use super::import::import;
use super::learner::{Design, Learner, Progress, Schedule};
use super::output::Output;
use super::self_play::{Evaluation, Player};
use super::start::Start;
use super::subject::Subject;
use super::tally::Tally;
use crate::game::Random;
use crate::network::Network;
use crate::platform::{Instant, files};
use crate::text::printable;

/// No more records than this are named when they are skipped.
const MOST_WARNINGS: usize = 10;
/// The most games of a match against the network at the output.
const LONGEST_CHALLENGE: usize = 1000;

/// What to train, and how.
pub struct Plan {
    pub time: Duration,
    /// The folder of shards.
    pub data: PathBuf,
    pub start: Start,
    /// Whether the network at the output is to be set aside without a match.
    pub restarts: bool,
    /// Files and folders of people's games, to add to the shards.
    pub records: Vec<PathBuf>,
    pub design: Design,
    pub nodes: u64,
    pub epochs: usize,
    /// See [`Schedule::rate`].
    pub rate: f32,
    pub threads: usize,
    pub seed: u64,
}

/// Carries out a plan.
pub struct Trainer<'a> {
    pub(super) plan: Plan,
    pub(super) subject: &'a Subject,
    random: Random,
    bar: ProgressBar,
    warn: fn(&anyhow::Error),
}

impl<'a> Trainer<'a> {
    /// Shows progress on `bar`, and calls `warn` with what it skips.
    pub fn new(
        plan: Plan,
        subject: &'a Subject,
        bar: ProgressBar,
        warn: fn(&anyhow::Error),
    ) -> Self {
        // A run that resumes with its old seed is not to play its old games.
        let files = std::fs::read_dir(&plan.data).map_or(0, Iterator::count);
        Self { random: Random::new(plan.seed ^ (files as u64) << 32), plan, subject, bar, warn }
    }

    fn make_folder(&self) -> Result<()> {
        let data = &self.plan.data;
        std::fs::create_dir_all(data).with_context(|| format!("cannot make {}", data.display()))
    }

    fn folder(&self) -> Folder<'_> {
        Folder { path: &self.plan.data, subject: self.subject }
    }

    /// The games in the shards, once the plan's records are among them.
    pub(super) fn load_games(&self) -> Result<Vec<Game>> {
        if !self.plan.records.is_empty() {
            self.make_folder()?;
        }
        let mut games = self.folder().load(|error| self.warn(error))?;
        for path in &self.plan.records {
            let (before, skipped) = (games.len(), AtomicUsize::new(0));
            let skip = |error| {
                if skipped.fetch_add(1, Relaxed) < MOST_WARNINGS {
                    self.warn(error);
                }
            };
            let report = |count| self.bar.set_message(format!("records: {count} games"));
            let player = |_| Player::new(self.plan.start.evaluation.clone(), self.plan.nodes);
            let mut players = Vec::from_iter((0..self.plan.threads).map(player));
            import(path, &self.folder(), &mut games, &mut players, skip, report)?;
            let (new, skipped) = (games.len() - before, skipped.into_inner());
            self.say(format!("{}: {new} new games, {skipped} skipped", path.display()))?;
        }
        Ok(games)
    }

    pub(super) fn warn(&self, error: anyhow::Error) {
        self.bar.suspend(|| (self.warn)(&error));
    }

    pub(super) fn say(&self, line: String) -> Result<()> {
        Ok(self.bar.suspend(|| {
            std::io::Write::write_all(&mut std::io::stdout(), (printable(line) + "\n").as_bytes())
        })?)
    }

    /// Only plays, and writes shards, until the time is up or there are so many `games`.
    pub fn self_play(mut self, games: usize) -> Result<()> {
        self.make_folder()?;
        let champion = self.first_champion();
        let session = Session { games, ..self.session(&champion, self.plan.time) };
        let tally = self.play(&session)?;
        self.say(format!("{} games, {} positions", tally.games.len(), tally.positions))
    }

    /// Plays `network`, which is in `file`, against the one at `output`. Says whether it won clearly.
    pub(super) fn challenge(
        &mut self,
        network: &Arc<Network>,
        file: &Path,
        output: &Output,
        time: Duration,
    ) -> Result<bool> {
        let session = Session {
            challenger: Some(network),
            games: LONGEST_CHALLENGE,
            keeps_games: false,
            ..self.session(&output.network, time)
        };
        let score = self.play(&session)?.score;
        let (file, name) = (file.display(), output.path.display());
        let verdict = match () {
            () if score.is_clear_win() => "a clear win".into(),
            () if score.is_long_enough() => format!("no clear win, so {name} stays"),
            () => format!("too few to tell, so {name} stays"),
        };
        self.say(format!("{file} against {name}, {score}: {verdict}"))?;
        Ok(score.is_clear_win())
    }

    /// Writes `network` to `output`. Any network that was there is kept beside it, and named.
    pub(super) fn replace_keeping_copy(
        &self,
        output: &mut Output,
        network: &Network,
    ) -> Result<()> {
        if let Some(copy) = output.keep_copy()? {
            self.say(format!("the old {} is kept as {}", output.path.display(), copy.display()))?;
        }
        output.write(network)
    }

    pub(super) fn first_champion(&mut self) -> Evaluation {
        let Start { evaluation, .. } = &self.plan.start;
        evaluation
            .clone()
            .or_else(|| (!self.plan.start.is_residual()).then(|| Arc::new(self.blank())))
    }

    /// A network that knows nothing.
    pub(super) fn blank(&mut self) -> Network {
        self.learner(None).network()
    }

    pub(super) fn learner(&mut self, network: Evaluation) -> Box<dyn Learner + 'a> {
        let is_residual = self.plan.start.is_residual();
        self.plan.design.learner(self.subject, network.as_deref(), is_residual, &mut self.random)
    }

    /// Self-play by `champion` for `time`, of which a match is a variation.
    pub(super) fn session<'s>(&self, champion: &'s Evaluation, time: Duration) -> Session<'s> {
        let Plan { nodes, threads, .. } = self.plan;
        Session {
            champion,
            challenger: None,
            nodes,
            time,
            games: usize::MAX,
            threads,
            keeps_games: true,
        }
    }

    pub(super) fn play(&mut self, session: &Session) -> Result<Tally> {
        let start = Instant::now();
        let report = |tally: &Tally| {
            let (games, rate) =
                (tally.games.len(), tally.positions as f64 / start.elapsed().as_secs_f64());
            let phase = match session.challenger {
                None => "self-play".into(),
                Some(_) => format!("match: {:+.0} Elo", tally.score.elo()),
            };
            self.bar.set_message(format!("{phase}, {games} games, {rate:.0} positions a second"));
        };
        let folder = Folder { path: &self.plan.data, subject: self.subject };
        folder.play(session, &mut self.random, report)
    }

    pub(super) fn schedule(&self, time: Duration, done: f32) -> Schedule {
        let Plan { epochs, threads, rate, ref design, ref start, .. } = self.plan;
        let keeps_weights = start.evaluation.as_ref().is_some_and(|it| design.has_room_for(it));
        Schedule {
            epochs,
            time,
            threads,
            done,
            rate,
            is_fine_tuning: keeps_weights && start.is_trained(),
        }
    }

    /// Fits, and from time to time saves the network so far at `checkpoint`.
    pub(super) fn fit(
        &mut self,
        learner: &mut dyn Learner,
        games: &[&Game],
        schedule: Schedule,
        checkpoint: &Path,
    ) -> Result<Progress> {
        let mut saved_at = Instant::now();
        learner.fit(games, schedule, &mut self.random, &mut |progress, network| {
            let line = format!("fit: {:.0}%, {progress}", 100.0 * progress.share);
            log::info!("{line}");
            self.bar.set_message(line);
            if saved_at.elapsed() >= SAVING_INTERVAL && progress.share < 1.0 {
                save(checkpoint, &network().unfinished(progress.share))?;
                saved_at = Instant::now();
            }
            Ok(())
        })
    }
}

pub(super) fn save(path: &Path, network: &Network) -> Result<()> {
    files::replace(path, &network.to_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}
