//! The other end of the pipe: starts an engine and talks to it. It knows no rules.

mod gtp;
mod pbrain;
mod process;
mod referee;
mod speaker;

pub use gtp::GtpSpeaker;
pub use pbrain::PbrainSpeaker;
pub use process::{Launch, Silence, exit_on_interrupt};
pub use referee::{Referee, Setup};
pub use speaker::{Choice, Speaker};
