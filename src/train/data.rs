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
use super::tally::Tally;
use crate::engine::AnyPosition;
use crate::game::Random;
use crate::network::Network;
use crate::platform::files;
use crate::platform::lock::lock;
use crate::search::Algorithm;

/// How far down shards are looked for. A limit keeps a link to a parent from being followed for ever.
const SUBFOLDERS: usize = 2;

/// A record, and the position that it begins from.
#[derive(Clone)]
pub struct Game {
    pub start: Arc<dyn AnyPosition>,
    pub record: Record,
}

/// Who plays, and for how long.
pub struct Session<'a> {
    pub champion: &'a Evaluation,
    /// It plays each opening from both sides. Without one, the champion plays itself.
    pub challenger: Option<&'a Arc<Network>>,
    pub nodes: u64,
    pub time: Duration,
    /// It ends after so many games, even with time left.
    pub games: usize,
    pub threads: usize,
    /// Whether the games go to shards. If not, only the result matters, so a rout is cut short.
    pub keeps_games: bool,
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
        // The tally, how many of its games are in shards, and when they were saved.
        let state = Mutex::new((Tally::default(), 0, start));
        let save = |games: &[Game], seed| match session.keeps_games && !games.is_empty() {
            true => self.write(&self.subject.name, games, seed),
            false => Ok(()),
        };
        on_threads(0..session.threads, |thread_id| {
            let mut champion = Player::new(session.champion.clone(), session.nodes);
            let mut challenger =
                session.challenger.map(|it| Player::new(Some(it.clone()), session.nodes));
            let games_per_seed = if challenger.is_some() { 2 } else { 1 };
            for number in (thread_id..session.games / games_per_seed).step_by(session.threads) {
                let seed = first_seed + number as u64;
                let games = match &mut challenger {
                    None => vec![play(self.subject, seed, &mut [&mut champion])?],
                    Some(challenger) => vec![
                        play(self.subject, seed, &mut [challenger, &mut champion])?,
                        play(self.subject, seed, &mut [&mut champion, challenger])?,
                    ],
                };
                let (tally, saved, saved_at) = &mut *lock(&state);
                tally.add(games);
                report(tally);
                if saved_at.elapsed() >= SAVING_INTERVAL {
                    save(&tally.games[*saved..], seed)?;
                    (*saved, *saved_at) = (tally.games.len(), Instant::now());
                }
                let is_settled = !session.keeps_games && tally.score.is_decided();
                if is_settled || start.elapsed() >= session.time {
                    break;
                }
            }
            Ok(())
        })?;
        let (tally, saved, _) = &mut *lock(&state);
        save(&tally.games[*saved..], !first_seed).map(|()| std::mem::take(tally))
    }

    /// Writes a shard of the game called `name`. Its own begins with the time, so that shards sort by age.
    pub fn write(&self, name: &str, games: &[Game], seed: u64) -> Result<()> {
        let records = games.iter().map(|it| it.record.clone()).collect();
        let time = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_millis();
        // Another trainer with the same seed may write in the same millisecond.
        let paths =
            (time..).map(|time| self.path.join(format!("{time:014}-{seed:016x}.{EXTENSION}")));
        let bytes = Shard { game: name.into(), records }.to_bytes();
        let written = files::create(paths, &bytes).map(drop);
        written.with_context(|| format!("cannot write in {}", self.path.display()))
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
