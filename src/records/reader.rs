//! Opening a file of games, whose format is told by what it holds.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail, ensure};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::decode::Decoder;
use super::import::{self, Importer, ggf, wthor};
use super::scanner::{Behind, Found, Scanner, find_game};
use super::{Format, LONGEST_GAME, Record, Setup, line, pgn, saved, sgf};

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
    contents: Contents,
    /// Whether the file began with a byte-order mark.
    is_marked: bool,
    head: Vec<u8>,
    rest: Box<dyn Read + Send>,
}

fn read_up_to(input: &mut impl Read, length: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    input.take(length as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl Reader {
    pub fn new(mut input: impl Read + Send + 'static) -> io::Result<Self> {
        let start = read_up_to(&mut input, 3)?;
        let is_marked = Encoding::for_bom(&start).is_some();
        // UTF-16 becomes UTF-8 here. Anything else passes through as it is.
        let mut builder = DecodeReaderBytesBuilder::new();
        let mut rest =
            builder.utf8_passthru(true).strip_bom(true).build(Cursor::new(start).chain(input));
        let head = read_up_to(&mut rest, HEAD)?;
        let contents = identify(&head, is_marked)?;
        let (most_moves, rest) = (usize::MAX, Box::new(rest));
        Ok(Self { game: None, most_moves, folder: None, contents, is_marked, head, rest })
    }

    /// Refuses a pipe or a device, which might never answer.
    pub fn open(path: &Path) -> Result<Self> {
        ensure!(std::fs::metadata(path)?.is_file(), "that is not a file");
        Ok(Self { folder: path.parent().map(Into::into), ..Self::new(File::open(path)?)? })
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
                line::check(&self.head, self.game.as_deref(), set_up)
            }
            _ => Ok(()),
        }
    }

    /// The bytes, for a caller that reads lines in its own way.
    pub fn into_input(self) -> impl Read + Send {
        Cursor::new(self.head).chain(self.rest)
    }

    /// The games. One that cannot be read is an error, and the rest still follow.
    pub fn records(mut self) -> Box<dyn Iterator<Item = Result<Record>> + Send> {
        let Self { most_moves, contents, is_marked, .. } = self;
        let (game, folder, input) = (self.game.take(), self.folder.take(), self.into_input());
        let only = |record| Box::new(std::iter::once(record));
        match contents {
            Contents::Binary => only(Err(anyhow!(BINARY))),
            Contents::Wthor => Box::new(wthor::records(input, folder)),
            Contents::Imported(importer) => {
                only(read_imported(importer, Decoder::new(input, is_marked), most_moves))
            }
            Contents::Native(Format::Saved) => only(saved::read(input)),
            Contents::Native(Format::Lines) => Box::new(line::records(input, game)),
            Contents::Native(format) => {
                let scanner = Scanner::new(Decoder::new(input, is_marked), format);
                Box::new(scanner.map(move |found| match found? {
                    Found::Pgn(document) => pgn::read(document, game.as_deref()),
                    Found::Sgf(document) => sgf::read(ggf::to_sgf(document)?, most_moves),
                    Found::Line(text) => line::read_match_line(&text),
                }))
            }
        }
    }

    /// The first game.
    pub fn first(self) -> Result<Record> {
        self.records().next().context("it holds no game")?
    }
}

fn read_imported(
    importer: &Importer,
    decoder: Decoder<impl Read>,
    most_moves: usize,
) -> Result<Record> {
    let text = decoder.decode_up_to(LONGEST_GAME)?;
    ensure!(text.len() <= LONGEST_GAME, "it is longer than 4 MiB");
    sgf::read(importer.convert(&text)?, most_moves)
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
