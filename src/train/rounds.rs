//! The loop: self-play, a fit, and a match against the best so far.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::ProgressBar;

use super::curve;
use super::data::{Folder, Session, Tally};
use super::fit::{Effort, Fit, Progress};
use super::history::{self, Round};
use super::model::Model;
use super::samples::Teacher;
use super::self_play::Brain;
use super::shard::Record;
use super::subject::Subject;
use crate::files;
use crate::network::{Network, Purpose};
use crate::traits::{Random, WinCurve};

/// A round takes this share of the time so far, since new games must be many beside the old.
const GROWTH: f64 = 0.3;
/// It takes at least this share of the run, or this long if that is less.
const FIRST_ROUND: f64 = 0.03;
const LONGEST_FIRST_ROUND: Duration = Duration::from_secs(300);
/// The shares of a round that the fit may take, and that the match does. Its games are learned from too.
const FIT_SHARE: f64 = 0.25;
const MATCH_SHARE: f64 = 0.3;
/// A fit is to this share of all the games: the newest, which are the best played.
const WINDOW: f64 = 0.7;
/// The longest that a fit goes unsaved.
const SAVING_INTERVAL: Duration = Duration::from_secs(40);

/// What to train, and how.
pub struct Plan {
    pub time: Duration,
    /// The folder of shards.
    pub data: PathBuf,
    /// Where to start: a network, or the game's own evaluation.
    pub from: Brain,
    /// Whether networks are added to the game's own evaluation.
    pub is_residual: bool,
    pub hidden: usize,
    pub nodes: u64,
    pub epochs: usize,
    pub teacher: Option<Teacher>,
    pub threads: usize,
    pub seed: u64,
}

/// A run in progress.
pub struct Trainer<'a> {
    plan: Plan,
    subject: &'a Subject,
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
    ) -> Result<Self> {
        std::fs::create_dir_all(&plan.data)
            .with_context(|| format!("cannot make {}", plan.data.display()))?;
        // A run that resumes with its old seed is not to play its old games.
        let seed = plan.seed ^ (std::fs::read_dir(&plan.data)?.count() as u64) << 32;
        Ok(Self { random: Random::new(seed), plan, subject, bar, warn })
    }

    /// The file that shows that a run has begun in the folder `data`.
    pub fn history_in(data: &Path) -> PathBuf {
        data.join("rounds.tsv")
    }

    fn warn(&self, error: anyhow::Error) {
        self.bar.suspend(|| (self.warn)(&error));
    }

    fn say(&self, line: String) -> Result<()> {
        Ok(self.bar.suspend(|| {
            std::io::Write::write_all(&mut std::io::stdout(), (line + "\n").as_bytes())
        })?)
    }

    /// Only plays, and writes shards.
    pub fn self_play(mut self) -> Result<()> {
        let (champion, time) = (self.first_champion(), self.plan.time);
        let tally = self.play(&champion, None, time)?;
        self.say(format!("{} games, {} positions", tally.records.len(), tally.positions))
    }

    /// Only fits a network to all the shards.
    pub fn fit_once(mut self, output: &Path) -> Result<()> {
        let records = Folder { path: &self.plan.data, subject: self.subject }
            .load(|error| self.warn(error))?;
        let (model, time) = (self.model(self.plan.from.clone()), self.plan.time);
        let (_, network, Progress { loss, samples_per_second, .. }) =
            self.fit(model, &records, time, output)?;
        let positions: usize = records.iter().map(Record::positions).sum();
        save(output, &network)?;
        self.say(format!(
            "{positions} positions, {samples_per_second:.0} a second, held-out loss {loss:.6}"
        ))
    }

    /// Runs rounds until the time is up. The best network so far is always at `output`.
    pub fn run(mut self, output: &Path) -> Result<()> {
        let (start, history_file, latest) = (
            Instant::now(),
            Self::history_in(&self.plan.data),
            self.plan.data.join("latest.safetensors"),
        );
        let mut rounds = history::load(&history_file, |error| self.warn(error)).unwrap_or_default();
        let mut records = Folder { path: &self.plan.data, subject: self.subject }
            .load(|error| self.warn(error))?;
        let (mut champion, before) =
            (self.first_champion(), rounds.last().copied().unwrap_or_default());
        let mut model = self.model(self.checkpoint(&latest).or(self.plan.from.clone()));
        save(output, &champion.as_deref().cloned().unwrap_or_else(|| self.blank()))?;
        history::save(&history_file, &rounds)?;
        let mut elo = before.elo;
        while let Some(length) = self.next_round(
            start.elapsed(),
            Duration::from_secs_f64(60.0 * before.minutes.clamp(0.0, 1e7)),
        ) {
            let round_start = Instant::now();
            records.extend(
                self.play(&champion, None, length.mul_f64(1.0 - FIT_SHARE - MATCH_SHARE))?.records,
            );
            let window = &records[(records.len() as f64 * (1.0 - WINDOW)) as usize..];
            let (network, progress);
            (model, network, progress) =
                self.fit(model, window, length.mul_f64(FIT_SHARE), &latest)?;
            save(&latest, &network)?;
            let challenger = Some(Arc::new(network.clone()));
            let time =
                length.saturating_sub(round_start.elapsed()).max(length.mul_f64(MATCH_SHARE));
            let tally = self.play(&champion, Some(&challenger), time)?;
            let (match_games, match_elo) = (tally.records.len() as u64, tally.elo());
            if match_elo >= 0.0 {
                save(output, &network)?;
                (champion, elo) = (challenger, elo + match_elo);
            }
            records.extend(tally.records);
            let (games, positions) =
                (records.len() as u64, records.iter().map(|it| it.positions() as u64).sum());
            let minutes = before.minutes + start.elapsed().as_secs_f64() / 60.0;
            rounds.push(Round {
                minutes,
                games,
                positions,
                loss: progress.loss,
                match_games,
                match_elo,
                elo,
            });
            self.announce(&rounds, output)?;
        }
        Ok(())
    }

    /// The length of the next round, if there is time for one. Earlier runs took `earlier`.
    fn next_round(&self, elapsed: Duration, earlier: Duration) -> Option<Duration> {
        let shortest = self.plan.time.mul_f64(FIRST_ROUND).min(LONGEST_FIRST_ROUND);
        let (usual, left) = (
            (earlier + elapsed).mul_f64(GROWTH).max(shortest),
            self.plan.time.checked_sub(elapsed)?,
        );
        (left >= shortest / 2).then_some(if left < usual * 3 / 2 { left } else { usual })
    }

    fn announce(&self, rounds: &[Round], output: &Path) -> Result<()> {
        history::save(&Self::history_in(&self.plan.data), rounds)?;
        files::replace(
            &files::with_suffix(output, ".svg"),
            curve::render(&self.subject.name, rounds).as_bytes(),
        )?;
        let Round { games, positions, loss, match_games, match_elo, elo, .. } =
            rounds[rounds.len() - 1];
        let verdict = if match_elo >= 0.0 { "kept" } else { "dropped" };
        self.say(format!(
            "round {}: {games} games, {positions} positions, held-out loss {loss:.5}, {match_elo:+.0} Elo in {match_games} games: {verdict}; {elo:+.0} in all",
            rounds.len()
        ))
    }

    fn first_champion(&mut self) -> Brain {
        self.plan.from.clone().or_else(|| (!self.plan.is_residual).then(|| Arc::new(self.blank())))
    }

    /// The last fit of an earlier run.
    fn checkpoint(&self, path: &Path) -> Brain {
        let read = || {
            Network::load(path)
                .and_then(|it| it.check_features(Some(&self.subject.layout)).map(|()| it))
        };
        let network =
            path.exists().then(read)?.with_context(|| format!("{} is skipped", path.display()));
        network.map_err(|error| self.warn(error)).ok().map(Arc::new)
    }

    fn purpose(&self, curve: WinCurve) -> Purpose {
        let (game, features) = (self.subject.name.clone(), self.subject.layout.name.clone());
        Purpose { game, features, is_residual: self.plan.is_residual, curve }
    }

    /// A network whose score is zero.
    fn blank(&mut self) -> Network {
        self.model(None).quantised(self.purpose(WinCurve::ELO))
    }

    /// A model with the weights of `network`, if that is of the kind wanted.
    fn model(&mut self, network: Brain) -> Model {
        let (Subject { layout, has_margin, .. }, plan) = (self.subject, &self.plan);
        let network = network.filter(|it| it.purpose.is_residual == plan.is_residual);
        let old = network
            .map(|it| Model::of_network(&it, *has_margin))
            .filter(|it| it.hidden() == plan.hidden);
        old.unwrap_or_else(|| {
            Model::new(layout, plan.hidden, self.subject.scale(), *has_margin, &mut self.random)
        })
    }

    fn play(
        &mut self,
        champion: &Brain,
        challenger: Option<&Brain>,
        time: Duration,
    ) -> Result<Tally> {
        let (nodes, threads, start) = (self.plan.nodes, self.plan.threads, Instant::now());
        let report = |tally: &Tally| {
            let (games, rate) =
                (tally.records.len(), tally.positions as f64 / start.elapsed().as_secs_f64());
            let phase = challenger
                .map_or("self-play".into(), |_| format!("match: {:+.0} Elo", tally.elo()));
            self.bar.set_message(format!("{phase}, {games} games, {rate:.0} positions a second"));
        };
        let folder = Folder { path: &self.plan.data, subject: self.subject };
        folder.play(
            &Session { champion, challenger, nodes, time, threads },
            &mut self.random,
            report,
        )
    }

    /// Fits, and from time to time saves the network so far at `checkpoint`.
    fn fit(
        &mut self,
        model: Model,
        records: &[Record],
        time: Duration,
        checkpoint: &Path,
    ) -> Result<(Model, Network, Progress)> {
        let (mut fit, mut saved_at) =
            (Fit::new(model, self.subject, records, self.plan.is_residual)?, Instant::now());
        let (effort, purpose) = (
            Effort { epochs: self.plan.epochs, time, threads: self.plan.threads },
            self.purpose(WinCurve::ELO),
        );
        let progress = fit.run(effort, self.plan.teacher.as_ref(), &mut self.random, |model, Progress { share, samples_per_second, loss }| {
            self.bar.set_message(format!("fit: {:.0}%, {samples_per_second:.0} positions a second, held-out loss {loss:.5}", 100.0 * share));
            if saved_at.elapsed() >= SAVING_INTERVAL {
                save(checkpoint, &model.quantised(purpose.clone()))?;
                saved_at = Instant::now();
            }
            Ok(())
        })?;
        let network = fit.model.quantised(self.purpose(fit.win_curve()));
        Ok((fit.model, network, progress))
    }
}

fn save(path: &Path, network: &Network) -> Result<()> {
    files::replace(path, &network.to_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}
