//! Saved games, as choices to imitate.

use std::path::PathBuf;

use anyhow::{Context, Result};

use super::imitate::Choice;
use crate::traits::{Imitable, Notation};

/// The choices in the output of `tune play`.
pub fn read_lines<G: Imitable + Notation>(start: &G, files: &[PathBuf]) -> Result<Vec<Choice>> {
    let mut choices = Vec::new();
    for file in files {
        let mut read = || -> Result<()> {
            for line in std::fs::read_to_string(file)?.lines() {
                let moves = line.split('\t').nth(3).context("expected four columns")?;
                let (before, chosen) = moves.rsplit_once(' ').context("expected moves")?;
                let mut game = start.clone();
                for name in before.split(' ') {
                    game.advance(game.read_move(name)?);
                }
                choices.extend(Choice::new(&game, game.read_move(chosen)?));
            }
            Ok(())
        };
        read().with_context(|| format!("cannot read {}", file.display()))?;
    }
    Ok(choices)
}
