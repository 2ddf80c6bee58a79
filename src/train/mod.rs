//! `plyad train`: a game teaches itself. Nothing here names a game.
//!
//! [`self_play`] writes [`shard`]s. [`samples`] replays them into features and labels, to which
//! [`fit`] fits a [`model`]. [`rounds`] repeats that, and keeps a network only if it wins its match.

mod curve;
mod data;
mod fit;
mod history;
mod model;
mod parallel;
mod rounds;
mod samples;
mod self_play;
mod shard;
mod subject;
mod vectors;
mod win_curve;

pub use rounds::{Plan, Trainer};
pub use samples::Teacher;
#[cfg(fuzzing)]
pub use shard::Shard;
pub use subject::Subject;
