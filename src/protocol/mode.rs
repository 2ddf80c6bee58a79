//! How a session is to behave.

use crate::engine::Registry;

/// A dialect of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(terminal, derive(clap::ValueEnum))]
pub enum Protocol {
    /// The Universal Chess Interface.
    Uci,
    /// The Universal Game Interface.
    Ugi,
    /// The Go Text Protocol.
    Gtp,
    /// The protocol of Piskvork and Gomocup.
    Pbrain,
    /// The Universal Ataxx Interface.
    Uai,
    /// KataGo's JSON analysis protocol.
    Kata,
}

impl Protocol {
    /// The word that begins a session, in UCI and its dialects.
    pub(crate) fn greeting(self) -> Option<&'static str> {
        match self {
            Self::Uci => Some("uci"),
            Self::Ugi => Some("ugi"),
            Self::Uai => Some("uai"),
            Self::Gtp | Self::Pbrain | Self::Kata => None,
        }
    }

    /// The game that a session in it begins with, unless it is for any game.
    pub(crate) fn usual_game(self, games: &Registry) -> Option<String> {
        let usual = games.descriptions().find(|game| match self {
            Self::Uci | Self::Ugi => false,
            Self::Gtp => game.gtp.is_some(),
            Self::Pbrain => game.pbrain_rule == Some(0),
            Self::Uai => game.uai,
            Self::Kata => game.family == "go",
        });
        usual.map(|game| game.family.clone())
    }

    /// How it spells `moves`, given by their names with spaces between.
    pub(crate) fn write_moves(self, moves: &str) -> String {
        if self == Self::Uai { super::uai::write_moves(moves) } else { moves.into() }
    }

    /// The names of `moves`, given in its spelling.
    pub(crate) fn read_moves(self, moves: &str) -> String {
        if self == Self::Uai { super::uai::read_moves(moves) } else { moves.into() }
    }
}

/// What the command line has settled.
#[derive(Clone, Copy, Debug)]
pub struct Mode {
    /// The dialect, unless the first command is to choose it.
    pub protocol: Option<Protocol>,
    /// Whether every command waits its turn, and the output is the same on every run.
    pub batch: bool,
}
