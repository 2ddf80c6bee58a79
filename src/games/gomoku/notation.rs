//! Gomoku as text, in the same notation as the other row games.

use super::Gomoku;
use super::ordering::NOWHERE;
use crate::game::grid::{Cell, Stones};
use crate::game::{Error, Move, Notation, Style};

impl Gomoku {
    pub(super) fn with_fen(&self, fen: &str) -> Result<Self, Error> {
        let (size, is_exact) = (self.lines.size(), self.is_exact);
        let layout = Stones::read(fen, size)?;
        let mut game = Self::new(size.width.into(), size.height.into(), is_exact)?;
        game.side = layout.side;
        layout.placed().for_each(|(cell, side)| game.place(side, cell.into(), false));
        // A five made while the stones were placed may since have become an overline.
        game.tally.winner = game.lines.winner(self.row(), &layout)?;
        // A FEN does not say which stones came last.
        game.tally.last = [NOWHERE; 2];
        Ok(game)
    }
}

impl Notation for Gomoku {
    fn read_move(&self, text: &str) -> Result<Move, Error> {
        self.lines.read_move(text)
    }

    fn spell(&self, mv: Move, style: Style) -> String {
        Cell::from(mv).move_name(style)
    }
}
