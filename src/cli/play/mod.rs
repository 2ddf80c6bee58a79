//! `plyad play`: games in the terminal, against an engine in a child process. It knows no rules.

mod analysis;
mod board;
mod call;
mod commands;
mod console;
mod phrases;
mod saved;
mod sitting;

use anyhow::Result;

pub use call::Call;
#[cfg(fuzzing)]
pub use saved::Saved;

use crate::client::{Launch, Referee};
use console::Console;
use sitting::Sitting;

pub fn run(call: &Call) -> Result<()> {
    let console = Console::open(call.language())?;
    let referee = Referee::start(&call.engine.clone().map_or_else(Launch::plyad, Ok)?)?;
    Sitting::begin(call, referee, console)?.run()
}
