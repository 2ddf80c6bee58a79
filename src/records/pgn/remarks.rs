//! Between the comments and glyphs beside a move, and a node's notes.
//!
//! A comment may hold commands, such as `[%clk 0:05:00]`. Those that draw on the board, and Plyad's
//! own, become notes. The others are not shown, but are kept.

use super::syntax::Token;
use crate::game::BoardView;
use crate::records::tree::{Mark, Node, Notes, Original, Shape};

const CIRCLES: &str = "csl";
const ARROWS: &str = "cal";
const REVIEW: &str = "review";

/// The text of the comments among `tokens`, and their commands without the brackets.
fn split(tokens: &[Token]) -> (String, Vec<&str>) {
    let (mut text, mut commands) = (String::new(), Vec::new());
    for token in tokens {
        let Token::Comment(comment) = token else { continue };
        let mut rest = comment.as_str();
        while let Some((before, (command, after))) =
            rest.split_once("[%").and_then(|it| Some((it.0, it.1.split_once(']')?)))
        {
            text += before;
            commands.push(command);
            rest = after;
        }
        text += rest;
        text += " ";
    }
    // Writers break lines wherever they are full, so only a blank line means anything.
    let paragraphs = text.split("\n\n").map(|it| Vec::from_iter(it.split_whitespace()).join(" "));
    (Vec::from_iter(paragraphs.filter(|it| !it.is_empty())).join("\n\n"), commands)
}

/// Takes a `command` into `notes`, if all of it can be read.
fn take(command: &str, board: Option<&BoardView>, notes: &mut Notes) -> Option<()> {
    let (name, value) = command.split_once(char::is_whitespace)?;
    let index = |name: &str| Some(board?.index(board?.cell_named(name)?));
    let mark = |item: &str| {
        let (colour, cells) = item.trim().split_at_checked(1)?;
        let ends =
            |at| cells.split_at_checked(at).and_then(|it| Some((index(it.0)?, Some(index(it.1)?))));
        let (shape, (cell, to)) = match name {
            CIRCLES => (Shape::Circle, (index(cells)?, None)),
            ARROWS => (Shape::Arrow, (2..cells.len()).find_map(ends)?),
            _ => return None,
        };
        Some(Mark { shape, cell, to, text: colour.into() })
    };
    match name {
        REVIEW => notes.appraisal = Vec::from_iter(value.split_whitespace()).join(" "),
        _ => notes.marks.extend(value.split(',').map(mark).collect::<Option<Vec<_>>>()?),
    }
    Some(())
}

/// The notes in the tokens before a move and after it.
pub fn read_notes([before, after]: &[Vec<Token>; 2], board: Option<&BoardView>) -> Notes {
    let (comment, commands) = split(after);
    let glyph = |token: &Token| if let Token::Glyph(number) = token { Some(*number) } else { None };
    let glyphs = after.iter().filter_map(glyph).collect();
    let mut notes = Notes { lead_in: split(before).0, comment, glyphs, ..Notes::default() };
    commands.into_iter().for_each(|it| _ = take(it, board, &mut notes));
    notes
}

/// The tokens before the move of `node`, and after it.
pub fn write_notes(node: &Node, board: Option<&BoardView>) -> [Vec<Token>; 2] {
    let old = if let Original::Pgn(tokens) = &node.original {
        tokens.clone()
    } else {
        Default::default()
    };
    let (was, now) = (read_notes(&old, board), &node.notes);
    let [before, after] = old;
    let before = if was.lead_in == now.lead_in {
        before
    } else {
        Vec::from_iter(comment(&now.lead_in, Vec::new()))
    };
    let glyphs = now.glyphs.iter().map(|&it| Token::Glyph(it));
    if (&was.comment, &was.marks, &was.appraisal) == (&now.comment, &now.marks, &now.appraisal) {
        if was.glyphs == now.glyphs {
            return [before, after];
        }
        let comments = after.into_iter().filter(|it| !matches!(it, Token::Glyph(_)));
        return [before, glyphs.chain(comments).collect()];
    }
    let unknown =
        split(&after).1.into_iter().filter(|it| take(it, board, &mut Notes::default()).is_none());
    let mut commands = Vec::from_iter(unknown.map(String::from));
    for (name, has_two_ends) in [(CIRCLES, false), (ARROWS, true)] {
        let items = now
            .marks
            .iter()
            .filter(|it| it.to.is_some() == has_two_ends)
            .filter_map(|it| item(it, board?));
        let items = Vec::from_iter(items).join(",");
        commands.extend((!items.is_empty()).then(|| format!("{name} {items}")));
    }
    commands.extend((!now.appraisal.is_empty()).then(|| format!("{REVIEW} {}", now.appraisal)));
    [before, glyphs.chain(comment(&now.comment, commands)).collect()]
}

/// PGN has only circles and arrows, each in a colour.
fn item(mark: &Mark, board: &BoardView) -> Option<String> {
    let has_colour = mark.shape != Shape::Label && matches!(mark.text.as_bytes(), [b'A'..=b'Z']);
    let mut item = String::from(if has_colour { &mark.text } else { "G" });
    for index in [mark.cell].into_iter().chain(mark.to) {
        item += &board.name(board.cell(index)?);
    }
    Some(item)
}

fn comment(text: &str, commands: Vec<String>) -> Option<Token> {
    // Only a blank line reads back as a line break, and a person's words must not read as a command.
    let lines = Vec::from_iter(text.lines().filter(|it| !it.trim().is_empty()));
    let text = lines.join("\n\n").replace("[%", "[ %");
    let parts = (!text.is_empty())
        .then_some(text)
        .into_iter()
        .chain(commands.iter().map(|it| format!("[%{it}]")));
    Some(Vec::from_iter(parts).join(" ")).filter(|it| !it.is_empty()).map(Token::Comment)
}
