//! FENs for stones on a grid: `3/1x1/o2 x`, and the looser forms that people and GUIs write.

use anyhow::{Result, bail, ensure};
use nom::branch::alt;
use nom::character::complete::{one_of, u16};
use nom::combinator::{iterator, value, verify};
use nom::{IResult, Parser};

use super::{Layout, Side, Size, letter};
use crate::game::quote;

impl Layout {
    /// Reads a FEN for a board of the given size.
    pub fn read(fen: &str, size: Size) -> Result<Self> {
        let mut fields = fen.split_whitespace();
        let stones = read_board(without_hand(fields.next().unwrap_or_default()), size)?;
        let side = match fields.next() {
            Some("x" | "X" | "w" | "W") => Side::First,
            Some("o" | "O" | "b" | "B") => Side::Second,
            Some(other) => bail!("the side to move is {}, not x or o", quote(other)),
            None => side_by_count(&stones)?,
        };
        // Cute Chess adds the four last fields of a chess FEN, which mean nothing here.
        for (index, field) in fields.enumerate() {
            let harmless = index < 4 && (field == "-" || field.parse::<u32>().is_ok());
            ensure!(harmless, "unexpected {} after the side to move", quote(field));
        }
        Ok(Self { size, stones, side })
    }

    /// Writes the FEN in its standard form.
    pub fn fen(&self) -> String {
        let write_run = |run: &[Option<Side>]| match run[0] {
            Some(side) => letter(side).to_string().repeat(run.len()),
            None => run.len().to_string(),
        };
        let rows: Vec<String> = (self.stones.chunks(self.size.width.into()))
            .map(|row| row.chunk_by(|a, b| a == b).map(write_run).collect())
            .collect();
        format!("{} {}", rows.join("/"), letter(self.side))
    }
}

/// Drops the stones in hand that Cute Chess lists: `3/3/3[PPPPPpppp]`.
fn without_hand(board: &str) -> &str {
    let split = board.strip_suffix(']').and_then(|rest| rest.split_once('['));
    match split {
        Some((rows, hand)) if hand.chars().all(|symbol| "Pp-".contains(symbol)) => rows,
        _ => board,
    }
}

fn read_board(board: &str, size: Size) -> Result<Vec<Option<Side>>> {
    if !board.contains('/') {
        return read_cells(board, size.area());
    }
    let rows = board.split('/').count();
    ensure!(
        rows == usize::from(size.height),
        "it has {rows} rows, and the board has {}",
        size.height
    );
    let mut stones = Vec::new();
    for row in board.split('/') {
        stones.extend(read_cells(row, size.width.into())?);
    }
    Ok(stones)
}

fn read_cells(text: &str, expected: usize) -> Result<Vec<Option<Side>>> {
    let mut cells = Vec::new();
    let mut runs = iterator(text, run);
    for (stone, length) in &mut runs {
        ensure!(cells.len() + length <= expected, "{} has more than {expected} cells", quote(text));
        cells.resize(cells.len() + length, stone);
    }
    let rest = runs.finish().map_or(text, |(rest, ())| rest);
    ensure!(rest.is_empty(), "expected x, o or a gap at {}", quote(rest));
    ensure!(cells.len() == expected, "{} has {} cells, not {expected}", quote(text), cells.len());
    Ok(cells)
}

/// One stone, or a gap of some length.
fn run(text: &str) -> IResult<&str, (Option<Side>, usize)> {
    // A leading zero is most likely a mistyped `o`.
    let gap = verify(u16, |_| !text.starts_with('0'));
    alt((
        value((Some(Side::First), 1), one_of("xXP")),
        value((Some(Side::Second), 1), one_of("oOp")),
        value((None, 1), one_of("-.")),
        gap.map(|length| (None, length.into())),
    ))
    .parse(text)
}

fn side_by_count(stones: &[Option<Side>]) -> Result<Side> {
    let [x, o] = Side::BOTH.map(|side| stones.iter().filter(|&&stone| stone == Some(side)).count());
    ensure!(x.abs_diff(o) <= 1, "with {x} x and {o} o, it must say who is to move");
    Ok(if x > o { Side::Second } else { Side::First })
}
