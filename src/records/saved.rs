//! Plyad's own saved games. `docs/playing.md` describes the format.

use std::io::Read;

use anyhow::{Context, Result, bail, ensure};

use super::Record;
use super::line::{Entry, entries};
use crate::game::{Side, quote};

const VERSION: u32 = 1;
const LARGEST_FILE: u64 = 1 << 20;
const SIDES: [&str; 2] = ["first", "second"];

/// Whether `text` begins as a saved game does, after any comments.
pub fn recognises(text: &str) -> bool {
    let mut lines = text.split(['\r', '\n']).map(|it| it.trim_start_matches('\u{feff}').trim());
    let first = lines.find(|it| !it.is_empty() && !it.starts_with('#'));
    first.and_then(|it| it.get(..10)).is_some_and(|it| it.eq_ignore_ascii_case("plyad-game"))
}

pub fn write(record: &Record) -> String {
    let rules = record.options();
    let entries = [
        ("plyad-game", Some(VERSION.to_string())),
        ("game", Some(record.game.clone())),
        ("options", rules.own_text()),
        ("komi", rules.komi),
        ("chess960", rules.chess960),
        ("rules", rules.ruleset),
        ("human", record.human.map(|side| SIDES[side.index()].into())),
        ("fen", record.setup.fen.clone()),
        ("moves", Some(record.setup.moves.clone()).filter(|moves| !moves.is_empty())),
    ];
    entries.into_iter().filter_map(|(key, value)| Some(format!("{key} {}\n", value?))).collect()
}

pub fn read(input: impl Read) -> Result<Record> {
    let mut bytes = Vec::new();
    input.take(LARGEST_FILE + 1).read_to_end(&mut bytes)?;
    ensure!(bytes.len() as u64 <= LARGEST_FILE, "the file is larger than 1 MiB");
    let (mut record, mut keys) = (Record::default(), Vec::new());
    for entry in entries(&bytes[..]) {
        let Entry { number, text, .. } = entry?;
        let mut take_line = |line: String| {
            let (key, value) = line.split_once(' ').unwrap_or((&line, ""));
            let key = key.to_ascii_lowercase();
            take(&mut record, &key, value)?;
            ensure!(!keys.contains(&key), "{} is given twice", quote(&key));
            keys.extend((key != "moves").then_some(key));
            Ok(())
        };
        text.and_then(&mut take_line).with_context(|| format!("line {number}"))?;
    }
    ensure!(!record.game.is_empty(), "the file names no game");
    Ok(record)
}

fn take(record: &mut Record, key: &str, value: &str) -> Result<()> {
    ensure!(key == "moves" || !value.is_empty(), "{} has no value", quote(key));
    match key {
        "plyad-game" => ensure!(
            value.parse() == Ok(VERSION),
            "its format is {}, and this Plyad reads only {VERSION}",
            quote(value)
        ),
        "game" => record.game = value.into(),
        "options" => record.rules.read_own(value)?,
        "komi" => record.rules.komi = Some(value.into()),
        "chess960" => record.rules.chess960 = Some(value.into()),
        "rules" => record.rules.ruleset = Some(value.into()),
        "human" => {
            let index = SIDES.iter().position(|side| side.eq_ignore_ascii_case(value));
            record.human = Some(Side::BOTH[index.context("expected first or second")?]);
        }
        "fen" => record.setup.fen = Some(value.into()),
        "moves" => record.setup.push(value),
        _ => bail!("unknown key {}", quote(key)),
    }
    Ok(())
}
