//! Games that do not go on by turns alone.

use anyhow::{Context, Result};

use super::Setup;
use crate::game::grid::{Size, Stones};
use crate::game::{Cell, Side};

/// Play that goes on after an edit of the board, out of turn, after two passes, or after a null move.
#[derive(Clone, Debug, PartialEq)]
pub struct Sequel {
    /// The board of a game of stones. It is `None` after a null move of chess.
    size: Option<Size>,
    /// What is put on some cells first.
    pub edits: Vec<(Cell, Option<Side>)>,
    pub turn: Side,
    pub moves: Vec<String>,
}

impl Sequel {
    /// The play after a null move of chess, which gives `turn` the move.
    pub fn after_null_move(turn: Side, moves: Vec<String>) -> Self {
        Self { size: None, edits: Vec::new(), turn, moves }
    }

    /// The play after `edits` of a board of stones, with `turn` to move.
    pub fn of_edits(size: Size, edits: Vec<(Cell, Option<Side>)>, turn: Side) -> Self {
        Self { size: Some(size), edits, turn, moves: Vec::new() }
    }

    /// Whether it is in a game of stones, and leaves the board as it was.
    pub fn is_turn_change(&self) -> bool {
        self.size.is_some() && self.edits.is_empty()
    }

    /// What it begins with, for an error.
    pub fn describe(&self) -> &'static str {
        if self.size.is_some() { "after an edit of the board" } else { "after a null move" }
    }

    /// This sequel as a position and moves, given the `fen` of the position that it follows.
    pub fn after(&self, fen: &str) -> Result<Setup> {
        let fields = Vec::from_iter(fen.split(' '));
        let Some(size) = self.size else {
            let fen = pass_in_chess(&fields).context("only chess has null moves")?;
            return Ok(Setup { fen: Some(fen), moves: self.moves.join(" ") });
        };
        let board = Stones::read(&fields[..fields.len().min(2)].join(" "), size)?;
        // A ko and passes end here, but prisoners still count.
        let prisoners = fields.last().filter(|it| it.starts_with(['+', '-']));
        let mut setup = self.on(board);
        setup.fen = setup.fen.map(|fen| prisoners.iter().fold(fen, |fen, it| fen + " " + it));
        Ok(setup)
    }

    fn on(&self, mut board: Stones) -> Setup {
        for &(Cell { x, y }, stone) in &self.edits {
            let row = usize::from(board.size.height - 1 - y);
            board.owners[row * usize::from(board.size.width) + usize::from(x)] = stone;
        }
        Setup { fen: Some(Stones { side: self.turn, ..board }.fen()), moves: self.moves.join(" ") }
    }

    fn side_to_move(&self) -> Side {
        if self.moves.len().is_multiple_of(2) { self.turn } else { !self.turn }
    }
}

/// The FEN after a null move, from the `fields` of the one before it.
fn pass_in_chess(fields: &[&str]) -> Option<String> {
    let &[board, side, castling, _, clock, number] = fields else { return None };
    let (clock, number) = (clock.parse::<u32>().ok()?, number.parse::<u32>().ok()?);
    let (side, number) = if side == "w" { ("b", number) } else { ("w", number + 1) };
    Some(format!("{board} {side} {castling} - {} {number}", clock + 1))
}

/// Takes edits and moves in any order, and splits them where the turns break off.
pub struct Sequence {
    size: Size,
    done: Vec<Sequel>,
    last: Sequel,
}

impl Sequence {
    pub fn new(size: Size) -> Self {
        let last =
            Sequel { size: Some(size), edits: Vec::new(), turn: Side::First, moves: Vec::new() };
        Self { size, done: Vec::new(), last }
    }

    pub fn side_to_move(&self) -> Side {
        self.last.side_to_move()
    }

    fn break_off(&mut self) {
        if !self.last.moves.is_empty() {
            let next = Sequel { turn: self.side_to_move(), ..Self::new(self.size).last };
            self.done.push(std::mem::replace(&mut self.last, next));
        }
    }

    /// Puts a stone on a cell of the board, or clears it.
    pub fn edit(&mut self, cell: Cell, stone: Option<Side>) {
        self.break_off();
        self.last.edits.push((cell, stone));
    }

    pub fn give_turn(&mut self, side: Side) {
        if side != self.side_to_move() {
            self.break_off();
            self.last.turn = side;
        }
    }

    pub fn play(&mut self, side: Side, name: String) {
        if matches!(&self.last.moves[..], [.., a, b] if a == "pass" && b == "pass") {
            self.break_off();
        }
        self.give_turn(side);
        self.last.moves.push(name);
    }

    pub fn finish(mut self) -> (Setup, Vec<Sequel>) {
        self.done.push(self.last);
        let first = self.done.remove(0);
        let mut setup = first.on(Stones::new(self.size, first.turn, |_| None));
        setup.fen.take_if(|_| first.edits.is_empty() && first.turn == Side::First);
        (setup, self.done)
    }
}
