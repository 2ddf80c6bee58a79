//! The other end of the pipe: starts an engine and talks to it. It knows no rules.

mod process;
mod referee;

pub use process::{Launch, exit_on_interrupt};
pub use referee::Referee;
