//! m,n,k games as text. A move is its cell.

use anyhow::Result;

use super::Mnk;
use crate::game::{BoardView, Move, Notation, Style};
use crate::games::grid::{Cell, Layout};

impl Notation for Mnk {
    fn read_fen(&self, fen: &str, _: Style, _: &mut Vec<String>) -> Result<Self> {
        let layout = Layout::read(fen, self.size)?;
        let mut game = Self::new(self.size.width.into(), self.size.height.into(), self.k)?;
        game.side = layout.side;
        layout.placed().for_each(|(cell, side)| game.place(side, cell));
        game.tally.winner = game.lines.winner(self.row(), &layout)?;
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
