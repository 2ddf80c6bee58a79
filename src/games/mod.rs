//! The built-in games. Each folder implements the traits of [`crate::game`], or for Othello and
//! typed trees the public [`Rules`](crate::Rules), and knows no search.

pub mod chess;
mod connect4;
mod go;
mod gomoku;
mod grid;
mod mnk;
pub mod othello;
#[cfg(test)]
mod solver_tests;
#[cfg(test)]
mod tests;
mod tree;

pub use chess::Chess;
pub use connect4::Connect4;
pub use go::Go;
pub use gomoku::Gomoku;
pub use grid::{Layout, Size};
pub use mnk::Mnk;
pub use tree::Tree;
