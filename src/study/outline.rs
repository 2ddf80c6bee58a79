//! A study as a front end lists it.

use std::collections::BTreeMap;

use anyhow::Result;
use serde::{Deserialize, Serialize};

use super::Study;
use crate::game::{Description, Outcome, Side};
use crate::records::tree::{Action, NodeId};
use crate::records::{Format, Manner};
use crate::review::{Verdict, notes};

/// How a game has ended.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Ending {
    /// 1 or 2, or 0 for a draw.
    winner: usize,
    manner: Manner,
}

impl From<(Outcome, Manner)> for Ending {
    fn from((outcome, manner): (Outcome, Manner)) -> Self {
        Self { winner: if let Outcome::Win(side) = outcome { side.index() + 1 } else { 0 }, manner }
    }
}

impl From<Ending> for (Outcome, Manner) {
    fn from(Ending { winner, manner }: Ending) -> Self {
        (
            Side::BOTH.get(winner.wrapping_sub(1)).map_or(Outcome::Draw, |&it| Outcome::Win(it)),
            manner,
        )
    }
}

/// What is empty is left out, as a tree may have thousands.
#[derive(Serialize)]
struct Entry<'a> {
    id: NodeId,
    children: &'a [NodeId],
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<&'a str>,
    #[serde(skip_serializing_if = "str::is_empty")]
    number: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    side: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    edits: bool,
    #[serde(skip_serializing_if = "str::is_empty")]
    lead_in: &'a str,
    #[serde(skip_serializing_if = "str::is_empty")]
    comment: &'a str,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    glyphs: &'a [u32],
    #[serde(skip_serializing_if = "Option::is_none")]
    flaw: Option<&'a str>,
}

/// The verdict on a move.
#[derive(Serialize)]
pub struct Judged {
    node: NodeId,
    /// The first player's expected result and lead, before the move and after it.
    expected: [f64; 2],
    lead: Option<[f32; 2]>,
    loss: f64,
    points: Option<f32>,
    judgement: Option<&'static str>,
    missed_mate: Option<u32>,
    /// The best line: as the protocol writes it, and as people do.
    line: Vec<String>,
    names: Vec<String>,
}

impl Judged {
    pub fn new(node: NodeId, verdict: Verdict) -> Self {
        Self {
            node,
            expected: verdict.for_first(),
            lead: verdict.leads.map(|leads| leads.map(|it| verdict.mover.sign() * it)),
            loss: verdict.loss,
            points: verdict.points,
            judgement: verdict.blame.map(|it| notes::words(it)[0]),
            missed_mate: verdict.missed_win,
            line: verdict.line,
            names: verdict.line_names,
        }
    }
}

#[derive(Serialize)]
pub struct Outline<'a> {
    description: &'a Description,
    options: BTreeMap<String, String>,
    /// Black's handicap stones, and the points that White gets for them. The option `Komi` includes them.
    handicap: u32,
    handicap_points: u32,
    format: &'static str,
    /// Each has its name, its value, and whether it may be set.
    tags: Vec<(&'a str, &'a str, bool)>,
    players: [Option<String>; 2],
    player_tags: [&'static str; 2],
    /// The side that was played against the engine, if its file says.
    human: Option<usize>,
    ending: Option<Ending>,
    /// Each node comes before its children, and the root is the first.
    nodes: Vec<Entry<'a>>,
    end: NodeId,
    review: Vec<Judged>,
    accuracy: [f64; 2],
    can_undo: bool,
    can_redo: bool,
}

impl Study {
    pub fn outline(&self) -> Result<Outline<'_>> {
        let (tree, (ids, review)) = (&self.tree, self.review()?);
        let entry = |id: NodeId| {
            let (node, facts) = (&tree[id], &self.facts[id]);
            Entry {
                id,
                children: &node.children,
                name: facts
                    .name
                    .as_deref()
                    .or(node.actions.contains(&Action::Null).then_some("--")),
                number: &facts.number,
                side: facts.side.map(|it| it.index() + 1),
                edits: node.actions.iter().any(|it| matches!(it, Action::Put(_) | Action::Turn(_))),
                lead_in: &node.notes.lead_in,
                comment: &node.notes.comment,
                glyphs: &node.notes.glyphs,
                flaw: facts.flaw.as_deref(),
            }
        };
        Ok(Outline {
            description: self.engine.description(),
            options: self.options(),
            handicap: tree.record.handicap,
            handicap_points: self.engine.ruleset().handicap_points(tree.record.handicap),
            format: if tree.format == Format::Sgf { "sgf" } else { "pgn" },
            tags: tree
                .tags
                .iter()
                .map(|(name, value)| (&**name, &**value, tree.is_free_tag(name)))
                .collect(),
            players: tree.players(),
            player_tags: tree.player_tags,
            human: tree.record.human.map(|it| it.index() + 1),
            ending: tree.result.map(Into::into),
            nodes: tree.ids().map(entry).collect(),
            end: tree.end,
            accuracy: Side::BOTH.map(|side| review.accuracy(side)),
            review: ids
                .into_iter()
                .zip(review.verdicts)
                .map(|(node, verdict)| Judged::new(node, verdict))
                .collect(),
            can_undo: !self.done.is_empty(),
            can_redo: !self.undone.is_empty(),
        })
    }
}
