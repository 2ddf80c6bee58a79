//! The changes that can be made to a study, and undoing them.

use anyhow::{Context, Result, ensure};

use super::{Facts, Study};
use crate::engine::AnyPosition;
use crate::game::Outcome;
use crate::game::grid::{Size, Stones};
use crate::records::tree::{Action, NodeId, Notes, ROOT, Tree};
use crate::records::{Format, Manner};

/// The edits that can be undone.
const HISTORY: usize = 200;

/// The result that a position gives by itself. A count waits for the players to agree on it.
fn result_at(position: &AnyPosition) -> Option<(Outcome, Manner)> {
    position.outcome().filter(|_| position.prisoners().is_none()).map(|it| (it, Manner::Unstated))
}

impl Study {
    /// Makes a change at the node `id`, which can be undone. If it fails, nothing has changed.
    pub(super) fn edit<T>(
        &mut self,
        id: NodeId,
        change: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        self.check(id)?;
        let before = self.tree.clone();
        let result = change(self);
        if result.is_ok() {
            self.done.drain(..(self.done.len() + 1).saturating_sub(HISTORY));
            self.done.push((before, id));
            self.undone.clear();
            self.typing_at = None;
        } else {
            self.tree = before;
        }
        result
    }

    /// Undoes the last edit, or else makes again the last that was undone. Returns a node near it.
    pub fn turn_back(&mut self, redoes: bool) -> Result<NodeId> {
        let (from, to) = if redoes {
            (&mut self.undone, &mut self.done)
        } else {
            (&mut self.done, &mut self.undone)
        };
        let (mut tree, id) = from.pop().context("there is no such edit")?;
        self.typing_at = None;
        for id in 0..tree.id_count().min(self.tree.id_count()) {
            if tree[id].notes.appraisal != self.tree[id].notes.appraisal
                && !self.tree[id].notes.appraisal.is_empty()
            {
                tree[id].notes.appraisal.clone_from(&self.tree[id].notes.appraisal);
            }
        }
        to.push((std::mem::replace(&mut self.tree, tree), id));
        Ok(self.tree.path(id).into_iter().rfind(|&it| self.tree.has(it)).unwrap_or(ROOT))
    }

    fn add(&mut self, parent: NodeId, actions: Vec<Action>) -> Result<NodeId> {
        let id = self.tree.add(parent, actions);
        self.facts.resize_with(self.facts.len().max(id + 1), Facts::default);
        self.checkpoints.remove(&id);
        let place = self.place(id)?;
        self.learn(id, place);
        Ok(id)
    }

    /// Plays `names` from the node `id`, along any nodes that have them already, and returns the last
    /// one's node. They are a variation, unless they are `in_game`: the game then ends with them.
    pub fn play(&mut self, id: NodeId, names: &[String], in_game: bool) -> Result<NodeId> {
        let (count, end) = (self.tree.id_count(), self.tree.end);
        let undone = self.undone.clone();
        let last = self.edit(id, |study| {
            let last = names.iter().try_fold(id, |id, name| study.follow(id, name))?;
            if in_game {
                study.tree.end_at(last);
                let result = result_at(&study.place(last)?.position);
                study.tree.set_result(result);
            }
            Ok(last)
        })?;
        if (count, end) == (self.tree.id_count(), self.tree.end) {
            // It has only stepped along the tree.
            self.done.pop();
            self.undone = undone;
        }
        Ok(last)
    }

    fn follow(&mut self, id: NodeId, name: &str) -> Result<NodeId> {
        let place = self.place(id)?;
        let (name, side) =
            (place.position.recorded_name(place.read(name)?), Some(place.position.side_to_move()));
        let is_it = |&&child: &&NodeId| {
            let facts = &self.facts[child];
            (facts.name.as_ref(), facts.side, self.tree[child].actions.len())
                == (Some(&name), side, 1)
        };
        match self.tree[id].children.iter().find(is_it) {
            Some(&child) => Ok(child),
            None => self.add(id, vec![Action::Move(side, name)]),
        }
    }

    /// Adds a node that edits the board into `fen`, or in chess a null move. The game then ends with it.
    pub fn rearrange(&mut self, id: NodeId, fen: &str) -> Result<NodeId> {
        self.edit(id, |study| {
            let actions = match study.place(id)?.position.board() {
                Some(board) if study.tree.format == Format::Sgf => {
                    let plain = Vec::from_iter(fen.split_whitespace().take(2)).join(" ");
                    let (wanted, now) =
                        (Stones::read(&plain, Size::of(&board))?, board.cells.iter());
                    let cells = wanted.board().cells;
                    let changed = (0..).zip(now.zip(&cells)).filter(|it| it.1.0 != it.1.1);
                    let stones = changed
                        .filter_map(|(index, _)| Some((board.cell(index)?, wanted.owners[index])));
                    vec![Action::Put(stones.collect()), Action::Turn(wanted.side)]
                }
                _ => vec![Action::Null],
            };
            let last = study.add(id, actions)?;
            study.tree.end_at(last);
            Ok(last)
        })
    }

    /// Takes the game back to `id`. Its later moves stay, as a variation.
    pub fn take_back(&mut self, id: NodeId) -> Result<()> {
        self.change(id, |tree| {
            tree.end_at(id);
            tree.set_result(None);
        })
    }

    pub fn promote(&mut self, id: NodeId) -> Result<()> {
        self.reshape(id, |tree| tree.promote(id))
    }

    /// Deletes a node and all that follows it. Returns its parent.
    pub fn delete(&mut self, id: NodeId) -> Result<NodeId> {
        ensure!(id != ROOT, "the first position cannot be deleted");
        self.reshape(id, |tree| tree.delete(id))?;
        Ok(self.tree[id].parent)
    }

    pub fn annotate(&mut self, id: NodeId, change: impl FnOnce(&mut Notes)) -> Result<()> {
        let cells = self.engine.start().board().map_or(0, |it| it.cells.len());
        self.edit(id, |study| {
            let notes = &mut study.tree[id].notes;
            change(notes);
            let is_on_board = notes.marks.iter().all(|it| it.cell.max(it.to.unwrap_or(0)) < cells);
            ensure!(is_on_board, "a mark is off the board");
            Ok(())
        })
    }

    /// Comments that follow one another at a node are one edit, as they come while a person types.
    pub fn write_comment(&mut self, id: NodeId, comment: &str) -> Result<()> {
        let goes_on = self.typing_at == Some(id);
        self.annotate(id, |notes| notes.comment = comment.trim().into())?;
        self.done.pop_if(|_| goes_on);
        self.typing_at = Some(id);
        Ok(())
    }

    pub fn set_tags(&mut self, tags: &[(String, String)]) -> Result<()> {
        self.edit(ROOT, |study| {
            tags.iter().try_for_each(|(name, value)| study.tree.set_tag(name, value))
        })
    }

    pub fn set_result(&mut self, result: Option<(Outcome, Manner)>) -> Result<()> {
        self.change(self.end(), |tree| tree.set_result(result))
    }

    /// Makes a change that may move the game's end. A result that was reached on the board goes with its position.
    fn reshape(&mut self, id: NodeId, change: impl FnOnce(&mut Tree)) -> Result<()> {
        self.edit(id, |study| {
            let end = study.end();
            let was_played_out = study.place(end)?.position.outcome().is_some()
                || matches!(study.tree.result, Some((_, Manner::Count(_))));
            change(&mut study.tree);
            let result = result_at(&study.place(study.end())?.position);
            if study.end() != end && (was_played_out || result.is_some()) {
                study.tree.set_result(result);
            }
            Ok(())
        })
    }

    fn change(&mut self, id: NodeId, change: impl FnOnce(&mut Tree)) -> Result<()> {
        self.edit(id, |study| {
            change(&mut study.tree);
            Ok(())
        })
    }
}
