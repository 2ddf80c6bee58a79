//! The formats of other programs, which Plyad reads and does not write.
//!
//! Each reader only translates its format into SGF or PGN. So a game gives the same record whatever
//! its file, and keeps its names and dates when `review` writes it.

pub mod ggf;
mod gib;
mod ngf;
mod psq;
mod ugf;
pub mod wthor;

use std::str::FromStr;

use anyhow::{Context, Result, ensure};

use super::handicap_stones;
use super::sgf::{Document, Node};
use crate::engine::Registry;
use crate::game::{Side, quote};

/// A text format that holds one game. Both functions get the lines, trimmed.
pub struct Importer {
    name: &'static str,
    recognises: fn(&[&str]) -> bool,
    read: fn(&[&str], &Registry) -> Result<Document>,
}

const IMPORTERS: [Importer; 4] = [
    Importer { name: "GIB", recognises: gib::recognises, read: |lines, _| gib::read(lines) },
    Importer { name: "NGF", recognises: ngf::recognises, read: |lines, _| ngf::read(lines) },
    Importer { name: "UGF", recognises: ugf::recognises, read: |lines, _| ugf::read(lines) },
    Importer { name: "PSQ", recognises: psq::recognises, read: psq::read },
];

/// The lines of `text`, trimmed, from the first that is not blank.
fn lines(text: &str) -> impl Iterator<Item = &str> {
    let ending = if text.contains('\n') { '\n' } else { '\r' };
    text.split(ending)
        .map(|line| line.trim_matches(|it: char| it.is_whitespace() || it.is_control()))
}

/// The importer for the format that `text` begins in.
pub fn recognise(text: &str) -> Option<&'static Importer> {
    /// Every format shows itself within this many lines.
    const HEAD: usize = 40;
    let head = Vec::from_iter(lines(text).take(HEAD));
    IMPORTERS.iter().find(|importer| (importer.recognises)(&head))
}

/// Whether `text` begins with a line that only these formats and saved games have. In NGF that is
/// the first move.
pub fn begins_game(text: &str) -> bool {
    [r"\HS", "[Header]", "Piskvorky ", "PMAB", "plyad-game "].iter().any(|it| text.starts_with(it))
}

impl Importer {
    pub fn convert(&self, text: &str, games: &Registry) -> Result<Document> {
        (self.read)(&Vec::from_iter(lines(text)), games)
            .with_context(|| format!("as {}", self.name))
    }
}

/// The first line that is not blank or a `#` comment.
fn first_line<'a>(lines: &[&'a str]) -> &'a str {
    lines.iter().find(|it| !it.is_empty() && !it.starts_with('#')).unwrap_or(&"")
}

/// The error for the line at `index`.
fn unreadable(lines: &[&str], index: usize) -> String {
    format!("line {}: cannot read {}", index + 1, quote(lines[index]))
}

/// Reads the number that `what` names.
fn number<T: FromStr>(text: &str, what: &str) -> Result<T> {
    text.trim().parse().ok().with_context(|| format!("{what} is {}", quote(text)))
}

/// An SGF game under construction.
struct SgfBuilder {
    /// The root, and then a node for each move.
    nodes: Vec<Node>,
    size: [u8; 2],
}

impl SgfBuilder {
    /// `kind` is SGF's number for the game.
    fn new(kind: u8, size @ [width, height]: [u8; 2]) -> Result<Self> {
        ensure!(size.iter().all(|it| (2..=25).contains(it)), "its board is {width}x{height}");
        let mut game = Self { nodes: vec![Node::default()], size };
        game.set("FF", "4");
        game.set("GM", kind);
        game.set(
            "SZ",
            if width == height { width.to_string() } else { format!("{width}:{height}") },
        );
        Ok(game)
    }

    /// Adds a value to a property of the root, unless the value is empty.
    fn set(&mut self, name: &str, value: impl ToString) {
        let value = value.to_string();
        if !value.trim().is_empty() {
            self.nodes[0].push(name, value.trim());
        }
    }

    /// Sets the date, from the first three numbers in `text`, if they look like one.
    fn set_date(&mut self, text: &str) {
        let words = text.split(|it: char| !it.is_ascii_digit());
        let numbers = words.filter_map(|it| it.parse::<u16>().ok());
        if let [year @ 1000u16..=9999, month @ 1..=12, day @ 1..=31] =
            Vec::from_iter(numbers.take(3))[..]
        {
            self.set("DT", format!("{year}-{month:02}-{day:02}"));
        }
    }

    fn set_player(&mut self, side: Side, name: &str, rank: &str) {
        self.set(["PB", "PW"][side.index()], name);
        self.set(["BR", "WR"][side.index()], rank);
    }

    /// Puts Black's handicap stones on the star points.
    fn give_handicap(&mut self, stones: u8) -> Result<()> {
        if stones > 1 {
            self.set("HA", stones);
            let cells = handicap_stones(self.size[0], stones.into(), false)
                .with_context(|| format!("its board has no place for {stones} handicap stones"))?;
            for cell in cells {
                self.place(Side::First, [cell.x, self.size[1] - 1 - cell.y].map(i32::from))?;
            }
        }
        Ok(())
    }

    /// SGF's name for a column and a row, which count from 0 at the top left.
    fn point(&self, place: [i32; 2]) -> Result<String> {
        let letter = |(line, lines): (i32, u8)| {
            u8::try_from(line).ok().filter(|&it| it < lines).map(|it| char::from(b'a' + it))
        };
        place
            .into_iter()
            .zip(self.size)
            .map(letter)
            .collect::<Option<_>>()
            .context("it is off the board")
    }

    /// Puts a stone on the board before the game begins.
    fn place(&mut self, side: Side, place: [i32; 2]) -> Result<()> {
        self.point(place).map(|point| self.set(["AB", "AW"][side.index()], point))
    }

    /// Adds a move. `None` is a pass.
    fn play(&mut self, side: Side, place: Option<[i32; 2]>) -> Result<()> {
        let point = place.map(|it| self.point(it)).transpose()?;
        self.nodes.push(Node::of_move(side, &point.unwrap_or_default()));
        Ok(())
    }

    fn moves(&self) -> usize {
        self.nodes.len() - 1
    }

    fn finish(self) -> Document {
        Document { nodes: self.nodes }
    }
}
