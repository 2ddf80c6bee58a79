//! UGF and UGI, which the Go server Pandanet saves.
//!
//! The section `[Header]` has lines such as `Size=19`. In `[Data]`, a move is its point, its colour and
//! its number, as in `QP,B1,1,0`. Number 0 is a stone that is set up, and the columns `Y` and `Z` are passes.

use anyhow::{Context, Result, bail, ensure};

use super::{SgfBuilder, first_line, number, unreadable};
use crate::game::Side;
use crate::records::sgf::Document;

pub fn recognises(lines: &[&str]) -> bool {
    first_line(lines).eq_ignore_ascii_case("[Header]")
}

/// The indices of the lines of the section called `name`.
fn section(lines: &[&str], name: &str) -> Result<std::ops::Range<usize>> {
    let mut starts = (0..lines.len()).filter(|&it| lines[it].eq_ignore_ascii_case(name));
    let start = 1 + starts.next().with_context(|| format!("it has no {name}"))?;
    ensure!(starts.next().is_none(), "it holds several games, and UGF has room for one");
    Ok(start..start + lines[start..].iter().take_while(|it| !it.starts_with('[')).count())
}

pub fn read(lines: &[&str]) -> Result<Document> {
    let header = &lines[section(lines, "[Header]")?];
    // A value is a list of fields, with commas between.
    let field = |key: &str, index: usize| {
        let mut pairs = header.iter().filter_map(|line| line.split_once('='));
        let value = pairs.find(|(name, _)| name.eq_ignore_ascii_case(key))?.1;
        value.split(',').nth(index).map(str::trim).filter(|it| !it.is_empty())
    };
    ensure!(field("Crypt", 0).is_none_or(|it| it == "0"), "it is encrypted");
    let size = number(field("Size", 0).unwrap_or("19"), "its size")?;
    let mut game = SgfBuilder::new(1, [size, size])?;
    for (side, key) in Side::BOTH.into_iter().zip(["PlayerB", "PlayerW"]) {
        game.set_player(side, field(key, 0).unwrap_or_default(), field(key, 1).unwrap_or_default());
    }
    game.set_date(field("Date", 0).unwrap_or_default());
    game.set("EV", field("Title", 1).unwrap_or_default());
    game.set("PC", field("Place", 0).unwrap_or_default());
    game.set("RU", field("Rule", 0).map_or("", |it| if it == "JPN" { "Japanese" } else { it }));
    game.set("HA", field("Hdcp", 0).filter(|&it| it != "0").unwrap_or_default());
    if let Some(komi) = field("Hdcp", 1) {
        game.set("KM", number::<f64>(komi, "its komi")?);
    }
    game.set("RE", result(field("Winner", 0), field("Winner", 1).unwrap_or_default()));

    let counts_from_bottom =
        field("CoordinateType", 0).is_some_and(|it| it.eq_ignore_ascii_case("IGS"));
    // A line that begins with a dot belongs to a commentary.
    let is_move = |&index: &usize| !lines[index].is_empty() && !lines[index].starts_with('.');
    for index in section(lines, "[Data]")?.filter(is_move) {
        read_move(lines[index], counts_from_bottom, &mut game)
            .with_context(|| unreadable(lines, index))?;
    }
    Ok(game.finish())
}

fn read_move(line: &str, counts_from_bottom: bool, game: &mut SgfBuilder) -> Result<()> {
    let line = line.to_ascii_uppercase();
    let [point, player, serial, ..] = Vec::from_iter(line.split(',').map(str::trim))[..] else {
        bail!("it lacks a field");
    };
    let side = match player.as_bytes() {
        [b'B', ..] => Side::First,
        [b'W', ..] => Side::Second,
        // It marks a place in the game, and is no move.
        b"MK" => return Ok(()),
        _ => bail!("its colour is not B or W"),
    };
    let &[x, y] = point.as_bytes() else { bail!("its point is not two letters") };
    let [column, row] = [x, y].map(|it| i32::from(it) - i32::from(b'A'));
    let place = [column, if counts_from_bottom { i32::from(game.size[1]) - 1 - row } else { row }];
    match number::<u32>(serial, "its number")? {
        _ if matches!(x, b'Y' | b'Z') => game.play(side, None),
        0 => game.place(side, place),
        _ => game.play(side, Some(place)),
    }
}

/// SGF's form of a result. A win is by a margin, by resignation (`C`), on time or by forfeit.
fn result(winner: Option<&str>, how: &str) -> String {
    match (winner, how.parse::<f64>()) {
        (Some(side @ ("B" | "W")), Ok(margin)) => format!("{side}+{margin}"),
        (Some(side @ ("B" | "W")), _) => format!("{side}+{}", if how == "C" { "R" } else { how }),
        (Some("D"), _) => "0".into(),
        _ => String::new(),
    }
}
