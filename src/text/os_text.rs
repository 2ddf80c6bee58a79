//! Carrying a path that is not UTF-8 inside a `String`, as options and protocol lines are.
//!
//! Each byte that is not UTF-8 becomes a private-use character, much as in Python's
//! `surrogateescape`. It turns back into the byte when the file is opened or an engine is told.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

/// A byte from 0x80 up is carried as the character with this number plus the byte.
const ESCAPES: u32 = 0x10_ff00;

fn escape(byte: u8) -> char {
    char::from_u32(ESCAPES + u32::from(byte)).expect("the last plane has room for every byte")
}

/// The byte that `symbol` stands for, if it is an escape.
fn unescape(symbol: char) -> Option<u8> {
    u8::try_from(u32::from(symbol).checked_sub(ESCAPES)?).ok().filter(|byte| !byte.is_ascii())
}

/// Any bytes as text, from which [`to_bytes`] gets them back.
pub fn from_bytes(bytes: &[u8]) -> String {
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        for symbol in chunk.valid().chars() {
            match unescape(symbol) {
                None => text.push(symbol),
                // A real character that looks like an escape is carried as its four bytes.
                Some(_) => text.extend(symbol.encode_utf8(&mut [0; 4]).bytes().map(escape)),
            }
        }
        text.extend(chunk.invalid().iter().copied().map(escape));
    }
    text
}

/// The bytes that `text` was made from.
pub fn to_bytes(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    for symbol in text.chars() {
        match unescape(symbol) {
            Some(byte) => bytes.push(byte),
            None => bytes.extend(symbol.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    bytes
}

/// An argument or a path as text.
pub fn from_os(text: &OsStr) -> String {
    from_bytes(text.as_encoded_bytes())
}

/// The argument that `text` stands for. Only Unix takes any bytes in one.
pub fn to_os(text: &str) -> OsString {
    #[cfg(unix)]
    return std::os::unix::ffi::OsStringExt::from_vec(to_bytes(text));
    #[cfg(not(unix))]
    readable(text).into()
}

/// The path that `text` stands for.
pub fn to_path(text: &str) -> PathBuf {
    to_os(text).into()
}

/// `text` for people to read, with U+FFFD where the bytes were not UTF-8.
pub fn readable(text: &str) -> String {
    String::from_utf8_lossy(&to_bytes(text)).into()
}

#[test]
fn any_bytes_come_back_as_they_were() {
    for bytes in [&b"caf\xe9"[..], "café".as_bytes(), b"\xe2\x82", "\u{10ffe9}".as_bytes()] {
        assert_eq!(to_bytes(&from_bytes(bytes)), bytes);
    }
    assert_eq!(readable(&from_bytes(b"caf\xe9 \xc3\xa9")), "caf\u{fffd} é");
}
