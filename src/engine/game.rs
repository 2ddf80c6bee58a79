//! `Game`: a description, a starting position for each size, and any networks, book and tablebase.

use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};

use super::position::{AnyPosition, start};
use crate::game::{BoardView, Book, Description, Error, ErrorKind, Rules, Tablebase, quote};
use crate::network::Network;
use crate::search::{AnyBook, AnyTablebase, any_book, any_tablebase};
use crate::text::is_same_option;

/// The engine's options that can be part of a game's rules.
const STANDARD_OPTIONS: [&str; 3] = ["Komi", "Rules", "UCI_Chess960"];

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
    /// The size that the name alone stands for, if the game has said.
    pub(super) usual: Option<u32>,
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
    /// The width and height of the board that it was trained on.
    board: OnceLock<Option<[usize; 2]>>,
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
        let game = Self::with_sizes(description, move |sizes| match *sizes {
            [] | [_] => start(*sizes.first().unwrap_or(&usual))
                .map(|it| Some(Start::new(it)))
                .map_err(E::into),
            _ => Ok(None),
        });
        Self { usual: Some(usual), ..game }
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
            usual: None,
            networks: Vec::new(),
            book: None,
            tablebase: None,
        }
    }

    /// Builds in a network from `plyad train`: `.network(include_bytes!("kalah.safetensors"))`.
    /// A game can have several. Of those that fit the size and the algorithm, a search uses one that was
    /// trained on this very size, or else the first.
    pub fn network(mut self, file: &'static [u8]) -> Self {
        let (board, network) = (OnceLock::new(), OnceLock::new());
        self.networks.push(Arc::new(Embedded { file, board, network }));
        self
    }

    /// Says how to open the book that a user names in the option `BookFile`.
    ///
    /// ```
    /// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
    /// # impl Rules for Pile { six_methods!(); }
    /// /// A file with a byte for each size of pile: the move to play there.
    /// struct Table(Vec<u8>);
    ///
    /// impl Book<Pile> for Table {
    ///     fn moves(&self, pile: &Pile) -> Vec<(Move, u16)> {
    ///         Vec::from_iter(self.0.get(usize::from(pile.sticks)).map(|&mv| (mv.into(), 1)))
    ///     }
    /// }
    ///
    /// # fn main() {
    /// let open = |path: &std::path::Path| std::fs::read(path).map(Table).map_err(|error| error.to_string());
    /// let game = plyad::Game::new("pile", START).book(open);
    /// # }
    /// ```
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
        self.check_board(board.as_ref())?;
        let description = Description {
            board: board.as_ref().map(|it| [it.width() as u8, it.height() as u8]),
            rows_from_top: board.is_some_and(|it| it.rows_from_top),
            has_margin: position.margin().is_some(),
            ..self.description.clone()
        };
        Ok(Some((position, description)))
    }

    /// The built-in networks that fit `position`. Those that were trained on its size of board come first.
    /// Each is decoded only when it is reached.
    pub(super) fn networks(&self, position: &AnyPosition) -> impl Iterator<Item = Arc<Network>> {
        let size = |position: &AnyPosition| position.board().map(|it| [it.width(), it.height()]);
        let (wanted, mut sorted) = (size(position), Vec::from_iter(&self.networks));
        sorted.sort_by_key(|it| {
            *it.board.get_or_init(|| size(&*self.trained_on(it).ok()?)) != wanted
        });
        let decoded = sorted.into_iter().filter_map(|it| it.read().ok());
        decoded.filter(|it| position.game().check_network(it).is_ok())
    }

    /// Rejects an untypable name, a bad option default, and a built-in network that does not fit.
    pub(super) fn check(&self) -> Result<(), Error> {
        let Description { family, aliases, .. } = &self.description;
        let is_word = |name: &String| {
            !name.is_empty() && !name.contains(|it: char| it.is_whitespace() || it == ':')
        };
        if let Some(name) = aliases.iter().chain([family]).find(|it| !is_word(it)) {
            let message =
                format!("a game's name must be one word without a colon, not {}", quote(name));
            return Err(Error::new(ErrorKind::BadGame, message));
        }
        self.check_options().map_err(|cause| {
            Error::new(ErrorKind::BadGame, format!("bad description of {family}")).because(cause)
        })?;
        self.networks.iter().try_for_each(|it| self.check_network(it)).map_err(|cause| {
            Error::new(ErrorKind::BadNetwork, format!("cannot use the network of {family}"))
                .because(cause)
        })
    }

    fn check_options(&self) -> Result<(), Error> {
        let Description { options, rule_options, .. } = &self.description;
        for option in options {
            let refusal = Error::from(format!("the default of {} is wrong", option.name));
            option.read(&option.default).map_err(|cause| refusal.because(cause))?;
        }
        for (index, name) in rule_options.iter().enumerate() {
            if rule_options[..index].iter().any(|it| is_same_option(it, name)) {
                return Err(format!("it has two options called {}", quote(name)).into());
            }
            if !STANDARD_OPTIONS.contains(&name.as_str())
                && options.iter().all(|it| it.name != *name)
            {
                return Err(format!(
                    "the standard options are {}, not {}",
                    STANDARD_OPTIONS.join(", "),
                    quote(name)
                )
                .into());
            }
        }
        Ok(())
    }

    /// Refuses a description that does not fit the game's `board` at this size.
    fn check_board(&self, board: Option<&BoardView>) -> Result<(), Error> {
        let Description { gtp, sgf_game, geometry, .. } = &self.description;
        let Some(board) = board else {
            let needs_board = gtp.is_some() || sgf_game.is_some() || geometry.is_some();
            return if needs_board {
                Err("its description has GTP, SGF or a geometry, but it has no `board`".into())
            } else {
                Ok(())
            };
        };
        let (names, cells) =
            (geometry.as_ref().map_or(0, |it| it.names.len()), board.cells().len());
        if names > 0 && names != cells {
            return Err(format!("its geometry has {names} names for {cells} cells").into());
        }
        let mut ends = geometry.iter().flat_map(|it| &it.lines).flatten();
        match ends.find(|&&cell| cell >= board.cells().len()) {
            Some(cell) => {
                Err(format!("its geometry has a line to cell {cell}, which is off the board")
                    .into())
            }
            None => Ok(()),
        }
    }

    /// A network must fit the size that it was trained on, whatever the game was called then.
    fn check_network(&self, embedded: &Embedded) -> Result<(), Error> {
        let network = embedded.read()?;
        Ok(self.trained_on(embedded)?.game().check_network(&network)?)
    }

    /// This game's start, at the size that a network was trained on.
    fn trained_on(&self, embedded: &Embedded) -> Result<Arc<AnyPosition>, Error> {
        let name = &Network::origin_of(embedded.file)?.game;
        let size = name.find(':').map_or("", |colon| &name[colon..]);
        match self.start(&format!("{}{size}", self.description.family))? {
            Some((start, _)) => Ok(start),
            None => Err(format!("it is a network for {}", quote(name)).into()),
        }
    }
}
