//! NGF, which the Go servers WBaduk and Cyberoro save.
//!
//! The header is a fixed list of lines. A move is `PM`, two letters that count the moves, the colour,
//! and the column and the row. Those count from `B`, and `AA` is a pass: `PMABBREER` is Black at R16.

use anyhow::{Context, Result, ensure};

use super::{SgfBuilder, number, unreadable};
use crate::game::Side;
use crate::records::sgf::Document;

/// The line that each field of the header is on.
struct Header {
    size: usize,
    black: usize,
    handicap: usize,
    komi: usize,
    date: usize,
    result: Option<usize>,
    moves: usize,
}

const WHITE: usize = 2;
const USUAL: Header =
    Header { size: 1, black: 3, handicap: 5, komi: 7, date: 8, result: Some(10), moves: 11 };
/// That of old files, in which each of its lines begins with `GI`.
const OLD: Header =
    Header { size: 6, black: 1, handicap: 7, komi: 9, date: 5, result: None, moves: 10 };

fn header(lines: &[&str]) -> (&'static Header, &'static str) {
    let is_old =
        lines.len() > OLD.moves && lines[..=OLD.moves].iter().all(|it| it.starts_with("GI"));
    if is_old { (&OLD, "GI") } else { (&USUAL, "") }
}

fn read_move(line: &str) -> Option<(Side, Option<[i32; 2]>)> {
    let &[b'P', b'M', _, _, colour @ (b'B' | b'W'), x @ b'A'..=b'Z', y @ b'A'..=b'Z', ..] =
        line.as_bytes()
    else {
        return None;
    };
    let place = ([x, y] != *b"AA").then(|| [x, y].map(|it| i32::from(it) - i32::from(b'B')));
    Some((if colour == b'B' { Side::First } else { Side::Second }, place))
}

pub fn recognises(lines: &[&str]) -> bool {
    let (header, prefix) = header(lines);
    let is_number = |index: usize| lines[index][prefix.len()..].trim().parse::<u16>().is_ok();
    let has_move = lines.iter().skip(header.moves + 1).any(|it| read_move(it).is_some());
    lines.len() > header.moves
        && is_number(header.size)
        && is_number(header.moves)
        && (has_move || lines[header.moves] == "0" && lines[header.date].ends_with(']'))
}

pub fn read(lines: &[&str]) -> Result<Document> {
    let (header, prefix) = header(lines);
    let field = |index: usize| &lines[index][prefix.len()..];
    let size = number(field(header.size), "its size")?;
    let mut game = SgfBuilder::new(1, [size, size])?;
    for (side, index) in [(Side::First, header.black), (Side::Second, WHITE)] {
        let (name, rank) = field(index).rsplit_once(' ').unwrap_or((field(index), ""));
        game.set_player(side, name, rank);
    }
    game.set("GN", field(0));
    let date = field(header.date);
    match date.get(..8).filter(|it| it.bytes().all(|byte| byte.is_ascii_digit())) {
        Some(digits) => game.set_date(&[&digits[..4], &digits[4..6], &digits[6..]].join("-")),
        None => game.set_date(date),
    }
    let handicap = number(field(header.handicap), "its handicap")?;
    let komi: f64 = number(field(header.komi), "its komi")?;
    // An even game's komi is written without its half point.
    game.set("KM", if handicap == 0 && komi.fract() == 0.0 { komi + 0.5 } else { komi });
    game.set("RE", header.result.and_then(|it| result(field(it))).unwrap_or_default());
    game.give_handicap(handicap)?;

    for index in (header.moves + 1..lines.len()).filter(|&it| lines[it].starts_with("PM")) {
        let (side, place) = read_move(lines[index]).with_context(|| unreadable(lines, index))?;
        game.play(side, place).with_context(|| unreadable(lines, index))?;
    }
    // Some servers count one move too many.
    let (stated, found) = (number::<usize>(field(header.moves), "its length")?, game.moves());
    ensure!(found + 1 >= stated, "it is cut short: it has {found} of its {stated} moves");
    Ok(game.finish())
}

/// SGF's form of a result, which NGF words in the player's language.
fn result(text: &str) -> Option<String> {
    // After `>>` come both sides' points.
    let text = text.split(">>").next()?.to_lowercase();
    let has = |words: &[&str]| words.iter().any(|it| text.contains(it));
    let is_black = has(&["black", "흑", "黒", "黑"]);
    if is_black == has(&["white", "백", "白"]) {
        return None;
    }
    let winner = if is_black != has(&["lose", "패", "負", "负"]) { "B" } else { "W" };
    let mut numbers = text.split(|it: char| !it.is_ascii_digit() && it != '.');
    let how = match numbers.rfind(|it| it.parse::<f64>().is_ok()) {
        _ if has(&["resign", "불계", "中押", "中盘", "中盤"]) => "R".into(),
        _ if has(&["time", "시간", "時間", "时间", "超时"]) => "T".into(),
        Some(points) if has(&["반", "半"]) => format!("{points}.5"),
        None if has(&["반", "半"]) => "0.5".into(),
        points => points.unwrap_or_default().to_owned(),
    };
    Some(format!("{winner}+{how}"))
}
