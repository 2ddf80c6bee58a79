//! How a session is to behave.

/// A dialect of the protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Protocol {
    /// The Universal Chess Interface.
    Uci,
    /// The Universal Game Interface.
    Ugi,
    /// The Go Text Protocol.
    Gtp,
    /// The protocol of Piskvork and Gomocup.
    Pbrain,
}

/// What the command line has settled.
#[derive(Clone, Copy, Debug)]
pub struct Mode {
    /// The dialect, unless the first command is to choose it.
    pub protocol: Option<Protocol>,
    /// Whether every command waits its turn, and the output is the same on every run.
    pub batch: bool,
}
