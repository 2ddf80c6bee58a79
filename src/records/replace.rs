//! Whether a game may be saved over a file.

use std::path::Path;

use anyhow::Result;

use super::{Format, Reader, Record};
use crate::engine::Registry;

/// Whether the file at `path` is empty, or has one game as Plyad saves them: with no notes, at this
/// `event`, and with no players but `players`. Anything more is somebody's work.
pub fn is_replaceable(
    path: &Path,
    games: &Registry,
    event: Option<&str>,
    players: &[&str],
) -> Result<bool> {
    let reader = Reader::open(path, games)?;
    let format = reader.format();
    let is_own = |game: &Record| match format {
        // The reader skips a saved game's comments.
        Some(Format::Saved) => std::fs::read(path).is_ok_and(|it| !it.contains(&b'#')),
        Some(Format::Pgn | Format::Sgf) => {
            game.is_bare()
                && game.event().as_deref() == event
                && game.players.iter().flatten().all(|it| players.contains(&it.as_str()))
        }
        _ => false,
    };
    let records = Vec::from_iter(reader.records().take(2));
    Ok(std::fs::metadata(path)?.len() == 0 || matches!(&records[..], [Ok(game)] if is_own(game)))
}
