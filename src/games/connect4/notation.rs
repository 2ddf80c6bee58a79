//! Connect Four as text. A move is its column's number.

use anyhow::{Result, bail, ensure};

use super::{Bits, Connect4};
use crate::game::{BoardView, Error, ErrorKind, Move, Notation, Side, Style};
use crate::games::grid::{Cell, Layout, Row, letter};

fn bit<B: Bits>(cell: Cell) -> B {
    B::cell(u32::from(8 * cell.x + cell.y))
}

fn landing_cell(mv: Move) -> Cell {
    Cell { x: (mv / 8) as u8, y: (mv % 8) as u8 }
}

impl<B: Bits> Connect4<B> {
    fn layout(&self) -> Layout {
        Layout::new(self.size, self.side, |cell| {
            let owner: Side = if (self.own & bit(cell)).any() { self.side } else { !self.side };
            (self.filled & bit(cell)).any().then_some(owner)
        })
    }

    fn drop_in(&self, column: u8) -> Result<Move> {
        let width = self.size.width;
        ensure!(
            column < width,
            Error::new(ErrorKind::OffBoard, format!("the columns run from 1 to {width}"))
        );
        let cell = self.playable() & B::column(column.into());
        ensure!(
            cell.any(),
            Error::new(ErrorKind::Occupied, format!("column {} is full", column + 1))
        );
        Ok(cell.first() as u16)
    }
}

impl<B: Bits> Notation for Connect4<B> {
    fn read_fen(&self, fen: &str, _: Style, _: &mut Vec<String>) -> Result<Self> {
        let layout = Layout::read(fen, self.size)?;
        let mut stones = [B::EMPTY; 2];
        for (cell, side) in layout.placed() {
            stones[side.index()] = stones[side.index()] | bit(cell);
        }
        let (own, theirs) = (stones[layout.side.index()], stones[(!layout.side).index()]);
        let filled = own | theirs;
        let floating = filled & !((filled << 1) | B::BOTTOM);
        if floating.any() {
            bail!("the stone on {} has nothing under it", landing_cell(floating.first() as u16));
        }
        ensure!(!own.has_four(), "{} is to move but has already won", letter(layout.side));
        Ok(Self {
            own,
            filled,
            own_wins: own.completions(),
            their_wins: theirs.completions(),
            side: layout.side,
            lost: theirs.has_four(),
            ..*self
        })
    }

    fn fen(&self, _: Style) -> String {
        self.layout().fen()
    }

    fn read_move(&self, text: &str) -> Result<Move> {
        match *text.as_bytes() {
            [digit @ b'0'..=b'9'] => self.drop_in(digit.wrapping_sub(b'1')),
            [file] if file.is_ascii_alphabetic() => self.drop_in(file.to_ascii_lowercase() - b'a'),
            _ if !text.contains(|c: char| c == ',' || c.is_ascii_alphabetic()) => {
                bail!(Error::new(
                    ErrorKind::Unreadable,
                    format!("expected a column from 1 to {}", self.size.width)
                ))
            }
            _ => {
                let cell = Cell::read(text, self.size)?;
                let mv = self.drop_in(cell.x)?;
                let landing = landing_cell(mv);
                ensure!(
                    landing == cell,
                    "a stone in column {} lands in row {}",
                    cell.x + 1,
                    landing.y + 1
                );
                Ok(mv)
            }
        }
    }

    fn move_name(&self, mv: Move, style: Style) -> String {
        let cell = landing_cell(mv);
        if style.drops { cell.move_name(style) } else { (cell.x + 1).to_string() }
    }

    fn picture(&self) -> Option<BoardView> {
        Some(
            self.layout().board('1'..='9', self.lost.then_some(Row { length: 4, is_exact: false })),
        )
    }

    fn cell_of(&self, mv: Move) -> Option<Cell> {
        Some(landing_cell(mv))
    }
}
