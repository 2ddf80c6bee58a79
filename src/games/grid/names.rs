//! Cells as the row games name and number them.

use anyhow::{Result, bail, ensure};
use nom::bytes::complete::tag_no_case;
use nom::character::complete::{char, i64, satisfy, u32};
use nom::combinator::{all_consuming, opt};
use nom::sequence::{preceded, separated_pair};
use nom::{IResult, Parser};

use super::Size;
use crate::game::{Cell, Error, ErrorKind, Style};

impl Cell {
    /// Reads `b2`, `P@b2`, or `x,y` counted from zero at the top left.
    pub fn read(text: &str, size: Size) -> Result<Self> {
        let (width, height) = (i64::from(size.width), i64::from(size.height));
        let from_top =
            separated_pair(i64, char(','), i64).map(|(x, y)| (x, (height - 1).saturating_sub(y)));
        let Ok((_, (x, y))) = all_consuming(named.or(from_top)).parse(text) else {
            bail!(Error::new(ErrorKind::Unreadable, "expected a cell, such as a1"));
        };
        ensure!(
            (0..width).contains(&x) && (0..height).contains(&y),
            Error::new(ErrorKind::OffBoard, format!("that is off the {width}x{height} board"))
        );
        Ok(Self { x: x as u8, y: y as u8 })
    }

    /// The direction of the line to `other`, in the order of `Crossing::all`, and the steps along it.
    #[inline(always)]
    pub fn way_to(self, other: Self) -> Option<(usize, i32)> {
        let across = i32::from(other.x) - i32::from(self.x);
        match i32::from(other.y) - i32::from(self.y) {
            0 => Some((0, across)),
            up if across == 0 => Some((1, up)),
            up if up == across => Some((2, across)),
            up => (up == -across).then_some((3, across)),
        }
    }

    /// The name of the move that puts a stone here.
    pub fn move_name(self, style: Style) -> String {
        format!("{}{self}", if style.drops { "P@" } else { "" })
    }
}

/// In the row games, a move is its cell.
impl From<Cell> for u16 {
    #[inline(always)]
    fn from(cell: Cell) -> Self {
        Self::from(cell.y) << 5 | Self::from(cell.x)
    }
}

impl From<u16> for Cell {
    #[inline(always)]
    fn from(mv: u16) -> Self {
        Self { x: (mv & 31) as u8, y: (mv >> 5) as u8 }
    }
}

fn named(text: &str) -> IResult<&str, (i64, i64)> {
    preceded(opt(tag_no_case("p@")), (satisfy(|c| c.is_ascii_alphabetic()), u32))
        .map(|(file, row)| (file.to_ascii_lowercase() as i64 - 'a' as i64, i64::from(row) - 1))
        .parse(text)
}
