//! A query for analysis, and the search that it asks for at each turn.

use std::time::Duration;

use anyhow::{Result, ensure};
use serde::Deserialize;

use super::fields::{Fields, Remark};
use super::game::{Game, read_location, read_player};
use crate::engine::{Engine, Task};
use crate::game::Side;
use crate::game::grid::Size;
use crate::protocol::analysis::{Bar, restrict};
use crate::search::{Algorithm, Limits};

const USUAL_VISITS: u64 = 500;
/// A search of so many visits, with no limit on its time, is meant to go on until it is terminated.
const ENDLESS_VISITS: u64 = 1_000_000;
/// A search's tree and cache get a MiB for so many visits, up to `Hash`.
const VISITS_PER_MEBIBYTE: u64 = 500;
const LONGEST_SECONDS: f64 = 1e9;

/// Whose chances, lead and ownership are reported.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "UPPERCASE")]
pub enum Perspective {
    Black,
    White,
    SideToMove,
}

impl Perspective {
    /// Whether it is that of `mover`.
    pub fn is_of(self, mover: Side) -> bool {
        match self {
            Self::Black => mover == Side::First,
            Self::White => mover == Side::Second,
            Self::SideToMove => true,
        }
    }
}

/// An entry of `avoidMoves` or `allowMoves`.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct ListedMoves {
    player: String,
    moves: Vec<String>,
    until_depth: usize,
}

impl ListedMoves {
    fn read(self, size: Size, allows: bool) -> Result<Bar> {
        ensure!(self.until_depth > 0, "untilDepth must be at least 1");
        let vertices =
            self.moves.iter().map(|it| read_location(it, size)).collect::<Result<_>>()?;
        Ok(Bar { side: read_player(&self.player)?, vertices, plies: self.until_depth, allows })
    }
}

pub struct Query {
    pub id: String,
    pub game: Game,
    /// The turns to analyse, each with its priority.
    pub turns: Vec<(usize, i64)>,
    visits: u64,
    time: Option<Duration>,
    bars: Vec<Bar>,
    /// The time between reports during a search, if any are wanted.
    interval: Option<Duration>,
    pub perspective: Perspective,
    pub shows_ownership: bool,
    pub shows_moves_ownership: bool,
    pub shows_policy: bool,
}

fn read_turns(fields: &mut Fields, last: usize) -> Result<Vec<(usize, i64)>, Remark> {
    let turns: Vec<usize> = fields.optional("analyzeTurns")?.unwrap_or(vec![last]);
    if turns.is_empty() || turns.iter().any(|&turn| turn > last) {
        return Err(Remark::new("analyzeTurns", format!("expected turns from 0 to {last}")));
    }
    let priority = fields.optional("priority")?.unwrap_or(0);
    let priorities: Vec<i64> =
        fields.optional("priorities")?.unwrap_or(vec![priority; turns.len()]);
    if priorities.len() != turns.len() {
        return Err(Remark::new("priorities", "expected one for each of analyzeTurns"));
    }
    // A turn that is listed twice is analysed once.
    let mut turns = Vec::from_iter(turns.into_iter().zip(priorities));
    turns.sort_by_key(|it| it.0);
    turns.dedup_by_key(|it| it.0);
    Ok(turns)
}

fn read_visits(fields: &mut Fields) -> Result<Option<u64>, Remark> {
    Ok(fields.number("maxVisits", [1.0, 1e18])?.map(|it| it as u64))
}

impl Query {
    /// Reads the fields besides `id`. Whatever it cannot honour goes to `warnings`.
    pub fn read(
        id: String,
        mut fields: Fields,
        engine: &Engine,
        warnings: &mut Vec<Remark>,
    ) -> Result<Self, Remark> {
        let game = Game::read(&mut fields, engine, warnings)?;
        let mut bars = Vec::new();
        for (name, allows) in [("avoidMoves", false), ("allowMoves", true)] {
            for listed in fields.optional::<Vec<ListedMoves>>(name)?.unwrap_or_default() {
                bars.push(listed.read(game.size, allows).map_err(|it| Remark::new(name, it))?);
            }
        }
        let mut settings = Fields(fields.optional("overrideSettings")?.unwrap_or_default());
        let in_settings = |Remark { field, text }| {
            Remark::new("overrideSettings", format_args!("{field}: {text}"))
        };
        let overridden = read_visits(&mut settings).map_err(in_settings)?;
        let time = settings.number("maxTime", [0.0, f64::MAX]).map_err(in_settings)?;
        let perspective = settings.optional("reportAnalysisWinratesAs").map_err(in_settings)?;
        let interval = fields.number("reportDuringSearchEvery", [0.001, LONGEST_SECONDS])?;
        let query = Self {
            id,
            turns: read_turns(&mut fields, game.moves.len())?,
            game,
            visits: read_visits(&mut fields)?.or(overridden).unwrap_or(USUAL_VISITS),
            time: time.filter(|&it| it < LONGEST_SECONDS).map(Duration::from_secs_f64),
            bars,
            interval: interval.map(Duration::from_secs_f64),
            perspective: perspective.unwrap_or(Perspective::Black),
            shows_ownership: fields.switch("includeOwnership")?,
            shows_moves_ownership: fields.switch("includeMovesOwnership")?,
            shows_policy: fields.switch("includePolicy")?,
        };
        let ignored = |name: String| Remark::new(&name, "Plyad ignores this");
        warnings.extend(fields.unread().map(ignored));
        warnings.extend(settings.unread().map(ignored).map(in_settings));
        Ok(query)
    }

    pub fn is_endless(&self) -> bool {
        self.visits >= ENDLESS_VISITS && self.time.is_none()
    }

    /// The search of a `turn`. It has a memory of its own, so that no other search changes its result.
    pub fn task(&self, turn: usize, engine: &Engine) -> Result<Task> {
        let limits = Limits { nodes: Some(self.visits), movetime: self.time, ..Limits::default() };
        let mut task = engine.task(limits, Vec::new())?;
        task.position = self.game.position(turn)?;
        task.isolate((2 + self.visits / VISITS_PER_MEBIBYTE).min(engine.hash() as u64) as usize);
        task.request.network = engine.network_at(&task.position, Algorithm::Mcts);
        let settings = &mut task.request.settings;
        *settings = settings.at_full_strength();
        (settings.algorithm, settings.lines) = (Algorithm::Mcts, self.game.size.area() + 1);
        settings.report_interval = self.interval.or(Some(Duration::MAX));
        restrict(&mut task, &self.bars, &self.game.empty);
        Ok(task)
    }
}
