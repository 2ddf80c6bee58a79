//! One fast search for many board games.
//!
//! Implement [`Rules`] for a game, and test it with [`check`]. A [`Searcher`] can then play, score and solve
//! it. A `Searcher` also takes a [`Position`] of a built-in game:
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
//! - [`Game`] adds a name, sizes, options and networks to the rules.
//! - [`Session`] speaks the engine's protocol inside your own program.
//! - [`Trainer`] trains a network for a game by self-play.
//! - `Program` (default feature `cli`) is the whole `plyad` command with your game added: the protocol,
//!   `play`, `web`, `solve`, `match`, `tree` and `train`.
//!
//! The examples are `nim` (a whole program), `kalah` (extra turns and a margin), `fox` (unequal sides,
//! captures and repetition) and `game_loop` (playing through a `Searcher`). The built-in `ataxx`, `hex`,
//! `checkers` and `janggi` are one file each in `src/games`, and give nothing but their rules.

// Much of `records` and of the protocol's messages is used only by the command line, so dead code is
// reported only in the default build.
#![cfg_attr(not(terminal), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod app;
mod engine;
pub mod game;
mod games;
mod network;
mod platform;
mod protocol;
mod records;
mod review;
mod search;
mod study;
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
pub use train::{FitProgress, Progress, Round, Strength, Trainer};
