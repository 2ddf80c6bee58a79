//! Reading lines of text from anyone, in bounded memory.

use std::io::{self, BufRead, Read};

const LONGEST_LINE: usize = 1 << 20;
/// What is kept of a longer line: enough to tell which command it was.
const KEPT_PREFIX: usize = 100;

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
