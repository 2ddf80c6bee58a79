//! The command `query`: what a client that knows no rules may ask of the game and the position.

use self::Query::Of;
use anyhow::Result;
use serde::Serialize;

use crate::engine::{AnyPosition, Engine};
use crate::game::{Cell, Fate, Judgement, Move, Outcome, Side, Style};
use crate::games::points;
use crate::protocol::messages::{Board, Count, ErrorReport, LegalMove, View};
use crate::protocol::words::{expect, one_of, parse_all};
use crate::search::LEVELS;

#[derive(Clone, Copy)]
enum Query {
    Of(fn(&AnyPosition, Style) -> String),
    Verdict,
    Lead,
    Count,
    View,
    Game,
    Games,
    Starts,
    Levels,
    Error,
}

const QUERIES: [(&str, Query); 20] = [
    ("p1turn", Of(|position, _| (position.side_to_move() == Side::First).to_string())),
    ("gameover", Of(|position, _| position.outcome().is_some().to_string())),
    ("result", Of(|position, _| result_word(position.outcome()))),
    ("verdict", Query::Verdict),
    ("lead", Query::Lead),
    ("moves", Of(|position, style| position.name_each(&position.moves(), style).join(" "))),
    (
        "names",
        Of(|position, _| spaced(position.moves().iter().map(|&mv| position.recorded_name(mv)))),
    ),
    (
        "cells",
        Of(|position, style| spaced(legal_moves(position, style).iter().map(|it| or_dash(it.to)))),
    ),
    ("fen", Of(|position, style| position.fen(style))),
    ("board", Of(|position, _| board(position).map_or(String::new(), board_words))),
    ("played", Of(|position, style| position.played(style, false).join(" "))),
    ("record", Of(|position, style| position.played(style, true).join(" "))),
    (
        "prisoners",
        Of(|position, _| spaced(position.prisoners().iter().flatten().map(usize::to_string))),
    ),
    ("count", Query::Count),
    ("view", Query::View),
    ("game", Query::Game),
    ("games", Query::Games),
    ("starts", Query::Starts),
    ("levels", Query::Levels),
    ("error", Query::Error),
];

/// The response to the text after `query`.
pub fn answer(text: &str, engine: &Engine, last_error: Option<&ErrorReport>) -> Result<String> {
    let [names @ .., last] = QUERIES.map(|(name, _)| name);
    let expected = format!("{} or {last}", names.join(", "));
    match parse_all(text, expect(&expected, one_of(&QUERIES)))? {
        Of(answer) => Ok(answer(engine.position()?, engine.style())),
        Query::Verdict => Ok(result_word(verdict(engine.position()?, engine))),
        Query::Lead => {
            Ok(engine.judge(engine.position()?).map_or(String::new(), |it| points(it.half_points)))
        }
        Query::Count => {
            json(engine.judge(engine.position()?).and_then(|it| count(engine.position().ok()?, it)))
        }
        Query::View => json(view(engine, engine.position()?)),
        Query::Game => json(engine.description()),
        Query::Games => json(engine.games().descriptions().collect::<Vec<_>>()),
        Query::Starts => json(Vec::from_iter(
            engine.start().other_starts().iter().map(|it| it.fen(engine.style())),
        )),
        Query::Levels => json(LEVELS),
        Query::Error => json(last_error),
    }
}

fn json(value: impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&value)?)
}

fn spaced(words: impl Iterator<Item = String>) -> String {
    words.collect::<Vec<_>>().join(" ")
}

fn or_dash(index: Option<usize>) -> String {
    index.map_or("-".into(), |index| index.to_string())
}

pub fn result_word(outcome: Option<Outcome>) -> String {
    String::from(match outcome {
        Some(Outcome::Win(Side::First)) => "p1win",
        Some(Outcome::Win(Side::Second)) => "p2win",
        Some(Outcome::Draw) => "draw",
        None => "none",
    })
}

fn verdict(position: &AnyPosition, engine: &Engine) -> Option<Outcome> {
    let strict = position.outcome()?;
    Some(engine.judge(position).map_or(strict, |judgement| Outcome::of_lead(judgement.half_points)))
}

pub fn count(position: &AnyPosition, judgement: Judgement) -> Option<Count> {
    let picture = position.prisoners().and(position.board())?;
    let indices = |moves: Vec<Move>| {
        Vec::from_iter(
            moves.into_iter().filter_map(|mv| Some(picture.index(position.cell_of(mv)?))),
        )
    };
    let dead = judgement.chains.into_iter().filter(|it| it.0 == Fate::Dead).flat_map(|it| it.1);
    Some(Count {
        dead: indices(dead.collect()),
        territory: judgement.territory.map(indices),
        points: judgement.points,
        lead: f64::from(judgement.half_points) / 2.0,
    })
}

fn legal_moves(position: &AnyPosition, style: Style) -> Vec<LegalMove> {
    let (picture, moves) = (position.board(), position.moves());
    let index = |cell: Option<Cell>| Some(picture.as_ref()?.index(cell?));
    let describe = |((&mv, text), [from, to]): (_, [_; 2])| LegalMove {
        mv: text,
        name: position.recorded_name(mv),
        from: index(from),
        to: index(to),
    };
    moves
        .iter()
        .zip(position.name_each(&moves, style))
        .zip(position.ends_of(&moves))
        .map(describe)
        .collect()
}

fn board(position: &AnyPosition) -> Option<Board> {
    let picture = position.board()?;
    let [last_from, last_to] = position.last_cells().map(|cell| Some(picture.index(cell?)));
    Some(Board {
        columns: picture.columns.iter().map(char::to_string).collect(),
        rows: (0..picture.height()).map(|down| picture.row_label(down).to_string()).collect(),
        cells: picture.cells.iter().collect(),
        last_from,
        last_to,
        winning: picture.winning,
        forbidden: position.forbidden_cells(),
    })
}

fn board_words(board: Board) -> String {
    let words = [board.columns.concat(), board.cells, or_dash(board.last_to)];
    spaced(words.into_iter().chain(board.winning.iter().map(usize::to_string)))
}

pub fn view(engine: &Engine, position: &AnyPosition) -> View {
    let style = engine.style();
    View {
        game: engine.game().into(),
        fen: position.fen(style),
        turn: position.side_to_move().index() + 1,
        result: result_word(position.outcome()),
        board: board(position),
        diagram: position.diagram(),
        moves: legal_moves(position, style),
        played: position.played(style, false),
        record: position.played(style, true),
    }
}
