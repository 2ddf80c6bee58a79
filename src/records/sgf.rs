//! SGF files: reading their main lines, and writing one.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use sgf_parse::go::{Move, Point, Prop};
use sgf_parse::{Color, SgfNode};

use crate::engine::read_komi;
use crate::traits::{Cell, Ruleset, Side, quote};

const LARGEST_FILE: u64 = 4 << 20;
/// The parser's trees are dropped by recursion, so their depth needs a bound.
const MOST_NODES: usize = 20_000;

/// The parser takes a few hundred bytes for each value and each variation.
const MOST_VALUES: usize = 200_000;

/// A stone, or a pass.
pub type Stone = (Side, Option<Cell>);

/// The main line of a game.
#[derive(Default)]
pub struct Game {
    pub size: u8,
    /// In half points.
    pub komi: Option<i32>,
    /// `None` also for rules that Plyad does not know.
    pub ruleset: Option<Ruleset>,
    /// The number that `HA` gives.
    pub handicap: u32,
    /// The stones that were set up, and then the moves.
    pub stones: Vec<Stone>,
    /// How many were set up.
    pub fixed: usize,
    /// Whose turn it is, if the stones do not say.
    pub turn: Option<Side>,
    /// As it is written, such as `B+R` or `W+2.5`.
    pub result: String,
}

impl Game {
    /// The game as a file has it. `tags` are further properties of its root.
    pub fn write(&self, tags: &[(&str, String)]) -> String {
        let point = |cell: &Option<Cell>| {
            let letters =
                |&Cell { x, y }: &Cell| [x, self.size - 1 - y].map(|line| char::from(b'a' + line));
            String::from_iter(cell.iter().flat_map(letters))
        };
        let (setup, moves) = self.stones.split_at(self.fixed);
        let stones_of =
            |side| Vec::from_iter(setup.iter().filter(|it| it.0 == side).map(|it| point(&it.1)));
        let colour = |side: Side| ["B", "W"][side.index()];
        let head = [
            ("FF", Some("4".into())),
            ("GM", Some("1".into())),
            ("CA", Some("UTF-8".into())),
            ("SZ", Some(self.size.to_string())),
            ("KM", self.komi.map(|it| (f64::from(it) / 2.0).to_string())),
            ("RU", self.ruleset.map(|it| it.sgf_name().into())),
            ("HA", (self.handicap > 0).then(|| self.handicap.to_string())),
            ("PL", self.turn.filter(|_| moves.is_empty()).map(|side| colour(side).into())),
        ];
        let root = head.into_iter().map(|(name, value)| (name, Vec::from_iter(value)));
        let escaped = |value: &str| value.replace('\\', "\\\\").replace(']', "\\]");
        let root = root.chain(tags.iter().map(|(name, value)| (*name, vec![escaped(value)])));
        let root = root.chain([("AB", stones_of(Side::First)), ("AW", stones_of(Side::Second))]);
        // As typed properties, a square board's size would be written `9:9`, which SGF forbids.
        let property = |(name, values): (&str, _)| Prop::Unknown(name.into(), values);
        let root = root.filter(|it| !it.1.is_empty()).map(property).collect();
        let mut text = SgfNode::new(root, Vec::new(), true).serialize();
        // The library's trees are written by recursion, which a long game would overflow.
        text.pop();
        text.extend(
            moves.iter().map(|(side, cell)| format!(";{}[{}]", colour(*side), point(cell))),
        );
        text + ")\n"
    }
}

/// The contents of the file at `path`.
pub fn load(path: &Path) -> Result<String> {
    let metadata = std::fs::metadata(path)?;
    ensure!(metadata.is_file(), "it is not a file");
    ensure!(metadata.len() <= LARGEST_FILE, "it is larger than 4 MiB");
    Ok(decode(&std::fs::read(path)?))
}

/// The text of a file, in the encoding that it names.
pub fn decode(bytes: &[u8]) -> String {
    // In some East Asian encodings a character can end in the byte of a `]`.
    let label = bytes
        .windows(3)
        .position(|start| start == b"CA[")
        .and_then(|at| bytes[at + 3..].split(|&byte| byte == b']').next());
    let encoding = label.filter(|_| str::from_utf8(bytes).is_err()).and_then(Encoding::for_label);
    encoding.unwrap_or(UTF_8).decode(bytes).0.into()
}

/// Each game in `text`, up to just before move number `end`.
pub fn games(mut text: &str, end: Option<usize>) -> impl Iterator<Item = Result<Game>> {
    std::iter::from_fn(move || {
        let opens_game = |it: &(usize, &str)| text[it.0 + 1..].trim_start().starts_with(';');
        text = &text[text.match_indices('(').find(opens_game)?.0..];
        let tree = first_tree(text);
        text = tree.as_ref().map_or("", |tree| &text[tree.len()..]);
        Some(tree.and_then(|tree| read(tree, end)))
    })
}

/// The first of those.
pub fn first_game(text: &str, end: Option<usize>) -> Result<Game> {
    games(text, end).next().context("it holds no game")?
}

/// The game tree that `text` begins with, if it is small enough to hand to the parser.
fn first_tree(text: &str) -> Result<&str> {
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

fn read(tree: &str, end: Option<usize>) -> Result<Game> {
    let games = sgf_parse::go::parse(tree).map_err(|error| anyhow!("{error}"))?;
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
    let mut record = Game { size, ..Game::default() };
    for property in root.main_variation().flat_map(|node| setup_first(node.properties())) {
        let side =
            if matches!(property, Prop::B(_) | Prop::AB(_)) { Side::First } else { Side::Second };
        let moves = record.stones.len() - record.fixed;
        match property {
            Prop::KM(points) => {
                record.komi =
                    Some(read_komi(&points.to_string()).context("its komi is out of range")?)
            }
            Prop::RU(name) => record.ruleset = Ruleset::from_name(&name.text),
            Prop::RE(result) => record.result = result.text.trim().into(),
            Prop::HA(stones) => record.handicap = (*stones).clamp(0, 361) as u32,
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
