//! The game that is being learned.

use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};

use super::shard::Replay;
use super::survey::survey;
use crate::engine::{AnyPosition, Engine, Registry};
use crate::game::score::margin_score;
use crate::game::{Description, Move, PlaneSet, Tiling, quote};
use crate::games::Ruleset;
use crate::network::Origin;
use crate::network::nnue::lens::Lens;
use crate::network::resnet::Bearings;
use crate::search::Algorithm;

pub struct Subject {
    /// The game's name, in its canonical spelling.
    pub name: String,

    pub description: Description,
    /// The usual komi, in half points.
    pub komi: i32,
    pub games: Registry,
    /// The name and the value of each option that is the game's own.
    options: Vec<(String, String)>,
    /// The usual start, and then any others.
    pub starts: Vec<Arc<AnyPosition>>,
    /// The moves of people's games from the usual start, once they have been read.
    pub records: OnceLock<Vec<Vec<Move>>>,
    survey: OnceLock<Lens>,
}

impl Subject {
    /// The score that a network's output of 1 stands for: odds of e to 1, or a margin of 12.
    pub fn scale(&self) -> f32 {
        if self.description.has_margin { margin_score(12) as f32 } else { 200.0 }
    }

    /// The engine's game, under its options.
    pub fn new(engine: &Engine) -> Self {
        let (start, description) =
            (engine.start().with_ruleset(Ruleset::Area), engine.description().clone());
        let options = Vec::from_iter(engine.rule_values().map(|(a, b)| (a.into(), b.into())));
        Self {
            name: engine.games().canonical(engine.game()),

            starts: all_starts(start.clone(), &options),
            options,
            records: OnceLock::new(),
            survey: OnceLock::new(),
            description,
            komi: engine.komi(),
            games: engine.games().clone(),
        }
    }

    /// Keeps the records among `games` that are of this size, for self-play to begin in.
    pub fn note_records(&self, games: &[Replay]) {
        let planes = |start: &AnyPosition| start.game().plane_set();
        let records = games.iter().filter(|Replay { start, episode }| {
            episode.is_imported() && episode.start == 0 && planes(start) == planes(&self.starts[0])
        });
        self.records.get_or_init(|| records.map(|it| it.episode.moves.clone()).collect());
    }

    /// What random games show of the game.
    pub fn survey(&self) -> Result<&Lens> {
        if let Some(lens) = self.survey.get() {
            return Ok(lens);
        }
        let lens = survey(&Vec::from_iter(self.starts.iter().map(|it| it.game())))?;
        Ok(self.survey.get_or_init(|| lens))
    }

    /// The same, if the run has had to ask.
    pub fn surveyed(&self) -> Option<&Lens> {
        self.survey.get()
    }

    /// The bearings of a new network for MCTS, unless the game has planes of its own.
    pub fn bearings(&self) -> Result<Option<Bearings>> {
        let planes = self.starts[0].game().plane_set();
        if planes.is_none_or(|it| it != PlaneSet::of_board(it.width, it.height, it.symmetries)) {
            return Ok(None);
        }
        let symmetries = self.survey()?.prescription.symmetries.clone();
        Ok(Some(Bearings {
            symmetries,
            is_hexagonal: self.description.tiling() == Tiling::Hexagons,
        }))
    }

    /// The starts of the game called `name`, if its games can be learned from. A network for MCTS
    /// learns from every size.
    pub fn starts_of(&self, name: &str, algorithm: Algorithm) -> Result<Vec<Arc<AnyPosition>>> {
        if name == self.name {
            return Ok(self.starts.clone());
        }
        let is_kin = |it: &(_, Description)| it.1.family == self.description.family;
        let found = self.games.look_up(name).ok().filter(is_kin);
        let found = found.filter(|_| algorithm == Algorithm::Mcts);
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
