//! `plyad train`: a game teaches itself. Nothing here names a game.
//!
//! [`self_play`] writes [`shard`]s, and so does [`import`], from people's records. A [`learner`] fits
//! a network to their games: an [`nnue`] for alpha-beta, or a [`resnet`] for MCTS. [`rounds`] repeats
//! that, and keeps a network unless it loses its match. [`start`] decides whether a run begins or
//! resumes.

mod curve;
mod data;
mod history;
mod import;
mod lanes;
mod learner;
mod nnue;
mod parallel;
mod resnet;
mod rounds;
mod self_play;
mod shard;
mod start;
mod subject;

pub use learner::Design;
pub use nnue::Teacher;
pub use rounds::{Plan, Trainer};
#[cfg(any(fuzzing, feature = "tune"))]
pub use shard::{EXTENSION, NO_SCORE, Shard};
pub use start::Start;
pub use subject::Subject;

/// The longest that a finished game or a fit goes unsaved.
const SAVING_INTERVAL: std::time::Duration = std::time::Duration::from_secs(40);
