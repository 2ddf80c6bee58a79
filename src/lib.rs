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

// The command line is the only caller of much of `records` and `client`'s messages. The default
// build still reports dead code.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod app;
mod engine;
pub mod game;
mod games;
mod network;
mod platform;
mod protocol;
mod records;
mod search;
mod text;
mod train;

#[cfg(fuzzing)]
pub use app::fuzz;
#[cfg(feature = "cli")]
pub use app::program::{Program, main};
pub use engine::library::{
    Analysis, Limits, Position, Searchable, Searcher, Stopper, Variation, best_move, check,
};
pub use engine::{Game, Start};
pub use game::{BoardView, Error, ErrorKind, Features, Outcome, Proof, Side};
pub use game::{Rules, Shortcuts};
pub use protocol::Session;
pub use search::Algorithm;
pub use train::{FitProgress, Progress, Round, Trainer};
