//! Telling a file's format by what it holds, and reading its games in bounded memory.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Decoder, Encoding};

use super::{Format, Record, SyntaxError, line, pgn, saved, sgf};

/// The bytes that a file's format and encoding are judged by.
const HEAD: u64 = 1 << 20;
const LONGEST_GAME: usize = 4 << 20;

/// A file of games.
pub struct Reader {
    pub format: Format,
    /// The game that is meant where the file names none.
    pub game: Option<String>,
    /// The moves of an SGF game after these are not looked at.
    pub most_moves: usize,
    encoding: &'static Encoding,
    input: Box<dyn Read + Send>,
}

impl Reader {
    pub fn new(mut input: impl Read + Send + 'static) -> io::Result<Self> {
        let mut head = Vec::new();
        input.by_ref().take(HEAD).read_to_end(&mut head)?;
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(&head, head.len() < HEAD as usize);
        let encoding = detector.guess(None, Utf8Detection::Allow);
        let format = format_of(&encoding.decode(&head).0);
        let input = Box::new(Cursor::new(head).chain(input));
        Ok(Self { format, game: None, most_moves: usize::MAX, encoding, input })
    }

    /// Refuses a pipe or a device, which might never answer.
    pub fn open(path: &Path) -> Result<Self> {
        ensure!(std::fs::metadata(path)?.is_file(), "that is not a file");
        Ok(Self::new(File::open(path)?)?)
    }

    /// The bytes, for a caller that reads lines in its own way.
    pub fn into_input(self) -> impl Read {
        self.input
    }

    /// The games. One that cannot be read is an error, and the rest still follow.
    pub fn records(self) -> Box<dyn Iterator<Item = Result<Record>> + Send> {
        let Self { format, game, most_moves, encoding, input } = self;
        let mut window = Window::new(input, encoding);
        match format {
            Format::Saved => Box::new([saved::read(window.input)].into_iter()),
            Format::Lines => Box::new(line::records(window.input, game)),
            Format::Pgn => Box::new(std::iter::from_fn(move || {
                let document = window.next_game(pgn::find_game, pgn::Document::parse)?;
                Some(document.and_then(|it| pgn::read(it, game.as_deref())))
            })),
            Format::Sgf => Box::new(std::iter::from_fn(move || {
                let document = window.next_game(sgf::find_game, sgf::Document::parse)?;
                Some(document.and_then(|it| sgf::read(it, most_moves)))
            })),
        }
    }

    /// The first game.
    pub fn first(self) -> Result<Record> {
        self.records().next().context("it holds no game")?
    }
}

fn format_of(head: &str) -> Format {
    let lines = head.split(['\r', '\n']).map(|it| it.trim_start_matches('\u{feff}').trim());
    let text = Vec::from_iter(lines.filter(|it| !it.is_empty() && !it.starts_with('#'))).join("\n");
    if text.get(..10).is_some_and(|it| it.eq_ignore_ascii_case("plyad-game")) {
        return Format::Saved;
    }
    // Mail and web pages put other text before a game.
    let starts =
        [(pgn::find_game(&text, false), Format::Pgn), (sgf::find_game(&text, false), Format::Sgf)];
    let first =
        starts.into_iter().filter_map(|(at, format)| Some((at?, format))).min_by_key(|it| it.0);
    first.map_or(Format::Lines, |(_, format)| format)
}

/// The part of a text that its next game lies in.
struct Window {
    input: Box<dyn Read + Send>,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    text: String,
    /// How much of it has been read, and the number of the line there.
    used: usize,
    line: usize,
    /// Whether that is within a game that had a flaw.
    is_lost: bool,
}

impl Window {
    fn new(input: Box<dyn Read + Send>, encoding: &'static Encoding) -> Self {
        let decoder = Some(encoding.new_decoder());
        Self { input, decoder, text: String::new(), used: 0, line: 1, is_lost: false }
    }

    /// The text from here on, as far as a game can reach.
    fn ahead(&mut self) -> io::Result<&str> {
        while self.text.len() - self.used <= LONGEST_GAME
            && let Some(mut decoder) = self.decoder.take()
        {
            self.text.drain(..std::mem::take(&mut self.used));
            let mut bytes = Vec::new();
            let is_last = self.input.by_ref().take(HEAD).read_to_end(&mut bytes)? < HEAD as usize;
            self.text.reserve(3 * bytes.len() + 16);
            let _ = decoder.decode_to_string(&bytes, &mut self.text, is_last);
            self.decoder = (!is_last).then_some(decoder);
        }
        Ok(self.within(LONGEST_GAME))
    }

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

    /// `find` is told whether the last game was left in the middle. `parse` gives the length of the
    /// text that is left.
    fn next_game<D>(
        &mut self,
        find: fn(&str, bool) -> Option<usize>,
        parse: fn(&str) -> Result<(D, usize), SyntaxError>,
    ) -> Option<Result<D>> {
        let mut next = || loop {
            let (is_lost, text) = (self.is_lost, self.ahead()?);
            let (start, length) = (find(text, is_lost), text.len());
            let is_whole = self.used + length == self.text.len();
            match start {
                None if is_whole => return Ok(None),
                None => self.advance(length / 2),
                Some(start) => return self.parse_at(start, parse).map(Some),
            }
        };
        next().transpose()
    }

    fn parse_at<D>(
        &mut self,
        start: usize,
        parse: fn(&str) -> Result<(D, usize), SyntaxError>,
    ) -> Result<D> {
        self.advance(start);
        let text = self.ahead()?;
        let (parsed, length) = (parse(text), text.len());
        let left = parsed.as_ref().map_or_else(|flaw| flaw.1, |game| game.1);
        let is_cut_off = left == 0 && self.used + length < self.text.len();
        self.advance((length - left).max(1));
        self.is_lost = parsed.is_err() || is_cut_off;
        match parsed {
            _ if is_cut_off => Err(anyhow!("it is longer than 4 MiB")),
            Ok((document, _)) => Ok(document),
            Err((error, _)) => Err(error.context(format!("line {}", self.line))),
        }
    }
}
