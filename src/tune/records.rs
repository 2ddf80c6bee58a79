//! Saved games, as choices to imitate.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use sgf_parse::go::{Move, Prop};

use super::imitate::Choice;
use crate::games::Go;
use crate::traits::{Cell, Game, Imitable, Notation};

/// The moves that open each game, which are random.
const RANDOM_PLIES: usize = 2;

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

/// The choices in the SGF files of `plyad match`, with the games in a fixed random order.
pub fn read_sgf(files: &[PathBuf]) -> Result<Vec<Choice>> {
    let mut games = Vec::new();
    for file in files {
        let mut read = || -> Result<()> {
            let text = std::fs::read_to_string(file)?;
            for root in sgf_parse::go::parse(&text).map_err(|error| anyhow!("{error}"))? {
                games.push(choices(&root)?);
            }
            Ok(())
        };
        read().with_context(|| format!("cannot read {}", file.display()))?;
    }
    crate::traits::Random::new(0).shuffle(&mut games);
    Ok(games.into_iter().flatten().collect())
}

fn choices(root: &sgf_parse::SgfNode<Prop>) -> Result<Vec<Choice>> {
    let Some(&Prop::SZ((size, _))) = root.get_property("SZ") else { bail!("a game has no size") };
    let (mut game, mut choices) = (Go::new(size.into())?, Vec::new());
    for (ply, node) in root.main_variation().filter_map(|node| node.get_move()).enumerate() {
        let (Prop::B(Move::Move(point)) | Prop::W(Move::Move(point))) = node else { break };
        let y = (size - 1).checked_sub(point.y).filter(|_| point.x < size);
        let vertex = Cell { x: point.x, y: y.context("a stone is off the board")? };
        let mv = game.read_move(&vertex.gtp_name())?;
        choices.extend(Choice::new(&game, mv).filter(|_| ply >= RANDOM_PLIES));
        game.advance(mv);
    }
    Ok(choices)
}
