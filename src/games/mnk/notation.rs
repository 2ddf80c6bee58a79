//! m,n,k games as text. A move is its cell.

use anyhow::{Result, ensure};

use super::{Mnk, to_cell, to_move};
use crate::game::{Move, Notation, Style};
use crate::games::grid::{Cell, Layout, letter};

impl Mnk {
    fn layout(&self) -> Layout {
        Layout::new(self.size, self.side, |cell| self.lines.stone_at(cell))
    }
}

impl Notation for Mnk {
    fn read_fen(&self, fen: &str, _: Style, _: &mut Vec<String>) -> Result<Self> {
        let layout = Layout::read(fen, self.size)?;
        let mut game = Self::new(self.size.width.into(), self.size.height.into(), self.k)?;
        game.side = layout.side;
        for (cell, side) in layout.placed() {
            game.place(side, cell);
            let won = game.tally.winner == Some(layout.side);
            ensure!(!won, "{} is to move but has already won", letter(layout.side));
        }
        Ok(game)
    }

    fn fen(&self, _: Style) -> String {
        self.layout().fen()
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        let cell = Cell::read(text, self.size)?;
        ensure!(self.lines.stone_at(cell).is_none(), "{cell} is occupied");
        Ok(to_move(cell))
    }

    fn move_name(&self, mv: Move, style: Style) -> String {
        to_cell(mv).move_name(style)
    }

    fn diagram(&self) -> Vec<String> {
        self.layout().diagram('a'..='z')
    }
}
