//! Games of stones that do not go on by turns alone.

use anyhow::Result;

use super::Setup;
use crate::games::{Layout, Size};
use crate::traits::{Cell, Side};

/// Play that goes on after an edit of the board, out of turn, or after two passes.
#[derive(Clone, Debug, PartialEq)]
pub struct Sequel {
    size: Size,
    /// What is put on some cells first.
    pub edits: Vec<(Cell, Option<Side>)>,
    pub turn: Side,
    pub moves: Vec<String>,
}

impl Sequel {
    /// The same as a position, given the one that it follows.
    pub fn after(&self, fen: &str) -> Result<Setup> {
        let fields = Vec::from_iter(fen.split(' '));
        let board = Layout::read(&fields[..fields.len().min(2)].join(" "), self.size)?;
        // A ko and passes end here, but prisoners still count.
        let prisoners = fields.last().filter(|it| it.starts_with(['+', '-']));
        let mut setup = self.on(board);
        setup.fen = setup.fen.map(|fen| prisoners.iter().fold(fen, |fen, it| fen + " " + it));
        Ok(setup)
    }

    fn on(&self, mut board: Layout) -> Setup {
        for &(Cell { x, y }, stone) in &self.edits {
            let row = usize::from(self.size.height - 1 - y);
            board.stones[row * usize::from(self.size.width) + usize::from(x)] = stone;
        }
        Setup { fen: Some(Layout { side: self.turn, ..board }.fen()), moves: self.moves.join(" ") }
    }

    fn side_to_move(&self) -> Side {
        if self.moves.len().is_multiple_of(2) { self.turn } else { !self.turn }
    }
}

/// Takes edits and moves in any order, and splits them where the turns break off.
pub struct Sequence {
    done: Vec<Sequel>,
    last: Sequel,
}

impl Sequence {
    pub fn new(size: Size) -> Self {
        let last = Sequel { size, edits: Vec::new(), turn: Side::First, moves: Vec::new() };
        Self { done: Vec::new(), last }
    }

    pub fn side_to_move(&self) -> Side {
        self.last.side_to_move()
    }

    fn break_off(&mut self) {
        if !self.last.moves.is_empty() {
            let next = Sequel { turn: self.side_to_move(), ..Self::new(self.last.size).last };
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
        let mut setup = first.on(Layout::new(first.size, first.turn, |_| None));
        setup.fen.take_if(|_| first.edits.is_empty() && first.turn == Side::First);
        (setup, self.done)
    }
}
