//! The programs that people use: the command line and the page's server. They reach an engine
//! through `client`, as any other GUI would.

mod cli;
mod client;
#[cfg(fuzzing)]
pub mod fuzz;
pub mod program;
mod web;
