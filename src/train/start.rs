//! Where a run starts from, and whether it resumes an earlier one.

use std::sync::Arc;

use anyhow::{Result, ensure};

use super::output::{Output, bad_network, load};
use super::plan::Source;
use super::self_play::Evaluation;
use super::state::State;
use crate::engine::Engine;
use crate::game::{Error, ErrorKind, checksum};
use crate::network::Network;
use crate::search::Algorithm;

const ZERO: &str = "zero";
const OWN: &str = "the game's own evaluation";

pub struct Start {
    pub evaluation: Evaluation,
    /// The search that the run begins with.
    pub algorithm: Algorithm,
    pub resumes: bool,
    /// The name of what the run first began from. A run that resumes has moved on from that.
    pub origin: String,
}

impl Start {
    /// A run resumes if its `earlier` output and state are both there. Otherwise it starts `from`
    /// what is asked, or else from the output, or else from the engine's evaluation.
    pub fn new(
        engine: &Engine,
        algorithm: Algorithm,
        from: Option<&Source>,
        earlier: Option<(&Output, &State)>,
    ) -> Result<Self> {
        let asked = from.map(|from| match from {
            Source::Zero => ZERO.into(),
            Source::File(path) => path.display().to_string(),
            Source::Bytes(bytes) => format!("the network {:016x}", checksum([&bytes[..]])),
        });
        let earlier = earlier.filter(|it| it.0.network.is_some());
        if let Some((output, state)) = earlier
            && let Some(origin) = state.origin()
        {
            let is_output = matches!(from, Some(Source::File(path)) if *path == output.path);
            let refusal = format!(
                "{} is of a run from {origin}: leave out --from to resume it, add --restart to start again, or choose another output",
                output.path.display()
            );
            let is_same = is_output || asked.is_none_or(|it| it.trim() == origin);
            ensure!(is_same, Error::new(ErrorKind::BadValue, refusal));
            let champion = Some(state.champion()).filter(|it| it.exists());
            let champion = champion.map(|it| load(engine, algorithm, &it)).transpose()?;
            let evaluation = champion.map(|it| it.0).or(output.network.clone());
            let algorithm = engine.algorithm_to_train(algorithm, evaluation.as_deref())?;
            return Ok(Self { evaluation, algorithm, resumes: true, origin });
        }
        let evaluation = match (from, earlier) {
            (Some(Source::Zero), _) => None,
            (Some(Source::File(path)), _) => Some(load(engine, algorithm, path)?.0),
            (Some(Source::Bytes(bytes)), _) => Some(read(engine, algorithm, bytes)?),
            (None, Some((output, _))) => output.network.clone(),
            (None, None) => engine.network_for(algorithm),
        };
        let algorithm = engine.algorithm_to_train(algorithm, evaluation.as_deref())?;
        let usual = match (earlier, &evaluation, algorithm) {
            (Some((output, _)), ..) => output.path.display().to_string(),
            (_, Some(_), _) => "the game's network".into(),
            (_, None, Algorithm::Mcts) => ZERO.into(),
            (_, None, _) => OWN.into(),
        };
        Ok(Self { evaluation, algorithm, resumes: false, origin: asked.unwrap_or(usual) })
    }

    /// Whether networks are added to the game's own evaluation.
    pub fn is_residual(&self) -> bool {
        let is_residual = |network: &Network| network.nnue().is_some_and(|it| it.is_residual);
        self.evaluation.as_deref().map_or(self.origin == OWN, is_residual)
    }

    /// Whether the run began from a trained network.
    pub fn is_trained(&self) -> bool {
        self.origin != ZERO && self.origin != OWN
    }
}

fn read(engine: &Engine, algorithm: Algorithm, bytes: &[u8]) -> Result<Arc<Network>> {
    let network = engine.read_network(bytes).map_err(bad_network)?;
    let refusal = Error::new(ErrorKind::BadNetwork, "it is a network for another algorithm");
    ensure!(algorithm.uses(&network), refusal);
    Ok(network)
}
