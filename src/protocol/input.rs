//! Reading lines, with bounds on their length and on how many may wait.

use std::io::{self, BufRead, Read};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Instant;

const LONGEST_LINE: usize = 1 << 20;
/// What is kept of a longer line: enough to tell which command it was.
const KEPT_PREFIX: usize = 100;
/// The most bytes of input that may wait their turn.
const MOST_WAITING: usize = 8 << 20;
/// What a waiting line costs besides its text.
const LINE_OVERHEAD: usize = 128;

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
        anyhow::anyhow!("the line {} {cause}", crate::game::quote(text))
    }
}

/// Reads a line, without a byte-order mark or white space at its end. `None` is the end.
pub fn read_line(input: &mut impl BufRead) -> io::Result<Option<(String, Option<Flaw>)>> {
    let mut bytes = Vec::new();
    if input.take(LONGEST_LINE as u64 + 2).read_until(b'\n', &mut bytes)? == 0 {
        return Ok(None);
    }
    let ending = bytes.iter().rev().take(2).take_while(|byte| b"\r\n".contains(byte)).count();
    let flaw = if bytes.len() - ending > LONGEST_LINE {
        if bytes.last() != Some(&b'\n') {
            input.skip_until(b'\n')?;
        }
        bytes = bytes.trim_ascii_start().iter().take(KEPT_PREFIX).copied().collect();
        Some(Flaw::TooLong)
    } else {
        str::from_utf8(&bytes).is_err().then_some(Flaw::NotText)
    };
    let text = String::from_utf8_lossy(&bytes);
    Ok(Some((text.trim_start_matches('\u{feff}').trim_end().into(), flaw)))
}

/// The bytes that have been read but not yet dealt with.
#[derive(Default)]
struct Backlog {
    bytes: Mutex<usize>,
    shrunk: Condvar,
}

/// A line from the client. It counts towards the backlog until it is dropped.
pub struct Line {
    pub text: String,
    pub flaw: Option<Flaw>,
    pub arrived: Instant,
    /// The line's place in the input, from 1.
    pub number: u64,
    backlog: Arc<Backlog>,
}

impl Line {
    /// Whether the line is blank or a `#` comment.
    pub fn is_remark(&self) -> bool {
        self.text.is_empty() || self.text.trim_start().starts_with('#')
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        let mut bytes = self.backlog.bytes.lock().expect("nothing panics under this lock");
        *bytes -= self.text.len() + LINE_OVERHEAD;
        if *bytes <= MOST_WAITING / 2 {
            self.backlog.shrunk.notify_one();
        }
    }
}

/// What the reader has to say.
pub enum Input {
    Line(Line),
    /// Too much is waiting, so the reader pauses until half of it is dealt with.
    Flood,
    End,
}

/// Reads stdin to its end, for as long as `deliver` returns `Some`.
pub fn read_stdin(deliver: impl Fn(Input) -> Option<()>) -> Option<()> {
    let (mut stdin, backlog) = (io::stdin().lock(), Arc::new(Backlog::default()));
    let mut next_line = || read_line(&mut stdin).inspect_err(|e| log::error!("stdin: {e}")).ok()?;
    for ((text, flaw), number) in std::iter::from_fn(&mut next_line).zip(1..) {
        let arrived = Instant::now();
        log::debug!("<< {text}");
        let waiting = {
            let mut bytes = backlog.bytes.lock().ok()?;
            *bytes += text.len() + LINE_OVERHEAD;
            *bytes
        };
        deliver(Input::Line(Line { text, flaw, arrived, number, backlog: backlog.clone() }))?;
        if waiting > MOST_WAITING {
            deliver(Input::Flood)?;
            let bytes = backlog.bytes.lock().ok()?;
            drop(backlog.shrunk.wait_while(bytes, |bytes| *bytes > MOST_WAITING / 2));
        }
    }
    deliver(Input::End)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_one_mebibyte_whatever_the_line_ending() {
        for ending in ["\n", "\r\n"] {
            let lines =
                [LONGEST_LINE, LONGEST_LINE + 1, 3 * LONGEST_LINE, 2].map(|n| "a".repeat(n));
            let text = lines.join(ending);
            let mut input = text.as_bytes();
            let read = std::iter::from_fn(|| read_line(&mut input).unwrap());
            let seen: Vec<_> = read.map(|(text, flaw)| (text.len(), flaw)).collect();
            let refused = (KEPT_PREFIX, Some(Flaw::TooLong));
            assert_eq!(seen, [(LONGEST_LINE, None), refused, refused, (2, None)]);
        }
    }
}
