//! The `plyad` program, as a library item.

use std::process::ExitCode;

use super::cli;
use crate::engine::Registry;
use crate::game::Rules;

/// Runs the `plyad` program on this process's arguments.
///
/// ```no_run
/// fn main() -> std::process::ExitCode {
///     plyad::main()
/// }
/// ```
pub fn main() -> ExitCode {
    Program::new().run()
}

/// The `plyad` program, with games of your own. This is `examples/nim.rs`:
///
#[doc = concat!("```no_run\n", include_str!("../../examples/nim.rs"), "```")]
#[derive(Default)]
#[must_use]
pub struct Program {
    games: Registry,
}

impl Program {
    /// One that knows the built-in games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game that begins at `start`. Its `name` is one word, which then serves wherever a game
    /// is named: `--game NAME`, `play NAME`, the option `Game` and so on. It hides a built-in game
    /// of that name.
    pub fn game(mut self, name: &str, start: impl Rules) -> Self {
        self.games.add(name, start);
        self
    }

    /// Runs it on this process's arguments. `play` and `match` start this same executable as their
    /// engine, so call it from `main`.
    pub fn run(self) -> ExitCode {
        cli::main(self.games)
    }
}
