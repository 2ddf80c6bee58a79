//! Telling where a game of PGN begins, among other text.

use super::syntax::{begins_tag, first_number};
use crate::records::Format;

/// Follows a text line by line. A game begins at a tag, or at a line that starts with a numbered move.
/// After an error, that must not be a part of the game that had it.
pub struct Finder {
    is_lost: bool,
    /// Within an SGF that had an error, a numbered line is part of a comment.
    takes_bare_moves: bool,
    is_first_line: bool,
    /// Whether the last line that was not blank had a tag.
    is_among_tags: bool,
    is_after_blank_line: bool,
}

impl Finder {
    /// `failed` is the format of the game before `text`, if that game had an error.
    pub fn new(text: &str, failed: Option<Format>) -> Self {
        let mut first_line = text.chars().take_while(|it| !"\r\n".contains(*it)).take(256);
        Self {
            is_lost: failed.is_some(),
            takes_bare_moves: failed != Some(Format::Sgf),
            is_first_line: true,
            is_among_tags: first_line.any(|it| it == '"'),
            is_after_blank_line: false,
        }
    }

    /// Notes the line ending that `text` begins with.
    pub fn end_line(&mut self, text: &str, is_blank: bool) {
        if !text.starts_with("\r\n") {
            (self.is_first_line, self.is_after_blank_line) = (false, is_blank);
        }
    }

    /// Whether a game begins at the start of `text`, which is not white space.
    pub fn begins_game(&mut self, text: &str, is_line_start: bool) -> bool {
        if text.starts_with("[Event \"") || is_line_start && text.starts_with("[Event ") {
            return true;
        }
        if !is_line_start || self.is_lost && self.is_first_line {
            return false;
        }
        let is_tag = begins_tag(text);
        let is_inside_game = std::mem::replace(&mut self.is_among_tags, is_tag) && self.is_lost;
        let is_bare_game = || match self.is_lost {
            true => self.is_after_blank_line && first_number(text) == Some(1),
            false => first_number(text).is_some(),
        };
        !is_inside_game && (is_tag || self.takes_bare_moves && is_bare_game())
    }
}
