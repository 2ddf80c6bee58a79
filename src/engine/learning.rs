//! The engine's part in training: choosing the algorithm, and reading networks.

use std::sync::Arc;

use anyhow::{Result, bail};

use super::Engine;
use crate::network::Network;
use crate::search::Algorithm;

impl Engine {
    /// The algorithm to train a network for. `Auto` means MCTS if the engine uses a resnet, else alpha-beta.
    pub fn algorithm_to_train(&self, asked: Algorithm) -> Result<Algorithm> {
        let is_guided = || self.network().is_some_and(|it| it.resnet().is_some());
        Ok(match asked {
            Algorithm::Auto if is_guided() => Algorithm::Mcts,
            Algorithm::Auto => Algorithm::AlphaBeta,
            Algorithm::AlphaBeta | Algorithm::Mcts => asked,
            _ => bail!("a network can be trained only for alphabeta or for mcts"),
        })
    }

    /// Parses a network file, and checks that it is for this game.
    pub fn read_network(&self, bytes: &[u8]) -> Result<Arc<Network>> {
        let network = Network::from_bytes(bytes)?;
        self.check_network(&network).map(|()| network.into())
    }
}
