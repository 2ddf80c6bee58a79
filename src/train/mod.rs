//! Training: a game teaches itself. Nothing here names a game, and nothing prints.
//!
//! A [`Trainer`] turns a [`plan`] into a [`run`]. A [`session`] of [`self_play`] makes games, and so
//! does [`import`], from people's records. They are stored as [`shard`]s in the [`data`] folder.
//! A [`learner`] fits a network to them: an [`nnue`] for alpha-beta, or a [`resnet`] for MCTS.
//! [`rounds`] repeats this, and keeps each network that wins its match. A [`survey`] of the
//! game, and [`trials`] between the rounds, make the choices that an expert would. If there is an [`output`]
//! file, the [`keeper`] writes it, along with the [`state`] from which a run resumes.

mod adam;
mod curve;
mod data;
mod design;
mod history;
mod import;
mod keeper;
mod lanes;
mod learner;
pub mod lines;
mod nnue;
mod output;
mod plan;
mod progress;
mod resnet;
mod rounds;
mod run;
mod self_play;
mod session;
mod shard;
mod single_fit;
mod start;
mod state;
mod subject;
mod survey;
mod tally;
mod trainer;
mod trials;
#[cfg(feature = "tune")]
pub mod tune;

pub use history::Round;
pub use plan::{Part, Plan, Source};
pub use progress::{FitProgress, Progress};
#[cfg(fuzzing)]
pub use shard::Shard;
pub use trainer::Trainer;
pub use trials::strength::Strength;
