//! A board's size, its cells, and their names in each protocol.

use std::fmt;

use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, i64, satisfy, u32};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use crate::game::{BoardView, Error, ErrorKind, Style};

/// A board's dimensions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// The number of columns.
    pub width: u8,
    /// The number of rows.
    pub height: u8,
}

impl Size {
    /// The number of cells.
    pub fn area(self) -> usize {
        usize::from(self.width) * usize::from(self.height)
    }

    /// The cells in reading order: the top row first.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.height).rev().flat_map(move |y| (0..self.width).map(move |x| Cell { x, y }))
    }

    /// The index of `cell` in reading order, as in a [`BoardView`].
    #[inline]
    pub fn index(self, Cell { x, y }: Cell) -> usize {
        usize::from(self.height - 1 - y) * usize::from(self.width) + usize::from(x)
    }

    /// The cell with this `index`, which must be below the area.
    #[inline]
    pub fn cell(self, index: usize) -> Cell {
        let width = usize::from(self.width);
        Cell { x: (index % width) as u8, y: self.height - 1 - (index / width) as u8 }
    }

    /// The error for a cell that a board of this size does not have.
    pub fn off_board(self) -> Error {
        Error::new(
            ErrorKind::OffBoard,
            format!("that is off the {}x{} board", self.width, self.height),
        )
    }

    pub(crate) fn of(board: &BoardView) -> Self {
        Self { width: board.width() as u8, height: board.height() as u8 }
    }
}

/// A cell or a point, counted from zero at the bottom left. As text it is `a1`, with no letter skipped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The column.
    pub x: u8,
    /// The row.
    pub y: u8,
}

impl Cell {
    /// The columns' letters in GTP. I is left out, as it looks like J.
    pub const GTP_LETTERS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

    /// Reads `b2`, `P@b2`, or `x,y` counted from zero at the top left.
    ///
    /// # Errors
    ///
    /// If `text` names no cell, or one that is off the board.
    pub fn read(text: &str, size: Size) -> Result<Self, Error> {
        let (width, height) = (i64::from(size.width), i64::from(size.height));
        let from_top =
            separated_pair(i64, char(','), i64).map(|(x, y)| (x, (height - 1).saturating_sub(y)));
        match all_consuming(named.or(from_top)).parse(text) {
            Ok((_, (x, y))) if (0..width).contains(&x) && (0..height).contains(&y) => {
                Ok(Self { x: x as u8, y: y as u8 })
            }
            Ok(_) => Err(size.off_board()),
            Err(_) => Err(Error::new(ErrorKind::Unreadable, "expected a cell, such as a1")),
        }
    }

    /// The name of the move that puts a stone here, in the client's `style`.
    pub fn move_name(self, style: Style) -> String {
        format!("{}{self}", if style.drops { "P@" } else { "" })
    }

    /// Reads a GTP vertex such as `D4`, in either letter case.
    pub fn from_gtp(text: &str) -> Option<Self> {
        let (letter, row) = text.split_at_checked(1)?;
        let x = Self::GTP_LETTERS.find(&letter.to_ascii_uppercase())? as u8;
        let y = row.parse::<u8>().ok().filter(|_| !row.starts_with('+'))?.checked_sub(1)?;
        Some(Self { x, y })
    }

    /// Its name as a GTP vertex.
    pub fn gtp_name(self) -> String {
        format!("{}{}", char::from(Self::GTP_LETTERS.as_bytes()[usize::from(self.x)]), self.y + 1)
    }

    /// The cell called `name`, as pbrain has it: from zero at the top left.
    pub(crate) fn place_from_top(name: &str, height: u8) -> Option<(u8, u8)> {
        let (column, row) = name.split_at_checked(1)?;
        Some((column.as_bytes()[0].checked_sub(b'a')?, height.checked_sub(row.parse().ok()?)?))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.x), self.y + 1)
    }
}

/// A move for a game that places stones: 32 times the row, plus the column.
impl From<Cell> for u16 {
    #[inline]
    fn from(cell: Cell) -> Self {
        Self::from(cell.y) << 5 | Self::from(cell.x)
    }
}

impl From<u16> for Cell {
    #[inline]
    fn from(mv: u16) -> Self {
        Self { x: (mv & 31) as u8, y: (mv >> 5) as u8 }
    }
}

fn named(text: &str) -> IResult<&str, (i64, i64)> {
    preceded(opt(tag_no_case("p@")), (satisfy(|c| c.is_ascii_alphabetic()), u32))
        .map(|(file, row)| (file.to_ascii_lowercase() as i64 - 'a' as i64, i64::from(row) - 1))
        .parse(text)
}

impl BoardView {
    /// The cell that the labels call `name`, in either letter case.
    pub(crate) fn cell_named(&self, name: &str) -> Option<Cell> {
        let mut symbols = name.chars();
        let (label, row) = (symbols.next()?, symbols.as_str());
        let x = self.columns.iter().position(|it| it.eq_ignore_ascii_case(&label))?;
        let row: usize = row.parse().ok().filter(|_| !row.starts_with('+'))?;
        let down = (0..self.height()).find(|&down| self.row_label(down) == row)?;
        self.cell(down * self.width() + x)
    }

    /// A cell's name, by the labels.
    pub(crate) fn name(&self, Cell { x, y }: Cell) -> String {
        format!(
            "{}{}",
            self.columns[usize::from(x)],
            self.row_label(self.height() - 1 - usize::from(y))
        )
    }

    /// The index of a cell.
    pub(crate) fn index(&self, cell: Cell) -> usize {
        Size::of(self).index(cell)
    }

    /// The cell with an index, if there is one.
    pub(crate) fn cell(&self, index: usize) -> Option<Cell> {
        (index < self.cells.len()).then(|| Size::of(self).cell(index))
    }

    /// The cells that a move starts from and ends on, if its `name` is like `c3`, `b2c3` or `b2-c3`.
    pub(crate) fn ends_in(&self, name: &str) -> Option<[Option<Cell>; 2]> {
        let (from, to) = name.split_at(name.rfind(|it: char| it.is_ascii_alphabetic())?);
        let origin =
            if from.is_empty() { None } else { Some(self.cell_named(from.trim_end_matches('-'))?) };
        // A piece that stays where it is makes a pass.
        Some([origin, Some(self.cell_named(to)?)]).filter(|it| it[0] != it[1])
    }
}
