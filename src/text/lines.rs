//! Reading lines of text from anyone, in bounded memory.

use std::io;
use std::io::Read;

use encoding_rs::{Decoder, Encoding, UTF_8};

use super::os_text;

pub const LONGEST_LINE: usize = 1 << 20;
/// What is kept of a longer line: enough to tell which command it was.
const KEPT_PREFIX: usize = 100;
/// The most bytes that are read at once. Each becomes at most three.
const PIECE: usize = 8 << 10;

/// Why a line cannot be taken at its word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    /// It is over 1 MiB.
    TooLong,
    /// It is not UTF-8.
    NotText,
}

impl Flaw {
    /// The error for a line with this flaw, of which `text` is what could be read.
    pub fn error(self, text: &str) -> anyhow::Error {
        let cause = match self {
            Self::TooLong => "is longer than 1 MiB",
            Self::NotText => "is not UTF-8",
        };
        anyhow::anyhow!("the line {} {cause}", super::quote(&os_text::readable(text)))
    }
}

/// The lines of some input, without white space at their ends. It is UTF-8, or UTF-16 with a
/// byte-order mark. A line ends at LF, CRLF or CR, and is handed over without waiting for more.
/// Bytes that are not UTF-8 are kept, as [`os_text`] carries them.
pub struct Lines<R> {
    input: R,
    stage: Stage,
    /// The last piece of the input, and how much of it has been handed over.
    piece: Vec<u8>,
    used: usize,
    /// Whether the last line ended at a CR, whose LF may be still to come.
    is_after_cr: bool,
    /// Whether any UTF-16 so far could not be decoded. `encoding_rs_io` does not tell this, and it waits
    /// for three bytes before the first line, so the decoder is fed by hand.
    has_errors: bool,
    longest: usize,
}

enum Stage {
    Start,
    Bytes,
    Utf16(Decoder),
    End,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        Self::up_to(input, LONGEST_LINE)
    }

    /// With another limit than 1 MiB: the bytes of the `longest` line.
    pub fn up_to(input: R, longest: usize) -> Self {
        let (stage, piece) = (Stage::Start, Vec::new());
        Self { input, stage, piece, used: 0, is_after_cr: false, has_errors: false, longest }
    }

    /// Adds what has arrived to `piece`, and says whether the input goes on.
    fn read(&mut self) -> io::Result<bool> {
        let mut bytes = [0; PIECE];
        let count = loop {
            match self.input.read(&mut bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                count => break count?,
            }
        };
        self.piece.extend(&bytes[..count]);
        Ok(count > 0)
    }

    /// Reads until some text is left over, and says whether there is any.
    fn refill(&mut self) -> io::Result<bool> {
        while self.used == self.piece.len() && !matches!(self.stage, Stage::End) {
            self.piece.clear();
            self.used = 0;
            let mut goes_on = self.read()?;
            if let Stage::Start = self.stage {
                // A byte-order mark may arrive in two pieces.
                if let [0xfe | 0xff] = self.piece[..] {
                    goes_on = self.read()?;
                }
                let utf16 = Encoding::for_bom(&self.piece).filter(|it| it.0 != UTF_8);
                self.stage = utf16.map_or(Stage::Bytes, |it| Stage::Utf16(it.0.new_decoder()));
            }
            if let Stage::Utf16(decoder) = &mut self.stage {
                let mut text = String::with_capacity(4 * PIECE);
                self.has_errors |= decoder.decode_to_string(&self.piece, &mut text, !goes_on).2;
                self.piece = text.into();
            }
            self.used = usize::from(self.is_after_cr && self.piece.starts_with(b"\n"));
            self.is_after_cr &= self.piece.is_empty();
            if !goes_on {
                self.stage = Stage::End;
            }
        }
        Ok(self.used < self.piece.len())
    }

    /// The next line, of which little more than the limit is kept. `None` is the end.
    fn line(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        while self.refill()? {
            let rest = &self.piece[self.used..];
            let end = rest.iter().position(|byte| matches!(byte, b'\r' | b'\n'));
            let (text, ending) = rest.split_at(end.unwrap_or(rest.len()));
            if line.len() <= self.longest {
                line.extend(text);
            }
            self.used +=
                text.len() + if ending.starts_with(b"\r\n") { 2 } else { ending.len().min(1) };
            if !ending.is_empty() {
                self.is_after_cr = ending == b"\r";
                return Ok(Some(line));
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<(String, Option<Flaw>)>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.line().transpose()?.map(|bytes| {
            let text = os_text::from_bytes(&bytes);
            // Files that were joined have a byte-order mark at each joint.
            let line = text.trim_start_matches('\u{feff}');
            if bytes.len() > self.longest {
                return (
                    line.trim_start().chars().take(KEPT_PREFIX).collect(),
                    Some(Flaw::TooLong),
                );
            }
            let is_damaged = str::from_utf8(&bytes).is_err()
                || (self.has_errors && line.contains(char::REPLACEMENT_CHARACTER));
            (line.trim_end().into(), is_damaged.then_some(Flaw::NotText))
        }))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_ending_may_come_in_two_pieces() {
        let lines = Lines::new(b"a\r".chain(&b"\n"[..]).chain(&b"\nb\rc"[..]));
        assert_eq!(lines.map(|line| line.unwrap().0).collect::<Vec<_>>(), ["a", "", "b", "c"]);
    }

    #[test]
    fn a_byte_order_mark_may_come_in_two_pieces() {
        let lines = Lines::new(b"\xff".chain(&b"\xfea\0\n"[..]).chain(&b"\0\xe9\0"[..]));
        assert_eq!(lines.map(|line| line.unwrap().0).collect::<Vec<_>>(), ["a", "é"]);
    }

    #[test]
    fn the_limit_is_one_mebibyte_whatever_the_line_ending() {
        for ending in ["\n", "\r\n", "\r"] {
            let lines =
                [LONGEST_LINE, LONGEST_LINE + 1, 3 * LONGEST_LINE, 2].map(|n| "a".repeat(n));
            let text = lines.join(ending);
            let read = Lines::new(text.as_bytes()).map(Result::unwrap);
            let seen: Vec<_> = read.map(|(text, flaw)| (text.len(), flaw)).collect();
            let refused = (KEPT_PREFIX, Some(Flaw::TooLong));
            assert_eq!(seen, [(LONGEST_LINE, None), refused, refused, (2, None)]);
        }
    }
}
