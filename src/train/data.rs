//! The folder of shards: writing games to it, and reading them back.

use super::lines;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rayon::prelude::*;

use super::shard::{EXTENSION, Episode, Replay, Shard};
use super::subject::Subject;
use crate::game::quote;
use crate::platform::{clock, files};
use crate::search::Algorithm;

/// How far down shards are looked for. A limit keeps a link to a parent from being followed for ever.
const SUBFOLDERS: usize = 2;

pub struct Folder<'a> {
    pub path: &'a Path,
    pub subject: &'a Subject,
    /// The search whose games are read. MCTS learns from those of alpha-beta too.
    pub algorithm: Algorithm,
}

impl Folder<'_> {
    pub fn create(&self) -> Result<()> {
        let name = self.path.display();
        std::fs::create_dir_all(self.path).with_context(|| format!("cannot make {name}"))
    }

    /// Writes a shard of the game called `name`. The file's name begins with the time, so that shards
    /// sort by age.
    pub fn write(&self, name: &str, games: &[Replay], seed: u64) -> Result<()> {
        let records = games.iter().map(|it| it.episode.clone()).collect();
        let time = clock::since_epoch().as_millis();
        // Another trainer with the same seed may write in the same millisecond.
        let paths =
            (time..).map(|time| self.path.join(format!("{time:014}-{seed:016x}.{EXTENSION}")));
        let bytes = Shard { game: format!("{name}{}", self.subject.variant()), records }.to_bytes();
        let written = files::create(paths, &bytes).map(drop);
        written.with_context(|| format!("cannot write in {}", self.path.display()))
    }

    /// The games of every shard, the oldest first. One that cannot be used is skipped, and `warn` is told.
    pub fn load(&self, warn: impl Fn(anyhow::Error)) -> Result<Vec<Replay>> {
        let mut paths = files_in(self.path, EXTENSION, SUBFOLDERS)?;
        paths.sort_by(|a, b| a.file_name().cmp(&b.file_name()));
        let read = |path: &PathBuf| {
            let skipped = || format!("{} is skipped", path.display());
            self.read(path).with_context(skipped)
        };
        let shards: Vec<_> = paths.par_iter().map(read).collect();
        Ok(shards.into_iter().filter_map(|it| it.map_err(&warn).ok()).flatten().collect())
    }

    fn read(&self, path: &Path) -> Result<Vec<Replay>> {
        let Shard { game, records } = Shard::load(path)?;
        let name = game.strip_suffix(&self.subject.variant());
        let name = name.with_context(|| format!("its games are of {}", quote(&game)))?;
        let starts = self.subject.starts_of(name, self.algorithm)?;
        let cells = starts[0].game().plane_set().map(|it| it.cells());
        let check = |episode: Episode| {
            let start =
                starts.get(usize::from(episode.start)).context("it has an unknown start")?;
            let is_for_mcts = self.algorithm == Algorithm::Mcts;
            ensure!(
                is_for_mcts || episode.targets.is_none(),
                "its games are for another algorithm"
            );
            let fits = episode.targets.iter().all(|it| Some(it.owners.len()) == cells);
            ensure!(fits, "its board has another size");
            ensure!(lines::is_playable(start.game(), &episode.moves), "it has an illegal move");
            let game = Replay { start: start.clone(), episode };
            Ok(if is_for_mcts && game.episode.targets.is_none() {
                game.for_mcts(self.subject)
            } else {
                game
            })
        };
        records.into_iter().map(check).collect()
    }
}

/// The files with an `extension` in `folder`, and in its subfolders down to `depth`.
pub fn files_in(folder: &Path, extension: &str, depth: usize) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    let unreadable = || format!("cannot read {}", folder.display());
    for entry in folder.read_dir().with_context(unreadable)? {
        let path = entry?.path();
        if path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension)) {
            paths.push(path);
        } else if depth > 0 && path.is_dir() {
            paths.extend(files_in(&path, extension, depth - 1)?);
        }
    }
    Ok(paths)
}
