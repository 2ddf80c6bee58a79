//! Saving games: PGN for chess, SGF for Go, and a line of moves for the rest.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::control::Control;
use super::game::{Played, engine_of};
use super::terms::Terms;
use super::{pgn, sgf};
use crate::engine::read_komi;
use crate::files::Appender;
use crate::traits::{RecordFormat, Ruleset, Side};

enum Format {
    /// With the tags that all games share.
    Pgn(Vec<(&'static str, String)>),
    Sgf {
        size: u8,
        /// In half points.
        komi: Option<i32>,
        ruleset: Ruleset,
    },
    Moves,
}

/// The file that games are added to, each in one piece as soon as it ends.
pub struct Archive {
    path: PathBuf,
    file: Appender,
    format: Format,
}

impl Archive {
    pub fn open(terms: &Terms) -> Result<Self> {
        let mut tags = Vec::from_iter(terms.is_chess960().then(|| ("Variant", "Chess960".into())));
        if let Control::Clock(clock) = terms.control() {
            tags.push(("TimeControl", clock.to_string()));
        }
        let (format, usual) = match (terms.game.record, terms.game.board, terms.rule("Komi")) {
            (RecordFormat::Sgf, Some([size, _]), Some(komi)) => (
                Format::Sgf { size, komi: read_komi(komi), ruleset: terms.ruleset() },
                "plyad-match.sgf",
            ),
            (RecordFormat::Pgn, ..) => (Format::Pgn(tags), "plyad-match.pgn"),
            _ => (Format::Moves, "plyad-match.txt"),
        };
        let path = terms.args.output.clone().unwrap_or(usual.into());
        let file = Appender::open(&path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path, file, format })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(&mut self, game: &Played, names: &[String; 2]) -> Result<()> {
        let names = Side::BOTH.map(|side| names[engine_of(side, game.number)].as_str());
        let text = match &self.format {
            Format::Pgn(tags) => pgn::write(game, names, tags),
            Format::Sgf { size, komi, ruleset } => sgf::write(game, names, *size, *komi, *ruleset),
            Format::Moves => move_list(game, names),
        };
        self.file.append(&text).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// A line that `plyad solve` and `--openings` can read.
fn move_list(game: &Played, [first, second]: [&str; 2]) -> String {
    let note =
        game.ending.forfeit().map(|(_, deed)| format!(": the loser {deed}")).unwrap_or_default();
    let (command, result) = (game.setup.command(), game.result());
    let position = command.trim_start_matches("position ");
    format!("{position} # game {}, {first} - {second}, {result}{note}\n", game.number + 1)
}
