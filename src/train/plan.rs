//! What a caller asks of the trainer.

use std::path::PathBuf;
use std::time::Duration;

use crate::network::resnet::Shape;
use crate::search::Algorithm;

/// The settings of a run. `docs/training.md` describes them as flags, with the default for each `None`.
#[derive(Default)]
pub struct Plan {
    pub only: Option<Part>,
    pub algorithm: Option<Algorithm>,
    pub time: Duration,
    /// The most rounds to run.
    pub rounds: Option<usize>,
    /// The games of self-play, in all or for each round. Rounds then ignore the clock.
    pub games: Option<usize>,
    pub from: Option<Source>,
    pub output: Option<PathBuf>,
    /// The folder of shards. With neither this nor an output, the games stay in memory.
    pub data: Option<PathBuf>,
    /// Whether to set the network at the output aside without a match.
    pub restarts: bool,
    /// Files and folders of people's games, to add to the shards.
    pub records: Vec<PathBuf>,
    pub nodes: Option<u64>,
    pub hidden: Option<usize>,
    pub distil: Option<f32>,
    pub shape: Option<Shape>,
    pub mix: Option<f32>,
    pub epochs: Option<usize>,
    pub rate: Option<f32>,
    pub threads: Option<usize>,
    pub seed: Option<u64>,
}

impl Plan {
    /// Whether the network's size is given, so that the run may not choose it.
    pub fn has_size(&self) -> bool {
        self.hidden.is_some() || self.shape.is_some()
    }
}

/// A part of a round that can run alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    SelfPlay,
    Fit,
    /// A round that learns from the games in the folder, and plays no self-play of its own.
    Round,
}

/// The evaluation that a run starts from.
pub enum Source {
    Zero,
    File(PathBuf),
    Bytes(Vec<u8>),
}
