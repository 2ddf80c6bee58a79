//! `plyad train`: a game teaches itself. Nothing here names a game.
//!
//! [`self_play`] writes [`shard`]s, and so does [`import`], from people's records. A [`learner`] fits
//! a network to their games: an [`nnue`] for alpha-beta, or a [`resnet`] for MCTS. [`rounds`] repeats
//! that, and keeps a network if it wins its match. [`start`] decides whether a run begins or resumes
//! from its [`state`], and [`output`] guards the user's files.

mod curve;
mod data;
mod history;
mod import;
mod lanes;
mod learner;
mod nnue;
mod output;
mod parallel;
mod resnet;
mod rounds;
mod self_play;
mod shard;
mod single_fit;
mod start;
mod state;
mod subject;
mod tally;
mod trainer;
#[cfg(feature = "tune")]
pub mod tune;

pub use learner::Design;
pub use nnue::Teacher;
pub use output::Output;
#[cfg(any(fuzzing, feature = "tune"))]
pub use shard::Shard;
#[cfg(feature = "tune")]
pub use shard::{EXTENSION, NO_SCORE};
pub use start::Start;
pub use state::State;
pub use subject::Subject;
pub use trainer::{Plan, Trainer};

/// The longest that a finished game or a fit goes unsaved.
const SAVING_INTERVAL: std::time::Duration = std::time::Duration::from_secs(40);
