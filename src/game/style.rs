//! A client's way of writing moves.

/// A client's preferences, where a game has more than one way to write something.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// Write a placed stone as a piece drop, `P@d1`, as GUIs for chess variants do.
    pub drops: bool,
    /// Write castling as the king taking its rook, and its rights as files.
    pub chess960: bool,
}
