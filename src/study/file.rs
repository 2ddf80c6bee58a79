//! The games in a file that a front end has sent, or in a text that someone has pasted.

use std::collections::BTreeMap;
use std::io::Cursor;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::{Deserialize, Serialize};

use super::engine_for;
use super::outline::Ending;
use crate::engine::Registry;
use crate::records::line::{entries, read_position};
use crate::records::{Format, Reader, Record, RuleOptions, Setup, needs_chess960};

/// The most games of one file that are offered.
const MOST_GAMES: usize = 10_000;
/// The characters of a line of bare moves that stand for its game in a list.
const CAPTION: usize = 80;

/// A game and its rules, as the options that set an engine to it.
#[derive(Clone, Deserialize)]
pub struct Terms(pub BTreeMap<String, String>);

impl Terms {
    /// A record with these terms, and no moves.
    pub fn record(&self, games: &Registry) -> Result<Record> {
        let game = self.0.get("Game").context("the options name no Game")?.clone();
        let rules = RuleOptions::new(&games.look_up(&game)?.1, |name| self.0.get(name).cloned());
        Ok(Record { game, rules, ..Record::default() })
    }
}

/// One game in a list.
#[derive(Default, Serialize)]
struct Summary {
    players: [Option<String>; 2],
    event: Option<String>,
    date: Option<String>,
    ending: Option<Ending>,
    plies: usize,
    /// Its first moves, if it has nothing else to show, or why it cannot be read.
    remark: Option<String>,
}

#[derive(Serialize)]
pub struct Listing {
    games: Vec<Summary>,
    /// Whether the file has still more.
    cut: bool,
}

pub struct File<'a> {
    pub bytes: &'a [u8],
    /// Those of a position that names no game.
    pub terms: &'a Terms,
    pub games: &'a Registry,
}

impl File<'_> {
    /// Its records. Bare positions come with the game that they are taken for.
    fn records(&self) -> Result<(impl Iterator<Item = Result<Record>> + use<>, Option<Record>)> {
        let mut reader = Reader::new(Cursor::new(Arc::<[u8]>::from(self.bytes)), self.games)?;
        // A PGN that names no game is chess, whatever is on the board.
        let usual =
            (reader.format() == Some(Format::Lines)).then(|| self.likeliest_game()).transpose()?;
        reader.game = usual.as_ref().map(|it| it.game.clone());
        reader.check(|setup| usual.as_ref().map_or(Ok(()), |it| self.try_out(it, setup)))?;
        Ok((reader.records(), usual))
    }

    fn try_out(&self, record: &Record, Setup { fen, moves }: &Setup) -> Result<()> {
        engine_for(record, self.games)?.set_position(fen.as_deref(), moves).map(drop)
    }

    /// The game of the terms, unless the first line is a FEN that only another game takes.
    fn likeliest_game(&self) -> Result<Record> {
        let mut own = self.terms.record(self.games)?;
        own.rules.chess960 = None;
        let first =
            entries(self.bytes).next().and_then(|it| it.ok()?.text.ok()).unwrap_or_default();
        let takes = |record: &Record| read_position(&first, |it| self.try_out(record, it)).is_ok();
        // An empty board would fit several games.
        let board = first.split(' ').next().unwrap_or_default();
        if takes(&own) || !board.contains(['/', ':']) || !board.contains(char::is_alphabetic) {
            return Ok(own);
        }
        let usual = self.games.descriptions().map(|it| it.family.clone());
        let sized = self
            .games
            .descriptions()
            .flat_map(|it| it.sizes.iter().map(|size| format!("{}:{size}", it.family)));
        Ok(usual
            .chain(sized)
            .map(|game| Record { game, ..Record::default() })
            .find(takes)
            .unwrap_or(own))
    }

    pub fn list(&self) -> Result<Listing> {
        let summary = |record: Result<Record>| match record {
            Ok(record) => {
                let text = record
                    .setup
                    .fen
                    .iter()
                    .chain([&record.setup.moves])
                    .flat_map(|it| it.chars().chain([' ']));
                Summary {
                    remark: (record.players == [None, None]).then(|| text.take(CAPTION).collect()),
                    event: record.event(),
                    date: record.date(),
                    ending: record.result.map(Into::into),
                    plies: record.setup.plies()
                        + record.sequels.iter().map(|it| it.moves.len()).sum::<usize>(),
                    players: record.players,
                }
            }
            Err(error) => Summary { remark: Some(format!("{error:#}")), ..Summary::default() },
        };
        let mut records = self.records()?.0;
        let games = records.by_ref().take(MOST_GAMES).map(summary).collect();
        Ok(Listing { games, cut: records.next().is_some() })
    }

    /// The game at `index`, from 0.
    pub fn record(&self, index: usize) -> Result<Record> {
        let (mut records, usual) = self.records()?;
        let mut record = records.nth(index).context("it holds no game")??;
        // A line of a match names its own game. Any other has no rules of its own.
        if let Some(usual) = usual.filter(|it| it.game == record.game) {
            record.rules = RuleOptions {
                own: if record.rules.own.is_empty() { usual.rules.own } else { record.rules.own },
                ..usual.rules
            };
            if self.try_out(&record, &record.setup).is_err() {
                let line = entries(self.bytes).nth(index).context("it holds no game")??.text?;
                let could_be_fen =
                    line.contains(|it: char| it.is_ascii_digit() || "/-".contains(it));
                ensure!(could_be_fen, "it is no game record");
                record.setup = read_position(&line, |it| self.try_out(&record, it))?;
            }
            let is_shuffled = record
                .setup
                .fen
                .as_ref()
                .is_some_and(|it| record.game == "chess" && needs_chess960(self.games, it));
            record.rules.chess960 = is_shuffled.then(|| "true".into());
        }
        Ok(record)
    }
}
