//! Portable Game Notation. For any game but chess, the tag `Variant` has the game's name.

mod syntax;

use anyhow::{Result, ensure};

pub use syntax::{Document, find_game};

use super::{Blame, Note, Record, RuleOptions, Setup, Source, Tags, read_score, score};
use crate::traits::quote;
use syntax::Token;

const MOST_MOVES: usize = 20_000;

/// `usual` is the game that a document without a `Variant` is of, if that is not chess.
pub fn read(mut document: Document, usual: Option<&str>) -> Result<Record> {
    let tag = |name| document.tag(name).filter(|it| !["", "?"].contains(it)).map(String::from);
    let variant = tag("Variant").or(usual.map(Into::into)).unwrap_or_default();
    let (game, is_chess960) = match &*variant.to_lowercase().replace([' ', '-'], "") {
        "" | "standard" | "normal" | "chess" | "classical" | "fromposition" => {
            ("chess".into(), false)
        }
        "chess960" | "fischerandom" | "fischerrandom" | "frc" | "freestyle" => {
            ("chess".into(), true)
        }
        _ => (variant, false),
    };
    let chess960 = is_chess960.then(|| "true".into());
    let rules = RuleOptions {
        komi: tag("Komi"),
        chess960,
        ruleset: tag("Rules").filter(|_| game != "chess"),
    };
    let (fen, players, stated) = (tag("FEN"), ["White", "Black"].map(tag), tag("Result"));
    ensure!(fen.is_some() || tag("SetUp").as_deref() != Some("1"), "it has a SetUp, but no FEN");
    if game == "chess" {
        // A move's number may lack its dot.
        document
            .tokens
            .retain(|it| !matches!(it, Token::Move(name) if name.parse::<u32>().is_ok()));
    }

    let (mut setup, mut result) =
        (Setup { fen, moves: String::new() }, stated.and_then(|it| read_score(&it)));
    for (_, token) in document.main_line() {
        match token {
            Token::Move(name) => setup.push(name),
            Token::Result(text) => result = result.or(read_score(text)),
            _ => {}
        }
    }
    ensure!(setup.plies() <= MOST_MOVES, "it has over {MOST_MOVES} moves");
    Ok(Record {
        game,
        rules,
        players,
        result,
        setup,
        source: Source::Pgn(document),
        ..Record::default()
    })
}

pub fn write(record: &Record, tags: Tags, notes: &[Note]) -> Result<String> {
    let mut document = match &record.source {
        Source::Pgn(document) => document.clone(),
        _ => document_of(record, tags)?,
    };
    if document.tags.is_empty() {
        document.tags = document_of(record, tags)?.tags;
    }
    annotate(&mut document, notes);
    let result = document.tokens.pop_if(|it| matches!(it, Token::Result(_)));
    document
        .tokens
        .extend(notes.get(record.setup.plies()).map(|it| Token::Comment(it.comment.clone())));
    document.tokens.push(result.unwrap_or(Token::Result(score(record.result).into())));
    let fields = Vec::from_iter(record.setup.fen.iter().flat_map(|fen| fen.split(' ')));
    let number = fields.get(5).and_then(|it| it.parse::<u16>().ok()).unwrap_or(1).max(1);
    Ok(document
        .write(2 * usize::from(number) + usize::from(matches!(fields.get(1), Some(&"b" | &"o")))))
}

fn document_of(record: &Record, given: Tags) -> Result<Document> {
    let now = humantime::format_rfc3339(std::time::SystemTime::now()).to_string();
    let (rules, [white, black]) = (record.options(), record.players.clone());
    let variant = (record.game != "chess").then(|| record.game.clone());
    let variant = variant.or(rules.is_chess960().then(|| "Chess960".into()));
    let roster = [
        ("Event", None),
        ("Site", None),
        ("Date", Some(now[..10].replace('-', "."))),
        ("Round", None),
        ("White", white),
        ("Black", black),
        ("Result", Some(score(record.result).into())),
    ];
    let mut tags =
        Vec::from(roster.map(|(name, value)| (name.to_owned(), value.unwrap_or("?".into()))));
    let others = [
        ("SetUp", record.setup.fen.as_ref().map(|_| "1".into())),
        ("FEN", record.setup.fen.clone()),
        ("Variant", variant),
        ("Komi", rules.komi),
        ("Rules", rules.ruleset),
    ];
    for (name, value) in
        given.iter().cloned().chain(others.into_iter().filter_map(|it| Some((it.0, it.1?))))
    {
        match tags.iter_mut().find(|it| it.0 == name) {
            Some(tag) => tag.1 = value,
            None => tags.push((name.into(), value)),
        }
    }
    let token = |name: &str| {
        let token = Token::Move(name.into());
        let reads_back = Document::parse(name).is_ok_and(|(it, _)| it.tokens == [token.clone()]);
        ensure!(reads_back, "PGN cannot hold a move called {}", quote(name));
        Ok(token)
    };
    Ok(Document {
        tags,
        tokens: record.setup.moves.split_whitespace().map(token).collect::<Result<_>>()?,
    })
}

/// A note comes after whatever was said of its move before. A glyph that is there stays the only one.
fn annotate(document: &mut Document, notes: &[Note]) {
    let moves = document.main_line().filter(|it| matches!(it.1, Token::Move(_)));
    let has_result = matches!(document.tokens.last(), Some(Token::Result(_)));
    let steps = Vec::from_iter(
        moves.map(|it| it.0).chain([document.tokens.len() - usize::from(has_result)]),
    );
    for (step, note) in steps.windows(2).zip(notes).rev() {
        let (after, end) = (step[0] + 1, step[1]);
        let own = document.tokens[after..end].iter().take_while(|it| **it != Token::Open);
        let (count, is_judged) =
            (own.clone().count(), own.clone().any(|it| matches!(it, Token::Glyph(1..=6))));
        if !note.variation.is_empty() {
            let moves = note.variation.iter().cloned().map(Token::Move);
            document
                .tokens
                .splice(end..end, [Token::Open].into_iter().chain(moves).chain([Token::Close]));
        }
        if !note.comment.is_empty() {
            document.tokens.insert(after + count, Token::Comment(note.comment.clone()));
        }
        if let Some(blame) = note.blame.filter(|_| !is_judged) {
            let number = match blame {
                Blame::Inaccuracy => 6,
                Blame::Mistake => 2,
                Blame::Blunder => 4,
            };
            document.tokens.insert(after, Token::Glyph(number));
        }
    }
}
