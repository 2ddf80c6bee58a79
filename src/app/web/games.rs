//! Between the page's games and the files that people keep them in. No file is touched: the browser
//! sends the bytes, and saves the reply.

use std::collections::BTreeMap;
use std::io::Cursor;

use anyhow::{Context, Result, anyhow, bail};
use axum::Json;
use axum::body::Bytes;
use axum::extract::{Query, State};
use serde::{Deserialize, Serialize};

use super::Engines;
use crate::app::client::Referee;
use crate::engine::Registry;
use crate::game::{Outcome, Side};
use crate::games::points;
use crate::records::line::{entries, read_position};
use crate::records::{Format, Manner, Reader, Record, RuleOptions, Setup, Stated};

/// The most games of one file that are offered.
const MOST_GAMES: usize = 1000;

/// A game, as `page/game.js` describes it.
#[derive(Serialize, Deserialize)]
pub struct PageGame {
    name: String,
    options: BTreeMap<String, String>,
    fen: Option<String>,
    steps: Vec<Step>,
    players: [Option<String>; 2],
    ending: Option<GameResult>,
    /// What the game's file says that the options cannot. The page only hands it back.
    #[serde(default)]
    terms: Terms,
}

#[derive(Default, Serialize, Deserialize)]
struct Terms {
    /// Black's handicap stones. The option `Komi` includes the points for them.
    handicap: u16,
    stated: Stated,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged)]
enum Step {
    Move {
        #[serde(rename = "move")]
        mv: String,
        name: String,
    },
    /// An edit of the board, or a change of turn.
    Edit { fen: String },
}

#[derive(Serialize, Deserialize)]
struct GameResult {
    /// 1 or 2, or 0 for a draw.
    winner: usize,
    manner: Manner,
}

/// What was asked for, or why the request's game or file was refused.
type Reply<T> = Json<Result<T, String>>;

fn reply<T>(result: Result<T>) -> Reply<T> {
    Json(result.map_err(|error| format!("{error:#}")))
}

/// Runs `job` with an engine of its own, off the thread that serves.
async fn with_referee<T: Send + 'static>(
    engines: Engines,
    job: impl FnOnce(&mut Referee) -> Result<T> + Send + 'static,
) -> Reply<T> {
    let work = move || {
        let _permit = engines.permit()?;
        job(&mut Referee::start(&engines.referee())?)
    };
    reply(tokio::task::spawn_blocking(work).await.unwrap_or_else(|error| Err(anyhow!(error))))
}

#[derive(Deserialize)]
pub struct Wanted {
    /// The game that is meant by a bare position.
    game: String,
    /// Which of the file's games, from 0. Without it, a file of several gets a list.
    index: Option<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Opened {
    /// With the side that was played against the engine.
    Game { game: Box<PageGame>, human: Option<usize> },
    /// A caption for each, and whether the file has still more.
    List { captions: Vec<String>, cut: bool },
}

pub async fn open(
    State(engines): State<Engines>,
    Query(wanted): Query<Wanted>,
    Query(options): Query<BTreeMap<String, String>>,
    bytes: Bytes,
) -> Reply<Opened> {
    let games = engines.games.clone();
    with_referee(engines, move |referee| read(referee, &games, bytes, wanted, &options)).await
}

/// A bare position has no rules of its own, so it keeps the page's `options`.
fn read(
    referee: &mut Referee,
    games: &Registry,
    bytes: Bytes,
    wanted: Wanted,
    options: &BTreeMap<String, String>,
) -> Result<Opened> {
    let under_options = |record: Record| {
        let value_of = |name: &str| record.rules.get(name).or(options.get(name).cloned());
        let rules = RuleOptions::new(&games.look_up(&record.game)?.1, value_of);
        anyhow::Ok(Record { rules, ..record })
    };
    let mut reader = Reader::new(Cursor::new(bytes.clone()), games)?;
    // A PGN that names no game is chess, whatever is on the board.
    let (is_lines, index) = (reader.format() == Some(Format::Lines), wanted.index.unwrap_or(0));
    if is_lines {
        referee.choose_game(&under_options(Record {
            game: wanted.game.clone(),
            ..Record::default()
        })?)?;
        reader.game = Some(wanted.game);
    }
    reader.check(|it| referee.set_up(it))?;
    let count = wanted.index.map_or(MOST_GAMES, |index| index.min(MOST_GAMES)) + 1;
    let mut records = Vec::from_iter(reader.records().take(count));
    if wanted.index.is_none() && records.len() > 1 {
        let captions = records.iter().take(MOST_GAMES).map(caption).collect();
        return Ok(Opened::List { captions, cut: records.len() > MOST_GAMES });
    }
    let mut record = records.drain(..).nth(index).context("it holds no game")??;
    if is_lines {
        record = under_options(record)?;
    }
    referee.choose_game(&record)?;
    if is_lines && referee.set_up(&record.setup).is_err() {
        let line = entries(&bytes[..]).nth(index).context("it holds no game")??.text?;
        record.setup = read_position(&line, |it| referee.set_up(it))?;
    }
    let human = record.human.map(|side| side.index() + 1);
    Ok(Opened::Game { game: follow(referee, &record)?.into(), human })
}

fn caption(record: &Result<Record>) -> String {
    match record {
        Ok(Record { players: [None, None], setup, .. }) => setup
            .fen
            .iter()
            .chain([&setup.moves])
            .flat_map(|it| it.chars().chain([' ']))
            .take(80)
            .collect(),
        Ok(record) => record.players.each_ref().map(|it| it.as_deref().unwrap_or("?")).join(" – "),
        Err(error) => format!("{error:#}"),
    }
}

/// The game of `record`, as an engine that is set to its rules spells it.
fn follow(referee: &mut Referee, record: &Record) -> Result<PageGame> {
    let (mut fen, mut steps) = (None, Vec::new());
    referee.follow_with(record, |referee, is_sequel| {
        let setup = referee.setup().clone();
        match setup.fen {
            Some(fen) if is_sequel => steps.push(Step::Edit { fen }),
            start => fen = start,
        }
        let moves = setup.moves.split_whitespace().zip(referee.record()?);
        steps.extend(moves.map(|(mv, name)| Step::Move { mv: mv.into(), name }));
        Ok(())
    })?;
    let options = referee
        .rules()?
        .settings(&referee.description()?, |name| referee.option(name).map(Into::into))?;
    let ending = |(outcome, manner)| match outcome {
        Outcome::Win(side) => GameResult { winner: side.index() + 1, manner },
        Outcome::Draw => GameResult { winner: 0, manner },
    };
    Ok(PageGame {
        name: record.game.to_ascii_lowercase(),
        options: options.into_iter().collect(),
        fen,
        steps,
        players: record.players.clone(),
        ending: record.result.map(ending),
        terms: Terms { handicap: record.handicap as u16, stated: record.stated.clone() },
    })
}

impl PageGame {
    /// Its moves have the names that people give them.
    fn record(&self, games: &Registry) -> Result<Record> {
        let mut setup = Setup { fen: self.fen.clone(), moves: String::new() };
        for step in &self.steps {
            let Step::Move { name, .. } = step else { bail!("the board was edited") };
            setup.push(name);
        }
        let outcome = |winner: usize| {
            Side::BOTH.get(winner.wrapping_sub(1)).map_or(Outcome::Draw, |&side| Outcome::Win(side))
        };
        let mut rules =
            RuleOptions::new(&games.look_up(&self.name)?.1, |name| self.options.get(name).cloned());
        let handicap = self.terms.handicap.into();
        let extra = rules.ruleset().map_or(0, |it| 2 * it.handicap_points(handicap) as i32);
        rules.komi = rules.half_points().map(|komi| points(komi - extra));
        Ok(Record {
            game: self.name.clone(),
            rules,
            handicap,
            stated: self.terms.stated.clone(),
            players: self.players.clone(),
            result: self.ending.as_ref().map(|it| (outcome(it.winner), it.manner)),
            setup,
            ..Record::default()
        })
    }
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ToSave {
    Pgn(PageGame),
    Sgf(PageGame),
}

pub async fn save(
    State(Engines { games, .. }): State<Engines>,
    Json(wanted): Json<ToSave>,
) -> Reply<String> {
    let (game, format) = match wanted {
        ToSave::Pgn(game) => (game, Format::Pgn),
        ToSave::Sgf(game) => (game, Format::Sgf),
    };
    reply(game.record(&games).and_then(|it| it.write(&games, format, &[], &[])))
}

/// The start of `game`, with so many of Black's `stones`.
pub async fn handicap(
    State(engines): State<Engines>,
    Json((game, stones)): Json<(PageGame, u8)>,
) -> Reply<PageGame> {
    let games = engines.games.clone();
    let start = move |referee: &mut Referee| {
        let mut record = game.record(&games)?;
        referee.choose_game(&record)?;
        let board = referee.handicap_board()?;
        record.give_handicap(board.context("a handicap is for Go")?, stones)?;
        referee.choose_game(&record)?;
        follow(referee, &record)
    };
    with_referee(engines, start).await
}
