//! Saved games, as choices to imitate.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::imitate::Choice;
use crate::game::{Notation, Rules};
use crate::games::Imitable;
use crate::train::{EXTENSION, NO_SCORE, Shard};

/// A side that scores less than this is lost whatever it plays.
const HOPELESS: i16 = -700;

/// The choices in shards of `plyad train`, and in the output of `tune play`.
pub fn read<G: Imitable + Rules>(start: &G, files: &[PathBuf]) -> Result<Vec<Choice>> {
    let mut choices = Vec::new();
    for file in files {
        let is_shard = file.extension().is_some_and(|it| it == EXTENSION);
        let read = if is_shard { read_shard } else { read_lines };
        read(start, file, &mut choices)
            .with_context(|| format!("cannot read {}", file.display()))?;
    }
    Ok(choices)
}

fn read_shard<G: Imitable + Rules>(start: &G, file: &Path, all: &mut Vec<Choice>) -> Result<()> {
    for record in Shard::load(file)?.records {
        let mut game = start.clone();
        for (&mv, &score) in record.moves.iter().zip(&record.scores) {
            ensure!(game.outcome().is_none() && game.is_legal(mv), "it has an illegal move");
            if score != NO_SCORE && score > HOPELESS {
                all.extend(Choice::new(&game, mv));
            }
            game.play(mv);
        }
    }
    Ok(())
}

fn read_lines<G: Imitable + Rules>(start: &G, file: &Path, all: &mut Vec<Choice>) -> Result<()> {
    for line in std::fs::read_to_string(file)?.lines() {
        let moves = line.split('\t').nth(3).context("expected four columns")?;
        let (before, chosen) = moves.rsplit_once(' ').context("expected moves")?;
        let mut game = start.clone();
        for name in before.split(' ') {
            game.play(game.notation().read_move(name)?);
        }
        all.extend(Choice::new(&game, game.notation().read_move(chosen)?));
    }
    Ok(())
}
