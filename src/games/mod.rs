//! The games. Each folder implements the traits of [`crate::game`], and knows no search.

mod chess;
#[cfg(test)]
mod conformance;
mod connect4;
mod go;
mod gomoku;
mod grid;
mod guest;
mod mnk;
#[cfg(test)]
mod solving;

pub use chess::Chess;
pub use connect4::Connect4;
pub use go::Go;
pub use gomoku::Gomoku;
pub use guest::{Guest, Rules};
pub use mnk::Mnk;
