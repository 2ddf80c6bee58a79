//! One fast search for many board games, behind a UCI-style line protocol.
//!
//! To add a game, implement [`Rules`] and hand it to a [`Program`]. That program is all of `plyad`,
//! with one more game: the four algorithms, the solver, the protocol, `play`, `match` and `tree`.
//!
//! To get a move in your own code instead, call [`best_move`].
//!
//! This is `examples/nim.rs`:
//!
#![doc = concat!("```no_run\n", include_str!("../examples/nim.rs"), "```")]

mod cli;
mod client;
mod engine;
mod files;
#[cfg(fuzzing)]
pub mod fuzz;
mod game;
mod games;
mod lines;
mod lock;
mod panics;
mod protocol;
mod search;
mod signals;
#[cfg(feature = "tune")]
mod tune;

pub use cli::{Program, main};
pub use engine::best_move;
pub use game::{Outcome, Side};
pub use games::Rules;
pub use search::Algorithm;
