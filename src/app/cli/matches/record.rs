//! Saving games, in the format of the game's description, unless the file's name asks for another.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::game::{Fault, Played, Termination};
use super::terms::Terms;
use crate::app::cli::clocks::Control;
use crate::app::cli::wrong_call;
use crate::app::client::Choice;
use crate::engine::Registry;
use crate::game::{RecordFormat, Side};
use crate::platform::files::Appender;
use crate::records::{Format, Manner, Note, Reader, Record, Setup};

/// The file that games are added to, each in one piece as soon as it ends.
pub struct Archive {
    path: PathBuf,
    file: Appender,
    format: Format,
    games: Registry,
    /// What all the games share.
    blank: Record,
    control: Control,
}

impl Archive {
    pub fn open(terms: &Terms, games: &Registry) -> Result<Self> {
        let (format, usual) = match terms.game.record {
            RecordFormat::Sgf => (Format::Sgf, "plyad-match.sgf"),
            RecordFormat::Pgn if terms.game.pdn_type.is_some() => (Format::Pgn, "plyad-match.pdn"),
            RecordFormat::Pgn => (Format::Pgn, "plyad-match.pgn"),
            RecordFormat::Moves => (Format::Lines, "plyad-match.txt"),
        };
        let path = terms.args.output.clone().unwrap_or(usual.into());
        let format = Format::of_path(&path).unwrap_or(format);
        let rules = terms.rules.clone();
        let blank = Record { game: terms.name.clone(), rules, ..Record::default() };
        blank.write(games, format, &[], &[]).map_err(wrong_call)?;
        ensure!(
            Reader::open(&path, games).ok().is_none_or(|it| it.has_room_for_more()),
            "cannot add games to {}: it is a saved game, or in UTF-16, or in a format that Plyad does not write",
            path.display()
        );
        let file =
            Appender::open(&path).with_context(|| format!("cannot write {}", path.display()))?;
        Ok(Self { path, file, format, games: games.clone(), blank, control: terms.control() })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn save(&mut self, game: &Played, names: &[String]) -> Result<()> {
        let (manner, word) = match game.termination {
            Termination::Rules => (Manner::Unstated, "normal"),
            Termination::Resigned => (Manner::Resignation, "normal"),
            Termination::Adjudicated => (Manner::Unstated, "adjudication"),
            Termination::Forfeit(Fault::Crash | Fault::Hang, _) => (Manner::Forfeit, "abandoned"),
            Termination::Forfeit(Fault::Overrun, _) => (Manner::Time, "time forfeit"),
            Termination::Forfeit(Fault::IllegalMove, _) => (Manner::Forfeit, "rules infraction"),
        };
        let record = Record {
            players: Side::BOTH.map(|side| Some(names[game.fixture.engine(side)].clone())),
            result: Some((game.outcome, manner)),
            setup: Setup { moves: game.record.join(" "), ..game.setup.clone() },
            ..self.blank.clone()
        };
        let round = (game.fixture.serial + 1).to_string();
        let remark = game.termination.forfeit().map(|(_, deed)| format!("The loser {deed}"));
        let mut tags = match self.format {
            Format::Sgf => {
                [("RO", round)].into_iter().chain(Some("GC").zip(remark.clone())).collect()
            }
            _ => vec![
                ("Event", "plyad match".into()),
                ("Round", round),
                ("Termination", word.into()),
            ],
        };
        if let (Format::Pgn, Control::Clock(clock)) = (self.format, self.control) {
            tags.push(("TimeControl", clock.to_string()));
        }
        let opening = vec![String::new(); game.record.len().saturating_sub(game.choices.len())];
        let comments = opening.into_iter().chain(game.choices.iter().map(comment)).chain(remark);
        let notes = Vec::from_iter(comments.map(|comment| Note { comment, ..Note::default() }));
        let text = record.write(&self.games, self.format, &tags, &notes)?;
        self.file.append(&text).with_context(|| format!("cannot write {}", self.path.display()))
    }
}

/// The score, the depth and the time, as Cute Chess writes them: `+0.35/12 0.104s`.
fn comment(Choice { score, time, .. }: &Choice) -> String {
    let score = score.map(|(value, depth)| match value.mate_plies() {
        Some(plies) => format!("{}M{}/{depth} ", if plies > 0 { '+' } else { '-' }, plies.abs()),
        None => format!("{:+.2}/{depth} ", f64::from(value.score()) / 100.0),
    });
    format!("{}{:.3}s", score.unwrap_or_default(), time.as_secs_f64())
}
