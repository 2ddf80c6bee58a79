//! The other end of the pipe: starts an engine and talks to it. It knows no rules.

mod gtp;
mod info;
mod pbrain;
mod process;
mod referee;
mod uci;

pub use gtp::GtpClient;
pub use info::Info;
pub use pbrain::PbrainClient;
#[cfg(feature = "python")]
pub use process::SCRIPT;
pub use process::{Launch, Process, SEED_VARIABLE, Silence, exit_on_interrupt, interrupt};
pub use referee::{Limit, Referee};
pub use uci::{Choice, UciClient};
