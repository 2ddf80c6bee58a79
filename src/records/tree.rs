//! A game as a tree of moves, with its comments, glyphs, marks and tags.
//!
//! Each node also keeps the text that it was read from. Saving changes only what has been edited,
//! so whatever Plyad does not understand is kept too.

use std::io::Cursor;
use std::sync::Arc;

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};

use super::{Format, Manner, Reader, Record, Setup, Source, pgn, sgf, today};
use crate::engine::Registry;
use crate::game::{Cell, Outcome, Side};

/// A node's index. It stays the same for as long as the node is in the tree.
pub type NodeId = usize;
pub const ROOT: NodeId = 0;

/// What a node does to the position.
#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Puts stones on some cells, or clears them.
    Put(Vec<(Cell, Option<Side>)>),
    Turn(Side),
    /// A move's name, and its side where that is known.
    Move(Option<Side>, String),
    /// The null move of chess.
    Null,
    /// Something that cannot be read, and why.
    Flaw(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Shape {
    Circle,
    Triangle,
    Square,
    Cross,
    Highlight,
    Label,
    Arrow,
    Line,
}

/// Something drawn on the board. Cells are indices, in reading order.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub shape: Shape,
    pub cell: usize,
    /// The other end of an arrow or a line.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub to: Option<usize>,
    /// A label's text, or else a colour's letter in PGN: `G`, `R`, `Y` or `B`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub text: String,
}

/// What is said of a node.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Notes {
    /// What comes before its move: the comment that opens a variation, or SGF's name for the node.
    pub lead_in: String,
    pub comment: String,
    /// By their numbers in PGN.
    pub glyphs: Vec<u32>,
    pub marks: Vec<Mark>,
    /// In a game that is counted, the cells of each side's territory, once they are agreed.
    pub territory: [Vec<usize>; 2],
    /// The figures of a review: see `Appraisal`.
    pub appraisal: String,
}

/// A node as its file had it.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Original {
    #[default]
    None,
    /// The tokens before its move, and those after.
    Pgn([Vec<pgn::Token>; 2]),
    Sgf(Vec<sgf::Property>),
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub parent: NodeId,
    /// The first one continues the line, and the others are variations.
    pub children: Vec<NodeId>,
    pub actions: Vec<Action>,
    pub notes: Notes,
    pub original: Original,
}

impl Node {
    /// The side and the name of its last move.
    pub fn last_move(&self) -> Option<(Option<Side>, &str)> {
        self.actions.iter().rev().find_map(|action| match action {
            Action::Move(side, name) => Some((*side, name.as_str())),
            _ => None,
        })
    }
}

/// A copy shares the nodes that neither has changed, so one can be kept for each edit.
#[derive(Clone)]
pub struct Tree {
    /// The game's terms, with its file as it was.
    pub record: Arc<Record>,
    /// The format whose tags it has: PGN or SGF.
    pub format: Format,
    /// A node that has been deleted stays here, but is nobody's child.
    nodes: Vec<Arc<Node>>,
    /// The last node of the game that was played. Every move after it is a variation.
    pub end: NodeId,
    pub tags: Vec<(String, String)>,
    /// The tags that name the first player and the second.
    pub player_tags: [&'static str; 2],
    pub result: Option<(Outcome, Manner)>,
}

impl std::ops::Index<NodeId> for Tree {
    type Output = Node;

    fn index(&self, id: NodeId) -> &Node {
        &self.nodes[id]
    }
}

impl std::ops::IndexMut<NodeId> for Tree {
    fn index_mut(&mut self, id: NodeId) -> &mut Node {
        Arc::make_mut(&mut self.nodes[id])
    }
}

impl Tree {
    /// A tree with only a root, for a format's reader to fill.
    pub(super) fn bare(record: Record, format: Format, player_tags: [&'static str; 2]) -> Self {
        let (result, nodes) = (record.result, vec![Arc::default()]);
        Self {
            record: Arc::new(record),
            format,
            nodes,
            end: ROOT,
            tags: Vec::new(),
            player_tags,
            result,
        }
    }

    /// The tree of `record`. One that came from neither PGN nor SGF gets the better of the two for
    /// its game, and today's date. Its moves must then be separate words.
    pub fn new(record: Record, games: &Registry) -> Result<Self> {
        match record.source {
            Source::Pgn(_) => pgn::to_tree(record, games),
            Source::Sgf(_) => sgf::to_tree(record, games),
            Source::None => {
                let dated = [("DT", today())];
                let header = header(&record, games, Format::Sgf, &dated);
                let header = header.or_else(|_| self::header(&record, games, Format::Pgn, &[]))?;
                let mut tree = Self::new(Record { human: record.human, ..header }, games)?;
                for name in record.setup.moves.split_whitespace() {
                    tree.end = tree.add(tree.end, vec![Action::Move(None, name.into())]);
                }
                tree.set_result(record.result);
                Ok(tree)
            }
        }
    }

    /// The number of ids that have been given out.
    pub fn id_count(&self) -> usize {
        self.nodes.len()
    }

    /// Adds a last child to `parent`.
    pub fn add(&mut self, parent: NodeId, actions: Vec<Action>) -> NodeId {
        let id = self.nodes.len();
        self.nodes.push(Arc::new(Node { parent, actions, ..Node::default() }));
        self[parent].children.push(id);
        id
    }

    /// The nodes from the root to `id`.
    pub fn path(&self, id: NodeId) -> Vec<NodeId> {
        let up = std::iter::successors(Some(id), |&id| (id != ROOT).then(|| self[id].parent));
        Vec::from_iter(up).into_iter().rev().collect()
    }

    /// Whether `id` is in the tree, and has not been deleted.
    pub fn has(&self, id: NodeId) -> bool {
        id < self.nodes.len()
            && self.path(id).windows(2).all(|it| self[it[0]].children.contains(&it[1]))
    }

    /// Every node, each before its children.
    pub fn ids(&self) -> impl Iterator<Item = NodeId> {
        let mut waiting = vec![ROOT];
        std::iter::from_fn(move || {
            waiting.pop().inspect(|&id| waiting.extend(self[id].children.iter().rev()))
        })
    }

    /// Makes the game that was played end at `id`. The moves that it had besides become variations.
    pub fn end_at(&mut self, id: NodeId) {
        for pair in self.path(id).windows(2) {
            if self[pair[0]].children[0] != pair[1] {
                self[pair[0]].children.sort_by_key(|&it| it != pair[1]);
            }
        }
        self.end = id;
    }

    /// Makes the line through `id` the game.
    pub fn promote(&mut self, id: NodeId) {
        let line = std::iter::successors(Some(id), |&id| self[id].children.first().copied());
        self.end_at(line.last().unwrap_or(id));
    }

    /// Deletes a node other than the root, with all that follows it.
    pub fn delete(&mut self, id: NodeId) {
        let parent = self[id].parent;
        if self.path(self.end).contains(&id) {
            self.end = parent;
        }
        self[parent].children.retain(|&it| it != id);
    }

    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|it| it.0 == name).map(|it| it.1.as_str())
    }

    /// Sets a tag, which keeps its place. An empty value removes it.
    pub(super) fn put_tag(&mut self, name: &str, value: &str) {
        match self.tags.iter().position(|it| it.0 == name) {
            Some(index) if value.is_empty() => drop(self.tags.remove(index)),
            Some(index) => self.tags[index].1 = value.into(),
            None => self.tags.extend((!value.is_empty()).then(|| (name.into(), value.into()))),
        }
    }

    /// Whether a person may set the tag. The others are the game's terms and its result.
    pub fn is_free_tag(&self, name: &str) -> bool {
        if self.format == Format::Sgf { sgf::is_free_tag(name) } else { pgn::is_free_tag(name) }
    }

    pub fn set_tag(&mut self, name: &str, value: &str) -> Result<()> {
        if !self.is_free_tag(name) {
            bail!("the tag {} cannot be set", crate::game::quote(name));
        }
        self.put_tag(name, value.trim());
        Ok(())
    }

    /// The players' names, where they are known.
    pub fn players(&self) -> [Option<String>; 2] {
        self.player_tags.map(|name| self.tag(name).filter(|&it| it != "?").map(Into::into))
    }

    pub fn set_result(&mut self, result: Option<(Outcome, Manner)>) {
        if std::mem::replace(&mut self.result, result) != result {
            if self.format == Format::Sgf { sgf::tag_result(self) } else { pgn::tag_result(self) }
        }
    }

    /// Its event, place, date and round, as the other `format` has them.
    fn tags_for(&self, format: Format) -> Vec<(&'static str, String)> {
        let convert = |(pgn, sgf)| {
            let (from, to) = if format == Format::Sgf { (pgn, sgf) } else { (sgf, pgn) };
            let value = self.tag(from).filter(|it| !it.starts_with('?'))?;
            Some(match to {
                "DT" => (to, value.replace(".??", "").replace('.', "-")),
                "Date" => (to, pgn::date_of(value)?),
                _ => (to, value.into()),
            })
        };
        let twins = [("Event", "EV"), ("Site", "PC"), ("Date", "DT"), ("Round", "RO")];
        twins.into_iter().filter_map(convert).collect()
    }

    /// The game in PGN or SGF. In another format than its own, it has only what both can say, and
    /// begins at `fen`. Every move must have its side by now.
    pub fn write(&self, games: &Registry, format: Format, fen: Option<String>) -> Result<String> {
        let own =
            Record { players: self.players(), result: self.result, ..Record::clone(&self.record) };
        let mut record = match format == self.format {
            true => own,
            false => header(
                &Record { setup: Setup { fen, moves: String::new() }, ..own },
                games,
                format,
                &self.tags_for(format),
            )?,
        };
        record.source = match &record.source {
            Source::Pgn(header) => Source::Pgn(pgn::from_tree(self, header, games)?),
            Source::Sgf(header) => Source::Sgf(sgf::from_tree(self, header, games)?),
            Source::None => bail!("a tree is saved only as PGN or SGF"),
        };
        record.write(games, format, &[], &[])
    }
}

/// The terms, players and result of `record`, as they are once they have been saved in `format`.
fn header(record: &Record, games: &Registry, format: Format, tags: super::Tags) -> Result<Record> {
    let setup = Setup { fen: record.setup.fen.clone(), moves: String::new() };
    let text =
        Record { setup, sequels: Vec::new(), ..record.clone() }.write(games, format, tags, &[])?;
    read_back(text, games, &record.game)
}

/// The record in a `text` of `game` that Plyad has just written.
pub fn read_back(text: String, games: &Registry, game: &str) -> Result<Record> {
    let mut reader = Reader::new(Cursor::new(text), games)?;
    reader.game = (reader.format() == Some(Format::Sgf)).then(|| game.into());
    reader.first()
}
