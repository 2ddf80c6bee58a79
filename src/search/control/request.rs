//! What a caller asks of a search.

use super::lookup::{AnyBook, AnyTablebase};
use crate::search::any_game::AnyGame;
use std::sync::Arc;

use crate::game::{Move, Policy, Side};
use crate::network::nnue::Selectivity;
use crate::network::{Network, Resnet};
use crate::search::{Algorithm, Goal, Limits, Report, Settings};

/// What to search for.
#[derive(Clone, Default)]
pub struct Request {
    pub settings: Settings,

    pub limits: Limits,
    /// The root moves to choose from. Empty means all.
    pub search_moves: Vec<Move>,
    /// The network to evaluate with, in place of the game's own evaluation. It must fit the game.
    pub network: Option<Arc<Network>>,
    /// A user's opening book. It is ignored unless it is for the game.
    pub book: Option<Arc<dyn AnyBook>>,
    /// A user's tablebase. It is ignored unless it is for the game.
    pub tablebase: Option<Arc<dyn AnyTablebase>>,
    /// Restrictions on the moves below the root, for MCTS with a network.
    pub restrictions: Vec<Restriction>,
    /// Whether a proven line is to be followed to its end, even with no observer.
    pub wants_variations: bool,
}

impl Request {
    /// Whether the request is for a move in a game, and not for analysis or a proof.
    pub fn is_playing(&self) -> bool {
        self.limits.goal == Goal::Play && !self.limits.infinite && self.settings.lines == 1
    }

    /// Whether only the lead matters. Self-play in a game with komi is played so: then one game
    /// teaches the result under every komi, and a game that is decided still teaches good moves.
    pub fn is_for_points(&self, game: &dyn AnyGame) -> bool {
        self.settings.is_self_play && self.resnet().is_some() && game.compensation().is_some()
    }

    /// What training has measured of alpha-beta with this network.
    pub fn selectivity(&self) -> Option<Selectivity> {
        self.network.as_deref()?.nnue()?.selectivity
    }

    /// The network that guides MCTS, if one does.
    pub fn resnet(&self) -> Option<&Resnet> {
        let is_wanted = self.settings.policy == Policy::Informed && self.limits.goal == Goal::Play;
        self.network.as_ref().filter(|it| is_wanted && self.settings.algorithm.uses(it))?.resnet()
    }

    /// The algorithm to run. `Auto` becomes MCTS if there is a resnet, or if the game prefers MCTS.
    pub fn algorithm(&self, game: &dyn AnyGame) -> Algorithm {
        match self.settings.algorithm {
            Algorithm::Auto if game.shortcuts().prefers_mcts || self.resnet().is_some() => {
                Algorithm::Mcts
            }
            other => other,
        }
    }
}

/// Moves that one side is to avoid, or to keep to, in the first plies.
#[derive(Clone, Debug)]
pub struct Restriction {
    pub side: Side,
    pub moves: Vec<Move>,
    pub plies: usize,
    /// Whether `moves` are the only moves allowed, rather than forbidden.
    pub allows: bool,
}

impl Restriction {
    /// The `moves` that `side` may play at `ply`. If that would leave none, all are allowed.
    pub fn filter(all: &[Self], side: Side, ply: usize, moves: Vec<Move>) -> Vec<Move> {
        let kind = |allows| {
            all.iter().filter(move |it| it.side == side && ply < it.plies && it.allows == allows)
        };
        let is_listed = |allows, mv| kind(allows).any(|it| it.moves.contains(mv));
        let is_free =
            |&mv: &_| !is_listed(false, mv) && (kind(true).count() == 0 || is_listed(true, mv));
        let left = Vec::from_iter(moves.iter().filter(is_free).copied());
        if left.is_empty() { moves } else { left }
    }
}

/// A callback for progress reports. With one thread, they come at the same node counts on every run.
pub type Observer<'a> = &'a (dyn Fn(Report) + Sync);
