//! The game that is being learned.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::engine::{AnyPosition, Engine, Registry};
use crate::game::score::margin_score;
use crate::game::{Description, FeatureSet, quote};
use crate::games::Ruleset;
use crate::network::Origin;
use crate::network::resnet::Shape;
use crate::search::Algorithm;

pub struct Subject {
    /// In its canonical spelling.
    pub name: String,
    /// The search that the network is for: alpha-beta or MCTS.
    pub algorithm: Algorithm,
    pub description: Description,
    /// The engine's, in half points.
    pub komi: i32,
    pub games: Registry,
    /// The usual start, and then any others.
    pub starts: Vec<Arc<dyn AnyPosition>>,
    pub layout: FeatureSet,
    /// For each symmetry, what each feature becomes.
    pub mirrors: Vec<Vec<u16>>,
}

impl Subject {
    /// The score at which a network's output is 1: where the odds are e to 1, or a fair margin.
    pub fn scale(&self) -> f32 {
        if self.description.has_margin { margin_score(12) as f32 } else { 200.0 }
    }

    /// The size of a network for MCTS that suits the board.
    pub fn shape(&self) -> Shape {
        let is_large = self.starts[0].learning().geometry().is_some_and(|it| it.cells() > 64);
        if is_large { Shape { blocks: 6, channels: 48 } } else { Shape { blocks: 3, channels: 32 } }
    }

    /// The engine's game.
    pub fn new(engine: &Engine, algorithm: Algorithm) -> Result<Self> {
        let (start, description) =
            (engine.start().with_ruleset(Ruleset::Area), engine.description().clone());
        let has_board = start.learning().geometry().is_some();
        ensure!(
            has_board || algorithm != Algorithm::Mcts,
            "a network for MCTS needs the game's `board`"
        );
        let layout = start
            .learning()
            .layout()
            .context("a network needs the game's `features`, or its `board`")?;
        let mirror = |symmetry| {
            (0..layout.features)
                .map(|it| start.learning().mirror_feature(symmetry, it) as u16)
                .collect()
        };
        Ok(Self {
            name: engine.games().canonical(engine.game()),
            mirrors: (0..layout.symmetries).map(mirror).collect(),
            starts: with_others(start.clone()),
            layout,
            algorithm,
            description,
            komi: engine.komi(),
            games: engine.games().clone(),
        })
    }

    /// The starts of the game called `name`, if its games can be learned from. A network for MCTS
    /// learns from every size.
    pub fn starts_of(&self, name: &str) -> Result<Vec<Arc<dyn AnyPosition>>> {
        if name == self.name {
            return Ok(self.starts.clone());
        }
        let is_kin = |it: &(_, Description)| it.1.family == self.description.family;
        let found = self.games.look_up(name).ok().filter(is_kin);
        let found = found.filter(|_| self.algorithm == Algorithm::Mcts);
        Ok(with_others(found.with_context(|| format!("its games are of {}", quote(name)))?.0))
    }

    /// The one spelling of a game's `name`.
    pub fn canonical(&self, name: &str) -> String {
        self.games.canonical(&name.to_ascii_lowercase())
    }

    /// That of a finished network with these `features`.
    pub fn origin(&self, features: &str) -> Origin {
        Origin { game: self.name.clone(), features: features.into(), fitted: 1.0 }
    }
}

fn with_others(start: Arc<dyn AnyPosition>) -> Vec<Arc<dyn AnyPosition>> {
    [start.clone()].into_iter().chain(start.other_starts()).collect()
}
