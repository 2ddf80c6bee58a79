//! Reading and writing the files that people keep their games in.
//!
//! Each format is read into a [`Record`], whose moves are still text: an engine checks them.

mod decode;
mod handicap;
mod import;
pub mod line;
mod notes;
mod pgn;
mod reader;
mod replace;
mod replay;
mod rule_options;
mod saved;
mod scanner;
mod sequel;
mod setup;
mod sgf;
pub mod tree;
mod trial;
mod vertices;

use std::path::Path;

use anyhow::{Result, ensure};

use crate::engine::Registry;
use crate::game::{Outcome, Side, quote};
use crate::games::{Ruleset, points};

pub use handicap::handicap_stones;
pub use notes::{Blame, Note, Recogniser};
pub use reader::Reader;
pub use replace::is_replaceable;
pub use rule_options::RuleOptions;
pub use sequel::{Sequel, Sequence};
pub use setup::Setup;
pub use sgf::sized_name;
pub use trial::needs_chess960;
pub use vertices::{SWAP, Vertices};

/// The bytes of text that one game may have.
const LONGEST_GAME: usize = 4 << 20;
/// The extensions of the files that hold records.
pub const EXTENSIONS: [&str; 10] =
    ["pgn", "pdn", "sgf", "gib", "ngf", "ugf", "ugi", "ggf", "wtb", "psq"];

/// A kind of file that Plyad writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// PGN, which for a game of draughts is PDN.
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
            "pgn" | "pdn" => Some(Self::Pgn),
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
    pub stated: Stated,
    pub setup: Setup,
    /// The play after each edit of the board, move out of turn or null move.
    pub sequels: Vec<Sequel>,
    pub source: Source,
}

/// The komi, rules and result in an SGF's own spelling, such as `6.75`, `Korean` and `Void`. Each is
/// saved in that spelling again, unless the record has since changed it.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Stated {
    komi: Option<String>,
    rules: Option<String>,
    result: Option<String>,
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

/// What is wrong with a game's text.
pub struct SyntaxError {
    cause: String,
    /// The length of the text from the error on.
    left: usize,
    /// Whether the text ran out before the game did.
    reached_end: bool,
}

impl SyntaxError {
    /// An error at the start of `rest`.
    fn new(cause: impl Into<String>, rest: &str) -> Self {
        Self { cause: cause.into(), left: rest.len(), reached_end: false }
    }

    /// Something begins at the start of `rest`, and is never closed.
    fn unfinished(cause: &str, rest: &str) -> Self {
        Self { reached_end: true, ..Self::new(cause, rest) }
    }

    fn unreadable(rest: &str) -> Self {
        let line = String::from_iter(rest.chars().take_while(|it| !"\r\n".contains(*it)).take(200));
        Self::new(format!("cannot read {}", quote(&line)), rest)
    }
}

/// Further tags of PGN, or properties of SGF's root.
pub type Tags<'a> = &'a [(&'a str, String)];

impl Record {
    /// The rules, with those that an SGF of Go implies by leaving them out.
    pub fn rules_in_full(&self) -> RuleOptions {
        let mut rules = self.rules.clone();
        if matches!(&self.source, Source::Sgf(document) if sgf::is_go(document)) {
            let komi = rules.half_points().unwrap_or(0);
            rules.komi = Some(points(komi));
            rules.ruleset.get_or_insert(Ruleset::usual_for(komi).name().into());
        }
        rules
    }

    /// The options to play it under. Here the komi takes in the points for a handicap.
    pub fn options(&self) -> RuleOptions {
        let mut rules = self.rules_in_full();
        let extra = rules.ruleset().map_or(0, |it| it.handicap_points(self.handicap));
        if let Some(komi) = rules.half_points().filter(|_| extra > 0) {
            rules.komi = Some(points(komi + 2 * extra as i32));
        }
        rules
    }

    /// The game as the text of a file. There is a note for each move in turn, and one more may follow
    /// for the whole game. PGN takes the moves as they are, so name them as people do.
    pub fn write(
        &self,
        games: &Registry,
        format: Format,
        tags: Tags,
        notes: &[Note],
    ) -> Result<String> {
        ensure!(
            self.sequels.is_empty()
                || format == Format::Sgf
                || matches!((format, &self.source), (Format::Pgn, Source::Pgn(_))),
            "only SGF can hold a game with edits or moves out of turn"
        );
        match format {
            Format::Pgn => pgn::write(self, games, tags, notes),
            Format::Sgf => sgf::write(self, games, tags, notes),
            Format::Saved => Ok(saved::write(self)),
            Format::Lines => Ok(line::write(self, tags, notes)),
        }
    }

    /// Removes the notes that `recognise` knows, with their marks and variations.
    pub fn remove_notes(&mut self, games: &Registry, recognise: Recogniser) {
        match &mut self.source {
            Source::None => {}
            Source::Pgn(document) => pgn::remove_notes(document, recognise),
            Source::Sgf(document) => sgf::remove_notes(document, games, &self.game, recognise),
        }
    }

    /// Whether its file has only moves and terms, and no comments or variations.
    fn is_bare(&self) -> bool {
        match &self.source {
            Source::None => true,
            Source::Pgn(document) => document.is_bare(),
            Source::Sgf(document) => document.is_bare(),
        }
    }

    /// The event that its file names.
    pub fn event(&self) -> Option<String> {
        match &self.source {
            Source::None => None,
            Source::Pgn(document) => document.tag("Event").map(Into::into),
            Source::Sgf(document) => document.value("EV"),
        }
    }

    /// The date that its file gives, as that has it.
    pub fn date(&self) -> Option<String> {
        match &self.source {
            Source::None => None,
            Source::Pgn(document) => {
                document.tag("Date").filter(|it| !it.starts_with('?')).map(Into::into)
            }
            Source::Sgf(document) => document.value("DT"),
        }
    }
}

/// The number of the move, if `fen` ends in two counters, as those of chess and Ataxx do.
pub fn move_number(fen: &str) -> Option<u16> {
    let [_, _, .., plies, number] = Vec::from_iter(fen.split(' '))[..] else { return None };
    plies.parse::<u32>().ok().and(number.parse().ok())
}

/// Today's date in UTC: `2024-03-09`.
fn today() -> String {
    let now = std::time::UNIX_EPOCH + crate::platform::clock::since_epoch();
    humantime::format_rfc3339(now).to_string()[..10].into()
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
