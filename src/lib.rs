//! One fast search for many board games.
//!
//! Implement [`Rules`] for a game, and test it with [`check`]. Then a [`Searcher`] plays it, scores
//! it and solves it. It searches the built-in games too, as a [`Position`]:
//!
//! ```
//! use plyad::{Limits, Position, Searcher};
//!
//! let mut position = Position::new("connect4")?;
//! position.play("4 4 3 3")?;
//! let analysis = Searcher::new().search(&position, Limits::nodes(10_000))?;
//! assert_eq!(analysis.proof, Some(plyad::Proof::Win(3)));
//! println!("play {}", analysis.variations[0].names[0]);
//! # Ok::<(), plyad::Error>(())
//! ```
//!
//! With the default feature `cli`, a `Program` is all of the `plyad` command with one more game: the
//! protocol, `play`, `web`, `solve`, `match`, `tree` and `train`. Without it, the crate has few dependencies.
//!
//! The examples are `nim`, which is a whole program; `kalah`, which has extra turns and a margin; and
//! `game_loop`, which plays through a `Searcher`.

// Much of the engine is there for the command line.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

mod conformance;
mod engine;
mod games;
mod library;
mod lock;
mod network;
mod os_text;
mod panics;
mod rules;
mod search;
mod text;
mod traits;

#[cfg(feature = "cli")]
mod cli;
#[cfg(feature = "cli")]
mod client;
#[cfg(feature = "cli")]
mod files;
#[cfg(fuzzing)]
pub mod fuzz;
#[cfg(feature = "cli")]
mod lines;
#[cfg(feature = "cli")]
mod messages;
#[cfg(feature = "cli")]
mod program;
#[cfg(feature = "cli")]
mod protocol;
#[cfg(feature = "cli")]
mod records;
#[cfg(feature = "cli")]
mod signals;
#[cfg(feature = "cli")]
mod svg;
#[cfg(feature = "cli")]
mod train;
#[cfg(feature = "tune")]
mod tune;
#[cfg(feature = "cli")]
mod web;

pub use library::{
    Analysis, Error, Limits, Position, Searchable, Searcher, Stopper, Variation, best_move, check,
};
#[cfg(feature = "cli")]
pub use program::{Program, main};
pub use rules::{Rules, Shortcuts};
pub use search::Algorithm;
pub use traits::{BoardView, Features, Outcome, Proof, Side};
