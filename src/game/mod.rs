//! What a game tells the search, and the values that pass between them.
//!
//! [`Game`] holds the rules. [`Heuristics`], [`Exact`] and [`Playout`] make the searches faster,
//! and their defaults are correct for any game. [`Notation`] is for the protocols.

mod board;
mod exact;
mod heuristics;
mod notation;
mod playout;
mod random;
mod rules;
pub mod score;
mod selectivity;
mod tuning;
mod vertex;

pub use board::Board;
pub use exact::Exact;
pub use heuristics::{Heuristics, Pressure, Probe};
pub use notation::{Notation, Style, place_from_top, quote};
pub use playout::{Guidance, Playout, Policy, Rave};
pub use random::{Random, scramble};
pub use rules::{Game, Move, MovesLeft, Outcome, Side};
pub use score::{Proof, Score, Value};
pub use selectivity::Selectivity;
#[cfg(feature = "tune")]
pub use tuning::{Features, Imitable, Tunable};
pub use tuning::{LANES, Term};
pub use vertex::{Fate, Judgement, Vertex};

/// A game that all the algorithms can search.
pub trait Searchable: Exact + Playout {}

impl<G: Exact + Playout> Searchable for G {}
