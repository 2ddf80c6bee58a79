//! The games by name. The engine constructs a game nowhere else.

use std::sync::{Arc, LazyLock};

use anyhow::{Result, anyhow, bail};

use super::position::AnyPosition;
use super::{Game, built_in};
use crate::game::{Description, Error, ErrorKind, Style, quote};
use crate::network::Network;

/// The game that the engine starts on.
pub const DEFAULT_GAME: &str = "chess";

/// The games that a library user has added, and after them the built-in ones.
#[derive(Clone)]
pub struct Registry(Arc<Vec<Game>>);

impl Default for Registry {
    fn default() -> Self {
        static BUILT_IN: LazyLock<Registry> = LazyLock::new(|| Registry(Arc::new(built_in::all())));
        BUILT_IN.clone()
    }
}

impl Registry {
    /// A registry of chess alone, for unit tests: each game takes long to compile.
    #[cfg(test)]
    pub fn of_chess() -> Self {
        Self(Arc::new(vec![built_in::chess()]))
    }

    /// A registry of one `game`, so that no built-in game is linked into a program that has no use for it.
    pub fn of(game: &Game) -> Result<Self, Error> {
        let mut games = Self(Arc::default());
        games.add(game.clone()).map(|()| games)
    }

    /// Adds a game, replacing any other of that name.
    pub fn add(&mut self, game: Game) -> Result<(), Error> {
        game.check()?;
        let games = Arc::make_mut(&mut self.0);
        games.retain(|it| it.description.family != game.description.family);
        games.insert(0, game);
        Ok(())
    }

    pub(super) fn all(&self) -> &[Game] {
        &self.0
    }

    /// The game that `description` describes.
    pub(super) fn game(&self, description: &Description) -> &Game {
        let game = self.0.iter().find(|it| it.description.family == description.family);
        game.expect("the description came from this registry")
    }

    /// Every game, without what depends on its size.
    pub fn descriptions(&self) -> impl Iterator<Item = &Description> {
        self.0.iter().map(Game::description)
    }

    /// The start of the game called `name`, such as `connect4:8x7`, and its description.
    pub fn look_up(&self, name: &str) -> Result<(Arc<AnyPosition>, Description)> {
        let found = self.find(&name.to_ascii_lowercase());
        Ok(found.map_err(|cause| {
            Error::new(ErrorKind::BadGame, format!("bad game {}", quote(name))).because(cause)
        })?)
    }

    /// The described game's built-in networks that fit `position`.
    pub fn networks(
        &self,
        description: &Description,
        position: &AnyPosition,
    ) -> impl Iterator<Item = Arc<Network>> {
        self.game(description).networks(position)
    }

    /// A game's `name` without aliases: its family, and what follows the colon unless that is the usual size.
    pub fn canonical(&self, name: &str) -> String {
        let Ok((_, description)) = self.find(name) else { return name.into() };
        match name.split_once(':').filter(|_| !self.is_same(name, &description.family)) {
            Some((_, parameter)) => format!("{}:{parameter}", description.family),
            None => description.family,
        }
    }

    /// Whether two names stand for one game, as `gomoku:9` and `gomoku:9x9` do.
    pub fn is_same(&self, first: &str, second: &str) -> bool {
        self.identity(first).is_some_and(|it| Some(it) == self.identity(second))
    }

    /// What tells the game called `name` from others: its family, its parameter and its start. A
    /// parameter can change any rule, so two spellings are alike only if both just give the board's size.
    fn identity(&self, name: &str) -> Option<[String; 3]> {
        let (start, description) = self.find(name).ok()?;
        let given = name.split_once(':').map(|it| it.1.to_owned());
        let parameter = match (self.game(&description).usual, description.board) {
            (Some(usual), _) => given.map_or(Some(usual), |it| it.parse().ok())?.to_string(),
            (None, Some([width, height])) => {
                let is_size = |text: &String| width == height && *text == width.to_string();
                given.filter(|it| !is_size(it)).unwrap_or(format!("{width}x{height}"))
            }
            (None, None) => given.unwrap_or_default(),
        };
        Some([description.family, parameter, start.fen(Style::default())])
    }

    fn find(&self, name: &str) -> Result<(Arc<AnyPosition>, Description)> {
        if let Some(found) = self.0.iter().find_map(|game| game.start(name).transpose()) {
            return Ok(found?);
        }
        let family = self.descriptions().find(|it| name.split(':').next() == Some(&it.family));
        let likely =
            self.descriptions().filter(|it| family.is_none_or(|own| own.family == it.family));
        let forms = Vec::from_iter(likely.map(|it| it.form.as_str()));
        match forms.split_last().ok_or_else(|| anyhow!("there is no game"))? {
            (only, []) => bail!("expected {only}"),
            (last, others) => bail!("expected {} or {last}", others.join(", ")),
        }
    }
}
