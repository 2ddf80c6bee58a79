//! A study's review. Its searches are made elsewhere, a move at a time, from the last to the first.

use anyhow::{Context, Result};

use super::{Place, Study};
use crate::records::Record;
use crate::records::tree::NodeId;
use crate::review::{Appraisal, LegalGame, Review, Verdict};

/// The verdict on the move that has led to `place`, by the `words` of its appraisal.
fn verdict(game: &LegalGame, place: &Place, words: &str) -> Result<Verdict> {
    let (position, mv) = place.last.as_ref().context("that node has no move")?;
    let Appraisal { best, played } = Appraisal::read(words, position)?;
    Ok(Verdict::new(game, position, (*mv, place.plies), &best, &played))
}

impl Study {
    fn legal_game(&self, plies: usize) -> LegalGame {
        LegalGame {
            number: 1,
            record: Record::default(),
            plies,
            description: self.engine.description().clone(),
            style: self.engine.style(),
            terms: String::new(),
        }
    }

    /// The verdict on any node's move, by what `go review` has found. Nothing is kept.
    pub fn assess(&mut self, id: NodeId, words: &str) -> Result<Verdict> {
        let place = self.place(id)?;
        verdict(&self.legal_game(place.plies), &place, words)
    }

    /// The game's moves that can be reached: each one's node, and the place after it.
    fn moves(&self) -> Result<Vec<(NodeId, Place)>> {
        let (mut place, mut moves) = (Place::start(&self.tree, &self.engine)?, Vec::new());
        for id in self.tree.path(self.end()) {
            place.enter(&self.tree, id, &self.engine)?;
            if self.facts[id].side.is_some() {
                moves.push((id, Place { setup: Default::default(), ..place.clone() }));
            }
        }
        Ok(moves)
    }

    /// The nodes that have been appraised, and their verdicts.
    pub fn review(&self) -> Result<(Vec<NodeId>, Review)> {
        let is_begun =
            self.tree.path(self.end()).iter().any(|&id| !self.tree[id].notes.appraisal.is_empty());
        let moves = if is_begun { self.moves()? } else { Vec::new() };
        let game = self.legal_game(moves.last().map_or(0, |it| it.1.plies));
        // Figures that another program has damaged are as good as none.
        let verdict = |(id, place): &(NodeId, Place)| {
            Some((*id, verdict(&game, place, &self.tree[*id].notes.appraisal).ok()?))
        };
        let (ids, verdicts) = moves.iter().filter_map(verdict).unzip();
        Ok((ids, Review { game, verdicts }))
    }

    /// The last move that has no appraisal yet: its node, the place before it, and the words for `go review`.
    pub fn next_to_review(&mut self) -> Result<Option<(NodeId, Place, String)>> {
        let (done, path) = (self.review()?.0, self.tree.path(self.end()));
        let is_due = |id: &NodeId| self.facts[*id].side.is_some() && !done.contains(id);
        let Some(depth) = path.iter().rposition(is_due) else { return Ok(None) };
        let (id, mut place) = (path[depth], self.place(path[depth])?);
        let (before, mv) = place.last.take().context("it has a move")?;
        let mut words = before.move_name(mv, self.engine.style());
        // What the next move has shown is carried back, unless play breaks off between them.
        if let Some(&next) = path.get(depth + 1).filter(|it| done.contains(it))
            && self.place(next)?.last.is_some_and(|it| {
                it.0.fen(self.engine.style()) == place.position.fen(self.engine.style())
            })
        {
            words = format!("{words} {}", self.tree[next].notes.appraisal);
        }
        if !place.setup.pop() {
            place.setup.fen = Some(before.fen(self.engine.style()));
        }
        Ok(Some((id, place, words)))
    }

    /// Keeps what `go review` has found of the move at `id`. This is no edit, and is not undone.
    pub fn appraise(&mut self, id: NodeId, words: &str) -> Result<()> {
        let (position, _) = self.place(id)?.last.context("that node has no move")?;
        self.tree[id].notes.appraisal =
            Appraisal::read(words, &position)?.write(&position, self.engine.style());
        Ok(())
    }
}
