//! Positions as they are given to a command.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};

use crate::engine::Engine;
use crate::records::Setup;
use crate::records::line::readings;

/// The file at `path`, and its name for errors. No path, or `-`, means stdin.
pub fn open(path: Option<&Path>) -> Result<(Box<dyn Read + Send>, String)> {
    let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
        return Ok((Box::new(io::stdin()), "stdin".into()));
    };
    let name = path.display().to_string();
    Ok((Box::new(File::open(path).with_context(|| format!("cannot read {name}"))?), name))
}

/// Sets an engine to the position in `text`.
pub fn set_up(engine: &mut Engine, text: &str) -> Result<()> {
    read(text, |it| engine.set_position(it.fen.as_deref(), &it.moves).map(drop)).map(drop)
}

/// Offers each way of taking `text` to `accept`, which knows the game. If it takes none, the error
/// is that of the likeliest.
pub fn read(text: &str, mut accept: impl FnMut(&Setup) -> Result<()>) -> Result<Setup> {
    let mut first_error = None;
    for reading in readings(text)? {
        match accept(&reading) {
            Ok(()) => return Ok(reading),
            Err(error) => first_error.get_or_insert(error),
        };
    }
    Err(first_error.expect("there is a reading"))
}
