//! `plyad train`: a game teaches itself. Nothing here names a game.
//!
//! [`self_play`] writes [`shard`]s. [`samples`] replays them into features and labels, to which
//! [`fit`] fits a [`model`]. [`rounds`] repeats that, and keeps a network unless it loses its match.
//! [`start`] decides whether a run begins or resumes.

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
mod start;
mod subject;
mod vectors;
mod win_curve;

pub use rounds::{Plan, Trainer};
pub use samples::Teacher;
#[cfg(fuzzing)]
pub use shard::Shard;
pub use start::Start;
pub use subject::Subject;

/// The longest that a finished game or a fit goes unsaved.
const SAVING_INTERVAL: std::time::Duration = std::time::Duration::from_secs(40);
