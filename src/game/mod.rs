//! What a game tells the search, and the values that pass between them.
//!
//! [`Game`] holds the rules, and [`Notation`] is for the protocols. [`Heuristics`], [`Exact`],
//! [`Playout`] and [`Inputs`] make the searches faster or wiser, and their defaults are correct for any game.
//!
//! [`Tactics`], [`Threats`], [`Repetition`], [`Scoring`] and [`Lookup`] are capabilities that only some games
//! have. A game that lacks one gives an empty `impl`.

mod adapter;
mod board;
mod capabilities;
mod cell;
pub mod conformance;
mod description;
mod error;
mod exact;
mod features;
mod game;
mod heuristics;
mod inputs;
mod lookup;
mod notation;
mod planes;
mod playout;
mod random;
mod rules;
mod ruleset;
pub mod score;
mod selectivity;
mod shortcuts;
mod tuning;

pub use adapter::RulesAdapter;
pub use board::BoardView;
pub use capabilities::{Ending, Fate, Judgement, Pressure, Repetition, Scoring, Tactics, Threats};
pub use cell::Cell;
pub use description::{Description, Look, RecordFormat};
pub use error::{Error, ErrorKind};
pub use exact::{Endgame, Exact};
pub use features::{Change, Features, SPARE_CHANGES};
pub use game::{Game, Move, MovesLeft, NO_MOVE, Outcome, Side};
pub use heuristics::{Heuristics, Probe};
pub use inputs::{Inputs, Layout, MOST_FEATURES, STAGES, board_features};
pub use lookup::{Lookup, Resource, TablebaseMove, TablebaseRoot, Wdl, WdlRange};
pub use notation::{Notation, Style, mask_quotes, quote};
pub use planes::{Geometry, PLANE_ONE, PLANES, Planes, Regions};
pub use playout::{Guidance, Playout, Policy, Rave};
pub use random::{Random, checksum, scramble};
pub(crate) use rules::READS_NO_FEN;
pub use rules::Rules;
pub use shortcuts::Shortcuts;

pub use ruleset::Ruleset;
pub use score::{Proof, Score, Value, WinCurve};
pub use selectivity::{Margin, Reductions, Selectivity};
#[cfg(feature = "tune")]
pub use tuning::Imitable;
pub use tuning::Term;

/// A game that all the algorithms can search.
pub trait Searchable: Exact + Playout + Inputs + Threats + Repetition + Scoring + Lookup {}

impl<G: Exact + Playout + Inputs + Threats + Repetition + Scoring + Lookup> Searchable for G {}
