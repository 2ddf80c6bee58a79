//! The game as a GTP client has built it up.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use super::snapshots::{Snapshots, Stone};
use crate::engine::{AnyPosition, Engine};
use crate::game::grid::{Size, Stones};
use crate::game::{BoardView, Side};
use crate::games::{Ruleset, points};
use crate::records::{Format, Reader, Record, RuleOptions, Sequence, Source, Vertices};

#[derive(Clone)]
pub struct History {
    /// The game's name, with its size and without.
    pub game: String,
    pub family: String,
    /// The board at the start.
    pub board: BoardView,
    pub vertices: Vertices,
    /// The values of the game's own options.
    pub options: BTreeMap<String, String>,
    /// In half points.
    pub komi: i32,
    /// `None` if nobody has named the rules.
    pub ruleset: Option<Ruleset>,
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
    heading: Record,
    /// The stones as loaded. The file's result is saved again only if they have not changed.
    stones: Vec<Stone>,
}

impl History {
    /// The start of the game called `game`, under the engine's komi and rules.
    pub fn new(engine: &Engine, game: &str) -> Result<Self> {
        let (start, description) = engine.games().look_up(game)?;
        let board = start.board().context("the game has no board")?;
        Ok(Self {
            game: game.into(),
            vertices: Vertices::new(&description, board.clone()),
            family: description.family,
            board,
            options: BTreeMap::new(),
            komi: engine.komi(),
            ruleset: engine.named_ruleset(),
            handicap: 0,
            stones: Vec::new(),
            fixed: 0,
            turn: None,
            loaded: None,
        })
    }

    /// The same board and komi, with nothing on it.
    pub fn cleared(&self) -> Self {
        Self { stones: Vec::new(), fixed: 0, turn: None, handicap: 0, loaded: None, ..self.clone() }
    }

    /// The first game of a file. The komi, the rules and the options stay as they are unless the file
    /// gives them. The moves before an edit of the board cannot be undone.
    pub fn load(&self, mut reader: Reader, engine: &Engine) -> Result<Self> {
        ensure!(reader.format().is_none_or(|it| it == Format::Sgf), "it holds no game");
        reader.game = Some(self.family.clone());
        let (is_whole, game) = (reader.most_moves == usize::MAX, reader.first()?);
        let (start, description) = engine.games().look_up(&game.game)?;
        ensure!(description.family == self.family, "it is a game of {}", description.family);
        // This refuses an option that is not the game's own.
        game.rules.settings(&description, |_| None)?;
        let mut history = Self {
            options: game.rules.own.clone(),
            komi: game.rules.half_points().unwrap_or(self.komi),
            ruleset: game.rules.ruleset().or(self.ruleset),
            handicap: game.handicap,
            ..Self::new(engine, &game.game)?
        };
        let start =
            (history.options.iter()).fold(start, |it, (name, value)| it.with_option(name, value));
        let mut turn =
            game.setup.fen.as_ref().map_or(Ok(Side::First), |fen| history.set_up(fen))?;
        history.extend(turn, game.setup.moves.split_whitespace());
        for sequel in &game.sequels {
            turn = sequel.turn;
            if !sequel.edits.is_empty() {
                let position = history.position(&mut Snapshots::new(start.clone()))?;
                history.set_up(
                    &sequel.after(&position.fen(engine.style()))?.fen.unwrap_or_default(),
                )?;
            }
            history.extend(turn, sequel.moves.iter().map(String::as_str));
        }
        let result = game.result.filter(|_| is_whole);
        let heading = Record { result, source: Source::None, ..game };
        history.loaded = Some(Arc::new(Loaded { heading, stones: history.stones.clone() }));
        Ok(history)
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

    pub fn size(&self) -> Size {
        Size::of(&self.board)
    }

    /// Starts over from the stones of `fen`, and returns its side to move.
    fn set_up(&mut self, fen: &str) -> Result<Side> {
        let layout = Stones::read(fen, self.size())?;
        self.stones = layout.placed().map(|(cell, side)| (side, self.board.name(cell))).collect();
        self.fixed = self.stones.len();
        Ok(layout.side)
    }

    fn extend<'a>(&mut self, mut side: Side, moves: impl Iterator<Item = &'a str>) {
        for name in moves {
            self.stones.push((side, name.into()));
            side = !side;
        }
        self.turn = Some(side).filter(|_| {
            self.stones.len() == self.fixed || self.stones.last().is_some_and(|it| it.0 == side)
        });
    }

    /// The game as an SGF file.
    pub fn to_sgf(&self, engine: &Engine) -> Result<String> {
        let ((fixed, moves), mut sequence) =
            (self.stones.split_at(self.fixed), Sequence::new(self.size()));
        for &(side, ref name) in fixed {
            self.board
                .cell_named(name)
                .into_iter()
                .for_each(|cell| sequence.edit(cell, Some(side)));
            sequence.give_turn(!side);
        }
        moves.iter().for_each(|(side, name)| sequence.play(*side, name.clone()));
        self.turn.into_iter().for_each(|side| sequence.give_turn(side));
        let (setup, sequels) = sequence.finish();
        let game = engine.description();
        let rules = RuleOptions::new(game, |name| match name {
            _ if !game.rule_options.iter().any(|it| it == name) => None,
            "Komi" => Some(points(self.komi)),
            "Rules" => Some(self.counting_rules().name().into()),
            _ => engine.rule_values().find(|it| it.0 == name).map(|it| it.1.into()),
        });
        let mut record = Record {
            game: self.game.clone(),
            handicap: if rules.komi.is_some() { self.handicap_count() } else { 0 },
            rules,
            setup,
            sequels,
            ..Default::default()
        };
        if let Some(Loaded { heading, stones }) = self.loaded.as_deref() {
            (record.players, record.stated) = (heading.players.clone(), heading.stated.clone());
            record.result = heading.result.filter(|_| *stones == self.stones);
        }
        record.write(engine.games(), Format::Sgf, &[], &[])
    }

    /// If none are named, the Chinese rules count a handicap most nearly as all the others do.
    fn counting_rules(&self) -> Ruleset {
        self.ruleset.unwrap_or(Ruleset::Chinese)
    }

    /// Some servers send the handicap stones as moves in a row.
    fn handicap_count(&self) -> u32 {
        let run = self.stones.iter().take_while(|it| it.0 == Side::First && it.1 != "pass").count();
        let is_game = || self.stones[run..].windows(2).all(|pair| pair[0].0 != pair[1].0);
        if self.handicap == 0 && self.fixed == 0 && run > 1 && is_game() {
            run as u32
        } else {
            self.handicap
        }
    }

    /// The same board, with Black's handicap stones.
    pub fn with_handicap(&self, vertices: &[String]) -> Self {
        let stones = vertices.iter().map(|it| (Side::First, self.vertices.read(it))).collect();
        Self { stones, fixed: vertices.len(), handicap: vertices.len() as u32, ..self.cleared() }
    }

    /// Puts the game into the engine. If a stone is refused, the engine is left on an empty board.
    pub fn replay(&self, engine: &mut Engine) -> Result<Snapshots> {
        engine.set_option("Komi", &points(self.komi))?;
        engine.set_ruleset(self.ruleset);
        engine.set_option("Game", &self.game)?;
        self.options.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
        let mut snapshots = Snapshots::new(engine.start());
        self.catch_up(&mut snapshots, engine).map(|()| snapshots)
    }

    /// Like `replay`, but quicker: only the last stones may have changed since `snapshots` saw the game.
    pub fn catch_up(&self, snapshots: &mut Snapshots, engine: &mut Engine) -> Result<()> {
        let position = self.position(snapshots)?;
        let position = match self.counting_rules().handicap_points(self.handicap_count()) {
            0 => position,
            extra => position.with_komi(self.komi + 2 * extra as i32),
        };
        engine.adopt(self.turn.map(|side| position.with_turn(side)).unwrap_or(position));
        Ok(())
    }

    fn position(&self, snapshots: &mut Snapshots) -> Result<Arc<AnyPosition>> {
        snapshots.after(&self.stones).map_err(|(index, error)| {
            match index.checked_sub(self.fixed) {
                Some(before) => error.context(format!("move {}", before + 1)),
                None => error.context("a stone that is set up"),
            }
        })
    }
}
