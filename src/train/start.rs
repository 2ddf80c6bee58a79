//! Where a run starts from, and whether it resumes an earlier one.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::self_play::Evaluation;
use crate::engine::Engine;
use crate::files;
use crate::network::Network;
use crate::search::Algorithm;

/// The file in the data folder that names what its run began from.
const FILE: &str = "from.txt";
const ZERO: &str = "zero";
const OWN: &str = "the game's own evaluation";

pub struct Start {
    pub evaluation: Evaluation,
    pub resumes: bool,
    /// What the run began from, which for one that resumes is not `evaluation`.
    origin: String,
}

impl Start {
    /// The start that `from` asks for: a file, `zero`, or by default the engine's evaluation.
    pub fn new(engine: &Engine, algorithm: Algorithm, from: Option<&Path>) -> Result<Self> {
        let evaluation = match from {
            Some(path) if path == Path::new(ZERO) => None,
            Some(path) => Some(load(engine, algorithm, path)?),
            None => engine.network_for(algorithm),
        };
        let usual = match (&evaluation, algorithm) {
            (Some(_), _) => "the game's network",
            (None, Algorithm::Mcts) => ZERO,
            (None, _) => OWN,
        };
        let origin = from.map_or(usual.into(), |path| path.display().to_string());
        Ok(Self { evaluation, resumes: false, origin })
    }

    /// That of a run of rounds. It resumes if both `output` and `data` are left of an earlier one.
    pub fn of_rounds(
        engine: &Engine,
        algorithm: Algorithm,
        from: Option<&Path>,
        output: &Path,
        data: &Path,
    ) -> Result<Self> {
        let Some(old) = Self::existing(engine, algorithm, output)? else {
            return Self::new(engine, algorithm, from);
        };
        let Ok(origin) = std::fs::read_to_string(data.join(FILE)) else {
            return Self::new(engine, algorithm, from.or(Some(output)));
        };
        let origin = origin.trim().to_owned();
        ensure!(
            from.is_none_or(|path| path == Path::new(&origin) || path == output),
            "{} is of a run from {origin}: leave out --from to resume it, or choose another output",
            output.display()
        );
        Ok(Self { evaluation: Some(old), resumes: true, origin })
    }

    /// The network at `output`. Whatever is there will be replaced, so it must be one for this game.
    pub fn existing(engine: &Engine, algorithm: Algorithm, output: &Path) -> Result<Evaluation> {
        let is_filled = std::fs::metadata(output).is_ok_and(|it| it.len() > 0);
        is_filled.then(|| load(engine, algorithm, output)).transpose().context("the output is kept")
    }

    /// Notes in `data` that a run has begun.
    pub(super) fn save(&self, data: &Path) -> Result<()> {
        files::replace(&data.join(FILE), format!("{}\n", self.origin).as_bytes())
    }

    /// Whether networks are added to the game's own evaluation.
    pub(super) fn is_residual(&self) -> bool {
        let is_residual = |network: &Network| network.nnue().is_some_and(|it| it.is_residual);
        self.evaluation.as_deref().map_or(self.origin == OWN, is_residual)
    }

    /// Whether the run began from a trained network.
    pub(super) fn is_trained(&self) -> bool {
        self.origin != ZERO && self.origin != OWN
    }
}

fn load(engine: &Engine, algorithm: Algorithm, path: &Path) -> Result<Arc<Network>> {
    let network = engine.load_network(path)?;
    let other = if algorithm == Algorithm::Mcts { "alphabeta" } else { "mcts" };
    ensure!(algorithm.uses(&network), "{} is a network for --algorithm {other}", path.display());
    Ok(network)
}
