//! Positions of the built-in games, and what a [`Searcher`](crate::Searcher) can be given.

use std::fmt;
use std::sync::Arc;

use crate::engine;
use crate::engine::Registry;
use crate::game::{Error, Outcome, Rules, Side, Style};
use crate::network::Network;

/// A position of a built-in game, with the moves that led to it. Games and moves are named as in
/// `protocol.md`. It prints as a diagram.
///
/// ```
/// use plyad::{Limits, Position, Searcher, Side};
///
/// let mut position = Position::new("chess")?;
/// position.play("f2f3 e5 g4")?;
/// assert_eq!((position.side_to_move(), position.moves().len()), (Side::Second, 30));
///
/// let best = Searcher::new().search(&position, Limits::depth(2))?.best.unwrap();
/// let name = position.move_name(best).unwrap();
/// position.play(&name)?;
/// assert!(name == "d8h4" && position.outcome().is_some());
///
/// let copy = Position::from_fen("chess", &position.fen())?;
/// assert_eq!(copy.to_string(), position.to_string());
/// # Ok::<(), plyad::Error>(())
/// ```
#[derive(Clone)]
pub struct Position {
    game: String,
    position: Arc<dyn engine::Position>,
    networks: Vec<Arc<Network>>,
}

impl Position {
    /// The start of a game, such as `chess`, `go:9` or `connect4`. Go has a komi of 7.5.
    ///
    /// # Errors
    ///
    /// If there is no such game, or no such size.
    pub fn new(game: &str) -> Result<Self, Error> {
        let games = Registry::default();
        let (start, description) = games.look_up(game).map_err(Error::from)?;
        Ok(Self {
            game: game.to_ascii_lowercase(),
            networks: games.networks(&description, &*start).collect(),
            position: start.with_komi(engine::DEFAULT_KOMI),
        })
    }

    /// The position of `game` that `fen` describes.
    ///
    /// # Errors
    ///
    /// If there is no such game, or no such position.
    pub fn from_fen(game: &str, fen: &str) -> Result<Self, Error> {
        let start = Self::new(game)?;
        let position = start.position.set_up(Some(fen), "", Style::default(), &mut Vec::new());
        Ok(Self { position: position.map_err(Error::from)?, ..start })
    }

    /// Plays the moves with these names, which white space separates.
    ///
    /// # Errors
    ///
    /// If one is illegal. None is played then.
    pub fn play(&mut self, moves: &str) -> Result<(), Error> {
        self.position = self
            .position
            .set_up(None, moves, Style::default(), &mut Vec::new())
            .map_err(Error::from)?;
        Ok(())
    }

    /// The legal moves. Their numbers may change from one release to the next, and their names do not.
    pub fn moves(&self) -> Vec<u16> {
        self.position.moves().into_iter().map(|mv| mv).collect()
    }

    /// The name of a move, if it is legal.
    pub fn move_name(&self, mv: u16) -> Option<String> {
        self.moves().contains(&mv).then(|| self.position.move_name(mv, Style::default()))
    }

    /// Whose turn it is.
    pub fn side_to_move(&self) -> Side {
        self.position.side_to_move()
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.position.outcome()
    }

    /// The position on one line.
    pub fn fen(&self) -> String {
        self.position.fen(Style::default())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position.diagram().join("\n"))
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.game, self.fen())
    }
}

/// What a [`Searcher`](crate::Searcher) takes: any [`Rules`], or a [`Position`]. It is sealed.
///
/// ```
/// fn score(position: &impl plyad::Searchable) -> Result<i32, plyad::Error> {
///     Ok(plyad::Searcher::new().search(position, plyad::Limits::depth(9))?.score)
/// }
/// assert_eq!(score(&plyad::Position::new("tictactoe")?)?, 0);
/// # Ok::<(), plyad::Error>(())
/// ```
pub trait Searchable: Sealed {}

impl<T: Sealed> Searchable for T {}

/// A position as the engine has it.
pub struct Root {
    /// Tells its game from others.
    pub(super) game: String,
    pub(super) position: Arc<dyn engine::Position>,
    /// The built-in networks that fit it.
    pub(super) networks: Vec<Arc<Network>>,
}

/// Nobody outside can name this.
pub trait Sealed {
    fn root(&self) -> Root;
}

impl Sealed for Position {
    fn root(&self) -> Root {
        let Self { game, position, networks } = self.clone();
        Root { game, position, networks }
    }
}

impl<R: Rules> Sealed for R {
    fn root(&self) -> Root {
        let game = format!("{:?}", std::any::TypeId::of::<R>());
        Root { game, position: engine::start(self.clone()), networks: Vec::new() }
    }
}
