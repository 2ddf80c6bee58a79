//! From a record to PGN, in the standard's export format.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::read::{
    black_starts, has_black_first, has_blacks_score_first, is_othellos_own, pdn_type, read_discs,
    turned,
};
use super::syntax::{NULL_MOVES, Token};
use super::{Document, FIRST_PLAYER, OPTIONS, draughts, layout, notes};
use crate::engine::{AnyPosition, Registry};
use crate::game::{Side, Style, quote};
use crate::records::{
    Note, Record, Sequel, Source, Tags, move_number, read_score, score, today, trial,
};

/// The tags that every game begins with, and their values where nothing is known.
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

pub fn write(record: &Record, games: &Registry, tags: Tags, notes: &[Note]) -> Result<String> {
    let mut document = match &record.source {
        Source::Pgn(document) => document.clone(),
        _ => document_of(record, games)?,
    };
    tags.iter().for_each(|(name, value)| document.set_tag(name, value));
    complete_tags(&mut document, record, games);
    let (fen, is_chess960) = (record.setup.fen.as_deref(), record.rules.is_chess960());
    let start = trial::start(games, &record.game, fen, is_chess960);
    let is_second = start.as_ref().is_some_and(|it| it.side_to_move() == Side::Second);
    if let Some(start) = start.filter(|_| record.game == "chess") {
        standardise_moves(&mut document, start);
    }
    notes::annotate(&mut document, record, notes);
    let number = fen.and_then(move_number).unwrap_or(1).max(1);
    Ok(layout::text(&document, 2 * usize::from(number) + usize::from(is_second)))
}

/// A document for a game that did not come from PGN.
fn document_of(record: &Record, games: &Registry) -> Result<Document> {
    let date = match &record.source {
        Source::Sgf(document) => document.value("DT").and_then(|it| date_of(&it)),
        _ => date_of(&today()),
    };
    let (rules, [first, second]) = (record.rules_in_full(), record.players.clone());
    let colours =
        if black_starts(games, &record.game) { ["Black", "White"] } else { ["White", "Black"] };
    let fen = record.setup.fen.clone().or_else(|| start_by_options(record, games));
    let tags = [
        ("Event", record.event()),
        ("Date", date),
        (colours[0], first),
        (colours[1], second),
        ("SetUp", fen.as_ref().map(|_| "1".into())),
        ("FEN", fen),
        ("Variant", needs_variant(record, games).then(|| record.game.clone())),
        ("Handicap", (record.handicap > 0).then(|| record.handicap.to_string())),
        ("Komi", rules.komi),
        ("Rules", rules.ruleset),
    ];
    let moves = Vec::from_iter(record.setup.moves.split_whitespace().map(String::from));
    for name in &moves {
        let reads_back =
            Document::parse(name).is_ok_and(|(it, _)| it.tokens == [Token::Move(name.clone())]);
        ensure!(reads_back, "PGN cannot hold a move called {}", quote(name));
    }
    Ok(Document::new(tags.into_iter().filter_map(|(name, value)| Some((name, value?))), moves))
}

/// Whether the tag `Variant` must name the game. In PDN it is there only to give a size.
fn needs_variant(record: &Record, games: &Registry) -> bool {
    record.game != "chess" && (pdn_type(games, &record.game).is_none() || record.game.contains(':'))
}

/// The start, if the game's options have changed it, as janggi's do. Other programs know only a FEN.
fn start_by_options(record: &Record, games: &Registry) -> Option<String> {
    let (usual, game) = games.look_up(&record.game).ok()?;
    let start = game.options.iter().try_fold(usual.clone(), |start, option| {
        let Some(value) = record.rules.get(&option.name) else { return Some(start) };
        Some(start.with_option(&option.name, &option.read(&value).ok()?))
    })?;
    (start.board() != usual.board()).then(|| start.fen(Style::default()))
}

/// PGN's form of a date that begins as `2024-03-09` does.
pub fn date_of(text: &str) -> Option<String> {
    let fits = |(at, byte): (usize, u8)| {
        if at == 4 || at == 7 { byte == b'-' } else { byte.is_ascii_digit() }
    };
    text.get(..10).filter(|it| it.bytes().enumerate().all(fits)).map(|it| it.replace('-', "."))
}

/// Adds the tags that other programs need, with the seven of the roster first, and the result after
/// the moves.
fn complete_tags(document: &mut Document, record: &Record, games: &Registry) {
    // With no moves, a count of discs alone may look like a result of draughts.
    if document.main_line().next().is_none()
        && document.result.as_deref().and_then(read_discs).is_some()
        && is_othellos_own(document, &record.game)
    {
        document.set_tag("Variant", &record.game);
        document.set_tag(FIRST_PLAYER, "Black");
    }
    let is_turned = has_black_first(document, games, &record.game)
        && !has_blacks_score_first(document, games, &record.game);
    let (number, stated) = (pdn_type(games, &record.game), document.tag(draughts::GAME_TYPE));
    // A word in place of the number is kept, but it does not name the game to a reader.
    let is_unnumbered = number.and(stated).is_some() && draughts::stated_type(document).is_none();
    let missing_number = number.filter(|_| stated.is_none());
    let is_unnamed = document.tag("Variant").is_none() && !is_othellos_own(document, &record.game);
    if is_unnamed && (is_unnumbered || needs_variant(record, games)) {
        document.set_tag("Variant", &record.game);
    }
    if let Some(number) = missing_number {
        document.set_tag(draughts::GAME_TYPE, number.to_string());
    }
    record.rules.own_text().into_iter().for_each(|text| document.set_tag(OPTIONS, text));
    if is_turned {
        document.set_tag(FIRST_PLAYER, "Black");
    }
    if record.rules.is_chess960() {
        document.set_tag("Variant", "Chess960");
    }
    if record.setup.fen.is_some() {
        document.set_tag("SetUp", "1");
    }
    let mut stated = document.tag("Result").into_iter().chain(document.result.as_deref());
    let discs = stated.find(|it| record.result.is_some() && read_discs(it) == record.result);
    let result = score(record.result.map(|it| if is_turned { turned(it) } else { it }));
    // After the moves, a result must be one word.
    let result = String::from_iter(discs.unwrap_or(result).split_whitespace());
    // A tag that names no winner, such as a forfeit's `+/-`, stays. So does a result after the moves
    // that contradicts the tag: only the author knows which is right.
    if record.result.is_some() {
        document.set_tag("Result", &result);
    }
    let own = document.result.as_deref().and_then(read_score);
    document.result = Some(own.map_or(result, |it| score(Some(it)).into()));
    for (name, unknown) in ROSTER {
        document.set_tag(name, document.tag(name).unwrap_or(unknown).to_owned());
    }
    document.tags.sort_by_key(|(name, _)| ROSTER.iter().take_while(|it| it.0 != name).count());
}

/// Rewrites each move of chess in standard algebraic notation. From a move that is illegal to the end
/// of its variation, they stay as they are.
fn standardise_moves(document: &mut Document, start: Arc<AnyPosition>) {
    // The positions before the last move and after it, in this variation and in those around it.
    let (mut line, mut outer) = ([None, Some(start)], Vec::new());
    for token in &mut document.tokens {
        match token {
            Token::Move(name) => {
                let after = line[1].as_ref().and_then(|position| play(position, name));
                line = [line[1].take(), after];
            }
            Token::Open => {
                let inner = [None, line[0].clone()];
                outer.push(std::mem::replace(&mut line, inner));
            }
            Token::Close => line = outer.pop().unwrap_or_default(),
            Token::Glyph(_) | Token::Comment(_) => {}
        }
    }
}

/// The position after the move called `name`, which is given its standard spelling.
fn play(position: &AnyPosition, name: &mut String) -> Option<Arc<AnyPosition>> {
    if name == NULL_MOVES[0] {
        let null_move = Sequel::after_null_move(!position.side_to_move(), Vec::new());
        let fen = null_move.after(&position.fen(Style::default())).ok()?.fen;
        return position.set_up(fen.as_deref(), "", Style::default(), &mut Vec::new()).ok();
    }
    let mv = position.read_move(name).ok()?;
    *name = position.recorded_name(mv);
    Some(position.step(mv))
}
