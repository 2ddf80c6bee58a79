//! Reading lines of text from anyone, in bounded memory.

use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8};

const LONGEST_LINE: usize = 1 << 20;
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
        anyhow::anyhow!("the line {} {cause}", crate::traits::quote(text))
    }
}

/// The lines of some input, without white space at their ends. It is UTF-8, or UTF-16 with a
/// byte-order mark. A line ends at LF, CRLF or CR, and is handed over without waiting for more.
pub struct Lines<R> {
    input: R,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    /// The last piece of the input, and how much of it has been handed over.
    piece: String,
    used: usize,
    /// Whether the last line ended at a CR, whose LF may be still to come.
    is_after_cr: bool,
    /// Whether any bytes so far were no text.
    has_errors: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(input: R) -> Self {
        let decoder = Some(UTF_8.new_decoder());
        Self {
            input,
            decoder,
            piece: String::with_capacity(4 * PIECE),
            used: 0,
            is_after_cr: false,
            has_errors: false,
        }
    }

    /// Reads until some text is left over, and says whether there is any.
    fn refill(&mut self) -> io::Result<bool> {
        while self.used == self.piece.len()
            && let Some(decoder) = &mut self.decoder
        {
            let mut bytes = [0; PIECE];
            let count = match self.input.read(&mut bytes) {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                count => count?,
            };
            self.piece.clear();
            self.has_errors |=
                decoder.decode_to_string(&bytes[..count], &mut self.piece, count == 0).2;
            self.used = usize::from(self.is_after_cr && self.piece.starts_with('\n'));
            self.is_after_cr &= self.piece.is_empty();
            self.decoder.take_if(|_| count == 0);
        }
        Ok(self.used < self.piece.len())
    }

    /// The next line, of which little more than the limit is kept. `None` is the end.
    fn line(&mut self) -> io::Result<Option<String>> {
        let mut line = String::new();
        while self.refill()? {
            let rest = &self.piece[self.used..];
            let (text, ending) = rest.split_at(rest.find(['\r', '\n']).unwrap_or(rest.len()));
            if line.len() <= LONGEST_LINE {
                line += text;
            }
            self.used +=
                text.len() + if ending.starts_with("\r\n") { 2 } else { ending.len().min(1) };
            if !ending.is_empty() {
                self.is_after_cr = ending == "\r";
                return Ok(Some(line));
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = io::Result<(String, Option<Flaw>)>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.line().transpose()?.map(|line| {
            if line.len() > LONGEST_LINE {
                return (
                    line.trim_start().chars().take(KEPT_PREFIX).collect(),
                    Some(Flaw::TooLong),
                );
            }
            let flaw = (self.has_errors && line.contains(char::REPLACEMENT_CHARACTER))
                .then_some(Flaw::NotText);
            // Files that were joined have a byte-order mark at each joint.
            (line.trim_start_matches('\u{feff}').trim_end().into(), flaw)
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
