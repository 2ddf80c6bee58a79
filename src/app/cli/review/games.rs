//! From a file to games that are ready to be judged.

use anyhow::{Result, ensure};

use crate::app::cli::Options;
use crate::app::cli::batch::{Item, Submit};
use crate::engine::{Engine, Registry};
use crate::records::{Format, Reader, Record};
use crate::review::{LegalGame, Stretch, notes};

/// A game is judged in stretches of at most this many moves, so that it need not keep every position.
const STRETCH: usize = 64;

/// A game, in stretches, and an engine that is set to its rules.
pub type Checked = (LegalGame, Vec<Stretch>, Engine);

pub struct Source {
    pub reader: Reader,
    pub name: String,
    pub games: Registry,
    pub options: Options,
    /// The format of the output file, if that is a record.
    pub format: Option<Format>,
}

impl Source {
    pub fn read(self, submit: Submit<Checked>) -> Result<()> {
        let mut number = 0;
        for record in self.reader.records() {
            number += 1;
            let checked =
                record.and_then(|record| check(number, record, &self.games, &self.options));
            let fits = |game: &LegalGame| {
                self.format.map(|it| game.record.write(&self.games, it, &[], &[])).transpose()
            };
            let work = checked.and_then(|it| fits(&it.0).map(|_| (it, Vec::new())));
            submit(Item { place: format!("game {number}"), work })?;
        }
        ensure!(number > 0, "{} holds no game", self.name);
        Ok(())
    }
}

/// Plays through the game, with an engine that is set to its rules and then to the `options`.
fn check(
    number: usize,
    mut record: Record,
    games: &Registry,
    options: &Options,
) -> Result<Checked> {
    let mut engine = crate::study::engine_for(&record, games)?;
    for (name, value) in options.with(None, None) {
        engine.set_option(name, value)?;
    }
    let (style, description) = (engine.style(), engine.description().clone());
    let (stretches, names) = play_through(&record, &engine)?;
    record.game = games.canonical(engine.game());
    if record.sequels.is_empty() {
        record.setup.moves = names.join(" ");
    }
    record.remove_notes(games, notes::recognise);
    let mut terms = match description.rule_options.iter().any(|it| it == "Komi") {
        true => format!(
            "{}, {} rules, komi {}",
            record.game,
            engine.ruleset().name(),
            crate::games::points(engine.komi())
        ),
        false => record.game.clone(),
    };
    terms.extend(engine.rule_values().map(|(name, value)| format!(", {name}={value}")));
    record.rules.own =
        engine.rule_values().map(|(name, value)| (name.into(), value.into())).collect();
    Ok((
        LegalGame { number, record, plies: names.len(), description, style, terms },
        stretches,
        engine,
    ))
}

/// The game in stretches, and the names that a record gives its moves.
fn play_through(record: &Record, engine: &Engine) -> Result<(Vec<Stretch>, Vec<String>)> {
    let (mut stretches, mut names) = (Vec::<Stretch>::new(), Vec::new());
    let (style, mut reached) = (engine.style(), None);
    record.replay(&engine.start(), |position, mv| {
        names.push(position.recorded_name(mv));
        let is_break = !record.sequels.is_empty()
            && reached
                .replace(position.step(mv).fen(style))
                .is_some_and(|it| it != position.fen(style));
        stretches.last_mut().into_iter().for_each(|last| last.is_broken_off = is_break);
        match stretches.last_mut().filter(|it| !is_break && it.moves.len() < STRETCH) {
            Some(last) => last.moves.push(mv),
            None => stretches.push(Stretch {
                start: position.clone(),
                moves: vec![mv],
                is_broken_off: false,
            }),
        }
        Ok(())
    })?;
    stretches.last_mut().into_iter().for_each(|last| last.is_broken_off = true);
    Ok((stretches, names))
}
