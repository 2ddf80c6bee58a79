//! The command `query`: what a client that knows no rules may ask of the position.

use anyhow::Result;

use crate::engine::{Engine, Position};
use crate::game::{Outcome, Side, Style};
use crate::protocol::words::{expect, one_of, parse_all};

type Query = fn(&dyn Position, Style) -> String;

const QUERIES: [(&str, Query); 12] = [
    ("p1turn", |position, _| (position.side_to_move() == Side::First).to_string()),
    ("gameover", |position, _| position.outcome().is_some().to_string()),
    ("result", |position, _| result_word(position.outcome())),
    ("verdict", |position, _| result_word(position.outcome().map(|it| verdict(position, it)))),
    ("lead", |position, _| lead(position)),
    ("moves", |position, style| position.name_each(&position.moves(), style).join(" ")),
    ("names", |position, _| spaced(position.moves().iter().map(|&mv| position.recorded_name(mv)))),
    ("cells", |position, _| cells(position)),
    ("fen", |position, style| position.fen(style)),
    ("board", |position, _| board(position)),
    ("played", |position, style| position.played(style, false).join(" ")),
    ("record", |position, style| position.played(style, true).join(" ")),
];

/// The response to the text after `query`.
pub fn answer(text: &str, engine: &Engine) -> Result<String> {
    let [names @ .., last] = QUERIES.map(|(name, _)| name);
    let expected = format!("{} or {last}", names.join(", "));
    let query = parse_all(text, expect(&expected, one_of(&QUERIES)))?;
    Ok(query(engine.position()?, engine.style()))
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

fn result_word(outcome: Option<Outcome>) -> String {
    String::from(match outcome {
        Some(Outcome::Win(Side::First)) => "p1win",
        Some(Outcome::Win(Side::Second)) => "p2win",
        Some(Outcome::Draw) => "draw",
        None => "none",
    })
}

fn verdict(position: &dyn Position, strict: Outcome) -> Outcome {
    position.judge().map_or(strict, |judgement| Outcome::of_lead(judgement.half_points))
}

fn lead(position: &dyn Position) -> String {
    position.judge().map_or(String::new(), |it| (f64::from(it.half_points) / 2.0).to_string())
}

fn cells(position: &dyn Position) -> String {
    let board = position.picture();
    let index = |mv| Some(board.as_ref()?.index(position.cell_of(mv)?).to_string());
    spaced(position.moves().into_iter().map(|mv| index(mv).unwrap_or("-".into())))
}

fn board(position: &dyn Position) -> String {
    let Some(board) = position.picture() else { return String::new() };
    let last = position.last_cell().map_or("-".into(), |cell| board.index(cell).to_string());
    let words = [String::from_iter(&board.columns), String::from_iter(&board.cells), last];
    spaced(words.into_iter().chain(board.winning.iter().map(usize::to_string)))
}
