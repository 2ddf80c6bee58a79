//! What every algorithm shares: the request, its limits, the clock, the threads and the memory.

pub mod budget;
pub mod job;
pub mod limits;
pub mod memory;
pub mod objective;
pub mod request;
pub mod settings;
pub mod threads;
pub mod time;
