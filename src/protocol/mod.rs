//! The line protocol: one session loop, and a dialect that gives the lines their meaning.
//!
//! A reader thread stamps lines with their arrival time, a worker thread searches, and the session
//! between them alone writes the output.

mod dialect;
#[cfg(fuzzing)]
pub mod fuzz;
mod gtp;
mod input;
mod output;
mod pbrain;
mod session;
mod uci;
mod words;

pub use session::{Mode, serve};

/// A dialect of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Protocol {
    /// The Universal Chess Interface.
    Uci,
    /// The Universal Game Interface.
    Ugi,
    /// The Go Text Protocol.
    Gtp,
    /// The protocol of Piskvork and Gomocup.
    Pbrain,
}
