//! The folder of shards: adding games to it on every thread, and reading them back.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant, SystemTime};

use anyhow::{Context, Result, ensure};

use super::SAVING_INTERVAL;
use super::parallel::on_threads;
use super::self_play::{Evaluation, Player, play};
use super::shard::{EXTENSION, Record, Shard};
use super::subject::Subject;
use crate::engine::Position;
use crate::files;
use crate::lock::lock;
use crate::search::Algorithm;
use crate::traits::Random;
use crate::traits::score::elo;

/// A match needs no more games than this, and a kill then loses little of it.
const LONGEST_MATCH: usize = 2000;

/// How far down shards are looked for. A limit keeps a link to a parent from being followed for ever.
const SUBFOLDERS: usize = 2;

/// A record, and the position that it begins from.
#[derive(Clone)]
pub struct Game {
    pub start: Arc<dyn Position>,
    pub record: Record,
}

/// The games of one stretch of play.
#[derive(Default)]
pub struct Tally {
    pub games: Vec<Game>,
    pub positions: usize,
    /// What the challenger earned, in half points, if there was one.
    pub half_points: u64,
    /// How many of the games are in shards.
    saved: usize,
}

/// Who plays, and for how long.
pub struct Session<'a> {
    pub champion: &'a Evaluation,
    /// It plays each opening from both sides. Without one, the champion plays itself.
    pub challenger: Option<&'a Evaluation>,
    pub nodes: u64,
    pub time: Duration,
    pub threads: usize,
}

pub struct Folder<'a> {
    pub path: &'a Path,
    pub subject: &'a Subject,
}

impl Folder<'_> {
    /// Plays games, and saves them as it goes. `report` is called after each.
    pub fn play(
        &self,
        session: &Session,
        random: &mut Random,
        report: impl Fn(&Tally) + Sync,
    ) -> Result<Tally> {
        let (start, first_seed) = (Instant::now(), (random.below(1 << 31) as u64) << 32);
        let state = Mutex::new((Tally::default(), start));
        on_threads(0..session.threads, |thread_id| {
            let player = |evaluation: &Evaluation| Player::new(evaluation.clone(), session.nodes);
            let (mut champion, mut challenger) =
                (player(session.champion), session.challenger.map(player));
            for seed in (first_seed + thread_id as u64..).step_by(session.threads) {
                let games = match &mut challenger {
                    None => vec![play(self.subject, seed, &mut [&mut champion])?],
                    Some(challenger) => vec![
                        play(self.subject, seed, &mut [challenger, &mut champion])?,
                        play(self.subject, seed, &mut [&mut champion, challenger])?,
                    ],
                };
                let (tally, saved_at) = &mut *lock(&state);
                tally.add(games);
                report(tally);
                if saved_at.elapsed() >= SAVING_INTERVAL {
                    self.save(tally, seed)?;
                    *saved_at = Instant::now();
                }
                let is_settled = challenger.is_some() && tally.games.len() >= LONGEST_MATCH;
                if is_settled || start.elapsed() >= session.time {
                    break;
                }
            }
            Ok(())
        })?;
        let mut tally = std::mem::take(&mut lock(&state).0);
        self.save(&mut tally, !first_seed).map(|()| tally)
    }

    fn save(&self, tally: &mut Tally, seed: u64) -> Result<()> {
        let first = std::mem::replace(&mut tally.saved, tally.games.len());
        self.write(&self.subject.name, &tally.games[first..], seed)
    }

    /// Writes a shard of the game called `name`. Its own begins with the time, so that shards sort by age.
    pub fn write(&self, name: &str, games: &[Game], seed: u64) -> Result<()> {
        let records = games.iter().map(|it| it.record.clone()).collect();
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        let path = self.path.join(format!("{time:014}-{seed:016x}.{EXTENSION}"));
        let bytes = Shard { game: name.into(), records }.to_bytes();
        files::replace(&path, &bytes).with_context(|| format!("cannot write {}", path.display()))
    }

    /// The games of every shard, the oldest first. One that cannot be used is skipped, and `warn` is told.
    pub fn load(&self, warn: impl Fn(anyhow::Error)) -> Result<Vec<Game>> {
        let mut paths = files_in(self.path, EXTENSION, SUBFOLDERS)?;
        paths.sort_by(|a, b| a.file_name().cmp(&b.file_name()));
        let read = |path: &PathBuf| {
            self.read(path)
                .with_context(|| format!("{} is skipped", path.display()))
                .map_err(&warn)
                .ok()
        };
        Ok(paths.iter().filter_map(read).flatten().collect())
    }

    fn read(&self, path: &Path) -> Result<Vec<Game>> {
        let Shard { game, records } = Shard::load(path)?;
        let starts = self.subject.starts_of(&game)?;
        let cells = starts[0].learning().geometry().map(|it| it.cells());
        let check = |record: Record| {
            let start = starts.get(usize::from(record.start)).context("it has an unknown start")?;
            let is_for_mcts = self.subject.algorithm == Algorithm::Mcts;
            ensure!(record.targets.is_some() == is_for_mcts, "its games are for another algorithm");
            let fits = record.targets.iter().all(|it| Some(it.owners.len()) == cells);
            ensure!(fits, "its board has another size");
            ensure!(start.learning().allows(&record.moves), "it has an illegal move");
            Ok(Game { start: start.clone(), record })
        };
        records.into_iter().map(check).collect()
    }
}

/// The files with an `extension` in `folder`, and in its subfolders down to `depth`.
pub fn files_in(folder: &Path, extension: &str, depth: usize) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in
        std::fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?
    {
        let path = entry?.path();
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)) {
            paths.push(path);
        } else if depth > 0 && path.is_dir() {
            paths.extend(files_in(&path, extension, depth - 1)?);
        }
    }
    Ok(paths)
}

impl Tally {
    /// Adds a game, or a pair in which the challenger was first and then second.
    fn add(&mut self, games: Vec<Game>) {
        if let [first, second] = &games[..] {
            let [first, second] = [first, second].map(|it| it.record.result.signum());
            self.half_points += (2 + first - second) as u64;
        }
        self.positions += games.iter().map(|it| it.record.positions()).sum::<usize>();
        self.games.extend(games);
    }

    /// The challenger's lead. One imagined draw keeps it finite.
    pub fn elo(&self) -> f64 {
        elo((self.half_points + 1) as f64 / (2 * self.games.len() + 2) as f64)
    }
}
