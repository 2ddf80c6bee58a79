//! Adding notes to a game, and taking them out again.

use super::Document;
use super::syntax::{NULL_MOVES, Token};
use crate::records::{Blame, Note, Recogniser, Record};

fn glyph(blame: Blame) -> Token {
    Token::Glyph(match blame {
        Blame::Inaccuracy => 6,
        Blame::Mistake => 2,
        Blame::Blunder => 4,
    })
}

/// Calls `edit` with the tokens before the first move, and then with each move of the main line
/// together with its glyphs, comments and variations.
fn edit_steps(document: &mut Document, mut edit: impl FnMut(&mut Vec<Token>)) {
    let ends = Vec::from_iter(document.main_line().map(|it| it.0).chain([document.tokens.len()]));
    let (mut old, mut start) = (std::mem::take(&mut document.tokens).into_iter(), 0);
    for end in ends {
        let mut step = Vec::from_iter(old.by_ref().take(end - start));
        edit(&mut step);
        document.tokens.append(&mut step);
        start = end;
    }
}

/// Adds a note to each move of `record` in turn, and a further one to the end.
pub fn annotate(document: &mut Document, record: &Record, notes: &[Note]) {
    let later = record.sequels.iter().flat_map(|it| &it.moves).map(String::as_str);
    let played = Vec::from_iter(record.setup.moves.split_whitespace().chain(later));
    let mut noted = played.iter().zip(notes);
    edit_steps(document, |step| {
        let Some(Token::Move(written)) = step.first() else { return };
        // A null move has no note, and a pass that the file leaves out has no place for one.
        if (written != NULL_MOVES[0] || record.game != "chess")
            && let Some((_, note)) =
                noted.find(|(name, _)| **name != "pass" || written.eq_ignore_ascii_case("pass"))
        {
            add(step, note);
        }
    });
    document.tokens.extend(notes.get(played.len()).map(|it| Token::Comment(it.comment.clone())));
}

/// A note comes after whatever was said of its move before. A glyph that is there stays the only one.
fn add(step: &mut Vec<Token>, note: &Note) {
    let own = &step[..step.iter().take_while(|it| **it != Token::Open).count()];
    let (end, glyph) = (own.len(), note.blame.map(glyph));
    let is_judged = own.iter().any(|it| matches!(it, Token::Glyph(1..=6)));
    let text = note.text(glyph.as_ref().is_some_and(|it| own.contains(it)));
    if !note.variation.is_empty() {
        let moves = note.variation.iter().cloned().map(Token::Move);
        step.extend([Token::Open].into_iter().chain(moves).chain([Token::Close]));
    }
    step.splice(end..end, (!text.is_empty()).then_some(Token::Comment(text)));
    step.splice(1..1, glyph.filter(|_| !is_judged));
}

/// Removes the notes that `recognise` knows, with their glyphs and variations.
pub fn remove_notes(document: &mut Document, recognise: Recogniser) {
    edit_steps(document, |step| {
        let (mut notes, mut depth) = (Vec::new(), 0);
        step.retain_mut(|token| {
            depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
            let (Token::Comment(text), 0) = (token, depth) else { return true };
            let before = notes.len();
            notes.extend(Note::take_from(text, recognise));
            notes.len() == before || !text.is_empty()
        });
        notes.iter().for_each(|note| remove(step, note));
    });
}

fn remove(step: &mut Vec<Token>, note: &Note) {
    let mut own = step.iter().take_while(|it| **it != Token::Open);
    if let Some(index) = note.blame.and_then(|blame| own.position(|it| *it == glyph(blame))) {
        step.remove(index);
    }
    // A line that someone has since added to is theirs.
    let Some(first) = note.variation.first().cloned().map(Token::Move) else { return };
    let (mut depth, mut start, mut found) = (0, None, None);
    for (index, token) in step.iter().enumerate() {
        depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
        match token {
            Token::Open if depth == 1 && step.get(index + 1) == Some(&first) => start = Some(index),
            Token::Close => found = start.take().map(|start| start..=index).or(found),
            Token::Move(_) => {}
            _ => start = None,
        }
    }
    found.into_iter().for_each(|range| drop(step.drain(range)));
}
