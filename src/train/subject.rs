//! The game that is being learned.

use std::sync::Arc;

use anyhow::{Context, Result};

use crate::engine::{Engine, Position};
use crate::traits::Layout;
use crate::traits::score::margin_score;

pub struct Subject {
    /// In its canonical spelling.
    pub name: String,
    /// The usual start, and then any others.
    pub starts: Vec<Arc<dyn Position>>,
    pub layout: Layout,
    pub has_margin: bool,
    /// For each symmetry, what each feature becomes.
    pub mirrors: Vec<Vec<u16>>,
}

impl Subject {
    /// The score at which a network's output is 1: where the odds are e to 1, or a fair margin.
    pub fn scale(&self) -> f32 {
        if self.has_margin { margin_score(12) as f32 } else { 200.0 }
    }

    /// The engine's game.
    pub fn new(engine: &Engine) -> Result<Self> {
        let (start, description) = (engine.start(), engine.description());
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
            has_margin: description.has_margin,
            starts: [start.clone()].into_iter().chain(start.other_starts()).collect(),
            layout,
        })
    }
}
