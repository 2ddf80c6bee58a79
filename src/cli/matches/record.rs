//! Saving games: PGN for chess, and a line of moves for the rest.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::Call;
use super::control::Control;
use super::game::{Ending, Fault, Played, engine_of};
use crate::game::{Outcome, Side};

/// The longest line that PGN allows.
const PGN_WIDTH: usize = 79;

/// The file that games are added to, each in one piece as soon as it ends.
pub struct Archive {
    path: PathBuf,
    file: File,
    /// The tags that all games share, if the file is PGN.
    tags: Option<Vec<(&'static str, String)>>,
}

impl Archive {
    pub fn open(call: &Call) -> Result<Self> {
        let usual = if call.is_chess() { "plyad-match.pgn" } else { "plyad-match.txt" };
        let path = call.output.clone().unwrap_or(usual.into());
        let file = File::options().append(true).create(true).open(&path);
        let file = file.with_context(|| format!("cannot write {}", path.display()))?;
        let mut tags = Vec::from_iter(call.is_chess960().then(|| ("Variant", "Chess960".into())));
        if let Control::Clock(clock) = call.control() {
            tags.push(("TimeControl", clock.to_string()));
        }
        Ok(Self { path, file, tags: call.is_chess().then_some(tags) })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(&mut self, game: &Played, names: &[String; 2]) -> Result<()> {
        let names = Side::BOTH.map(|side| names[engine_of(side, game.number)].as_str());
        let text = self
            .tags
            .as_ref()
            .map_or_else(|| move_list(game, names), |tags| pgn(game, names, tags));
        self.file
            .write_all(text.as_bytes())
            .with_context(|| format!("cannot write {}", self.path.display()))
    }
}

fn result(outcome: Outcome) -> &'static str {
    ["0-1", "1/2-1/2", "1-0"][outcome.half_points(Side::First) as usize]
}

/// A line that `plyad solve` and `--openings` can read.
fn move_list(game: &Played, [first, second]: [&str; 2]) -> String {
    let note =
        game.ending.forfeit().map(|(_, deed)| format!(": the loser {deed}")).unwrap_or_default();
    let (command, result) = (game.setup.command(), result(game.outcome));
    let position = command.trim_start_matches("position ");
    format!("{position} # game {}, {first} - {second}, {result}{note}\n", game.number + 1)
}

fn pgn(game: &Played, [white, black]: [&str; 2], shared: &[(&'static str, String)]) -> String {
    let termination = match game.ending {
        Ending::Rules => "normal",
        Ending::Adjudicated => "adjudication",
        Ending::Forfeit(Fault::Crash | Fault::Hang, _) => "abandoned",
        Ending::Forfeit(Fault::Overrun, _) => "time forfeit",
        Ending::Forfeit(Fault::IllegalMove, _) => "rules infraction",
    };
    let (round, fen) = ((game.number + 1).to_string(), game.setup.fen.as_deref());
    let now = humantime::format_rfc3339(std::time::SystemTime::now()).to_string();
    let date = now[..10].replace('-', ".");
    let mut tags = vec![
        ("Event", "plyad match"),
        ("Site", "?"),
        ("Date", &date),
        ("Round", &round),
        ("White", white),
        ("Black", black),
        ("Result", result(game.outcome)),
        ("Termination", termination),
    ];
    tags.extend(fen.into_iter().flat_map(|fen| [("SetUp", "1"), ("FEN", fen)]));
    tags.extend(shared.iter().map(|(name, value)| (*name, value.as_str())));
    let tag = |(name, value): (&str, &str)| {
        format!("[{name} \"{}\"]\n", value.replace('\\', r"\\").replace('"', "\\\""))
    };
    format!("{}\n{}\n\n", tags.into_iter().map(tag).collect::<String>(), movetext(game))
}

fn movetext(game: &Played) -> String {
    let fields: Vec<&str> = game.setup.fen.iter().flat_map(|fen| fen.split(' ')).collect();
    let move_number: usize = fields.last().and_then(|number| number.parse().ok()).unwrap_or(1);
    let first_ply = 2 * move_number + usize::from(fields.get(1) == Some(&"b"));
    let numbered = |(name, ply): (&String, usize)| match ply % 2 {
        0 => format!("{}. {name}", ply / 2),
        _ if ply == first_ply => format!("{}... {name}", ply / 2),
        _ => name.clone(),
    };
    let mut words: Vec<String> = game.record.iter().zip(first_ply..).map(numbered).collect();
    // A brace from an engine must not end the comment.
    words.extend(
        game.ending.forfeit().map(|(_, deed)| format!("{{The loser {}}}", deed.replace('}', ")"))),
    );
    words.push(result(game.outcome).into());

    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut().filter(|line| line.len() + word.len() < PGN_WIDTH) {
            Some(line) => *line += &format!(" {word}"),
            None => lines.push(word),
        }
    }
    lines.join("\n")
}
