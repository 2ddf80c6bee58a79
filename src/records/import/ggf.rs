//! GGF, which the Othello server GGS and the program NBoard save.
//!
//! It has SGF's syntax, with the whole game in one node: `(;GM[Othello]BO[8 ---… *]B[d3//0.01]W[c5];)`.
//! `BO` is the size, the squares and the side to move. After a move come its evaluation and its time.

use anyhow::{Context, Result, bail, ensure};

use super::{SgfBuilder, number};
use crate::game::{Side, quote};
use crate::records::sgf::Document;

/// Translates a game that is in GGF. One that is in SGF stays as it is.
pub fn to_sgf(ggf: Document) -> Result<Document> {
    let value = |name| ggf.value(name).unwrap_or_default();
    if !["othello", "reversi"].contains(&&*value("GM").to_lowercase()) {
        return Ok(ggf);
    }
    ensure!(!value("TY").contains('a'), "it is a game of anti-Othello, which Plyad does not play");
    let board = value("BO");
    let (size, squares) = board.split_once(char::is_whitespace).unwrap_or(("8", ""));
    let size = number(size, "the size in BO")?;
    ensure!([4, 6, 8].contains(&size), "its board is of type {size}, and Plyad has 4, 6 and 8");
    let mut game = SgfBuilder::new(2, [size, size])?;
    set_up(&mut game, &squares.replace(char::is_whitespace, ""))
        .with_context(|| format!("BO has the value {}", quote(&board)))?;
    game.set_player(Side::First, &value("PB"), &value("RB"));
    game.set_player(Side::Second, &value("PW"), &value("RW"));
    game.set_date(&value("DT"));
    game.set("PC", value("PC"));
    game.set("RE", result(&value("RE")).unwrap_or_default());

    for (side, text) in ggf.nodes.iter().flat_map(|node| node.moves()) {
        let square = text.split('/').next().unwrap_or_default().trim().to_ascii_lowercase();
        let played = match square.as_bytes() {
            b"pa" | b"pass" | b"ps" | b"--" => game.play(side, None),
            &[x, y] => game
                .play(side, Some([i32::from(x) - i32::from(b'a'), i32::from(y) - i32::from(b'1')])),
            _ => Err(anyhow::anyhow!("it is no square")),
        };
        played.with_context(|| format!("cannot read the move {}", quote(text)))?;
    }
    Ok(game.finish())
}

/// Places the discs, unless they are those of the usual start.
fn set_up(game: &mut SgfBuilder, squares: &str) -> Result<()> {
    let size = usize::from(game.size[0]);
    let (edge, gap) = ("-".repeat((size + 1) * (size / 2 - 1)), "-".repeat(size - 2));
    if squares.is_empty() || squares == format!("{edge}O*{gap}*O{edge}*") {
        return Ok(());
    }
    ensure!(squares.len() == size * size + 1, "it has not {size}x{size} squares and a side");
    for (index, symbol) in squares.bytes().enumerate() {
        let side = match symbol {
            b'*' | b'X' | b'x' => Side::First,
            b'O' | b'o' => Side::Second,
            b'-' | b'.' if index < size * size => continue,
            _ => bail!("expected *, O or -"),
        };
        match index < size * size {
            true => game.place(side, [index % size, index / size].map(|it| it as i32))?,
            false => game.set("PL", ["B", "W"][side.index()]),
        }
    }
    Ok(())
}

/// SGF's form of Black's margin, which `:r` follows after a resignation and `:t` after a loss on time.
fn result(text: &str) -> Option<String> {
    let (margin, how) = text.split_once(':').unwrap_or((text, ""));
    let margin = margin.parse::<f64>().ok()?;
    let how = match how {
        "r" | "t" => how.to_uppercase(),
        // A fraction comes from the server's komi, which Plyad does not have.
        _ if margin.fract() != 0.0 => String::new(),
        _ => margin.abs().to_string(),
    };
    Some(if margin == 0.0 {
        "0".into()
    } else {
        format!("{}+{how}", if margin > 0.0 { "B" } else { "W" })
    })
}
