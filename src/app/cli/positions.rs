//! Positions as they are given to a command.

use std::fs::File;
use std::io;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result};

use crate::engine::Engine;
use crate::records::line::read_position;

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
    read_position(text, |it| engine.set_position(it.fen.as_deref(), &it.moves).map(drop)).map(drop)
}
