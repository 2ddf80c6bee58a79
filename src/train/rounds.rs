//! The loop: self-play, a fit, and a match against the best so far.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::data::{Folder, Session, Tally};
use super::fit::{Fit, Progress, Schedule};
use super::history::{self, Round};
use super::model::Model;
use super::samples::Teacher;
use super::self_play::Evaluation;
use super::shard::Record;
use super::start::Start;
use super::subject::Subject;
use super::{SAVING_INTERVAL, curve};
use crate::files;
use crate::network::{Metadata, Network};
use crate::traits::{Random, STAGES, WinCurve};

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
/// The files in the data folder, beside the shards.
const HISTORY: &str = "rounds.tsv";
const LATEST: &str = "latest.safetensors";

/// What to train, and how.
pub struct Plan {
    pub time: Duration,
    /// The folder of shards.
    pub data: PathBuf,
    pub start: Start,
    pub hidden: usize,
    pub nodes: u64,
    pub epochs: usize,
    pub teacher: Option<Teacher>,
    pub threads: usize,
    pub seed: u64,
}

/// What one round leaves to the next.
struct Run {
    rounds: Vec<Round>,
    games: Vec<Record>,
    champion: Evaluation,
    /// The last fit, whether or not it passed.
    model: Model,
    /// How far that had got, if it was cut short.
    interrupted: Option<f32>,
}

/// Carries out a plan.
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
    ) -> Self {
        // A run that resumes with its old seed is not to play its old games.
        let files = std::fs::read_dir(&plan.data).map_or(0, Iterator::count);
        Self { random: Random::new(plan.seed ^ (files as u64) << 32), plan, subject, bar, warn }
    }

    fn make_folder(&self) -> Result<()> {
        let data = &self.plan.data;
        std::fs::create_dir_all(data).with_context(|| format!("cannot make {}", data.display()))
    }

    fn load_games(&self) -> Result<Vec<Record>> {
        Folder { path: &self.plan.data, subject: self.subject }.load(|error| self.warn(error))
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
        self.make_folder()?;
        let champion = self.first_champion();
        let tally = self.play(&champion, None, self.plan.time)?;
        self.say(format!("{} games, {} positions", tally.records.len(), tally.positions))
    }

    /// Only fits a network to all the shards. `output` is written once that is done.
    pub fn fit_once(mut self, output: &Path) -> Result<()> {
        let records = self.load_games()?;
        ensure!(!records.is_empty(), "there are no games in {}", self.plan.data.display());
        let partial = files::with_suffix(output, ".partial");
        let earlier = self.checkpoint(&partial);
        let done = earlier.as_ref().map_or(0.0, |it| it.metadata.fitted);
        if earlier.is_some() {
            self.say(format!("resuming from {}, at {:.0}%", partial.display(), 100.0 * done))?;
        }
        let model = self.model(earlier.or(self.plan.start.evaluation.clone()));
        let (_, network, Progress { loss, samples_per_second, .. }) =
            self.fit(model, &records, self.schedule(self.plan.time, done), &partial)?;
        save(output, &network)?;
        let _ = std::fs::remove_file(partial);
        let positions: usize = records.iter().map(Record::positions).sum();
        self.say(format!(
            "{positions} positions, {samples_per_second:.0} a second, held-out loss {loss:.6}"
        ))
    }

    /// Runs rounds until the time is up. The best network so far is always at `output`.
    pub fn run(mut self, output: &Path) -> Result<()> {
        let start = Instant::now();
        let mut run = self.begin(output)?;
        let before = run.rounds.last().map_or(0.0, |round| round.minutes.clamp(0.0, 1e7));
        let before = Duration::from_secs_f64(60.0 * before);
        while let Some(length) = self.next_round(start.elapsed(), before) {
            let mut round = self.round(&mut run, length, output)?;
            round.minutes = (before + start.elapsed()).as_secs_f64() / 60.0;
            run.rounds.push(round);
            self.announce(&run.rounds, output)?;
        }
        Ok(())
    }

    /// Takes up the earlier run, or else leaves nothing of it but its games.
    fn begin(&mut self, output: &Path) -> Result<Run> {
        self.make_folder()?;
        let (history_file, latest) = (self.plan.data.join(HISTORY), self.plan.data.join(LATEST));
        let (games, champion) = (self.load_games()?, self.first_champion());
        let mut rounds = Vec::new();
        if self.plan.start.resumes {
            rounds = history::load(&history_file, |error| self.warn(error)).unwrap_or_default();
            self.say(format!("resuming after round {}", rounds.len()))?;
        } else {
            let _ = std::fs::remove_file(&latest);
            if !games.is_empty() {
                let data = self.plan.data.display();
                self.say(format!("starting with the {} games in {data}", games.len()))?;
            }
        }
        history::save(&history_file, &rounds)?;
        self.plan.start.save(&self.plan.data)?;
        save(output, &champion.as_deref().cloned().unwrap_or_else(|| self.blank()))?;
        let earlier = self.checkpoint(&latest);
        let interrupted = earlier.as_ref().map(|it| it.metadata.fitted).filter(|&it| it < 1.0);
        let model = self.model(earlier.or(self.plan.start.evaluation.clone()));
        Ok(Run { rounds, games, champion, model, interrupted })
    }

    /// Plays, fits and plays a match. Returns the figures, but for the minutes.
    fn round(&mut self, run: &mut Run, length: Duration, output: &Path) -> Result<Round> {
        let (start, latest) = (Instant::now(), self.plan.data.join(LATEST));
        let interrupted = run.interrupted.take();
        if interrupted.is_none() || run.games.is_empty() {
            let time = length.mul_f64(1.0 - FIT_SHARE - MATCH_SHARE);
            run.games.extend(self.play(&run.champion, None, time)?.records);
        }

        let window = &run.games[(run.games.len() as f64 * (1.0 - WINDOW)) as usize..];
        let schedule = self.schedule(length.mul_f64(FIT_SHARE), interrupted.unwrap_or(0.0));
        let (model, network, progress) = self.fit(run.model.clone(), window, schedule, &latest)?;
        save(&latest, &network)?;
        run.model = model;

        let challenger = Some(Arc::new(network.clone()));
        let time = length.saturating_sub(start.elapsed()).max(length.mul_f64(MATCH_SHARE));
        let tally = self.play(&run.champion, Some(&challenger), time)?;
        let (match_games, match_elo) = (tally.records.len() as u64, tally.elo());
        run.games.extend(tally.records);
        let mut round = Round {
            minutes: 0.0,
            games: run.games.len() as u64,
            positions: run.games.iter().map(|it| it.positions() as u64).sum(),
            loss: progress.loss,
            match_games,
            match_elo,
            elo: run.rounds.last().map_or(0.0, |round| round.elo),
        };
        if round.is_kept() {
            save(output, &network)?;
            run.champion = challenger;
            round.elo += match_elo;
        }
        Ok(round)
    }

    /// The length of the next round, if there is time for one. Earlier runs took `earlier`.
    fn next_round(&self, elapsed: Duration, earlier: Duration) -> Option<Duration> {
        let shortest = self.plan.time.mul_f64(FIRST_ROUND).min(LONGEST_FIRST_ROUND);
        let usual = (earlier + elapsed).mul_f64(GROWTH).max(shortest);
        let left = self.plan.time.checked_sub(elapsed)?;
        (left >= shortest / 2).then_some(if left < usual * 3 / 2 { left } else { usual })
    }

    fn announce(&self, rounds: &[Round], output: &Path) -> Result<()> {
        history::save(&self.plan.data.join(HISTORY), rounds)?;
        files::replace(
            &files::with_suffix(output, ".svg"),
            curve::render(&self.subject.name, rounds).as_bytes(),
        )?;
        let round = rounds[rounds.len() - 1];
        let Round { games, positions, loss, match_games, match_elo, elo, .. } = round;
        let verdict = match round.is_kept() {
            true => "kept",
            false if match_elo < 0.0 => "dropped",
            false => "too few to keep it",
        };
        self.say(format!(
            "round {}: {games} games, {positions} positions, held-out loss {loss:.5}, {match_elo:+.0} Elo in {match_games} games: {verdict}; {elo:+.0} in all",
            rounds.len()
        ))
    }

    fn first_champion(&mut self) -> Evaluation {
        let Start { evaluation, .. } = &self.plan.start;
        evaluation
            .clone()
            .or_else(|| (!self.plan.start.is_residual()).then(|| Arc::new(self.blank())))
    }

    /// The last fit of an earlier run.
    fn checkpoint(&self, path: &Path) -> Evaluation {
        let read = || {
            Network::load(path)
                .and_then(|it| it.check_features(Some(&self.subject.layout)).map(|()| it))
        };
        let network =
            path.exists().then(read)?.with_context(|| format!("{} is skipped", path.display()));
        network.map_err(|error| self.warn(error)).ok().map(Arc::new)
    }

    fn metadata(&self) -> Metadata {
        Metadata {
            game: self.subject.name.clone(),
            features: self.subject.layout.name.clone(),
            is_residual: self.plan.start.is_residual(),
            curves: [WinCurve::ELO; STAGES],
            fitted: 1.0,
        }
    }

    /// A network whose score is zero.
    fn blank(&mut self) -> Network {
        self.model(None).quantised(self.metadata())
    }

    /// A model with the weights of `network`, if that is of the kind wanted.
    fn model(&mut self, network: Evaluation) -> Model {
        let (Subject { layout, has_margin, .. }, plan) = (self.subject, &self.plan);
        let old = network
            .filter(|it| it.metadata.is_residual == plan.start.is_residual())
            .filter(|it| it.hidden() == plan.hidden)
            .map(|it| Model::of_network(&it, *has_margin));
        old.unwrap_or_else(|| {
            Model::new(layout, plan.hidden, self.subject.scale(), *has_margin, &mut self.random)
        })
    }

    fn play(
        &mut self,
        champion: &Evaluation,
        challenger: Option<&Evaluation>,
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

    fn schedule(&self, time: Duration, done: f32) -> Schedule {
        let Plan { epochs, threads, hidden, ref start, .. } = self.plan;
        let keeps_weights = start.evaluation.as_ref().is_some_and(|it| it.hidden() == hidden);
        Schedule {
            epochs,
            time,
            threads,
            done,
            is_fine_tuning: keeps_weights && start.is_trained(),
        }
    }

    /// Fits, and from time to time saves the network so far at `checkpoint`.
    fn fit(
        &mut self,
        model: Model,
        records: &[Record],
        schedule: Schedule,
        checkpoint: &Path,
    ) -> Result<(Model, Network, Progress)> {
        let metadata = self.metadata();
        let mut fit = Fit::new(model, self.subject, records, metadata.is_residual)?;
        let mut saved_at = Instant::now();
        let report = |model: &Model, Progress { share, samples_per_second: rate, loss }| {
            let percent = 100.0 * share;
            self.bar.set_message(format!(
                "fit: {percent:.0}%, {rate:.0} positions a second, held-out loss {loss:.5}"
            ));
            if saved_at.elapsed() >= SAVING_INTERVAL {
                save(checkpoint, &model.quantised(Metadata { fitted: share, ..metadata.clone() }))?;
                saved_at = Instant::now();
            }
            Ok(())
        };
        let progress = fit.run(schedule, self.plan.teacher.as_ref(), &mut self.random, report)?;
        let network = fit.model.quantised(Metadata { curves: fit.win_curves(), ..metadata });
        Ok((fit.model, network, progress))
    }
}

fn save(path: &Path, network: &Network) -> Result<()> {
    files::replace(path, &network.to_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}
