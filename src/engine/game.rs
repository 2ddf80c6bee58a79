//! `Game`: a description, a starting position for each size, and any networks, book and tablebase.

use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use super::position::{AnyPosition, start};
use crate::game::{Book, Description, Error, ErrorKind, Rules, Tablebase, quote};
use crate::network::Network;
use crate::search::{AnyBook, AnyTablebase, any_book, any_tablebase};

/// A starting position, and the description of its game at that size.
pub(super) type Started = (Arc<AnyPosition>, Description);
type Starter = dyn Fn(Option<&str>) -> Result<Option<Start>, Error> + Send + Sync;
pub(super) type Opener<T> = dyn Fn(&Path) -> Result<Arc<T>, Error> + Send + Sync;

/// A game, as a value: its [`Description`], and a way to start it. Add it to a
/// [`Program`](crate::Program), or get a [`Position`](crate::Position) from it.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
/// # impl Rules for Pile { six_methods!(); }
/// use plyad::{Game, Position};
///
/// # fn main() -> Result<(), plyad::Error> {
/// let description = Description::new("pile").sizes("[:N]", ["11", "21"]).sides("Left", "Right");
/// let game = Game::with_size(description, 11, |sticks| match sticks {
///     1..=99 => Ok(Pile { sticks: sticks as u16, side: Side::First }),
///     _ => Err("a pile has 1 to 99 sticks"),
/// });
/// assert_eq!(Position::of(&game, "pile:21")?.fen(), "21 First");
/// assert!(Position::of(&game, "pile:100").is_err());
/// # Ok(())
/// # }
/// ```
#[derive(Clone)]
#[must_use]
pub struct Game {
    pub(super) description: Description,
    /// A unique number, which tells apart even games of the same name and type.
    pub(super) id: u64,
    starter: Arc<Starter>,
    networks: Vec<Arc<Embedded>>,
    pub(super) book: Option<Arc<Opener<dyn AnyBook>>>,
    pub(super) tablebase: Option<Arc<Opener<dyn AnyTablebase>>>,
}

/// A starting position of any type, for [`Game::with_parameter`].
pub struct Start(Arc<AnyPosition>);

impl Start {
    /// Wraps `position` as a game's starting position.
    pub fn new(position: impl Rules) -> Self {
        Self(start(position))
    }
}

/// A network's file, which is read when a search first asks for it.
struct Embedded {
    file: &'static [u8],
    network: OnceLock<Result<Arc<Network>, Error>>,
}

impl Embedded {
    fn read(&self) -> Result<Arc<Network>, Error> {
        self.network.get_or_init(|| Ok(Arc::new(Network::from_bytes(self.file)?))).clone()
    }
}

impl Game {
    /// A game of one size, which begins at `start`. A name will do for the description.
    pub fn new(description: impl Into<Description>, start: impl Rules) -> Self {
        Self::with_parameter(description, move |text| {
            Ok(text.is_none().then(|| Start::new(start.clone())))
        })
    }

    /// A game whose name may end in a size, as `hex:9` does. `start` makes the starting position for
    /// a size, or says why there is none. The name alone means the `usual` size.
    pub fn with_size<R: Rules, E: Into<Error>>(
        description: impl Into<Description>,
        usual: u32,
        start: impl Fn(u32) -> Result<R, E> + Send + Sync + 'static,
    ) -> Self {
        Self::with_sizes(description, move |sizes| match *sizes {
            [] | [_] => start(*sizes.first().unwrap_or(&usual))
                .map(|it| Some(Start::new(it)))
                .map_err(E::into),
            _ => Ok(None),
        })
    }

    /// A game whose name may end in several sizes, as `mnk:5x4x3` does. `start` gets them, and
    /// returns `None` if there are too many or too few.
    pub fn with_sizes(
        description: impl Into<Description>,
        start: impl Fn(&[u32]) -> Result<Option<Start>, Error> + Send + Sync + 'static,
    ) -> Self {
        let read = |size: &str| size.parse().ok().filter(|_| !size.starts_with('+'));
        Self::with_parameter(description, move |text| {
            let sizes: Option<Vec<u32>> =
                text.into_iter().flat_map(|it| it.split('x')).map(read).collect();
            sizes.map_or(Ok(None), |sizes| start(&sizes))
        })
    }

    /// A game whose name may end in a colon and any text. `start` gets that text in lower case, and
    /// returns `None` if it has the wrong form.
    pub fn with_parameter(
        description: impl Into<Description>,
        start: impl Fn(Option<&str>) -> Result<Option<Start>, Error> + Send + Sync + 'static,
    ) -> Self {
        static MADE: AtomicU64 = AtomicU64::new(0);
        Self {
            description: description.into(),
            id: MADE.fetch_add(1, Relaxed),
            starter: Arc::new(start),
            networks: Vec::new(),
            book: None,
            tablebase: None,
        }
    }

    /// Builds in a network from `plyad train`: `.network(include_bytes!("kalah.safetensors"))`.
    /// A game can have several. A search uses the first that fits the size and the algorithm.
    pub fn network(mut self, file: &'static [u8]) -> Self {
        self.networks.push(Arc::new(Embedded { file, network: OnceLock::new() }));
        self
    }

    /// Says how to open the book that a user names in the option `BookFile`.
    pub fn book<R: Rules, B: Book<R>, E: Into<Error>>(
        self,
        open: impl Fn(&Path) -> Result<B, E> + Send + Sync + 'static,
    ) -> Self {
        Self { book: Some(Arc::new(move |path| open(path).map(any_book).map_err(E::into))), ..self }
    }

    /// Says how to open the tables that a user names in the option `SyzygyPath`.
    pub fn tablebase<R: Rules, T: Tablebase<R>, E: Into<Error>>(
        self,
        open: impl Fn(&Path) -> Result<T, E> + Send + Sync + 'static,
    ) -> Self {
        let open = move |path: &Path| open(path).map(any_tablebase).map_err(E::into);
        Self { tablebase: Some(Arc::new(open)), ..self }
    }

    /// The game's description.
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// The start of the game called `name`, which is in lower case, and its description at that
    /// size. `None` if that is no name of this game.
    pub(super) fn start(&self, name: &str) -> Result<Option<Started>, Error> {
        let (family, parameter) = name.split_once(':').map_or((name, None), |(a, b)| (a, Some(b)));
        if self.description.family != family
            && !self.description.aliases.iter().any(|it| it == family)
        {
            return Ok(None);
        }
        let Some(Start(mut position)) = (self.starter)(parameter)? else { return Ok(None) };
        for option in &self.description.options {
            position = position.with_option(&option.name, &option.default);
        }
        let board = position.board();
        let description = Description {
            board: board.as_ref().map(|it| [it.width() as u8, it.height() as u8]),
            rows_from_top: board.is_some_and(|it| it.rows_from_top),
            has_margin: position.margin().is_some(),
            ..self.description.clone()
        };
        Ok(Some((position, description)))
    }

    /// The built-in networks that fit `position`.
    pub(super) fn networks(&self, position: &AnyPosition) -> impl Iterator<Item = Arc<Network>> {
        let networks = self.networks.iter().filter_map(|it| it.read().ok());
        networks.filter(|it| position.game().check_network(it).is_ok())
    }

    /// Rejects an untypable name, a bad option default, and a built-in network that does not fit.
    pub(super) fn check(&self) -> Result<(), Error> {
        let Description { family, aliases, options, .. } = &self.description;
        let is_word = |name: &String| {
            !name.is_empty() && !name.contains(|it: char| it.is_whitespace() || it == ':')
        };
        if let Some(name) = aliases.iter().chain([family]).find(|it| !is_word(it)) {
            let message =
                format!("a game's name must be one word without a colon, not {}", quote(name));
            return Err(Error::new(ErrorKind::BadGame, message));
        }
        options.iter().try_for_each(|option| option.read(&option.default).map(drop))?;
        self.networks.iter().try_for_each(|it| self.check_network(it)).map_err(|cause| {
            Error::new(ErrorKind::BadNetwork, format!("cannot use the network of {family}"))
                .because(cause)
        })
    }

    /// A network must fit the size that it was trained on, whatever the game was called then.
    fn check_network(&self, embedded: &Embedded) -> Result<(), Error> {
        let network = embedded.read()?;
        let trained_on = &network.origin().game;
        let size = trained_on.find(':').map_or("", |colon| &trained_on[colon..]);
        match self.start(&format!("{}{size}", self.description.family))? {
            Some((start, _)) => Ok(start.game().check_network(&network)?),
            None => Err(format!("it is a network for {}", quote(trained_on)).into()),
        }
    }
}
