//! Finding the games in a text, in bounded memory. They may be in PGN, in SGF or on a match's lines,
//! in any mixture and with other text between them.

use std::io;
use std::io::Read;

use anyhow::{Result, anyhow};

use super::decode::Decoder;
use super::{Format, LONGEST_GAME, SyntaxError, import, line, pgn, sgf};

/// A game, as its format's syntax has it.
pub enum Found {
    Pgn(pgn::Document),
    Sgf(sgf::Document),
    Line(String),
}

/// What the scanner has just passed, which decides what it takes for the start of a game.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Behind {
    /// The start of the file.
    Nothing,
    /// A whole game.
    Game(Format),
    /// A syntax error. The rest of that game must not be taken for another.
    Error(Format),
}

/// Where the next game begins, and its format.
pub fn find_game(text: &str, behind: Behind) -> Option<(usize, Format)> {
    let failed = if let Behind::Error(format) = behind { Some(format) } else { None };
    let is_lost = failed.is_some();
    let mut pgn = pgn::Finder::new(text, failed);
    let (mut is_line_start, mut is_remark) = (true, false);
    for (at, symbol) in text.char_indices() {
        let rest = &text[at..];
        if symbol.is_whitespace() || symbol == '\u{feff}' {
            if symbol == '\n' || symbol == '\r' {
                pgn.end_line(rest, is_line_start);
                (is_line_start, is_remark) = (true, false);
            }
            continue;
        }
        is_remark |= is_line_start && symbol == '#';
        let format = match symbol {
            _ if is_remark => None,
            '(' if sgf::begins_game(rest, is_lost) => Some(Format::Sgf),
            _ if pgn.begins_game(rest, is_line_start) => Some(Format::Pgn),
            _ if !is_line_start => None,
            // What cannot be read here must still be reported, so it goes to the reader of lines.
            _ if line::is_of_match(rest) || import::begins_game(rest) => Some(Format::Lines),
            _ if behind == Behind::Game(Format::Lines) => Some(Format::Lines),
            _ => None,
        };
        match format {
            // A file of nothing but lines has a reader of its own, so look on for another format.
            Some(Format::Lines) if behind == Behind::Nothing => is_remark = true,
            Some(format) => return Some((at, format)),
            None => {}
        }
        is_line_start = false;
    }
    None
}

/// The games of a text, one after another.
pub struct Scanner<R> {
    /// `None` once the input has ended.
    decoder: Option<Decoder<R>>,
    text: String,
    /// How much of the text has been passed, and the number of the line there.
    used: usize,
    line: usize,
    behind: Behind,
}

impl<R: Read> Scanner<R> {
    /// `format` is that of the first game.
    pub fn new(decoder: Decoder<R>, format: Format) -> Self {
        let (decoder, behind) = (Some(decoder), Behind::Game(format));
        Self { decoder, text: String::new(), used: 0, line: 1, behind }
    }

    /// The text from here on, as far as a game can reach.
    fn ahead(&mut self) -> io::Result<&str> {
        if self.text.len() - self.used <= LONGEST_GAME
            && let Some(mut decoder) = self.decoder.take()
        {
            self.text.drain(..std::mem::take(&mut self.used));
            while self.text.len() <= 2 * LONGEST_GAME && decoder.decode_piece(&mut self.text)? {}
            self.decoder = (self.text.len() > 2 * LONGEST_GAME).then_some(decoder);
        }
        Ok(self.within(LONGEST_GAME))
    }

    /// At most `length` bytes of the text from here on.
    fn within(&self, length: usize) -> &str {
        let rest = &self.text[self.used..];
        let end = (0..=length.min(rest.len())).rfind(|&end| rest.is_char_boundary(end));
        &rest[..end.unwrap_or(0)]
    }

    fn advance(&mut self, length: usize) {
        let passed = self.within(length);
        (self.line, self.used) =
            (self.line + passed.matches('\n').count(), self.used + passed.len());
    }

    fn next_game(&mut self) -> Result<Option<Found>> {
        loop {
            let (behind, text) = (self.behind, self.ahead()?);
            let (start, length) = (find_game(text, behind), text.len());
            match start {
                None if self.used + length == self.text.len() => return Ok(None),
                None => self.advance(length / 2),
                Some((start, format)) => {
                    self.advance(start);
                    return self.parse(format).map(Some);
                }
            }
        }
    }

    fn parse(&mut self, format: Format) -> Result<Found> {
        let text = self.ahead()?;
        let (parsed, length) = (parse(text, format), text.len());
        let left = parsed.as_ref().map_or_else(|error| error.left, |game| game.1);
        let is_cut_off = self.used + length < self.text.len()
            && parsed.as_ref().map_or_else(|error| error.reached_end, |_| left == 0);
        self.advance((length - left).max(1));
        let is_lost = parsed.is_err() || is_cut_off;
        self.behind = if is_lost { Behind::Error(format) } else { Behind::Game(format) };
        match parsed {
            Ok(_) if is_cut_off => Err(anyhow!("it is longer than 4 MiB")),
            Ok((found, _)) => Ok(found),
            Err(SyntaxError { cause, .. }) => {
                let limit = if is_cut_off { " within 4 MiB, the limit for a game" } else { "" };
                Err(anyhow!("line {}: {cause}{limit}", self.line))
            }
        }
    }
}

/// The game that `text` begins with, and the length of the text after it.
fn parse(text: &str, format: Format) -> Result<(Found, usize), SyntaxError> {
    match format {
        Format::Pgn => pgn::Document::parse(text).map(|(game, left)| (Found::Pgn(game), left)),
        Format::Sgf => sgf::Document::parse(text).map(|(game, left)| (Found::Sgf(game), left)),
        _ => {
            let line = text.split(['\r', '\n']).next().unwrap_or_default();
            if import::begins_game(line) {
                return Err(SyntaxError::new(
                    "a game in this format needs a file of its own",
                    text,
                ));
            }
            Ok((Found::Line(line.into()), text.len() - line.len()))
        }
    }
}

impl<R: Read> Iterator for Scanner<R> {
    type Item = Result<Found>;

    fn next(&mut self) -> Option<Result<Found>> {
        self.next_game().transpose()
    }
}
