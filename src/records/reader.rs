//! Opening a file of games, whose format is told by what it holds.

use std::fs::File;
use std::io;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::decode::Decoder;
use super::import::{Importer, ggf, wthor};
use super::scanner::{Behind, Found, Scanner, find_game};
use super::{Format, LONGEST_GAME, Record, Setup, import, line, pgn, saved, sgf};
use crate::engine::Registry;

/// The bytes that a file's format is judged by.
const HEAD: usize = 1 << 20;
const BINARY: &str = "it is no game record, but a picture, an archive or another binary file";

/// What a file holds.
#[derive(Clone, Copy)]
enum Contents {
    /// Games in a format that Plyad writes too.
    Native(Format),
    /// One game in another program's format.
    Imported(&'static Importer),
    Wthor,
    Binary,
}

/// A file of games.
pub struct Reader {
    /// The game that is meant where the file names none.
    pub game: Option<String>,
    /// The moves of a game of Go after this many are not looked at.
    pub most_moves: usize,
    /// The folder that the file is in, where WTHOR keeps the names of its players.
    pub folder: Option<PathBuf>,
    games: Registry,
    contents: Contents,
    /// The encoding of the byte-order mark that the file began with.
    mark: Option<&'static Encoding>,
    head: Vec<u8>,
    rest: Box<dyn Read + Send>,
}

fn read_up_to(input: &mut impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Reader {
    /// A reader of records of any of `games`.
    pub fn new(mut input: impl Read + Send + 'static, games: &Registry) -> io::Result<Self> {
        let start = read_up_to(&mut input, 3)?;
        let mark = Encoding::for_bom(&start).map(|it| it.0);
        // UTF-16 becomes UTF-8 here. Anything else passes through as it is.
        let mut builder = DecodeReaderBytesBuilder::new();
        let mut rest =
            builder.utf8_passthru(true).strip_bom(true).build(Cursor::new(start).chain(input));
        let head = read_up_to(&mut rest, HEAD)?;
        let contents = identify(&head, mark.is_some())?;
        let (most_moves, games, rest) = (usize::MAX, games.clone(), Box::new(rest));
        Ok(Self { game: None, most_moves, folder: None, games, contents, mark, head, rest })
    }

    /// Refuses a pipe or a device, which might never answer.
    pub fn open(path: &Path, games: &Registry) -> Result<Self> {
        ensure!(std::fs::metadata(path)?.is_file(), "that is not a file");
        Ok(Self { folder: path.parent().map(Into::into), ..Self::new(File::open(path)?, games)? })
    }

    /// The format of the first game, if that is one that Plyad writes too.
    pub fn format(&self) -> Option<Format> {
        match self.contents {
            Contents::Native(format) => Some(format),
            _ => None,
        }
    }

    /// Refuses a file that is no record at all, such as a picture or a letter, with one error in
    /// place of one for each line. `set_up` tries a position of the [`game`](Self::game) that is meant.
    pub fn check(&self, set_up: impl FnMut(&Setup) -> Result<()>) -> Result<()> {
        match self.contents {
            Contents::Binary => bail!(BINARY),
            Contents::Native(Format::Lines) => {
                line::check(&self.head, &self.games, self.game.as_deref(), set_up)
            }
            _ => Ok(()),
        }
    }

    /// Whether games that are added to the file, in UTF-8, would be read.
    pub fn has_room_for_more(&self) -> bool {
        self.format().is_some_and(|it| it != Format::Saved)
            && self.mark.is_none_or(|it| it == UTF_8)
    }

    /// The bytes, for a caller that reads lines in its own way.
    pub fn into_input(self) -> impl Read + Send {
        Cursor::new(self.head).chain(self.rest)
    }

    /// The games. One that cannot be read is an error, and the rest still follow.
    pub fn records(mut self) -> Box<dyn Iterator<Item = Result<Record>> + Send> {
        let (most_moves, contents, is_marked) =
            (self.most_moves, self.contents, self.mark.is_some());
        let games = self.games.clone();
        let (game, folder, input) = (self.game.take(), self.folder.take(), self.into_input());
        let only = |record| Box::new(std::iter::once(record));
        match contents {
            Contents::Binary => only(Err(anyhow!(BINARY))),
            Contents::Wthor => Box::new(wthor::records(input, games, folder)),
            Contents::Imported(importer) => {
                let text = Decoder::new(input, is_marked).decode_up_to(LONGEST_GAME);
                Box::new(read_imported(importer, text, &games, most_moves))
            }
            Contents::Native(Format::Saved) => only(saved::read(input)),
            Contents::Native(Format::Lines) => Box::new(line::records(input, games, game)),
            Contents::Native(format) => {
                let scanner = Scanner::new(Decoder::new(input, is_marked), format);
                Box::new(scanner.map(move |found| match found? {
                    Found::Pgn(document) => pgn::read(document, &games, game.as_deref()),
                    Found::Sgf(document) => {
                        sgf::read(ggf::to_sgf(document)?, &games, game.as_deref(), most_moves)
                    }
                    Found::Line(text) => line::read_line(&text, &games, game.as_deref()),
                }))
            }
        }
    }

    /// The first game.
    pub fn first(self) -> Result<Record> {
        self.records().next().context("it holds no game")?
    }
}

/// The game in `text`, and then an error if a game in another format has been added to it.
fn read_imported(
    importer: &Importer,
    text: io::Result<String>,
    games: &Registry,
    most_moves: usize,
) -> impl Iterator<Item = Result<Record>> + use<> {
    let begins_other = |line: &str| {
        line.starts_with("(;") || line.starts_with("[Event \"") || line::is_of_match(line)
    };
    let has_more = text.as_ref().is_ok_and(|it| it.lines().any(begins_other));
    let record = text.map_err(Into::into).and_then(|text| {
        ensure!(text.len() <= LONGEST_GAME, "it is longer than 4 MiB");
        sgf::read(importer.convert(&text, games)?, games, None, most_moves)
    });
    let more = has_more.then(|| {
        Err(anyhow!("it is in another format than the first, and needs a file of its own"))
    });
    std::iter::once(record).chain(more)
}

fn identify(head: &[u8], is_marked: bool) -> io::Result<Contents> {
    if wthor::recognises(head) {
        return Ok(Contents::Wthor);
    }
    let text = Decoder::new(head, is_marked).decode_up_to(usize::MAX)?;
    if saved::recognises(&text) {
        return Ok(Contents::Native(Format::Saved));
    }
    if let Some(importer) = import::recognise(&text) {
        return Ok(Contents::Imported(importer));
    }
    // Mail and web pages put other text before a game. No text has a zero byte.
    let (start, format) = find_game(&text, Behind::Nothing).unwrap_or((text.len(), Format::Lines));
    Ok(if text[..start].contains('\0') { Contents::Binary } else { Contents::Native(format) })
}
