//! Loading the main line of an SGF file.

use std::fs::File;
use std::io::Read;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use sgf_parse::Color;
use sgf_parse::go::{Move, Point, Prop};

use super::record::Record;
use crate::engine::read_komi;
use crate::traits::{Cell, Side, quote};

const LARGEST_FILE: u64 = 4 << 20;
/// The parser's trees are dropped by recursion, so their depth needs a bound.
const MOST_NODES: usize = 20_000;

/// The parser takes a few hundred bytes for each value and each variation.
const MOST_VALUES: usize = 200_000;

fn read_text(mut file: impl Read) -> Result<String> {
    let mut bytes = Vec::new();
    file.read_to_end(&mut bytes)?;
    // In some East Asian encodings a character can end in the byte of a `]`.
    let label = bytes
        .windows(3)
        .position(|start| start == b"CA[")
        .and_then(|at| bytes[at + 3..].split(|&byte| byte == b']').next());
    let encoding = label.filter(|_| str::from_utf8(&bytes).is_err()).and_then(Encoding::for_label);
    first_game(&encoding.unwrap_or(UTF_8).decode(&bytes).0).map(Into::into)
}

/// The first game tree, if it is small enough to hand to the parser.
fn first_game(text: &str) -> Result<&str> {
    let opens_game = |&(index, _): &(usize, &str)| text[index + 1..].trim_start().starts_with(';');
    let text = &text[text.match_indices('(').find(opens_game).context("it holds no game")?.0..];
    let (mut depth, mut nodes, mut values, mut value_start, mut is_escaped) =
        (0, 0, 0, None, false);
    for (index, byte) in text.bytes().enumerate() {
        match (value_start, byte) {
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(_), b'\\') => is_escaped = true,
            (Some(start), b']') => {
                // A rectangle such as `aa:ss` is spread out into its points.
                nodes += 10 * usize::from(index == start + 6 && text.as_bytes()[start + 3] == b':');
                value_start = None;
            }
            (None, b'[') => (value_start, values) = (Some(index), values + 1),
            (None, b';') => nodes += 1,
            (None, b'(') => (depth, values) = (depth + 1, values + 1),
            (None, b')') if depth == 1 => return Ok(&text[..=index]),
            (None, b')') => depth -= 1,
            _ => {}
        }
        ensure!(nodes.max(depth) <= MOST_NODES, "its game has over {MOST_NODES} nodes");
        ensure!(values <= MOST_VALUES, "its game has over {MOST_VALUES} values and variations");
    }
    bail!("its game has no end")
}

/// The game in the file, up to just before move number `end`. `empty` gives what the file does not.
pub fn load(path: &str, end: Option<usize>, empty: Record) -> Result<Record> {
    let metadata = std::fs::metadata(path)?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(metadata.len() <= LARGEST_FILE, "it is larger than 4 MiB");
    read(File::open(path)?.take(LARGEST_FILE), end, empty)
}

/// The same for a file that is open.
pub fn read(file: impl Read, end: Option<usize>, empty: Record) -> Result<Record> {
    let games = sgf_parse::go::parse(&read_text(file)?).map_err(|error| anyhow!("{error}"))?;
    let root = games.first().context("it holds no game")?;
    let size = match root.get_property("SZ") {
        None => 19,
        Some(&Prop::SZ((width @ 2..=19, height))) if width == height => width,
        Some(_) => bail!("its board is not a square from 2 to 19"),
    };
    let vertex = |point: &Point| {
        ensure!(point.x < size && point.y < size, "a stone is off the board");
        Ok(Cell { x: point.x, y: size - 1 - point.y })
    };
    let mut record = Record { size, ..empty };
    for property in root.main_variation().flat_map(|node| setup_first(node.properties())) {
        let side =
            if matches!(property, Prop::B(_) | Prop::AB(_)) { Side::First } else { Side::Second };
        let moves = record.stones.len() - record.fixed;
        match property {
            Prop::KM(points) => {
                record.komi = read_komi(&points.to_string()).context("its komi is out of range")?
            }
            Prop::PL(colour) => {
                record.turn = Some(if *colour == Color::Black { Side::First } else { Side::Second })
            }
            Prop::B(_) | Prop::W(_) if end.is_some_and(|end| moves + 1 >= end) => {
                record.turn = Some(side);
                break;
            }
            Prop::B(mv) | Prop::W(mv) => {
                let point = match mv {
                    // Old files write a pass as `tt`.
                    Move::Pass | Move::Move(Point { x: 19, y: 19 }) => None,
                    Move::Move(point) => Some(vertex(point)?),
                };
                record.stones.push((side, point));
                record.turn = None;
            }
            Prop::AB(points) | Prop::AW(points) if moves == 0 => {
                let mut vertices = points.iter().map(vertex).collect::<Result<Vec<_>>>()?;
                vertices.sort_by_key(|vertex| (vertex.y, vertex.x));
                record.stones.extend(vertices.into_iter().map(|vertex| (side, Some(vertex))));
                record.fixed = record.stones.len();
            }
            Prop::AE(points) if moves == 0 => {
                let cleared = points.iter().map(vertex).collect::<Result<Vec<_>>>()?;
                record.stones.retain(|(_, stone)| stone.is_none_or(|it| !cleared.contains(&it)));
                record.fixed = record.stones.len();
            }
            Prop::AB(_) | Prop::AW(_) | Prop::AE(_) => {
                bail!("it edits the board during the game")
            }
            Prop::Invalid(name, values)
                if ["B", "W", "AB", "AW", "KM", "PL"].contains(&name.as_str()) =>
            {
                ensure!(
                    name == "KM" && values.concat().is_empty(),
                    "{name} has the value {}",
                    quote(&values.concat())
                );
            }
            _ => {}
        }
    }
    Ok(record)
}

/// A node's properties are in no order, but its move comes after all else.
fn setup_first<'a>(properties: impl Iterator<Item = &'a Prop>) -> Vec<&'a Prop> {
    let mut properties: Vec<_> = properties.collect();
    properties.sort_by_key(|property| {
        (matches!(property, Prop::B(_) | Prop::W(_)), !matches!(property, Prop::AE(_)))
    });
    properties
}
