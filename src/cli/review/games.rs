//! From a file of games to the positions to search.

use std::sync::Arc;

use anyhow::{Result, ensure};

use crate::cli::Options;
use crate::cli::batch::{Item, Submit};
use crate::engine::{Engine, Position, Registry};
use crate::records::{Format, Reader, Record, RuleOptions};
use crate::search::Limits;
use crate::traits::{Description, Move, Style, WinCurve};

/// A game whose moves are all legal.
pub struct Game {
    /// From 1.
    pub number: usize,
    pub record: Record,
    pub plies: usize,
    pub description: Description,
    pub style: Style,
    /// Its name, and the rules that it is judged under.
    pub terms: String,
}

/// A position of a game.
pub struct Turn {
    /// Its number among the game's searches.
    pub serial: usize,
    pub position: Arc<dyn Position>,
    pub curve: WinCurve,
    /// The move that was played there and its ply, unless play broke off.
    pub played: Option<(Move, usize)>,
}

pub enum Step {
    Begin(Box<Game>),
    /// It has a search.
    Turn(Turn),
    End,
}

pub struct Source {
    pub reader: Reader,
    pub name: String,
    pub games: Registry,
    pub options: Options,
    pub limits: Limits,
    /// The one that the games are to be written in.
    pub format: Option<Format>,
}

impl Source {
    pub fn read(self, submit: Submit<Step>) -> Result<()> {
        let mut number = 0;
        for record in self.reader.records() {
            number += 1;
            let checked =
                record.and_then(|record| check(number, record, &self.games, &self.options));
            let fits =
                |game: &Game| self.format.map(|it| game.record.write(it, &[], &[])).transpose();
            match checked.and_then(|it| fits(&it.0).map(|_| it)) {
                Ok((game, engine)) => submit_game(game, engine, self.limits, submit)?,
                Err(error) => submit(Item { place: format!("game {number}"), work: Err(error) })?,
            }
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
) -> Result<(Game, Engine)> {
    let mut engine = Engine::new(games);
    let rules = RuleOptions::NAMES.into_iter().zip(record.options().values());
    let rules = Vec::from_iter(rules.filter_map(|(name, value)| Some((name, value?))));
    let own = [("Game", record.game.as_str())]
        .into_iter()
        .chain(rules.iter().map(|it| (it.0, it.1.as_str())));
    for (name, value) in own.chain(options.with(None, None)) {
        engine.set_option(name, value)?;
    }
    let (mut plies, style, description) = (0, engine.style(), engine.description().clone());
    let end = record.replay(&*engine.start(), |_, _| {
        plies += 1;
        Ok(())
    })?;
    record.game = games.canonical(engine.game());
    if record.sequels.is_empty() {
        record.setup.moves = end.played(style, true).join(" ");
    }
    let terms = match description.rule_options.iter().any(|it| it == "Komi") {
        true => format!(
            "{}, {} rules, komi {}",
            record.game,
            engine.ruleset().name(),
            crate::records::points(engine.komi())
        ),
        false => record.game.clone(),
    };
    Ok((Game { number, record, plies, description, style, terms }, engine))
}

fn submit_game(game: Game, mut engine: Engine, limits: Limits, submit: Submit<Step>) -> Result<()> {
    let (record, number, plies, style) = (game.record.clone(), game.number, game.plies, game.style);
    let bare = |step| Item { place: format!("game {number}"), work: Ok((step, Vec::new())) };
    submit(bare(Step::Begin(game.into())))?;

    let (start, mut serial) = (engine.start(), 0);
    let mut search = |position: Arc<dyn Position>, played, ply: usize| {
        engine.adopt(position.clone());
        let mut task = engine.task(limits, Vec::new())?;
        (task.request.settings.threads, task.request.settings.lines) = (1, 1);
        task.request.wants_variations = true;
        serial += 1;
        let turn = Turn { serial, position, curve: engine.win_curve(), played };
        let place = format!("game {number}, move {ply} of {plies}");
        submit(Item { place, work: Ok((Step::Turn(turn), vec![task])) })
    };
    let (mut reached, mut ply): (Option<Arc<dyn Position>>, _) = (None, 0);
    record.replay(&*start, |position, mv| {
        // An edit or a move out of turn is not the last move's doing.
        let is_break = |it: &Arc<dyn Position>| {
            !record.sequels.is_empty() && it.fen(style) != position.fen(style)
        };
        reached
            .replace(position.after(mv))
            .filter(is_break)
            .map_or(Ok(()), |it| search(it, None, ply))?;
        ply += 1;
        search(position.clone(), Some((mv, ply)), ply)
    })?;
    reached.map_or(Ok(()), |end| search(end, None, ply))?;
    submit(bare(Step::End))
}
