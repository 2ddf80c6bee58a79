//! Where a run starts from, and whether it resumes an earlier one.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::output::Output;
use super::self_play::Evaluation;
use super::state::State;
use crate::engine::Engine;
use crate::network::Network;
use crate::search::Algorithm;

const ZERO: &str = "zero";
const OWN: &str = "the game's own evaluation";

pub struct Start {
    pub evaluation: Evaluation,
    pub resumes: bool,
    /// What the run began from, which for one that resumes is not `evaluation`.
    pub(super) origin: String,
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

    /// That of a run of rounds. It resumes if both `output` and `state` are left of an earlier one.
    pub fn of_rounds(
        engine: &Engine,
        algorithm: Algorithm,
        from: Option<&Path>,
        output: &Output,
        state: &State,
    ) -> Result<Self> {
        let Some(old) = output.network.clone() else {
            return Self::new(engine, algorithm, from);
        };
        let Some(origin) = state.origin() else {
            return Self::new(engine, algorithm, from.or(Some(&output.path)));
        };
        ensure!(
            from.is_none_or(|path| path.to_string_lossy().trim() == origin || path == output.path),
            "{} is of a run from {origin}: leave out --from to resume it, add --restart to start again, or choose another output",
            output.path.display()
        );
        let champion = state.champion();
        let champion = if champion.exists() { load(engine, algorithm, &champion)? } else { old };
        Ok(Self { evaluation: Some(champion), resumes: true, origin })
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

/// The network at `path`, if it is for the engine's game and for `algorithm`.
pub(super) fn load(engine: &Engine, algorithm: Algorithm, path: &Path) -> Result<Arc<Network>> {
    let network = engine.load_network(path)?;
    let other = if algorithm == Algorithm::Mcts { "alphabeta" } else { "mcts" };
    ensure!(algorithm.uses(&network), "{} is a network for --algorithm {other}", path.display());
    Ok(network)
}
