//! From a record to a game tree.

use anyhow::{Context, Result, bail, ensure};

use super::syntax::{Property, Token};
use super::{Board, Document, Kind, colour, mover};
use crate::games::{Layout, Size};
use crate::records::{Blame, Manner, Note, Record, Source, Tags, points};
use crate::traits::{Outcome, Side, quote};

pub fn write(record: &Record, tags: Tags, notes: &[Note]) -> Result<String> {
    let board = board(&record.game)?;
    let mut document = match &record.source {
        Source::Sgf(document) => document.clone(),
        _ => document_of(record, board, tags)?,
    };
    if let Some(Token::Node(root)) = document.tokens.iter_mut().find(|it| **it != Token::Open) {
        match root.iter_mut().find(|it| it.0 == "CA") {
            Some(charset) => *charset = property("CA", "UTF-8"),
            None => root.push(property("CA", "UTF-8")),
        }
        let plies =
            record.setup.plies() + record.sequels.iter().map(|it| it.moves.len()).sum::<usize>();
        notes.get(plies).into_iter().for_each(|note| add_note(root, note));
    }
    annotate(&mut document, board, notes)?;
    Ok(document.to_string())
}

fn property(name: &str, value: impl ToString) -> Property {
    (name.into(), vec![value.to_string()])
}

fn board(game: &str) -> Result<Board> {
    let (family, size) = game.split_once(':').unwrap_or((game, ""));
    let kind = match family {
        "go" => Kind::Go,
        "othello" | "reversi" => Kind::Othello,
        "gomoku" | "gomokufreestyle" => Kind::Gomoku,
        _ => bail!("SGF is for Go, Othello and gomoku, but PGN is for any game"),
    };
    let sides = <[&str; 2]>::from(size.split_once('x').unwrap_or((size, size)));
    let [width, height] = sides.map(|it| it.parse().unwrap_or(kind.usual_size()));
    Ok(Board { kind, size: Size { width, height } })
}

/// A node for each of the moves called `names`, which `side` begins.
fn nodes<'a>(
    board: Board,
    side: Side,
    names: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<Token>> {
    let node = |(name, side): (&str, Side)| {
        let point = match name {
            "pass" => String::new(),
            _ => board.point(
                board.cell_named(name).with_context(|| format!("{} is no point", quote(name)))?,
            ),
        };
        Ok(Token::Node(vec![property(colour(side), point)]))
    };
    names.into_iter().zip([side, !side].into_iter().cycle()).map(node).collect()
}

fn result((outcome, manner): (Outcome, Manner)) -> String {
    let how = match manner {
        Manner::Unstated => String::new(),
        Manner::Count(lead) => points(lead),
        Manner::Resignation => "R".into(),
        Manner::Time => "T".into(),
        Manner::Forfeit => "F".into(),
    };
    match outcome {
        Outcome::Win(side) => format!("{}+{how}", colour(side)),
        Outcome::Draw => "0".into(),
    }
}

fn document_of(record: &Record, board: Board, tags: Tags) -> Result<Document> {
    let start = match &record.setup.fen {
        Some(fen) => Layout::read(fen, board.size).ok().context(
            "SGF cannot hold the ko, passes or prisoners of its first position, but PGN can",
        )?,
        None => Layout::new(board.size, Side::First, |_| None),
    };
    let stones = Side::BOTH.map(|side| {
        Vec::from_iter(start.placed().filter(|it| it.1 == side).map(|it| board.point(it.0)))
    });
    let (mut komi, ruleset, mut handicap) =
        (record.rules.half_points(), record.rules.ruleset(), record.handicap);
    // Readers take such stones for a handicap, and add its points.
    if board.kind == Kind::Go && handicap == 0 && stones[1].is_empty() {
        let first_move = usize::from(
            start.side == Side::First
                && record
                    .setup
                    .moves
                    .split(' ')
                    .next()
                    .is_some_and(|it| !["", "pass"].contains(&it)),
        );
        handicap = Some(stones[0].len() + first_move).filter(|&it| it > 1).unwrap_or(0) as u32;
        komi =
            komi.map(|komi| komi - 2 * ruleset.map_or(0, |it| it.handicap_points(handicap)) as i32);
    }
    let Size { width, height } = board.size;
    let is_freestyle = record.game.starts_with("gomokufreestyle");
    let head = [
        ("FF", Some("4".into())),
        ("GM", Some((board.kind as u8).to_string())),
        ("CA", Some("UTF-8".into())),
        ("SZ", Some(if width == height { width.to_string() } else { format!("{width}:{height}") })),
        ("KM", komi.map(points)),
        (
            "RU",
            ruleset.map(|it| it.sgf_name()).or(is_freestyle.then_some("Freestyle")).map(Into::into),
        ),
        ("HA", (handicap > 0).then(|| handicap.to_string())),
        (
            "PL",
            (record.setup.moves.is_empty() && record.setup.fen.is_some())
                .then(|| colour(start.side).into()),
        ),
        ("PB", record.players[0].clone()),
        ("PW", record.players[1].clone()),
        ("RE", record.result.map(result)),
    ];
    let head = head
        .into_iter()
        .filter_map(|(name, value)| Some((name, value?)))
        .chain(tags.iter().cloned());
    let set_up =
        ["AB", "AW"].map(String::from).into_iter().zip(stones).filter(|it| !it.1.is_empty());
    let root = head.map(|(name, value)| property(name, value)).chain(set_up).collect();

    let mut tokens = vec![Token::Open, Token::Node(root)];
    tokens.extend(nodes(board, start.side, record.setup.moves.split_whitespace())?);
    for sequel in &record.sequels {
        ensure!(sequel.edits.is_empty(), "only the file that it came from can hold its edits");
        tokens.extend(
            sequel.moves.is_empty().then(|| Token::Node(vec![property("PL", colour(sequel.turn))])),
        );
        tokens.extend(nodes(board, sequel.turn, sequel.moves.iter().map(String::as_str))?);
    }
    tokens.push(Token::Close);
    Ok(Document { tokens })
}

/// A comment is added to any that is there. A variation comes after those that are.
fn annotate(document: &mut Document, board: Board, notes: &[Note]) -> Result<()> {
    let (mut moves, mut last) = (Vec::new(), None);
    for (index, node) in document.main_line() {
        for side in node.iter().flat_map(|it| mover(&it.0).into_iter().cycle().take(it.1.len())) {
            // That is a pass which was left out.
            moves.extend((board.kind == Kind::Othello && last == Some(side)).then_some(None));
            moves.push(Some((index, side)));
            last = Some(side);
        }
    }
    let noted =
        Vec::from_iter(moves.into_iter().zip(notes).filter_map(|(mv, note)| Some((mv?, note))));
    for &((index, _), note) in &noted {
        if let Token::Node(node) = &mut document.tokens[index] {
            add_note(node, note);
        }
    }
    for &((index, side), note) in noted.iter().rev().filter(|it| !it.1.variation.is_empty()) {
        let nodes = nodes(board, side, note.variation.iter().map(String::as_str))?;
        branch(&mut document.tokens, index, nodes);
    }
    Ok(())
}

fn add_note(node: &mut Vec<Property>, note: &Note) {
    let is_judged = node.iter().any(|it| ["BM", "DO", "IT", "TE"].contains(&&*it.0));
    node.extend(note.blame.filter(|_| !is_judged).map(|blame| match blame {
        Blame::Inaccuracy => property("DO", ""),
        Blame::Mistake => property("BM", 1),
        Blame::Blunder => property("BM", 2),
    }));
    match node.iter_mut().find(|it| it.0 == "C").and_then(|it| it.1.last_mut()) {
        _ if note.comment.is_empty() => {}
        Some(comment) => *comment = format!("{}\n\n{}", comment.trim_end(), note.comment),
        None => node.push(property("C", &note.comment)),
    }
}

/// Makes `nodes` a sibling of the node at `index`, unless that is the root.
fn branch(tokens: &mut Vec<Token>, index: usize, nodes: Vec<Token>) {
    if tokens[..index].iter().all(|it| *it == Token::Open) {
        return;
    }
    // A node that already begins a variation is within a bracket of its own.
    let has_siblings = tokens[index - 1] == Token::Open;
    let mut depth = 1 + i32::from(has_siblings);
    let closes = |token: &Token| {
        depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
        depth == 0
    };
    let end = index + tokens[index..].iter().position(closes).expect("the brackets match");
    tokens.splice(end..end, [Token::Open].into_iter().chain(nodes).chain([Token::Close]));
    if !has_siblings {
        tokens.insert(end, Token::Close);
        tokens.insert(index, Token::Open);
    }
}
