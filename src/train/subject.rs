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
    /// The game's name, in its canonical spelling.
    pub name: String,
    /// The search that the network is for: alpha-beta or MCTS.
    pub algorithm: Algorithm,
    pub description: Description,
    /// The usual komi, in half points.
    pub komi: i32,
    pub games: Registry,
    /// The name and the value of each option that is the game's own.
    options: Vec<(String, String)>,
    /// The usual start, and then any others.
    pub starts: Vec<Arc<AnyPosition>>,
    pub layout: FeatureSet,
    /// For each symmetry, what each feature becomes.
    pub mirrors: Vec<Vec<u16>>,
}

impl Subject {
    /// The score that a network's output of 1 stands for: odds of e to 1, or a margin of 12.
    pub fn scale(&self) -> f32 {
        if self.description.has_margin { margin_score(12) as f32 } else { 200.0 }
    }

    /// The size of a network for MCTS that suits the board.
    pub fn shape(&self) -> Shape {
        let is_large = self.starts[0].game().plane_set().is_some_and(|it| it.cells() > 64);
        if is_large { Shape { blocks: 6, channels: 48 } } else { Shape { blocks: 3, channels: 32 } }
    }

    /// The engine's game, if it can have a network for `algorithm`.
    pub fn new(engine: &Engine, algorithm: Algorithm) -> Result<Self> {
        let algorithm = engine.algorithm_to_train(algorithm)?;
        let (start, description) =
            (engine.start().with_ruleset(Ruleset::Area), engine.description().clone());
        let has_board = start.game().plane_set().is_some();
        let can_play = has_board || algorithm != Algorithm::Mcts;
        ensure!(can_play, "a network for MCTS needs the game's `board`");
        let layout = start.game().feature_set();
        let layout = layout.context("a network needs the game's `features`, or its `board`")?;
        let mirror = |symmetry| {
            let image = |feature| start.game().mirror_feature(symmetry, feature) as u16;
            (0..layout.features).map(image).collect()
        };
        let options = Vec::from_iter(engine.rule_values().map(|(a, b)| (a.into(), b.into())));
        Ok(Self {
            name: engine.games().canonical(engine.game()),
            mirrors: (0..layout.symmetries).map(mirror).collect(),
            starts: all_starts(start.clone(), &options),
            options,
            layout,
            algorithm,
            description,
            komi: engine.komi(),
            games: engine.games().clone(),
        })
    }

    /// The starts of the game called `name`, if its games can be learned from. A network for MCTS
    /// learns from every size.
    pub fn starts_of(&self, name: &str) -> Result<Vec<Arc<AnyPosition>>> {
        if name == self.name {
            return Ok(self.starts.clone());
        }
        let is_kin = |it: &(_, Description)| it.1.family == self.description.family;
        let found = self.games.look_up(name).ok().filter(is_kin);
        let found = found.filter(|_| self.algorithm == Algorithm::Mcts);
        let (start, _) = found.with_context(|| format!("its games are of {}", quote(name)))?;
        Ok(all_starts(start, &self.options))
    }

    /// The options that differ from the game's defaults, each as ` Name=value`. A shard has them after
    /// the game's name, so that games under different rules are not mixed.
    pub fn variant(&self) -> String {
        let options = self.options.iter().zip(&self.description.options);
        let changed = options.filter(|((_, value), option)| *value != option.default);
        changed.map(|((name, value), _)| format!(" {name}={value}")).collect()
    }

    /// The one spelling of a game's `name`.
    pub fn canonical(&self, name: &str) -> String {
        self.games.canonical(&name.to_ascii_lowercase())
    }

    /// The metadata of a finished network with these `features`.
    pub fn origin(&self, features: &str) -> Origin {
        Origin { game: self.name.clone(), features: features.into(), fitted: 1.0 }
    }
}

/// `start` and the game's other starts, each under `options`.
fn all_starts(start: Arc<AnyPosition>, options: &[(String, String)]) -> Vec<Arc<AnyPosition>> {
    let apply = |start: Arc<AnyPosition>| {
        options.iter().fold(start, |start, (name, value)| start.with_option(name, value))
    };
    let start = apply(start);
    [start.clone()].into_iter().chain(start.other_starts().into_iter().map(apply)).collect()
}
