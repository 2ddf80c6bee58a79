//! A study: the tree of one game, with the rules to follow it, and edits that can be undone.
//!
//! It is all that a front end needs in order to keep no record of its own. `protocol.md` describes
//! the command `study`, which drives it.

mod count;
mod edit;
pub mod editor;
pub mod file;
pub mod outline;
mod place;
mod review;

use std::collections::{BTreeMap, HashMap};

use anyhow::{Result, ensure};

use crate::engine::{AnyPosition, Engine, Registry};
use crate::game::Side;
use crate::games::points;
use crate::records::tree::{Action, NodeId, Notes, ROOT, Tree, read_back};
use crate::records::{Format, Record, Setup, Source};
use crate::review::{label, notes};

pub use place::Place;

/// The position is kept at every so many nodes of a line, so that none takes long to reach.
const CHECKPOINT_INTERVAL: usize = 64;

/// What the rules say of a node.
#[derive(Clone, Default)]
struct Facts {
    /// Its move as people write it, the number that they give that, and who plays it.
    name: Option<String>,
    number: String,
    side: Option<Side>,
    /// Why it cannot be reached. That is empty if the fault is an earlier node's.
    flaw: Option<String>,
}

pub struct Study {
    /// An engine that is set to the game's rules. It never searches.
    pub engine: Engine,
    tree: Tree,
    /// By id. They outlast an undo, until the id is given out again. So do the appraisals.
    facts: Vec<Facts>,
    checkpoints: HashMap<NodeId, Place>,
    /// The tree before each edit and after each that was undone, with the node that it was made at.
    done: Vec<(Tree, NodeId)>,
    undone: Vec<(Tree, NodeId)>,
    /// The node whose comment the last edit has changed, if that is all it did.
    typing_at: Option<NodeId>,
}

/// An engine for the game of `record`, under its rules.
pub fn engine_for(record: &Record, games: &Registry) -> Result<Engine> {
    let mut engine = Engine::new(games);
    engine.set_option("Game", &record.game)?;
    for (name, value) in record.options().settings(engine.description(), |_| None)? {
        engine.set_option(&name, &value)?;
    }
    Ok(engine)
}

/// The number that people give the move from `position`, which is the game's `ply`-th.
pub fn move_number(engine: &Engine, position: &AnyPosition, ply: usize) -> String {
    label(engine.description(), position, ply).replace("...", "…")
}

impl Study {
    /// A move that is illegal is kept, with all that follows it, but cannot be reached.
    pub fn new(mut record: Record, games: &Registry) -> Result<Self> {
        let engine = engine_for(&record, games)?;
        record.game = games.canonical(engine.game());
        if record.source == Source::None {
            let Setup { fen, moves } = &record.setup;
            let set_up = |moves| {
                engine.start().set_up(fen.as_deref(), moves, engine.style(), &mut Vec::new())
            };
            let (first, last) = (set_up("")?.fen(engine.style()), set_up(moves)?);
            record.setup = Setup {
                fen: fen.as_ref().map(|_| first),
                moves: last.played(engine.style(), true).join(" "),
            };
            let own = engine.rule_values().map(|(name, value)| (name.into(), value.into()));
            record.rules.own = own.collect();
            if !engine.description().rule_options.iter().any(|it| it == "Komi") {
                (record.rules.komi, record.rules.ruleset) = (None, None);
            }
        }
        let mut tree = Tree::new(record.clone(), games)?;
        // The sentences of a review are made anew from its figures, each time that it is saved.
        if tree.ids().any(|id| !tree[id].notes.appraisal.is_empty()) {
            record.remove_notes(games, notes::recognise);
            tree = Tree::new(record, games)?;
        }
        let (facts, checkpoints) = (vec![Facts::default(); tree.id_count()], HashMap::new());
        // The header may have settled what the record left open, such as a handicap's points.
        let engine = engine_for(&tree.record, games)?;
        let mut study = Self {
            engine,
            tree,
            facts,
            checkpoints,
            done: Vec::new(),
            undone: Vec::new(),
            typing_at: None,
        };
        let mut root = Place::start(&study.tree, &study.engine)?;
        root.enter(&study.tree, ROOT, &study.engine)?;
        study.learn(ROOT, root);
        Ok(study)
    }

    /// Finds the facts of the node `first`, which leads to `place`, and of all below it.
    fn learn(&mut self, first: NodeId, place: Place) {
        let mut waiting = vec![(first, Ok(place))];
        while let Some((id, place)) = waiting.pop() {
            let mut facts =
                Facts { name: self.tree[id].last_move().map(|it| it.1.into()), ..Facts::default() };
            match place
                .as_ref()
                .map(|it| (it.last.as_ref().filter(|_| facts.name.is_some()), it.plies))
            {
                Ok((Some((before, mv)), ply)) => {
                    let (name, side) = (before.recorded_name(*mv), Some(before.side_to_move()));
                    if let Some(Action::Move(mover, _)) = self.tree[id].actions.last_mut() {
                        *mover = side;
                    }
                    let number = move_number(&self.engine, before, ply);
                    facts = Facts { name: Some(name), number, side, flaw: None };
                }
                Ok((None, _)) => {}
                Err(flaw) => facts.flaw = Some(String::clone(flaw)),
            }
            self.facts[id] = facts;
            for &child in &self.tree[id].children {
                let enter = |mut place: Place| match place.enter(&self.tree, child, &self.engine) {
                    Ok(()) => Ok(place),
                    Err(error) => Err(format!("{error:#}")),
                };
                waiting.push((child, place.clone().map_err(|_| String::new()).and_then(enter)));
            }
        }
    }

    fn check(&self, id: NodeId) -> Result<()> {
        ensure!(self.tree.has(id), "there is no node {id}");
        Ok(())
    }

    /// The position at a node.
    pub fn place(&mut self, id: NodeId) -> Result<Place> {
        self.check(id)?;
        let path = self.tree.path(id);
        let known = path.iter().rposition(|it| self.checkpoints.contains_key(it));
        let mut place = match known {
            Some(depth) => self.checkpoints[&path[depth]].clone(),
            None => Place::start(&self.tree, &self.engine)?,
        };
        for (depth, &id) in path.iter().enumerate().skip(known.map_or(0, |it| it + 1)) {
            place.enter(&self.tree, id, &self.engine)?;
            if depth % CHECKPOINT_INTERVAL == CHECKPOINT_INTERVAL - 1 {
                self.checkpoints.insert(id, place.clone());
            }
        }
        Ok(place)
    }

    pub fn notes(&self, id: NodeId) -> &Notes {
        &self.tree[id].notes
    }

    /// The last node of the game that can be reached.
    pub fn end(&self) -> NodeId {
        self.tree
            .path(self.tree.end)
            .into_iter()
            .rfind(|&id| self.facts[id].flaw.is_none())
            .unwrap_or(ROOT)
    }

    /// The options that set another engine to this game.
    pub fn options(&self) -> BTreeMap<String, String> {
        let engine = &self.engine;
        let standard = [
            ("Game", engine.game().into()),
            ("Komi", points(engine.komi())),
            ("Rules", engine.ruleset().name().into()),
            ("UCI_Chess960", engine.style().chess960.to_string()),
        ];
        let own = engine.rule_values().map(|(name, value)| (name, value.into()));
        standard.into_iter().chain(own).map(|(name, value)| (name.into(), value)).collect()
    }

    /// The game as a file, in its own format unless another is asked for. A review is always kept as
    /// figures, and `in_words` also as comments, marks and variations that any program shows.
    pub fn write(
        &mut self,
        format: Option<Format>,
        in_words: bool,
        human: Option<Side>,
    ) -> Result<String> {
        let (format, games) = (format.unwrap_or(self.tree.format), self.engine.games().clone());
        if format == Format::Saved {
            let setup = self.place(self.end())?.setup;
            let record =
                Record { setup, human, sequels: Vec::new(), ..Record::clone(&self.tree.record) };
            return record.write(&games, format, &[], &[]);
        }
        let fen = self.place(ROOT)?.setup.fen;
        let text = self.tree.write(&games, format, fen)?;
        let review = self.review()?.1;
        if !in_words || review.verdicts.is_empty() {
            return Ok(text);
        }
        let mut record = read_back(text, &games, self.engine.game())?;
        record.remove_notes(&games, notes::recognise);
        record.write(&games, format, &[], &notes::notes(&review))
    }
}
