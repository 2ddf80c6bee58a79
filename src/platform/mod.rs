//! All that Plyad needs from the machine: clocks, threads, memory, files and processor features.
//! No other module of the engine asks the system for them, so a new platform changes only this one.

pub mod cpu;
pub mod files;
pub mod lock;
pub mod pages;
pub mod panics;
pub mod signals;
pub mod threads;

/// The standard library's clock, except in a browser, which has its own.
pub use web_time::{Instant, SystemTime};
