//! The `plyad` program, as a library item.

use std::process::ExitCode;

use crate::engine::{DEFAULT_GAME, Engine, Game, Registry};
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
    games: Vec<Game>,
}

impl Program {
    /// One that knows the built-in games.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a game that begins at `start`. Its `name` is one word, which then serves wherever a game
    /// is named: `--game NAME`, `play NAME`, the option `Game` and so on. It hides a built-in game
    /// of that name.
    pub fn game(self, name: &str, start: impl Rules) -> Self {
        self.with(Game::new(name, start))
    }

    /// Adds a [`Game`], which can have sizes, options, a look and built-in networks.
    ///
    /// ```no_run
    /// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
    /// # impl Rules for Pile { six_methods!(); }
    /// use plyad::{Game, Program};
    ///
    /// fn main() -> std::process::ExitCode {
    ///     let description = Description::new("pile").sides("Left", "Right");
    ///     Program::new().with(Game::new(description, START)).run()
    /// }
    /// ```
    pub fn with(mut self, game: Game) -> Self {
        self.games.push(game);
        self
    }

    /// Runs it on this process's arguments. `play` and `match` start this same executable as their
    /// engine, so call it from `main`.
    ///
    /// In WebAssembly, it becomes the engine of the static page, and returns at once.
    pub fn run(self) -> ExitCode {
        #[cfg(site)]
        return super::worker::start(self.registry());
        #[cfg(terminal)]
        self.registry()
            .map_or_else(super::cli::fail, |it| super::cli::main(it, std::env::args_os().collect()))
    }

    pub(super) fn registry(self) -> anyhow::Result<Registry> {
        let mut registry = Registry::default();
        for game in self.games {
            registry.add(game)?;
            Engine::for_game(&registry, DEFAULT_GAME)?;
        }
        Ok(registry)
    }
}
