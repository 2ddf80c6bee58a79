//! All that Plyad needs from the machine: clocks, threads, memory, files and processor features.
//! No other module of the engine asks the system for them, so a new platform changes only this one.

pub mod clock;
pub mod cpu;
pub mod files;
pub mod lock;
pub mod pages;
pub mod panics;
pub mod signals;
pub mod threads;

pub use clock::Instant;
