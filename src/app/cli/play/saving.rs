//! Saving the game, and loading another.

use std::path::Path;

use anyhow::{Context, Result, ensure};

use super::phrases;
use super::session::{ENGINE_NAME, Effect, GameSession};
use crate::game::{Outcome, Side};
use crate::records::{Format, Manner, Reader, Record, RuleOptions, Setup, Source, is_replaceable};

/// It marks a PGN or an SGF as one that `save` has written.
const EVENT: &str = "plyad play";

impl GameSession<'_> {
    fn present(&self) -> Record {
        Record { human: self.human(), setup: self.referee.setup().clone(), ..self.start.clone() }
    }

    /// The game with every rule spelled out, since other programs do not know Plyad's defaults.
    fn for_export(&mut self) -> Result<Record> {
        let (mut record, game, now) =
            (self.present(), self.referee.description()?, self.referee.rules()?);
        record.rules = RuleOptions::new(&game, |name| {
            now.get(name).map(|value| record.rules.get(name).unwrap_or(value))
        });
        record.setup.moves = self.referee.record()?.join(" ");
        // A game that has not been played on keeps its players and its result.
        let is_as_loaded =
            self.loser.is_none() && self.loaded.as_ref() == Some(self.referee.setup());
        if is_as_loaded && record.result.is_some() {
            return Ok(record);
        }
        if let Some(side) = self.human().filter(|_| !is_as_loaded) {
            record.players[(!side).index()] = Some(ENGINE_NAME.into());
        }
        record.result = match (self.loser, self.referee.verdict()?) {
            (Some((side, manner)), _) => Some((Outcome::Win(!side), manner)),
            (None, None) => None,
            (None, Some(outcome)) => {
                let lead = self.referee.lead()?.map(|lead| (2.0 * lead.abs()) as i32);
                Some((outcome, lead.map_or(Manner::Unstated, Manner::Count)))
            }
        };
        Ok(record)
    }

    pub(super) fn save(&mut self, path: &Path) -> Result<()> {
        let named = self.start.players.iter().flatten().map(String::as_str);
        let players = Vec::from_iter(named.chain([ENGINE_NAME]));
        ensure!(
            !path.exists() || is_replaceable(path, self.games, Some(EVENT), &players)?,
            "that file is not a saved game as Plyad wrote it, so it is kept"
        );
        let text = match Format::of_path(path) {
            Some(format) => {
                let event = (if format == Format::Pgn { "Event" } else { "EV" }, EVENT.into());
                self.for_export()?.write(self.games, format, &[event], &[])?
            }
            None => self.present().write(self.games, Format::Saved, &[], &[])?,
        };
        crate::platform::files::replace(path, text.as_bytes())
    }

    /// If the file is refused, the game stays as it was.
    pub(super) fn load(&mut self, path: &Path) -> Result<Effect> {
        let mut records = Reader::open(path, self.games)?.records();
        let (mut loaded, before) = (records.next().context("it holds no game")??, self.present());
        // Other programs' files may lack a komi or rules, so those of the command line come first.
        if loaded.source != Source::None {
            let game = self.games.look_up(&loaded.game).map(|it| it.1).unwrap_or_default();
            let given = RuleOptions::new(&game, |name| {
                self.args.option(name).map(Into::into).or(loaded.rules.get(name))
            });
            loaded.rules.own.extend(given.own);
            loaded.rules = RuleOptions { own: loaded.rules.own, ..given };
        }
        let mut restore =
            |it: &Record| self.referee.choose_game(it).and_then(|()| self.referee.follow(it));
        restore(&loaded).or_else(|error| restore(&before).and(Err(error)))?;

        let is_engine = |side: Side| loaded.players[side.index()].as_deref() == Some(ENGINE_NAME);
        let named = Side::BOTH.into_iter().find(|&side| is_engine(!side) && !is_engine(side));
        self.start = Record {
            human: loaded.human.or(named).or(Some(self.referee.side_to_move()?)),
            rules: RuleOptions { own: self.referee.rules()?.own, ..loaded.rules_in_full() },
            setup: Setup { fen: self.referee.setup().fen.clone(), moves: String::new() },
            sequels: Vec::new(),
            source: Source::None,
            ..loaded
        };
        self.loaded = Some(self.referee.setup().clone());
        self.reset_clocks();
        if records.next().is_some() {
            self.console.say(phrases::FIRST_OF_MANY, &[])?;
        }
        Ok(Effect::NewPosition)
    }
}
