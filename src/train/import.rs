//! Adding people's game records to the folder of shards.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use anyhow::{Context, Result, bail, ensure};

use super::data::{Folder, Game, files_in};
use super::parallel::share_out;
use super::shard::{NO_SCORE, Record, Targets};
use super::subject::Subject;
use crate::engine::{Position, read_komi};
use crate::lock::lock;
use crate::records::sgf;
use crate::traits::{Cell, Side, quote};

/// How far down records are looked for.
const SUBFOLDERS: usize = 8;
/// The files whose games share a shard.
const FILES_PER_SHARD: usize = 2000;

/// Adds the games at `path`, a file or a folder, to `folder` and to `games`, unless they are there.
/// `skip` is told of each that cannot be used, and `report` of the share that is done.
pub fn import(
    path: &Path,
    folder: &Folder,
    games: &mut Vec<Game>,
    threads: usize,
    skip: impl Fn(anyhow::Error) + Sync,
    report: impl Fn(f32),
) -> Result<()> {
    let mut paths =
        if path.is_file() { vec![path.into()] } else { files_in(path, "sgf", SUBFOLDERS)? };
    ensure!(!paths.is_empty(), "there are no SGF files in {}", path.display());
    paths.sort();
    let known = Mutex::new(HashSet::from_iter(games.iter().map(|it| it.record.fingerprint())));
    for (index, chunk) in paths.chunks(FILES_PER_SHARD).enumerate() {
        let by_name = Mutex::new(BTreeMap::<String, Vec<Game>>::new());
        share_out(0..threads, chunk.iter(), |_, path: &PathBuf| {
            let skip = |error: anyhow::Error| {
                skip(error.context(format!("{} is skipped", path.display())))
            };
            let Ok(text) = sgf::load(path).map_err(skip) else { return };
            let mut found = sgf::games(&text, None).peekable();
            if found.peek().is_none() {
                skip(anyhow::anyhow!("it holds no game"));
            }
            for game in found {
                match game.and_then(|game| convert(&game, folder.subject, &known)) {
                    Ok(Some((name, game))) => lock(&by_name).entry(name).or_default().push(game),
                    Ok(None) => {}
                    Err(error) => skip(error),
                }
            }
        })?;
        for (name, mut new) in std::mem::take(&mut *lock(&by_name)) {
            // Threads finish in any order.
            new.sort_by_cached_key(|it| it.record.fingerprint());
            folder.write(&name, &new, new[0].record.fingerprint())?;
            games.extend(new);
        }
        report((index * FILES_PER_SHARD + chunk.len()) as f32 / paths.len() as f32);
    }
    Ok(())
}

/// The result for the first player, and the lead in half points if the game was counted.
fn read_result(text: &str) -> Result<(i16, Option<i16>)> {
    let lower = text.to_ascii_lowercase();
    let (sign, reason) = match lower.split_once('+') {
        Some(("b", reason)) => (1, reason),
        Some(("w", reason)) => (-1, reason),
        _ if ["0", "draw", "jigo"].contains(&&*lower) => (0, "0"),
        _ => bail!(
            "its result is {}",
            if text.is_empty() { "missing".into() } else { quote(text).to_string() }
        ),
    };
    Ok((sign, read_komi(reason).map(|lead| sign * lead as i16)))
}

/// A record as a game, with the name of its size. `None` if it is `known` already.
fn convert(
    game: &sgf::Game,
    subject: &Subject,
    known: &Mutex<HashSet<u64>>,
) -> Result<Option<(String, Game)>> {
    let (name, (result, lead)) = (subject.name_at(game.size), read_result(&game.result)?);
    let start = subject.starts_of(&name)?.swap_remove(0);
    let (mut position, mut record) = (start.clone(), Record { result, ..Record::default() });
    let mut play = |position: &dyn Position, cell: Option<Cell>, score| {
        let mv = position.read_move(&cell.map_or("pass".into(), Cell::gtp_name))?;
        record.moves.push(mv);
        record.scores.push(score);
        anyhow::Ok(position.after(mv))
    };
    for (index, &(side, cell)) in game.stones.iter().enumerate() {
        if position.outcome().is_some() {
            break;
        }
        // Stones that are set up become moves, with passes between them.
        if position.side_to_move() != side {
            position = play(&*position, None, NO_SCORE)?;
        }
        let score = if index < game.fixed { NO_SCORE } else { 0 };
        position = play(&*position, cell, score).with_context(|| format!("stone {}", index + 1))?;
    }
    if !lock(known).insert(record.fingerprint()) {
        return Ok(None);
    }
    // Owners are counted by area, where each stone that was set up is a point more.
    let head_start =
        game.stones[..game.fixed].iter().map(|it| if it.0 == Side::First { 2 } else { -2 });
    let komi = (game.komi.unwrap_or(0) + head_start.sum::<i32>()) as i16;
    let targets = Targets { is_imported: true, komi, lead, ..Targets::default() };
    record.targets = Some(targets.with_owners(position.learning()));
    Ok(Some((name, Game { start, record })))
}
