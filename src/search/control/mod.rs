//! What every algorithm shares: the request, its limits, the clock and the threads.

pub mod budget;

pub mod limits;

pub mod lookup;
pub mod objective;
pub mod request;
pub mod settings;
pub mod threads;
pub mod time;
