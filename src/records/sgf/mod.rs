//! Smart Game Format, for each game whose description gives a number for `GM`.

mod board;
mod markup;
mod notes;
mod read;
mod syntax;
mod terms;
mod tree;
mod write;

use super::Recogniser;
use crate::engine::Registry;
use crate::game::Side;
use board::Board;

pub use board::sized_name;
pub use read::read;
pub use syntax::{Document, Node, Property, begins_game, follows_value};
pub use tree::{from_tree, is_free_tag, tag_result, to_tree};
pub use write::write;

/// The values of `GM` for which the standard, or the habit of a game's programs, has special rules.
const GO: u8 = 1;
const OTHELLO: u8 = 2;
const GOMOKU: u8 = 4;
const HEX: u8 = 11;

/// The private property that holds a game's own options.
const OPTIONS: &str = "XO";
/// The private property that holds a game's full name, where `GM` and `SZ` do not give it.
const GAME: &str = "XG";

/// Whether `document` is a game of Go, as it is unless `GM` says otherwise.
pub fn is_go(document: &Document) -> bool {
    document.value("GM").is_none_or(|it| it.parse() == Ok(GO))
}

/// Removes the notes that `recognise` knows from a `document` of `game`.
pub fn remove_notes(document: &mut Document, games: &Registry, game: &str, recognise: Recogniser) {
    if let Ok(board) = Board::of_game(games, game) {
        notes::remove_notes(document, &board, recognise);
    }
}

fn colour(side: Side) -> &'static str {
    ["B", "W"][side.index()]
}

fn mover(property: &str) -> Option<Side> {
    Side::BOTH.into_iter().find(|&side| colour(side) == property)
}
