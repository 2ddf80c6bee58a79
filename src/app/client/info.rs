//! The `info` lines of a search.

use crate::game::{Proof, Value};

/// What one line says.
#[derive(Debug, Default)]
pub struct Info {
    pub depth: u64,
    pub nodes: u64,
    /// 1 for the best line.
    pub rank: u64,
    /// For the side to move.
    pub value: Option<Value>,
    pub visits: Option<u64>,
    pub line: Vec<String>,
    /// What follows `string`.
    pub remark: String,
}

impl Info {
    /// Reads the text after `info`. What it does not know, it skips.
    pub fn read(text: &str) -> Self {
        let words: Vec<&str> = text.split_whitespace().collect();
        let (words, remark) =
            words.split_at(words.iter().position(|&it| it == "string").unwrap_or(words.len()));
        let after =
            |name| words.iter().position(|&it| it == name).map_or(&[][..], |at| &words[at + 1..]);
        let number = |name| after(name).first()?.parse().ok();
        let mate = |moves: i16| match 2 * u32::from(moves.unsigned_abs()) {
            plies if moves > 0 => Value::Proven(Proof::Win(plies - 1)),
            plies => Value::Proven(Proof::Loss(plies)),
        };
        let value = match after("score") {
            ["cp", score, ..] => score.parse().ok().map(Value::from_centipawns),
            ["mate", moves, ..] => moves.parse().ok().map(mate),
            _ => None,
        };
        Self {
            depth: number("depth").unwrap_or(0),
            nodes: number("nodes").unwrap_or(0),
            rank: number("multipv").unwrap_or(1),
            value,
            visits: number("visits"),
            line: after("pv").iter().map(|&mv| mv.into()).collect(),
            remark: remark.get(1..).unwrap_or_default().join(" "),
        }
    }
}
