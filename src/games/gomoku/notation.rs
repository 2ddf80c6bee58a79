//! Gomoku as text, which is that of the other row games.

use anyhow::Result;

use super::Gomoku;
use super::ordering::NOWHERE;
use crate::game::{BoardView, Move, Notation, Style};
use crate::games::grid::{Cell, Layout};

impl Notation for Gomoku {
    fn read_fen(&self, fen: &str, _: Style, _: &mut Vec<String>) -> Result<Self> {
        let (size, is_exact) = (self.lines.size(), self.is_exact);
        let layout = Layout::read(fen, size)?;
        let mut game = Self::new(size.width.into(), size.height.into(), is_exact)?;
        game.side = layout.side;
        layout.placed().for_each(|(cell, side)| game.place(side, cell.into(), false));
        // A five that was made on the way may have grown too long since.
        game.tally.winner = game.lines.winner(self.row(), &layout)?;
        // A FEN does not say which stones came last.
        game.tally.last = [NOWHERE; 2];
        Ok(game)
    }

    fn fen(&self, _: Style) -> String {
        self.lines.layout(self.side).fen()
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        self.lines.read_move(text)
    }

    fn move_name(&self, mv: Move, style: Style) -> String {
        Cell::from(mv).move_name(style)
    }

    fn picture(&self) -> Option<BoardView> {
        Some(self.lines.layout(self.side).board('a'..='z', self.tally.winner.map(|_| self.row())))
    }

    fn cell_of(&self, mv: Move) -> Option<Cell> {
        Some(mv.into())
    }
}
