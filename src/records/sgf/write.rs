//! From a record to a game tree.

use anyhow::{Context, Result, ensure};

use super::notes::annotate;
use super::terms::{read_result, write_result};
use super::{Board, Document, GAME, GO, Node, OPTIONS, colour, sized_name};
use crate::engine::Registry;
use crate::game::Side;
use crate::game::grid::{Size, Stones};
use crate::games::{Ruleset, points, read_komi};
use crate::records::{Note, Record, Source, Tags};

pub fn write(record: &Record, games: &Registry, tags: Tags, notes: &[Note]) -> Result<String> {
    let board = &Board::of_game(games, &record.game)?;
    let mut document = match &record.source {
        Source::Sgf(document) => document.clone(),
        _ => document_of(record, board, tags)?,
    };
    document.set("CA", "UTF-8");
    record.rules.own_text().iter().for_each(|text| document.set(OPTIONS, text));
    if !games.is_same(&record.game, &sized_name(games, &board.game.family, board.size)) {
        document.set(GAME, &record.game);
    }
    annotate(&mut document, board, notes)?;
    Ok(document.to_string())
}

fn document_of(record: &Record, board: &Board, tags: Tags) -> Result<Document> {
    let start = match &record.setup.fen {
        Some(fen) => Stones::read(fen, board.size).ok().context(
            "SGF cannot hold the ko, passes, prisoners or pieces of its first position, but PGN can",
        )?,
        None => Stones::new(board.size, Side::First, |_| None),
    };
    let stones = Side::BOTH.map(|side| {
        Vec::from_iter(start.placed().filter(|it| it.1 == side).map(|it| board.point(it.0)))
    });
    let (mut komi, ruleset, mut handicap) =
        (record.rules.half_points(), record.rules.ruleset(), record.handicap);
    // Readers take such stones for a handicap, and add its points.
    if board.number == GO && handicap == 0 && stones[1].is_empty() {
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
    // The file that the game came from has the last word on how a term is spelled.
    let stated = record.stated.clone();
    let komi = stated.komi.filter(|it| read_komi(it).ok() == komi).or(komi.map(points));
    let names_these = |name: &String| {
        Ruleset::from_name(name)
            .unwrap_or(Ruleset::usual_for(record.rules.half_points().unwrap_or(0)))
            == ruleset.unwrap_or_default()
    };
    let usual_name = ruleset.map(|it| it.sgf_name(handicap)).or(board.game.sgf_rules.as_deref());
    let rules = stated.rules.filter(names_these).or(usual_name.map(Into::into));
    let result = stated.result.filter(|it| read_result(it) == record.result);
    let head = [
        ("FF", Some("4".into())),
        ("GM", Some(board.number.to_string())),
        ("CA", Some("UTF-8".into())),
        ("SZ", Some(if width == height { width.to_string() } else { format!("{width}:{height}") })),
        ("KM", komi),
        ("RU", rules),
        ("HA", (handicap > 0).then(|| handicap.to_string())),
        (
            "PL",
            (record.setup.moves.is_empty() && record.setup.fen.is_some())
                .then(|| colour(start.side).into()),
        ),
        ("PB", record.players[0].clone()),
        ("PW", record.players[1].clone()),
        ("RE", result.or(record.result.map(write_result))),
    ];
    let mut root = Node::default();
    let head = head.into_iter().filter_map(|(name, value)| Some((name, value?)));
    head.chain(tags.iter().cloned()).for_each(|(name, value)| root.push(name, &value));
    for (name, points) in ["AB", "AW"].into_iter().zip(stones) {
        points.iter().for_each(|point| root.push(name, point));
    }

    let mut nodes = vec![root];
    nodes.extend(board.nodes(start.side, record.setup.moves.split_whitespace())?);
    for sequel in &record.sequels {
        ensure!(sequel.edits.is_empty(), "only the file that it came from can hold its edits");
        if sequel.moves.is_empty() {
            let mut node = Node::default();
            node.push("PL", colour(sequel.turn));
            nodes.push(node);
        }
        nodes.extend(board.nodes(sequel.turn, sequel.moves.iter().map(String::as_str))?);
    }
    Ok(Document { nodes })
}
