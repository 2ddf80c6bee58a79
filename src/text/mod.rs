//! Reading lines, comparing names, and making text safe to show.

pub mod lines;
pub mod os_text;
pub mod svg;

use std::fmt::Display;

/// `text` with each control character spelled out, such as `\u{1b}`. A terminal would obey those,
/// so whatever comes from a file, a file's name or another program goes through this.
pub fn printable(text: impl Display) -> String {
    let mut shown = String::new();
    for symbol in os_text::readable(&text.to_string()).chars() {
        match symbol.is_control() {
            true => shown.extend(symbol.escape_default()),
            false => shown.push(symbol),
        }
    }
    shown
}

/// Whether two names of options differ only in letter case, spaces and underscores. Some clients
/// cannot pass a space, so `MoveOverhead` and `Move_Overhead` both mean `Move Overhead`.
pub fn is_same_option(a: &str, b: &str) -> bool {
    fn letters(name: &str) -> impl Iterator<Item = char> {
        let is_letter = |symbol: &char| !symbol.is_whitespace() && *symbol != '_';
        name.chars().filter(is_letter).map(|symbol| symbol.to_ascii_lowercase())
    }
    letters(a).eq(letters(b))
}

/// A user's text in quotes, made safe and short enough for a one-line message.
///
/// ```
/// assert_eq!(plyad::game::quote("a\nb"), r"'a\nb'");
/// ```
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 100;
    let mut quoted = String::from("'");
    for symbol in text.chars().take(LONGEST) {
        if symbol.is_control() || (symbol.is_whitespace() && symbol != ' ') {
            quoted.extend(symbol.escape_default());
        } else {
            quoted.push(symbol);
        }
    }
    quoted + if text.chars().nth(LONGEST).is_some() { "...'" } else { "'" }
}
