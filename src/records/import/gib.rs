//! GIB, which the Go server Tygem saves.
//!
//! A header of lines such as `\[GAMEBLACKNAME=Kim (3K)\]` lies between `\HS` and `\HE`. The game lies
//! between `\GS` and `\GE`: `INI` has the handicap, `STO` is a stone, and `SKI` is a pass.

use anyhow::{Context, Result, bail, ensure};

use super::{SgfBuilder, first_line, number, unreadable};
use crate::game::Side;
use crate::records::sgf::Document;

pub fn recognises(lines: &[&str]) -> bool {
    first_line(lines) == r"\HS"
}

pub fn read(lines: &[&str]) -> Result<Document> {
    let find = |marker| lines.iter().position(|&line| line == marker);
    let (start, end) = find(r"\GS").zip(find(r"\GE")).context("it is cut short")?;
    ensure!(!lines[end..].contains(&r"\GS"), "it holds several games, and GIB has room for one");
    let mut game = SgfBuilder::new(1, [19, 19])?;
    read_header(&lines[..start], &mut game)?;

    let (mut turn, mut unknown) = (Side::First, None);
    for index in start + 1..end {
        let words = Vec::from_iter(lines[index].split_whitespace());
        let mut take = || {
            let (side, place) = match words[..] {
                ["STO", _, _, colour @ ("1" | "2"), x, y, ..] => {
                    let side = if colour == "1" { Side::First } else { Side::Second };
                    (side, Some([number(x, "its column")?, number(y, "its row")?]))
                }
                ["SKI", ..] => (turn, None),
                ["INI", _, _, handicap, ..] => {
                    let handicap = number(handicap, "its handicap")?;
                    turn = if handicap > 1 { Side::Second } else { Side::First };
                    return game.give_handicap(handicap);
                }
                ["STO" | "INI", ..] => bail!("it lacks a field"),
                _ => {
                    unknown =
                        unknown.or(Some(index).filter(|_| game.moves() > 0 && !words.is_empty()));
                    return Ok(());
                }
            };
            // A line that is not understood may have taken a move back.
            if let Some(unknown) = unknown {
                bail!("it follows {}", unreadable(lines, unknown));
            }
            turn = !side;
            game.play(side, place)
        };
        take().with_context(|| unreadable(lines, index))?;
    }
    Ok(game.finish())
}

fn read_header(lines: &[&str], game: &mut SgfBuilder) -> Result<()> {
    let value = |key: &str| {
        let value_of = |line: &&str| {
            line.strip_prefix(r"\[")?.strip_prefix(key)?.strip_prefix('=').map(String::from)
        };
        let value = lines.iter().find_map(value_of)?;
        Some(value.trim_end_matches(']').trim_end_matches('\\').to_owned())
    };
    // Newer files have `GONGJE:65` in one list, and older ones `G65` in another.
    let field = |name: &str, letter: &str| {
        let listed = |key, prefix: &str| {
            value(key)?.split(',').find_map(|it| it.strip_prefix(prefix)).map(String::from)
        };
        let alone = || value(&format!("GAME{name}"));
        let text =
            listed("GAMEINFOMAIN", &format!("{name}:")).or_else(|| listed("GAMETAG", letter));
        text.or_else(alone).map(|it| number::<i32>(&it, name)).transpose()
    };

    for (side, key) in Side::BOTH.into_iter().zip(["GAMEBLACKNAME", "GAMEWHITENAME"]) {
        let player = value(key).unwrap_or_default();
        let parts = player.strip_suffix(')').and_then(|it| it.rsplit_once('('));
        let (name, rank) = parts.unwrap_or((&player, ""));
        game.set_player(side, name, rank);
    }
    game.set_date(&value("GAMEDATE").unwrap_or_default());
    game.set("PC", value("GAMEPLACE").unwrap_or_default());
    // The komi and the margin are in tenths of a point.
    let points =
        |tenths: Option<i32>| tenths.map_or(String::new(), |it| (f64::from(it) / 10.0).to_string());
    game.set("KM", points(field("GONGJE", "G")?));
    let margin = points(field("ZIPSU", "Z")?);
    let result = match field("GRLT", "W")? {
        Some(0) => format!("B+{margin}"),
        Some(1) => format!("W+{margin}"),
        Some(code @ 3..=8) => ["B+R", "W+R", "B+F", "W+F", "B+T", "W+T"][code as usize - 3].into(),
        _ => String::new(),
    };
    game.set("RE", result);
    Ok(())
}
