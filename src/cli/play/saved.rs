//! Saved games. `docs/playing.md` describes the format.

use std::fmt;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use crate::cli::positions::for_each_line_of;
use crate::client::{Referee, Setup};
use crate::traits::{Side, quote};

const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 1 << 20;
/// The options that are part of a game's rules or notation, by their keys in the file.
pub const RULE_OPTIONS: [(&str, &str); 3] =
    [("komi", "Komi"), ("chess960", "UCI_Chess960"), ("rules", "Rules")];
const SIDES: [&str; 2] = ["first", "second"];

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Saved {
    pub game: String,
    /// The values of those of `RULE_OPTIONS` that were set.
    pub rules: [Option<String>; 3],
    /// The side that was played against the engine.
    pub human: Option<Side>,
    pub setup: Setup,
}

impl fmt::Display for Saved {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules =
            RULE_OPTIONS.iter().zip(&self.rules).map(|((key, _), it)| (*key, it.as_deref()));
        let rest = [
            ("human", self.human.map(|side| SIDES[side.index()])),
            ("fen", self.setup.fen.as_deref()),
            ("moves", Some(&*self.setup.moves).filter(|moves| !moves.is_empty())),
        ];
        writeln!(f, "plyad-game {VERSION}\ngame {}", self.game)?;
        rules
            .chain(rest)
            .try_for_each(|(key, it)| it.map_or(Ok(()), |it| writeln!(f, "{key} {it}")))
    }
}

impl Saved {
    /// Replaces only a saved game or an empty file.
    pub fn save(&self, path: &Path) -> Result<()> {
        if let Ok(old) = std::fs::metadata(path) {
            ensure!(old.is_file(), "that is not a file");
            ensure!(
                old.len() == 0 || Self::load(path).is_ok(),
                "that file is not a saved game, so it is kept"
            );
        }
        crate::files::replace(path, self.to_string().as_bytes())
    }

    /// Sets the game up in an engine.
    pub fn restore(&self, referee: &mut Referee) -> Result<()> {
        let value = |((_, name), given): (&(_, &'static str), &Option<String>)| {
            Some((*name, given.as_deref().or(referee.default_of(name))?.into()))
        };
        let rules = RULE_OPTIONS.iter().zip(&self.rules).filter_map(value);
        referee.swap_options([("Game", self.game.clone())].into_iter().chain(rules).collect())?;
        referee.set_up(&self.setup)
    }

    pub fn load(path: &Path) -> Result<Self> {
        let metadata = std::fs::metadata(path)?;
        ensure!(metadata.is_file(), "that is not a file");
        ensure!(metadata.len() <= LARGEST_FILE, "the file is larger than 1 MiB");
        Self::read(std::fs::File::open(path)?)
    }

    pub fn read(source: impl Read) -> Result<Self> {
        let (mut saved, mut keys) = (Self::default(), Vec::new());
        for_each_line_of(source, "the file", |number, line| {
            let mut take = |line: &str| {
                let (key, value) = line.split_once(' ').unwrap_or((line, ""));
                let key = key.to_ascii_lowercase();
                ensure!(
                    !keys.is_empty() || key == "plyad-game",
                    "a saved game begins with 'plyad-game'"
                );
                saved.take(&key, value)?;
                ensure!(key == "moves" || !keys.contains(&key), "{} is given twice", quote(&key));
                if !keys.contains(&key) {
                    keys.push(key);
                }
                Ok(true)
            };
            line.and_then(&mut take).with_context(|| format!("line {number}"))
        })?;
        ensure!(!saved.game.is_empty(), "the file names no game");
        Ok(saved)
    }

    fn take(&mut self, key: &str, value: &str) -> Result<()> {
        ensure!(key == "moves" || !value.is_empty(), "{} has no value", quote(key));
        match key {
            "plyad-game" => ensure!(
                value.parse() == Ok(VERSION),
                "its format is {}, and this Plyad reads only {VERSION}",
                quote(value)
            ),
            "game" => self.game = value.into(),
            "human" => {
                let index = SIDES.iter().position(|side| side.eq_ignore_ascii_case(value));
                self.human = Some(Side::BOTH[index.context("expected first or second")?]);
            }
            "fen" => self.setup.fen = Some(value.into()),
            "moves" => self.setup.push(value),
            _ => match RULE_OPTIONS.iter().position(|(name, _)| *name == key) {
                Some(index) => self.rules[index] = Some(value.into()),
                None => bail!("unknown key {}", quote(key)),
            },
        }
        Ok(())
    }
}
