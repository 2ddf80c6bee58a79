//! The line protocol. A dialect gives the lines their meaning, and there are two ways to run one:
//!
//! - [`serve`] talks to a client on a pipe. A reader thread stamps lines with their arrival time, a
//!   worker thread searches, and the server between them alone writes the output.
//! - [`Session`] answers one command at a time, inside the caller's program.

mod analysis;
mod conversation;
mod dialect;
#[cfg(fuzzing)]
pub mod fuzz;
mod gtp;
mod input;
mod kata;
pub mod messages;
mod mode;
mod output;
mod pbrain;
#[cfg(terminal)]
mod server;
mod session;
pub(crate) mod uai;
mod uci;
mod words;

pub use mode::{Mode, Protocol};
#[cfg(terminal)]
pub use server::serve;
pub use session::Session;
