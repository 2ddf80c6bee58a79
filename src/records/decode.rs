//! Turning a file's bytes into text, a game at a time. The games of one file often come from
//! different sources, and so in different encodings.

use std::io;
use std::io::Read;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS, UTF_8};

use super::{LONGEST_GAME, sgf};

/// The most bytes that the guess at an encoding is made from.
const SAMPLE: usize = 1 << 20;

/// Names that files give to encodings and the web does not, without their hyphens.
static ALIASES: [(&Encoding, &str); 5] = [
    (GBK, "cp936 ms936 gb gb2312 euccn"),
    (BIG5, "cp950 ms950 big5"),
    (EUC_KR, "cp949 ms949 uhc euckr ksc5601"),
    (SHIFT_JIS, "cp932 shiftjis"),
    (EUC_JP, "eucjp"),
];

/// Decodes its input in pieces, each of which is usually one game.
pub struct Decoder<R> {
    input: R,
    has_ended: bool,
    /// The bytes that have been read. The first `used` of them have been decoded.
    bytes: Vec<u8>,
    used: usize,
    /// Whether the file began with a byte-order mark, which overrules what its games declare.
    is_marked: bool,
    /// The encoding of the games that declare none and are not UTF-8.
    guess: Option<&'static Encoding>,
}

impl<R: Read> Decoder<R> {
    pub fn new(input: R, is_marked: bool) -> Self {
        Self { input, has_ended: false, bytes: Vec::new(), used: 0, is_marked, guess: None }
    }

    /// Adds the next piece to `text`. Returns false at the end of the input.
    pub fn decode_piece(&mut self, text: &mut String) -> io::Result<bool> {
        if !self.has_ended && self.bytes.len() - self.used <= LONGEST_GAME {
            self.bytes.drain(..std::mem::take(&mut self.used));
            let wanted = 2 * LONGEST_GAME - self.bytes.len();
            let count = self.input.by_ref().take(wanted as u64).read_to_end(&mut self.bytes)?;
            self.has_ended = count < wanted;
        }
        let ahead = &self.bytes[self.used..];
        // A byte below `0` is never part of a longer character, so the text can be cut after it.
        let safe_cut = || Some(1 + ahead.iter().rposition(|&it| !self.has_ended && it < b'0')?);
        let piece = &ahead[..next_game(ahead).or_else(safe_cut).unwrap_or(ahead.len())];
        let encoding = match declared(piece) {
            _ if self.is_marked => UTF_8,
            Some(encoding) => encoding,
            None if is_utf8(piece) => UTF_8,
            None => self.guess.get_or_insert_with(|| guess(ahead)),
        };
        let mut start = 0;
        for end in (1..piece.len()).filter(|&at| closes(piece, at)).chain([piece.len()]) {
            *text += &encoding.decode_without_bom_handling(&piece[start..end]).0;
            start = end;
        }
        self.used += piece.len();
        Ok(!piece.is_empty())
    }

    /// Decodes the rest of the input, and stops early once there are over `limit` bytes of text.
    pub fn decode_up_to(mut self, limit: usize) -> io::Result<String> {
        let mut text = String::new();
        while text.len() <= limit && self.decode_piece(&mut text)? {}
        Ok(text)
    }
}

/// Where the game after the present one begins: at PGN's first tag, or at the root node of an SGF.
fn next_game(bytes: &[u8]) -> Option<usize> {
    let mut last_tree = None;
    (1..bytes.len()).find_map(|at| match &bytes[at..] {
        [b'(', rest @ ..] if rest.trim_ascii_start().starts_with(b";") => {
            last_tree = Some(at);
            None
        }
        [b'G', b'M', b'[', ..]
        | [b'F', b'F', b'[', ..]
        | [b'S', b'Z', b'[', ..]
        | [b'C', b'A', b'[', ..] => last_tree,
        [b'[', rest @ ..] if rest.starts_with(b"Event \"") => Some(at),
        _ => None,
    })
}

/// The encoding that a game names, in SGF's `CA` or in UGF's `Lang`.
fn declared(game: &[u8]) -> Option<&'static Encoding> {
    let named_at = |at: usize| {
        let in_sgf =
            game[at..].strip_prefix(b"CA").and_then(|it| it.trim_ascii_start().strip_prefix(b"["));
        let rest = in_sgf.or(game[at..].strip_prefix(b"\nLang="))?;
        let label = rest[..rest.len().min(32)].split(|byte| b"]\n".contains(byte)).next()?;
        let letters =
            String::from_utf8_lossy(label).to_lowercase().replace(['-', '_', ' ', '\r'], "");
        let alias = ALIASES.iter().find(|it| it.1.split(' ').any(|alias| alias == letters));
        Encoding::for_label(label).or(alias.map(|it| it.0))
    };
    // The declaration was read as ASCII, so an encoding such as UTF-16 cannot be the right one.
    (0..game.len()).find_map(named_at).filter(|&it| it.output_encoding() == it)
}

/// Whether `bytes` are UTF-8, but for a few characters that were cut short at the end of a text.
fn is_utf8(bytes: &[u8]) -> bool {
    let (mut whole, mut cut) = (0, 0);
    for (index, chunk) in bytes.utf8_chunks().enumerate() {
        if index > 0 && !chunk.valid().starts_with(|it: char| it.is_ascii()) {
            return false;
        }
        whole += chunk.valid().chars().filter(|it| !it.is_ascii()).count();
        cut += usize::from(!chunk.invalid().is_empty());
    }
    whole >= cut
}

/// The likeliest encoding of those lines of `bytes` that are not UTF-8.
fn guess(bytes: &[u8]) -> &'static Encoding {
    let lines = bytes.split_inclusive(|&it| it == b'\n').filter(|it| !is_utf8(it));
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&Vec::from_iter(lines.flatten().copied().take(SAMPLE)), false);
    detector.guess(None, Utf8Detection::Deny)
}

/// Whether the byte at `at` closes an SGF value or a PGN comment, to judge by what follows it.
///
/// In GBK, Big5 and Shift JIS, `]` and `}` can also be the second byte of a character. If a server
/// has cut a name after a first byte, that byte must not take the bracket for its other half.
fn closes(bytes: &[u8], at: usize) -> bool {
    match &bytes[at..] {
        _ if bytes[at - 1].is_ascii() => false,
        [b']', rest @ ..] => sgf::follows_value(rest),
        [b'}', rest @ ..] => rest.trim_ascii_start().len() < rest.len() && begins_in_ascii(rest),
        _ => false,
    }
}

fn begins_in_ascii(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().first().is_none_or(u8::is_ascii)
}
