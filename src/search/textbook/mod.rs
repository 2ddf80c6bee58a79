//! The algorithms as a textbook has them. This is the place to start reading.

pub mod minimax;
pub mod montecarlo;
pub mod perft;
pub mod plain_alphabeta;
pub mod walk;
