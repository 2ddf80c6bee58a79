//! The first player's winning moves on the 7x6 board, wherever they take long to find.
//!
//! `plyad tune book` writes `book.txt`. Each line has the columns played, ending with the move to make, and
//! then the most plies that the win takes, counting that move.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Bits, Connect4};
use crate::game::{Move, Notation, Rules};

/// By the position's code: the column, from zero, and the plies.
static BOOK: LazyLock<HashMap<u128, (u32, u32)>> = LazyLock::new(|| {
    let read = |line: &str| {
        let (columns, plies) = line.split_once('\t')?;
        let (mut game, mut entry) = (Connect4::<u64>::new(7, 6).ok()?, None);
        for column in columns.chars() {
            let mv = game.read_move(&column.to_string()).ok()?;
            entry = Some((game.code().into(), (u32::from(mv) / 8, plies.parse().ok()?)));
            game.play(mv);
        }
        entry
    };
    include_str!("book.txt").lines().map(|line| read(line).expect("the tool wrote it")).collect()
});

/// The book's move here or in the mirror image, and the plies that it takes to win.
pub fn look_up<B: Bits>(game: &Connect4<B>) -> Option<(Move, u32)> {
    if (game.size.width, game.size.height) != (7, 6) {
        return None;
    }
    let mirrored = || BOOK.get(&game.code().mirrored(7).into()).map(|&(x, plies)| (6 - x, plies));
    let (column, plies) = BOOK.get(&game.code().into()).copied().or_else(mirrored)?;
    Some(((game.playable() & B::column(column)).first() as u16, plies))
}
