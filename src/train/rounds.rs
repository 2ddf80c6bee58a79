//! The loop: self-play, a fit, and a match against the best so far.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::data::{Folder, Game, Session, Tally};
use super::history::{self, Round};
use super::import::import;
use super::learner::{Design, Learner, Progress, Schedule};
use super::self_play::{Evaluation, Player};
use super::start::Start;
use super::subject::Subject;
use super::{SAVING_INTERVAL, curve};
use crate::files;
use crate::network::Network;
use crate::traits::Random;

/// A round takes this share of the time so far, since new games must be many beside the old.
const GROWTH: f64 = 0.3;
/// It takes at least this share of the run, or this long if that is less.
const FIRST_ROUND: f64 = 0.03;
const LONGEST_FIRST_ROUND: Duration = Duration::from_secs(300);
/// The shares of a round that the fit may take, and that the match does. Its games are learned from too.
const FIT_SHARE: f64 = 0.25;
const MATCH_SHARE: f64 = 0.3;
/// A fit is to this share of self-play: the newest games, which are the best played.
const WINDOW: f64 = 0.7;
/// No more records than this are named when they are skipped.
const MOST_WARNINGS: usize = 10;
/// The files in the data folder, beside the shards.
const HISTORY: &str = "rounds.tsv";
const LATEST: &str = "latest.safetensors";

/// What to train, and how.
pub struct Plan {
    pub time: Duration,
    /// The folder of shards.
    pub data: PathBuf,
    pub start: Start,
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

/// What one round leaves to the next.
struct Run<'a> {
    rounds: Vec<Round>,
    games: Vec<Game>,
    champion: Evaluation,
    /// The last fit, whether or not it passed.
    learner: Box<dyn Learner + 'a>,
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

    fn folder(&self) -> Folder<'_> {
        Folder { path: &self.plan.data, subject: self.subject }
    }

    /// The games in the shards, once the plan's records are among them.
    fn load_games(&self) -> Result<Vec<Game>> {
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
        self.say(format!("{} games, {} positions", tally.games.len(), tally.positions))
    }

    /// Only fits a network to all the shards. `output` is written once that is done.
    pub fn fit_once(mut self, output: &Path) -> Result<()> {
        let games = self.load_games()?;
        ensure!(!games.is_empty(), "there are no games in {}", self.plan.data.display());
        let partial = files::with_suffix(output, ".partial");
        let earlier = self.checkpoint(&partial);
        let done = earlier.as_ref().map_or(0.0, |it| it.origin().fitted);
        if earlier.is_some() {
            self.say(format!("resuming from {}, at {:.0}%", partial.display(), 100.0 * done))?;
        }
        let mut learner = self.learner(earlier.or(self.plan.start.evaluation.clone()));
        let schedule = self.schedule(self.plan.time, done);
        let progress = self.fit(&mut *learner, &Vec::from_iter(&games), schedule, &partial)?;
        save(output, &learner.network())?;
        let _ = std::fs::remove_file(partial);
        let positions: usize = games.iter().map(|it| it.record.positions()).sum();
        self.say(format!("{positions} positions, {progress}"))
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
    fn begin(&mut self, output: &Path) -> Result<Run<'a>> {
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
        let interrupted = earlier.as_ref().map(|it| it.origin().fitted).filter(|&it| it < 1.0);
        let learner = self.learner(earlier.or(self.plan.start.evaluation.clone()));
        Ok(Run { rounds, games, champion, learner, interrupted })
    }

    /// Plays, fits and plays a match. Returns the figures, but for the minutes.
    fn round(&mut self, run: &mut Run, length: Duration, output: &Path) -> Result<Round> {
        let (start, latest) = (Instant::now(), self.plan.data.join(LATEST));
        let interrupted = run.interrupted.take();
        // Records are worth more than the games of a network that has not seen them.
        let has_new_records =
            run.rounds.is_empty() && run.games.iter().any(|it| it.record.is_imported());
        if (interrupted.is_none() && !has_new_records) || run.games.is_empty() {
            let time = length.mul_f64(1.0 - FIT_SHARE - MATCH_SHARE);
            run.games.extend(self.play(&run.champion, None, time)?.games);
        }

        let (mut window, own): (Vec<_>, Vec<_>) =
            run.games.iter().partition(|it| it.record.is_imported());
        window.extend(&own[(own.len() as f64 * (1.0 - WINDOW)) as usize..]);
        let schedule = self.schedule(length.mul_f64(FIT_SHARE), interrupted.unwrap_or(0.0));
        let progress = self.fit(&mut *run.learner, &window, schedule, &latest)?;
        let network = run.learner.network();
        save(&latest, &network)?;

        let challenger = Some(Arc::new(network.clone()));
        let time = length.saturating_sub(start.elapsed()).max(length.mul_f64(MATCH_SHARE));
        let tally = self.play(&run.champion, Some(&challenger), time)?;
        let (match_games, match_elo) = (tally.games.len() as u64, tally.elo());
        run.games.extend(tally.games);
        let mut round = Round {
            minutes: 0.0,
            games: run.games.len() as u64,
            positions: run.games.iter().map(|it| it.record.positions() as u64).sum(),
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
            let network = Network::load(path)?;
            self.subject.starts[0].learning().check(&network).map(|()| network)
        };
        let network =
            path.exists().then(read)?.with_context(|| format!("{} is skipped", path.display()));
        network.map_err(|error| self.warn(error)).ok().map(Arc::new)
    }

    /// A network that knows nothing.
    fn blank(&mut self) -> Network {
        self.learner(None).network()
    }

    fn learner(&mut self, network: Evaluation) -> Box<dyn Learner + 'a> {
        let is_residual = self.plan.start.is_residual();
        self.plan.design.learner(self.subject, network.as_deref(), is_residual, &mut self.random)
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
                (tally.games.len(), tally.positions as f64 / start.elapsed().as_secs_f64());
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
    fn fit(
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
            if saved_at.elapsed() >= SAVING_INTERVAL {
                save(checkpoint, &network().unfinished(progress.share))?;
                saved_at = Instant::now();
            }
            Ok(())
        })
    }
}

fn save(path: &Path, network: &Network) -> Result<()> {
    files::replace(path, &network.to_bytes())
        .with_context(|| format!("cannot write {}", path.display()))
}
