//! The games by name. This is the only place that names a concrete game.

use std::sync::Arc;

use anyhow::{Context, Result};
use nom::character::complete::{one_of, u32};
use nom::combinator::all_consuming;
use nom::multi::separated_list1;
use nom::{IResult, Parser};

use super::position::{Position, start};
use crate::game::quote;
use crate::games::{Chess, Connect4, Go, Gomoku, Guest, Mnk, Rules};

/// The game that the engine starts on.
pub const DEFAULT_GAME: &str = "chess";
/// The games that GUIs know as variants of chess.
pub const VARIANTS: &[&str] = &["chess", "tictactoe", "cfour", "gomoku", "gomokufreestyle"];
const FORMS: &str =
    "chess, tictactoe, mnk:WxHxK, gomoku[:N], gomokufreestyle[:N], connect4[:WxH] or go[:N]";

/// The built-in games, and those that a library user has added.
#[derive(Clone, Default)]
pub struct Registry(Vec<(String, Arc<dyn Position>)>);

impl Registry {
    /// Adds a game. It hides any other of that name.
    pub fn add(&mut self, name: &str, rules: impl Rules) {
        self.0.push((name.to_ascii_lowercase(), start(Guest(rules))));
    }

    /// The start of the game called `name`, such as `connect4:8x7`.
    pub(super) fn start_of(&self, name: &str) -> Result<Arc<dyn Position>> {
        let lower = name.to_ascii_lowercase();
        if let Some((_, start)) = self.0.iter().rfind(|(added, _)| *added == lower) {
            return Ok(start.clone());
        }
        let added: String = self.0.iter().map(|(name, _)| format!("{name}, ")).collect();
        let found =
            look_up(&lower).and_then(|it| it.with_context(|| format!("expected {added}{FORMS}")));
        found.with_context(|| format!("bad game {}", quote(name)))
    }
}

/// `None` for a name of no known form, and an error for a size that cannot be.
fn look_up(name: &str) -> Result<Option<Arc<dyn Position>>> {
    let (family, sizes) = match name.split_once(':').map(|(family, text)| (family, sizes(text))) {
        Some((family, Ok((_, sizes)))) => (family, sizes),
        Some(_) => return Ok(None),
        None => (name, Vec::new()),
    };
    Ok(Some(match (family, sizes.as_slice()) {
        ("chess", []) => start(Chess::new()),
        ("tictactoe", []) => start(Mnk::new(3, 3, 3)?),
        // Five in a row on a board too large to solve is gomoku, which knows it better.
        ("mnk", &[width @ 9..=20, height @ 9..=20, 5]) => start(Gomoku::new(width, height, false)?),
        ("gomokufreestyle" | "gomoku", []) => start(Gomoku::new(15, 15, family == "gomoku")?),
        ("gomokufreestyle" | "gomoku", &[width @ height] | &[width, height]) => {
            start(Gomoku::new(width, height, family == "gomoku")?)
        }
        ("mnk", &[width, height, k]) => start(Mnk::new(width, height, k)?),
        ("connect4" | "cfour", []) => start(Connect4::<u64>::new(7, 6)?),
        ("connect4" | "cfour", &[width @ ..8, height]) => {
            start(Connect4::<u64>::new(width, height)?)
        }
        ("connect4" | "cfour", &[width, height]) => start(Connect4::<u128>::new(width, height)?),
        ("go", []) => start(Go::new(19)?),
        ("go", &[size]) => start(Go::new(size)?),
        _ => return Ok(None),
    }))
}

fn sizes(text: &str) -> IResult<&str, Vec<u32>> {
    all_consuming(separated_list1(one_of("x"), u32)).parse(text)
}
