//! The game as a GTP client has built it up.

use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::snapshots::Snapshots;
use crate::engine::{AnyPosition, Engine};
use crate::game::grid::{Size, Stones};
use crate::game::{Cell, Side};
use crate::games::Ruleset;
use crate::records;
use crate::records::{Format, Reader, RuleOptions, Sequence, Source, points};

/// A stone, or a pass.
pub type Stone = (Side, Option<Cell>);

#[derive(Clone)]
pub struct Record {
    /// The game's name, without its size.
    pub family: String,
    pub size: u8,
    /// In half points.
    pub komi: i32,
    pub ruleset: Ruleset,
    /// The handicap stones, if the client has said. Otherwise 0.
    pub handicap: u32,
    /// The stones that were set up, and then the moves.
    pub stones: Vec<Stone>,
    /// How many were set up, and so cannot be undone.
    pub fixed: usize,
    /// Whose turn it is, if the stones do not say.
    pub turn: Option<Side>,
    pub loaded: Option<Arc<Loaded>>,
}

/// A game as it was when it was loaded from a file.
pub struct Loaded {
    /// Its players and its terms, without its file.
    heading: records::Record,
    /// Its result holds for as long as these are the stones.
    stones: Vec<Stone>,
}

impl Record {
    /// The same board and komi, with nothing on it.
    pub fn cleared(&self) -> Self {
        Self { stones: Vec::new(), fixed: 0, turn: None, handicap: 0, loaded: None, ..self.clone() }
    }

    /// The first game of a file. What that does not give stays as it is. The moves before an
    /// edit of the board cannot be undone.
    pub fn load(&self, reader: Reader, engine: &Engine) -> Result<Self> {
        ensure!(reader.format().is_none_or(|it| it == Format::Sgf), "it holds no game");
        let (is_whole, game) = (reader.most_moves == usize::MAX, reader.first()?);
        let (start, description) = engine.games().look_up(&game.game)?;
        ensure!(description.family == self.family, "it is a game of {}", description.family);
        let mut record = Self {
            size: description.board.context("the game has a board")?[0],
            komi: game.rules.half_points().unwrap_or(self.komi),
            ruleset: game.rules.ruleset().unwrap_or(self.ruleset),
            handicap: game.handicap,
            ..self.cleared()
        };
        let mut turn = game.setup.fen.as_ref().map_or(Ok(Side::First), |fen| record.set_up(fen))?;
        record.extend(turn, game.setup.moves.split_whitespace());
        for sequel in &game.sequels {
            turn = sequel.turn;
            if !sequel.edits.is_empty() {
                let position = record.position(&mut Snapshots::new(start.clone()))?;
                record.set_up(
                    &sequel.after(&position.fen(engine.style()))?.fen.unwrap_or_default(),
                )?;
            }
            record.extend(turn, sequel.moves.iter().map(String::as_str));
        }
        let result = game.result.filter(|_| is_whole);
        let heading = records::Record { result, source: Source::None, ..game };
        record.loaded = Some(Arc::new(Loaded { heading, stones: record.stones.clone() }));
        Ok(record)
    }

    /// The players that its file named.
    pub fn players(&self) -> Vec<&str> {
        self.loaded
            .iter()
            .flat_map(|it| &it.heading.players)
            .flatten()
            .map(String::as_str)
            .collect()
    }

    fn board(&self) -> Size {
        Size { width: self.size, height: self.size }
    }

    /// Starts over from the stones of `fen`, and returns its side to move.
    fn set_up(&mut self, fen: &str) -> Result<Side> {
        let layout = Stones::read(fen, self.board())?;
        self.stones = layout.placed().map(|(cell, side)| (side, Some(cell))).collect();
        self.fixed = self.stones.len();
        Ok(layout.side)
    }

    fn extend<'a>(&mut self, mut side: Side, moves: impl Iterator<Item = &'a str>) {
        for name in moves {
            self.stones.push((side, Cell::from_gtp(name)));
            side = !side;
        }
        self.turn = Some(side).filter(|_| {
            self.stones.len() == self.fixed || self.stones.last().is_some_and(|it| it.0 == side)
        });
    }

    /// The game as an SGF file.
    pub fn to_sgf(&self) -> Result<String> {
        let ((fixed, moves), mut sequence) =
            (self.stones.split_at(self.fixed), Sequence::new(self.board()));
        for &(side, cell) in fixed {
            cell.into_iter().for_each(|cell| sequence.edit(cell, Some(side)));
            sequence.give_turn(!side);
        }
        for &(side, cell) in moves {
            sequence.play(side, cell.map_or("pass".into(), Cell::gtp_name));
        }
        self.turn.into_iter().for_each(|side| sequence.give_turn(side));
        let (setup, sequels) = sequence.finish();
        let (komi, ruleset) = (Some(points(self.komi)), Some(self.ruleset.name().into()));
        let mut record = records::Record {
            game: format!("{}:{}", self.family, self.size),
            rules: RuleOptions { komi, chess960: None, ruleset },
            handicap: self.handicap_count(),
            setup,
            sequels,
            ..Default::default()
        };
        if let Some(Loaded { heading, stones }) = self.loaded.as_deref() {
            (record.players, record.stated) = (heading.players.clone(), heading.stated.clone());
            record.result = heading.result.filter(|_| *stones == self.stones);
        }
        record.write(Format::Sgf, &[], &[])
    }

    /// Some servers send the handicap stones as moves in a row.
    fn handicap_count(&self) -> u32 {
        let run = self.stones.iter().take_while(|it| it.0 == Side::First && it.1.is_some()).count();
        let is_game = || self.stones[run..].windows(2).all(|pair| pair[0].0 != pair[1].0);
        if self.handicap == 0 && self.fixed == 0 && run > 1 && is_game() {
            run as u32
        } else {
            self.handicap
        }
    }

    /// The same board, with Black's handicap stones.
    pub fn with_handicap(&self, vertices: &[Cell]) -> Self {
        let stones = vertices.iter().map(|&vertex| (Side::First, Some(vertex))).collect();
        Self { stones, fixed: vertices.len(), handicap: vertices.len() as u32, ..self.cleared() }
    }

    /// Puts the game into the engine. If a stone is refused, the engine is left on an empty board.
    pub fn replay(&self, engine: &mut Engine) -> Result<Snapshots> {
        engine.set_option("Komi", &points(self.komi))?;
        engine.set_option("Rules", self.ruleset.name())?;
        engine.set_option("Game", &format!("{}:{}", self.family, self.size))?;
        let mut snapshots = Snapshots::new(engine.start());
        self.catch_up(&mut snapshots, engine).map(|()| snapshots)
    }

    /// The same, where only the last stones have changed since `snapshots` saw the game.
    pub fn catch_up(&self, snapshots: &mut Snapshots, engine: &mut Engine) -> Result<()> {
        let position = self.position(snapshots)?;
        let position = match self.ruleset.handicap_points(self.handicap_count()) {
            0 => position,
            extra => position.with_komi(self.komi + 2 * extra as i32),
        };
        engine.adopt(self.turn.map(|side| position.with_turn(side)).unwrap_or(position));
        Ok(())
    }

    fn position(&self, snapshots: &mut Snapshots) -> Result<Arc<dyn AnyPosition>> {
        snapshots.after(&self.stones).map_err(|(index, error)| {
            match index.checked_sub(self.fixed) {
                Some(before) => error.context(format!("move {}", before + 1)),
                None => error.context("a stone that is set up"),
            }
        })
    }
}
