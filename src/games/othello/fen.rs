//! Positions as text: `8/8/8/3ox3/3xo3/8/8/8 x`, or the field's 64 characters and a side.

use super::bitboard::{Squares, board, squares};
use crate::game::Side;
use crate::game::grid::{Size, write_rows};

pub fn write(symbols: impl Iterator<Item = char>, size: u8, side: Side) -> String {
    let size = Size { width: size, height: size };
    format!("{} {}", write_rows(&Vec::from_iter(symbols), size), side.letter())
}

fn owner(symbol: char) -> Option<Side> {
    match symbol.to_ascii_lowercase() {
        'x' | 'b' | '*' => Some(Side::First),
        'o' | 'w' => Some(Side::Second),
        _ => None,
    }
}

/// Black's discs and White's, and the side to move. Whatever follows a `;` is a comment.
pub fn read(text: &str, size: u8) -> Result<([Squares; 2], Side), String> {
    let fields: Vec<&str> = text.split(';').next().unwrap_or_default().split_whitespace().collect();
    let [rows, side] = fields[..] else {
        return Err("expected the squares, and then x or o".into());
    };
    let side = side.parse().ok().and_then(owner).ok_or("the side to move is not x or o")?;
    let (width, mut cells) = (usize::from(size), Vec::new());
    for row in rows.split('/') {
        let before = cells.len();
        for symbol in row.chars() {
            match (symbol, owner(symbol)) {
                (_, Some(owner)) => cells.push(Some(owner)),
                ('-' | '.', _) => cells.push(None),
                ('1'..='8', _) => cells.extend((b'0'..symbol as u8).map(|_| None)),
                _ => return Err(format!("expected x, o or a gap, found {symbol:?}")),
            }
        }
        if rows.contains('/') && cells.len() - before != width {
            return Err(format!("a row has {} squares, not {width}", cells.len() - before));
        }
    }
    if cells.len() != width * width {
        return Err(format!("it has {} squares, and the board has {}", cells.len(), width * width));
    }
    let discs = |side| {
        let owned = squares(board(size)).zip(&cells).filter(|(_, cell)| **cell == Some(side));
        owned.map(|(square, _)| 1 << square).sum()
    };
    Ok(([discs(Side::First), discs(Side::Second)], side))
}
