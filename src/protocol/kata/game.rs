//! The game that a query describes: its board, rules, stones and moves.

use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};
use nom::Parser;
use nom::character::complete::{char, space0, u8};
use nom::combinator::all_consuming;
use nom::sequence::{delimited, separated_pair};
use serde_json::Value;

use super::fields::{Fields, Remark};
use crate::engine::{AnyPosition, Engine};
use crate::game::grid::{Size, Stones};
use crate::game::{Cell, Error, Side, Style, quote};
use crate::games::Ruleset;

pub struct Game {
    pub size: Size,
    /// The board with nothing on it, where every point is a legal move.
    pub empty: Arc<AnyPosition>,
    /// The position before the moves.
    start: Arc<AnyPosition>,
    /// Each move's side and name.
    pub moves: Vec<(Side, String)>,
}

pub fn read_player(text: &str) -> Result<Side> {
    match &*text.to_ascii_lowercase() {
        "b" | "black" => Ok(Side::First),
        "w" | "white" => Ok(Side::Second),
        _ => bail!("a player is B or W, not {}", quote(text)),
    }
}

/// Reads a vertex such as `D4`, a pair such as `(3,15)` from the top left, or `pass`, which has no cell.
pub fn read_location(text: &str, size: Size) -> Result<Option<Cell>> {
    if text.eq_ignore_ascii_case("pass") {
        return Ok(None);
    }
    let number = || delimited(space0::<_, ()>, u8, space0);
    let pair = delimited(char('('), separated_pair(number(), char(','), number()), char(')'));
    let cell = match all_consuming(pair).parse(text) {
        Ok((_, (x, down))) => (size.height - 1).checked_sub(down).map(|y| Cell { x, y }),
        Err(_) => Cell::from_gtp(text),
    };
    let cell = cell.filter(|it| it.x < size.width && it.y < size.height);
    cell.map(Some).with_context(|| format!("{} is no point of the board", quote(text)))
}

/// Reads a list of players and locations.
fn read_stones(pairs: Vec<[String; 2]>, size: Size) -> Result<Vec<(Side, Option<Cell>)>> {
    let read = |[player, location]: [String; 2]| {
        Ok((read_player(&player)?, read_location(&location, size)?))
    };
    pairs.into_iter().map(read).collect()
}

/// Reads a name or an object. Rules that Plyad lacks become the nearest that it has, with a warning.
fn read_rules(rules: Value, warnings: &mut Vec<Remark>) -> Result<Ruleset> {
    let mut approximate = |what: &str, ruleset: Ruleset| {
        let text = format!("Plyad has no {what}, and counts by {} rules", ruleset.name());
        warnings.push(Remark::new("rules", text));
        ruleset
    };
    if let Some(name) = rules.as_str() {
        return match &*name.to_ascii_lowercase().replace(['_', ' '], "-") {
            "stone-scoring" => Ok(approximate("stone scoring", Ruleset::Chinese)),
            "aga-button" => Ok(approximate("button", Ruleset::Aga)),
            "chinese-ogs" | "chinese-kgs" => Ok(Ruleset::Chinese),
            _ => Ruleset::from_name(name).with_context(|| format!("unknown rules {}", quote(name))),
        };
    }
    let ruleset = match rules["scoring"].as_str() {
        Some("TERRITORY") => Ruleset::Japanese,
        Some("AREA") if rules["suicide"] == true => Ruleset::NewZealand,
        Some("AREA") => Ruleset::Chinese,
        _ => bail!("expected a name, or an object whose scoring is AREA or TERRITORY"),
    };
    for (key, value) in rules.as_object().into_iter().flatten() {
        let is_honoured = match key.as_str() {
            "scoring" | "whiteHandicapBonus" | "friendlyPassOk" => true,
            "ko" => ["SIMPLE", "POSITIONAL", "SITUATIONAL"].iter().any(|it| value == it),
            "tax" => value == if ruleset == Ruleset::Japanese { "SEKI" } else { "NONE" },
            "suicide" => *value == ruleset.allows_suicide(),
            _ => *value == false,
        };
        if !is_honoured {
            approximate(&format!("rule {}", quote(&format!("{key}: {value}"))), ruleset);
        }
    }
    Ok(ruleset)
}

/// The points that White gets for so many handicap `stones`, by the `bonus` or else by the rules.
fn handicap_points(bonus: Option<Value>, ruleset: Ruleset, stones: u32) -> Result<u32> {
    let stones = if stones > 1 { stones } else { 0 };
    match bonus {
        None => Ok(ruleset.handicap_points(stones)),
        Some(bonus) if bonus == "0" || bonus == 0 => Ok(0),
        Some(bonus) if bonus == "N" => Ok(stones),
        Some(bonus) if bonus == "N-1" => Ok(stones.saturating_sub(1)),
        Some(_) => bail!("expected 0, N or N-1"),
    }
}

/// Black's stones before White has any, whether they are set up or played in a row.
fn handicap(stones: &[(Side, Option<Cell>)], moves: &[(Side, Option<Cell>)]) -> u32 {
    let is_blacks = |it: &&(Side, Option<Cell>)| it.0 == Side::First && it.1.is_some();
    let in_a_row = moves.iter().take_while(is_blacks).count();
    // Where Black moves first among stones that were set up, that one move is no part of a handicap.
    let played = if in_a_row > 1 { in_a_row } else { 0 };
    if stones.iter().all(|it| is_blacks(&it)) { (stones.len() + played) as u32 } else { 0 }
}

fn set_up(
    empty: &AnyPosition,
    size: Size,
    stones: &[(Side, Option<Cell>)],
    side: Side,
) -> Result<Arc<AnyPosition>> {
    let mut layout = Stones::new(size, side, |_| None);
    for &(owner, cell) in stones {
        let cell = cell.context("a pass is no stone")?;
        let before = layout.owners[size.index(cell)].replace(owner);
        ensure!(before.is_none_or(|it| it == owner), "{} has two stones", cell.gtp_name());
    }
    // The client has sent no FEN, so only the cause is told.
    let position = empty.set_up(Some(&layout.fen()), "", Style::default(), &mut Vec::new());
    position.map_err(Error::from).map_err(|it| anyhow!("{}", it.cause().unwrap_or(&it)))
}

impl Game {
    pub fn read(
        fields: &mut Fields,
        engine: &Engine,
        warnings: &mut Vec<Remark>,
    ) -> Result<Self, Remark> {
        let at = |field| move |error| Remark::new(field, error);
        let (width, height): (u32, u32) =
            (fields.required("boardXSize")?, fields.required("boardYSize")?);
        let name = format!("{}:{width}", engine.description().family);
        let (empty, _) = engine.games().look_up(&name).map_err(at("boardXSize"))?;
        if width != height {
            return Err(Remark::new("boardYSize", "the board must be square"));
        }
        let size = Size { width: width as u8, height: height as u8 };

        let stones = fields.optional("initialStones")?.unwrap_or_default();
        let stones = read_stones(stones, size).map_err(at("initialStones"))?;
        let moves = read_stones(fields.required("moves")?, size).map_err(at("moves"))?;
        let handicap = handicap(&stones, &moves);
        let first = match fields.optional::<String>("initialPlayer")? {
            Some(player) => read_player(&player).map_err(at("initialPlayer"))?,
            None if handicap > 1 => Side::Second,
            None => Side::First,
        };

        let rules: Value = fields.required("rules")?;
        let bonus = fields.optional("whiteHandicapBonus")?;
        let bonus = bonus.or(rules.get("whiteHandicapBonus").cloned());
        let ruleset = read_rules(rules, warnings).map_err(at("rules"))?;
        let bonus = handicap_points(bonus, ruleset, handicap).map_err(at("whiteHandicapBonus"))?;
        let usual = if ruleset == Ruleset::Japanese { 6.5 } else { 7.5 };
        let half_points = 2.0 * fields.number("komi", [-400.0, 400.0])?.unwrap_or(usual);
        if half_points.fract() != 0.0 {
            return Err(Remark::new("komi", "expected a whole number or a half"));
        }
        let empty = empty.with_ruleset(ruleset).with_komi(half_points as i32 + 2 * bonus as i32);

        let first = moves.first().map_or(first, |it| it.0);
        let start = set_up(&empty, size, &stones, first).map_err(at("initialStones"))?;
        let name =
            |(side, cell): (_, Option<Cell>)| (side, cell.map_or("pass".into(), Cell::gtp_name));
        let game = Self { size, empty, start, moves: moves.into_iter().map(name).collect() };
        game.position(game.moves.len()).map_err(at("moves"))?;
        Ok(game)
    }

    /// The position after `turn` moves. After two passes, play is resumed.
    pub fn position(&self, turn: usize) -> Result<Arc<AnyPosition>> {
        let mut position = self.start.clone();
        for (index, (side, name)) in self.moves[..turn].iter().enumerate() {
            // KaTrain looks for the first two words.
            let refuse = |cause| anyhow!("Illegal move {index}: {name}: {cause:#}");
            position = position.impose(*side, name).map_err(refuse)?;
        }
        let side = self.moves.get(turn).map_or(position.side_to_move(), |it| it.0);
        Ok(position.with_turn(side))
    }
}
