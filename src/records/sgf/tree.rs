//! Between SGF's nodes and a tree.

use anyhow::{Result, bail};

use super::markup::{read_notes, write_notes};
use super::read::{implied_stones, stated_handicap};
use super::syntax::{Property, Token};
use super::terms::write_result;
use super::{Board, Document, Node, colour};
use crate::engine::Registry;
use crate::game::Side;
use crate::records::tree::{self, Action, NodeId, Original, ROOT, Tree};
use crate::records::{Format, Record, Source};

/// The properties that tell of the game: those that a person may set, and the others.
const FREE_TAGS: &str = "PB BR BT PW WR WT EV RO DT PC GN GC ON TM OT AN SO US CP";
const FIXED_TAGS: &str = "RE RU KM HA";
const STONES: [(&str, Option<Side>); 3] =
    [("AE", None), ("AB", Some(Side::First)), ("AW", Some(Side::Second))];

pub fn is_free_tag(name: &str) -> bool {
    FREE_TAGS.split(' ').any(|it| it == name)
}

fn tag_names() -> impl Iterator<Item = &'static str> {
    FREE_TAGS.split(' ').chain(FIXED_TAGS.split(' '))
}

/// Makes the tags say how the game ended.
pub fn tag_result(tree: &mut Tree) {
    tree.put_tag("RE", &tree.result.map(write_result).unwrap_or_default());
}

/// A node's properties are in no order, but its move comes after all else.
fn actions_of(node: &Node, board: &Board) -> Result<Vec<Action>> {
    let mut stones = Vec::new();
    for (name, stone) in STONES {
        for text in node.values(name).filter(|it| !it.is_empty()) {
            stones.extend(board.cells(name, text)?.into_iter().map(|cell| (cell, stone)));
        }
    }
    let mut actions = Vec::from_iter((!stones.is_empty()).then_some(Action::Put(stones)));
    for text in node.values("PL") {
        actions.push(Action::Turn(super::read::player(text)?));
    }
    for (side, text) in node.moves() {
        actions.push(Action::Move(Some(side), board.read_move(side, text)?));
    }
    Ok(actions)
}

pub fn to_tree(record: Record, games: &Registry) -> Result<Tree> {
    let Source::Sgf(document) = record.source.clone() else { bail!("it is not from SGF") };
    let board = Board::of_game(games, &record.game)?;
    let mut tree = Tree::bare(record, Format::Sgf, ["PB", "PW"]);
    tree.tags = tag_names().filter_map(|name| Some((name.into(), document.value(name)?))).collect();
    let handicap = stated_handicap(&document, &board);
    let implied =
        handicap.map_or(Ok(Vec::new()), |it| implied_stones(&document, board.size.width, it))?;

    let (mut last, mut forks) = (None, Vec::new());
    for token in document.into_tokens() {
        match token {
            Token::Open => forks.push(last),
            Token::Close => last = forks.pop().flatten().or(Some(ROOT)),
            Token::Node(properties) => {
                let (id, node) =
                    (last.map_or(ROOT, |it| tree.add(it, Vec::new())), Node::of(properties));
                tree[id].actions = actions_of(&node, &board)
                    .unwrap_or_else(|it| vec![Action::Flaw(format!("{it:#}"))]);
                (tree[id].notes, tree[id].original) =
                    (read_notes(&node, &board), Original::Sgf(node.properties));
                last = Some(id);
            }
        }
    }
    if !implied.is_empty() {
        tree[ROOT].actions.insert(
            0,
            Action::Put(implied.into_iter().map(|it| (it, Some(Side::First))).collect()),
        );
    }
    tree.promote(ROOT);
    // An empty last node beside others is how a variation after the end of the game is written.
    let (end, parent) = (tree.end, tree[tree.end].parent);
    if end != ROOT
        && tree[end].original == Original::Sgf(Vec::new())
        && tree[parent].children.len() > 1
    {
        tree.delete(end);
    }
    Ok(tree)
}

/// The properties of a `node` that SGF did not have before.
fn properties_of(node: &tree::Node, board: &Board, is_root: bool) -> Result<Vec<Property>> {
    let mut new = Node::default();
    for action in &node.actions {
        match action {
            Action::Move(Some(side), name) => {
                new.properties.extend(board.nodes(*side, [name.as_str()])?.remove(0).properties)
            }
            // The header has the first position.
            _ if is_root => {}
            Action::Put(stones) => {
                for (name, wanted) in STONES {
                    stones
                        .iter()
                        .filter(|it| it.1 == wanted)
                        .for_each(|it| new.push(name, &board.point(it.0)));
                }
            }
            Action::Turn(side) => new.push("PL", colour(*side)),
            _ => bail!("SGF cannot hold a move that is illegal"),
        }
    }
    Ok(new.properties)
}

/// The tree, with the root of `header` if it has none of SGF's own.
pub fn from_tree(tree: &Tree, header: &Document, games: &Registry) -> Result<Document> {
    let board = Board::of_game(games, &tree.record.game)?;
    let write = |id: NodeId| {
        let properties = match &tree[id].original {
            Original::Sgf(properties) => properties.clone(),
            _ if id == ROOT => {
                [header.nodes[0].properties.clone(), properties_of(&tree[id], &board, true)?]
                    .concat()
            }
            _ => properties_of(&tree[id], &board, false)?,
        };
        anyhow::Ok(Token::Node(write_notes(Node::of(properties), &tree[id].notes, &board)))
    };
    // The part on top comes next, so no depth of nesting needs a deep stack.
    let (mut tokens, mut parts) = (vec![Token::Open], vec![Err(Token::Close), Ok(ROOT)]);
    while let Some(part) = parts.pop() {
        let id = match part {
            Ok(id) => id,
            Err(token) => {
                tokens.push(token);
                continue;
            }
        };
        tokens.push(write(id)?);
        let mut lines = Vec::from_iter(tree[id].children.iter().map(|&it| Ok(it)));
        if id == tree.end && !lines.is_empty() {
            lines.insert(0, Err(Token::Node(Vec::new())));
        }
        match lines.len() {
            1 => parts.extend(lines),
            _ => parts.extend(
                lines.into_iter().rev().flat_map(|it| [Err(Token::Close), it, Err(Token::Open)]),
            ),
        }
    }
    let mut document = Document::from_tokens(tokens);
    for name in tag_names().filter(|_| tree.format == Format::Sgf) {
        match tree.tag(name) {
            value if value == document.value(name).as_deref() => {}
            Some(value) => document.set(name, value),
            None => {
                document.nodes.iter_mut().for_each(|node| node.properties.retain(|it| it.0 != name))
            }
        }
    }
    Ok(document)
}
