//! One fast search for many board games, behind a UCI-style line protocol.
//!
//! Dependencies run one way: `cli → protocol → engine → {search, games} → game`.
//! `docs/architecture.md` is the map, and `protocol.md` the users' reference.

mod cli;
mod client;
mod engine;
mod game;
mod games;
mod lines;
mod protocol;
mod search;
#[cfg(feature = "tune")]
mod tune;

pub use cli::main;
