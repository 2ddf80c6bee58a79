//! What a caller asks of a search.

use std::time::Instant;

use super::budget::Signals;
use super::{Limits, Memory, Report, Settings};
use crate::network::Network;
use crate::traits::Move;
use std::sync::Arc;

/// What to search for.
#[derive(Clone, Debug, Default)]
pub struct Request {
    /// How.
    pub settings: Settings,
    /// How long.
    pub limits: Limits,
    /// The root moves to choose from. None means all.
    pub search_moves: Vec<Move>,
    /// What evaluates positions, if not the game itself. It must fit the game.
    pub network: Option<Arc<Network>>,
}

/// Gets reports along the way. With one thread, they come at the same nodes on every run.
pub type Observer<'a> = &'a (dyn Fn(Report) + Sync);

/// A search's ties to its caller.
pub struct Context<'a> {
    /// Steers it.
    pub signals: &'a Signals,
    /// When it was asked for.
    pub start: Instant,
    /// What earlier searches left.
    pub memory: &'a mut Memory,
    /// Who watches.
    pub observer: Option<Observer<'a>>,
}
