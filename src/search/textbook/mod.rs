//! The algorithms as a textbook has them. This is the place to start reading.

pub mod deepen;
pub mod growth;
mod minimax;
pub mod montecarlo;
pub mod perft;
mod plain_alphabeta;
mod uct;
mod walk;
