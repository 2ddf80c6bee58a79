//! Portable Game Notation. For any game but chess, the tag `Variant` has the game's name.
//! Draughts has a dialect of its own, PDN.

mod draughts;
mod finder;
mod language;
mod layout;
mod notes;
mod read;
mod remarks;
mod syntax;
mod tree;
mod write;

pub use finder::Finder;
pub use notes::remove_notes;
pub use read::read;
pub use syntax::{Document, Token};
pub use tree::{from_tree, is_free_tag, tag_result, to_tree};
pub use write::{date_of, write};

/// The tag that Plyad adds in a game that Black begins, such as Go.
const FIRST_PLAYER: &str = "FirstPlayer";
/// The tag that holds a game's own options.
const OPTIONS: &str = "Options";
