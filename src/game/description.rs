//! What clients need to know of a game besides its rules. `query game` gives it as JSON.

/// A game, at one size.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(serde::Serialize, serde::Deserialize), serde(default))]
pub struct Description {
    /// The name, without a size.
    pub family: String,
    /// Other names for it.
    pub aliases: Vec<String>,
    /// The name, with the ways to give a size: `connect4[:WxH]`.
    pub form: String,
    /// The sizes that people usually play, as they are written after the colon.
    pub sizes: Vec<String>,
    /// The board's width and height.
    pub board: Option<[u8; 2]>,
    /// Whether row 1 is the top one.
    pub rows_from_top: bool,
    /// How the board and the men look.
    pub look: Look,
    /// The names of the first player and the second.
    pub sides: [String; 2],
    /// The options that are part of its rules or its notation.
    pub rule_options: Vec<String>,
    /// Whether it is played for the best final margin.
    pub has_margin: bool,
    /// How its games are recorded.
    pub record: RecordFormat,
    /// Its name as a `UCI_Variant`.
    pub variant: Option<String>,
    /// Its name in GTP's `set_game`.
    pub gtp: Option<String>,
    /// Its number as pbrain's `rule`.
    pub pbrain_rule: Option<u8>,
}

/// A style of board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "cli",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Look {
    /// Letters on a grid.
    #[default]
    Plain,
    /// Chessmen on chequered squares.
    Pieces,
    /// Stones on the lines.
    Stones,
    /// Noughts and crosses.
    Marks,
    /// Discs that fall.
    Drops,
    /// Discs that turn over.
    Discs,
    /// No board, but a tree with scores at its leaves.
    Tree,
}

/// A format for a game's record.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(
    feature = "cli",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum RecordFormat {
    /// A line of moves, as `plyad solve` reads it.
    #[default]
    Moves,
    /// Portable Game Notation.
    Pgn,
    /// Smart Game Format.
    Sgf,
}
