//! Files with a position on each line.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::client::Setup;
use crate::engine::Engine;
use crate::lines::Lines;
use crate::traits::{mask_quotes, quote};

/// Calls `visit` with the number and the text of each line that is not blank or a comment, with
/// single spaces, until it returns false. No path, or `-`, means stdin.
pub fn for_each_line(
    path: Option<&Path>,
    visit: impl FnMut(u64, Result<&str>) -> Result<bool>,
) -> Result<()> {
    let Some(path) = path.filter(|path| path.as_os_str() != "-") else {
        return for_each_line_of(io::stdin(), "stdin", visit);
    };
    let name = path.display().to_string();
    for_each_line_of(File::open(path).with_context(|| format!("cannot read {name}"))?, &name, visit)
}

/// The same for any `source`, which errors call `name`.
pub fn for_each_line_of(
    source: impl Read,
    name: &str,
    mut visit: impl FnMut(u64, Result<&str>) -> Result<bool>,
) -> Result<()> {
    for (line, number) in Lines::new(source).zip(1..) {
        let (line, flaw) = line.with_context(|| format!("cannot read {name}"))?;
        let text = &line[..mask_quotes(&line).find('#').unwrap_or(line.len())];
        // A comment may hold anything.
        let flaw = flaw.filter(|_| text.len() == line.len());
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        let goes_on = match flaw {
            Some(flaw) => visit(number, Err(flaw.error(&line)))?,
            None => text.is_empty() || visit(number, Ok(&text))?,
        };
        if !goes_on {
            break;
        }
    }
    Ok(())
}

/// Sets an engine to the position in `text`.
pub fn set_up(engine: &mut Engine, text: &str) -> Result<()> {
    read(text, |it| engine.set_position(it.fen.as_deref(), &it.moves).map(drop)).map(drop)
}

/// Offers each way of taking `text` to `accept`, which knows the game. If it takes none, the error
/// is that of the likeliest.
pub fn read(text: &str, mut accept: impl FnMut(&Setup) -> Result<()>) -> Result<Setup> {
    let mut first_error = None;
    for reading in readings(text)? {
        match accept(&reading) {
            Ok(()) => return Ok(reading),
            Err(error) => first_error.get_or_insert(error),
        };
    }
    Err(first_error.expect("there is a reading"))
}

fn readings(text: &str) -> Result<Vec<Setup>> {
    let words: Vec<&str> = text.split_whitespace().collect();
    let is = |index: usize, name: &str| {
        words.get(index).is_some_and(|word| word.eq_ignore_ascii_case(name))
    };
    let mut quotes = 0;
    let is_moves = |&index: &usize| {
        quotes += words[index].matches('"').count();
        is(index, "moves") && quotes % 2 == 0
    };
    let end = (0..words.len()).find(is_moves).unwrap_or(words.len());
    let moves = words.get(end + 1..).unwrap_or_default().join(" ");
    let first = *words.first().context("the position is empty")?;

    if is(0, "startpos") {
        ensure!(end == 1, "expected 'moves' after 'startpos', found {}", quote(words[1]));
        return Ok(vec![Setup { fen: None, moves }]);
    }
    let as_fen = Setup { fen: Some(words[usize::from(is(0, "fen"))..end].join(" ")), moves };
    let as_moves = Setup { fen: None, moves: text.into() };
    // Only the game can tell which it is. This settles no more than whose error is shown.
    let is_like_fen = is(0, "fen")
        || first.contains(['/', '-', '.'])
        || (first.len() > 6 && !first.contains(char::is_numeric));
    Ok(if is_like_fen { vec![as_fen, as_moves] } else { vec![as_moves, as_fen] })
}
