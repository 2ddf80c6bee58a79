//! Reading and writing the files that people keep their games in.
//!
//! Each format is read into a [`Record`], whose moves are still text: an engine checks them.

mod handicap;
pub mod line;
mod pgn;
mod reader;
mod replay;
mod saved;
mod sequel;
mod setup;
mod sgf;

use std::path::Path;

use anyhow::{Result, ensure};

pub use handicap::handicap_stones;
pub use reader::Reader;
pub use sequel::{Sequel, Sequence};
pub use setup::Setup;

use crate::engine::read_komi;
use crate::traits::{Outcome, Ruleset, Side};

/// A kind of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    Pgn,
    Sgf,
    /// Plyad's own saved game.
    Saved,
    /// A position or a game on each line.
    Lines,
}

impl Format {
    /// The one that the name of a file asks for.
    pub fn of_path(path: &Path) -> Option<Self> {
        match path.extension()?.to_ascii_lowercase().to_str()? {
            "pgn" => Some(Self::Pgn),
            "sgf" => Some(Self::Sgf),
            _ => None,
        }
    }
}

/// The main line of a game, and its terms.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Record {
    /// The game's name, such as `go:9`.
    pub game: String,
    pub rules: RuleOptions,
    /// Black's handicap stones, for which some rules give White points beside the komi.
    pub handicap: u32,
    /// The names of the first player and the second, where they are known.
    pub players: [Option<String>; 2],
    /// The side that was played against the engine.
    pub human: Option<Side>,
    pub result: Option<(Outcome, Manner)>,
    pub setup: Setup,
    /// The rest, in a game that does not go on by turns alone.
    pub sequels: Vec<Sequel>,
    pub source: Source,
}

/// All that was in a record's file, so that notes can be added and nothing lost.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Source {
    #[default]
    None,
    Pgn(pgn::Document),
    Sgf(sgf::Document),
}

/// How a game was decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Manner {
    Unstated,
    /// By so many half points.
    Count(i32),
    Resignation,
    Time,
    Forfeit,
}

/// The options that are part of a game's rules or notation, where a record gives them.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RuleOptions {
    pub komi: Option<String>,
    pub chess960: Option<String>,
    pub ruleset: Option<String>,
}

impl RuleOptions {
    /// The options' names, in the order of [`values`](Self::values).
    pub const NAMES: [&str; 3] = ["Komi", "UCI_Chess960", "Rules"];

    /// Asks `value_of` for each by its name.
    pub fn new(value_of: impl FnMut(&'static str) -> Option<String>) -> Self {
        let [komi, chess960, ruleset] = Self::NAMES.map(value_of);
        Self { komi, chess960, ruleset }
    }

    pub fn values(self) -> [Option<String>; 3] {
        [self.komi, self.chess960, self.ruleset]
    }

    /// The komi in half points.
    pub fn half_points(&self) -> Option<i32> {
        read_komi(self.komi.as_ref()?)
    }

    pub fn ruleset(&self) -> Option<Ruleset> {
        Ruleset::from_name(self.ruleset.as_ref()?)
    }

    pub fn is_chess960(&self) -> bool {
        self.chess960.as_ref().is_some_and(|it| it.eq_ignore_ascii_case("true"))
    }
}

/// What is wrong with a game's text, and the length of the text from there on.
type SyntaxError = (anyhow::Error, usize);

/// Half points, as files and options have them.
pub fn points(half_points: i32) -> String {
    (f64::from(half_points) / 2.0).to_string()
}

/// How bad a move was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Blame {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// What is written beside a move.
#[derive(Clone, Debug, Default)]
pub struct Note {
    pub blame: Option<Blame>,
    pub comment: String,
    /// A line to play in its place.
    pub variation: Vec<String>,
}

/// Further tags of PGN, or properties of SGF's root.
pub type Tags<'a> = &'a [(&'a str, String)];

impl Record {
    /// The options to play it under. Here the komi takes in the points for a handicap.
    pub fn options(&self) -> RuleOptions {
        let mut rules = self.rules.clone();
        if let Source::Sgf(_) = self.source
            && self.game.split(':').next() == Some("go")
        {
            // SGF leaves a komi of 0 out, and only counting by area has one of 7 or more.
            let komi = rules.half_points().unwrap_or(0);
            let usual = if komi < 14 { Ruleset::Japanese } else { Ruleset::Chinese };
            rules.komi = Some(points(komi));
            rules.ruleset.get_or_insert(usual.name().into());
        }
        let extra = rules.ruleset().map_or(0, |it| it.handicap_points(self.handicap));
        if let Some(komi) = rules.half_points().filter(|_| extra > 0) {
            rules.komi = Some(points(komi + 2 * extra as i32));
        }
        rules
    }

    /// The game as a file has it, with `notes` on its moves in turn. A further one is on the whole
    /// game. PGN takes the moves as they are, so they should be named as people name them.
    pub fn write(&self, format: Format, tags: Tags, notes: &[Note]) -> Result<String> {
        ensure!(
            self.sequels.is_empty() || format == Format::Sgf,
            "only SGF can hold a game with edits or moves out of turn"
        );
        match format {
            Format::Pgn => pgn::write(self, tags, notes),
            Format::Sgf => sgf::write(self, tags, notes),
            Format::Saved => Ok(saved::write(self)),
            Format::Lines => Ok(line::write(self, tags, notes)),
        }
    }

    /// Whether its file has only the moves of a game at `event`, and no comments or variations.
    pub fn is_bare_game_of(&self, event: &str) -> bool {
        match &self.source {
            Source::None => true,
            Source::Pgn(document) => document.is_bare() && document.tag("Event") == Some(event),
            Source::Sgf(document) => document.is_bare() && document.value("EV") == Some(event),
        }
    }
}

/// The result as PGN has it.
fn score(result: Option<(Outcome, Manner)>) -> &'static str {
    result.map_or("*", |it| ["0-1", "1/2-1/2", "1-0"][it.0.half_points(Side::First) as usize])
}

fn read_score(text: &str) -> Option<(Outcome, Manner)> {
    let lead = match &*text.replace(['–', ':'], "-") {
        "1-0" => 1,
        "0-1" => -1,
        "1/2-1/2" | "½-½" | "1/2" => 0,
        _ => return None,
    };
    Some((Outcome::of_lead(lead), Manner::Unstated))
}
