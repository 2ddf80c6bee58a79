//! The line protocol: one session loop, and a dialect that gives the lines their meaning.
//!
//! A reader thread stamps lines with their arrival time, a worker thread searches, and the session
//! between them alone writes the output.

mod dialect;
#[cfg(fuzzing)]
pub mod fuzz;
mod gtp;
mod input;
pub mod messages;
mod mode;
mod output;
mod pbrain;
mod session;
mod uci;
mod words;

pub use mode::{Mode, Protocol};
pub use session::serve;
