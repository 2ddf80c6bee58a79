//! Reviewing a game: what each of its moves cost. `plyad review` and the page share this.
//!
//! The [`judge`] gives each move and its best rival an [`outlook`]. Their difference is its
//! [`verdict`], which a record can be given as [`notes`].

mod judge;
pub mod notes;
mod outlook;
mod verdict;

use std::sync::Arc;

use crate::engine::AnyPosition;
use crate::game::{Description, Move, Style};
use crate::records::Record;

pub use judge::Judge;
pub use outlook::{Appraisal, Outlook};
pub use verdict::{Review, Verdict, label};

/// A game whose moves are all legal.
pub struct LegalGame {
    /// Its place in the file, from 1.
    pub number: usize,
    pub record: Record,
    pub plies: usize,
    pub description: Description,
    pub style: Style,
    /// Its name, and the rules that it is judged under.
    pub terms: String,
}

/// Some moves in a row, and the position before them.
pub struct Stretch {
    pub start: Arc<AnyPosition>,
    pub moves: Vec<Move>,
    /// Whether play breaks off after them: at the end, or at an edit or a move out of turn.
    pub is_broken_off: bool,
}
