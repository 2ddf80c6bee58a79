//! The programs that people use: the command line, the page's server and the Python module. The
//! first two reach an engine through `client`, as any other GUI would.

#[cfg(terminal)]
mod cli;
#[cfg(terminal)]
mod client;
#[cfg(fuzzing)]
pub mod fuzz;
pub mod program;
#[cfg(feature = "python")]
mod python;
#[cfg(terminal)]
mod web;
#[cfg(site)]
mod worker;
