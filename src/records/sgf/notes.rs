//! Adding notes to a game tree, and taking them out again.

use anyhow::Result;

use super::syntax::{Node, Property, Token, escape};
use super::{Board, Document, OTHELLO};
use crate::records::{Blame, Note, Recogniser};

/// The property that marks a bad move.
fn mark(blame: Blame) -> Property {
    let (name, value) = match blame {
        Blame::Inaccuracy => ("DO", ""),
        Blame::Mistake => ("BM", "1"),
        Blame::Blunder => ("BM", "2"),
    };
    (name.into(), vec![value.into()])
}

/// Adds a note to each move in turn. A note that is left over goes to the root. New comments and
/// variations follow those that a node already has.
pub fn annotate(document: &mut Document, board: &Board, notes: &[Note]) -> Result<()> {
    let (mut notes, mut last_mover) = (notes.iter(), None);
    for (index, node) in document.nodes.iter_mut().enumerate() {
        for side in Vec::from_iter(node.moves().map(|it| it.0)) {
            if last_mover.replace(side) == Some(side) && board.number == OTHELLO {
                // That note is on a pass which the file leaves out.
                notes.next();
            }
            let Some(note) = notes.next() else { return Ok(()) };
            add(node, note);
            // The root can have no sibling.
            if index > 0 && !note.variation.is_empty() {
                let line = board.nodes(side, note.variation.iter().map(String::as_str))?;
                node.variations
                    .push(line.into_iter().map(|it| Token::Node(it.properties)).collect());
            }
        }
    }
    notes.for_each(|note| add(&mut document.nodes[0], note));
    Ok(())
}

fn add(node: &mut Node, note: &Note) {
    let (mark, properties) = (note.blame.map(mark), &mut node.properties);
    let text = escape(&note.text(mark.as_ref().is_some_and(|it| properties.contains(it))));
    let is_judged = properties.iter().any(|it| ["BM", "DO", "IT", "TE"].contains(&&*it.0));
    properties.extend(mark.filter(|_| !is_judged));
    match properties.iter_mut().find(|it| it.0 == "C").and_then(|it| it.1.last_mut()) {
        _ if text.is_empty() => {}
        Some(comment) => *comment = format!("{}\n\n{text}", comment.trim_end()),
        None => properties.push(("C".into(), vec![text])),
    }
}

/// Removes the notes that `recognise` knows, with their marks and variations.
pub fn remove_notes(document: &mut Document, board: &Board, recognise: Recogniser) {
    for node in &mut document.nodes {
        let mut notes = Vec::new();
        node.properties.retain_mut(|(name, values)| {
            let ("C", Some(comment)) = (name.as_str(), values.last_mut()) else { return true };
            let before = notes.len();
            notes.extend(Note::take_from(comment, recognise));
            notes.len() == before || values.iter().any(|it| !it.is_empty())
        });
        let side = node.moves().next().map(|it| it.0);
        for note in notes {
            let mark = note.blame.map(mark);
            node.properties.retain(|it| Some(it) != mark.as_ref());
            let first = side.and_then(|it| {
                board.nodes(it, note.variation.first().map(String::as_str)).ok()?.pop()
            });
            let first = first.map(|it| Token::Node(it.properties));
            // A line that someone has since added to is theirs.
            let is_bare = |token: &Token| matches!(token, Token::Node(it) if it.len() == 1);
            let is_own = |line: &Vec<Token>| {
                first.is_some() && line.first() == first.as_ref() && line.iter().all(is_bare)
            };
            if let Some(index) = node.variations.iter().rposition(is_own) {
                node.variations.remove(index);
            }
        }
    }
}
