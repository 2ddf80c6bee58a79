//! The public `Position`, and the `Searchable` trait that a [`Searcher`](crate::Searcher) accepts.

use std::any::TypeId;
use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use crate::engine;
use crate::engine::{AnyPosition, DEFAULT_KOMI, Engine, Game, Registry};
use crate::game::{
    BoardView, Description, Error, ErrorKind, Move, OptionKind, Outcome, Rules, Side, Style, quote,
};
use crate::games::{Ruleset, points, read_komi};
use crate::network::Network;
use crate::platform::panics::catch;
use crate::text::is_same_option;

/// A position, with the moves that led to it. Games and moves are named as in `protocol.md`.
/// It prints as a diagram.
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
///
/// assert_eq!(position.undo().as_deref(), Some("d8h4"));
/// assert_eq!(position.played(), ["f2f3", "e7e5", "g2g4"]);
/// # Ok::<(), plyad::Error>(())
/// ```
#[derive(Clone)]
pub struct Position {
    games: Registry,
    /// The game's name as it was given, with its size.
    name: String,
    description: Description,
    /// The values of the options that change the rules.
    options: BTreeMap<String, String>,
    pub(crate) position: Arc<AnyPosition>,
}

impl Position {
    /// The start of a built-in game, such as `chess`, `go:9` or `connect4`. Go has a komi of 7.5.
    ///
    /// # Errors
    ///
    /// [`BadGame`](ErrorKind::BadGame), if there is no such game or no such size.
    pub fn new(game: &str) -> Result<Self, Error> {
        Self::start(Registry::default(), game)
    }

    /// The start of a game of your own. `name` is the game's name, with a size if it takes one.
    ///
    /// # Errors
    ///
    /// [`BadGame`](ErrorKind::BadGame) as for [`new`](Self::new), or
    /// [`BadNetwork`](ErrorKind::BadNetwork) if a network that is built in does not fit the game.
    pub fn of(game: &Game, name: &str) -> Result<Self, Error> {
        Self::start(Registry::of(game)?, name)
    }

    fn start(games: Registry, name: &str) -> Result<Self, Error> {
        let engine = catch(|| Engine::for_game(&games, name))?;
        let (position, description) = (engine.start(), engine.description().clone());
        let options =
            description.options.iter().map(|it| (it.name.clone(), it.default.clone())).collect();
        let mut start =
            Self { games, name: name.to_ascii_lowercase(), description, options, position };
        for (name, value) in
            [("Komi", &*points(DEFAULT_KOMI)), ("Rules", Ruleset::default().name())]
        {
            if start.description.rule_options.iter().any(|it| it == name) {
                start.set_option(name, value)?;
            }
        }
        Ok(start)
    }

    /// The position of a built-in `game` that `fen` describes.
    ///
    /// # Errors
    ///
    /// [`BadGame`](ErrorKind::BadGame) or [`BadFen`](ErrorKind::BadFen).
    pub fn from_fen(game: &str, fen: &str) -> Result<Self, Error> {
        let mut position = Self::new(game)?;
        position.set_fen(fen).map(|()| position)
    }

    /// Goes to the position that `fen` describes, in the same game and under the same options.
    ///
    /// # Errors
    ///
    /// [`BadFen`](ErrorKind::BadFen). The position is then as it was.
    pub fn set_fen(&mut self, fen: &str) -> Result<(), Error> {
        self.set_up(Some(fen), "")
    }

    /// Plays the moves with these names, which white space separates.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](ErrorKind::IllegalMove). None of the moves is played then.
    pub fn play(&mut self, moves: &str) -> Result<(), Error> {
        self.set_up(None, moves)
    }

    fn set_up(&mut self, fen: Option<&str>, moves: &str) -> Result<(), Error> {
        self.position =
            catch(|| self.position.set_up(fen, moves, Style::default(), &mut Vec::new()))?;
        Ok(())
    }

    /// Plays a move by its number, as [`moves`](Self::moves) and a search give it.
    ///
    /// # Errors
    ///
    /// [`IllegalMove`](ErrorKind::IllegalMove).
    pub fn play_move(&mut self, mv: Move) -> Result<(), Error> {
        if !self.moves().contains(&mv) {
            return Err(Error::new(
                ErrorKind::IllegalMove,
                format!("no legal move has the number {mv}"),
            ));
        }
        self.position = catch(|| Ok(self.position.after(mv)))?;
        Ok(())
    }

    /// Takes back the last move, and returns its name. `None` if no move was played since the start or FEN.
    pub fn undo(&mut self) -> Option<String> {
        let (before, last) = self.position.before()?;
        self.position = before;
        Some(self.position.move_name(last, Style::default()))
    }

    /// The names of the moves that led here.
    pub fn played(&self) -> Vec<String> {
        self.position.played(Style::default(), false)
    }

    /// Changes a rule: Go's `Komi` or `Rules`, or an option in the game's own description.
    ///
    /// ```
    /// let mut position = plyad::Position::new("go:9")?;
    /// position.set_option("Komi", "6.5")?;
    /// position.set_option("Rules", "japanese")?;
    /// assert_eq!(position.option("komi"), Some("6.5"));
    /// # Ok::<(), plyad::Error>(())
    /// ```
    ///
    /// # Errors
    ///
    /// [`UnknownOption`](ErrorKind::UnknownOption), [`BadValue`](ErrorKind::BadValue), or
    /// [`IllegalMove`](ErrorKind::IllegalMove) if a move that has been played breaks the new rule.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<(), Error> {
        let Description { family, rule_options, options, .. } = &self.description;
        let unknown = || {
            Error::new(ErrorKind::UnknownOption, format!("{family} has no option {}", quote(name)))
        };
        let name = rule_options.iter().find(|it| is_same_option(it, name)).ok_or_else(unknown)?;
        let value = match (options.iter().find(|it| it.name == *name), name.as_str()) {
            (Some(option), _) => option.read(value)?,
            (None, "Komi") => points(read_komi(value)?),
            (None, "Rules") => {
                OptionKind::Combo { choices: Ruleset::ALL.map(|it| it.0.into()).into() }
                    .read(name, value)?
            }
            (None, _) => {
                return Err(Error::new(
                    ErrorKind::UnknownOption,
                    format!("{name} changes only how the protocol writes moves"),
                ));
            }
        };
        // Komi and Go's rules change only the count.
        let is_own = options.iter().any(|it| it.name == *name);
        self.position = catch(|| {
            let changed = self.position.with_option(name, &value);
            if is_own { changed.replayed() } else { Ok(changed) }
        })?;
        self.options.insert(name.clone(), value);
        Ok(())
    }

    /// The value of an option that [`set_option`](Self::set_option) takes.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().find(|it| is_same_option(it.0, name)).map(|it| it.1.as_str())
    }

    /// An engine at the start of this position's game, under its options.
    pub(crate) fn engine(&self) -> anyhow::Result<Engine> {
        let mut engine = Engine::for_game(&self.games, &self.name)?;
        self.options.iter().try_for_each(|(name, value)| engine.set_option(name, value))?;
        Ok(engine)
    }

    /// The game's description, at this size.
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// The board, in a game that has one.
    pub fn board(&self) -> Option<BoardView> {
        self.position.board()
    }

    /// The indices in the [`board`](Self::board) of the cells that a legal move starts from and ends on.
    pub fn move_cells(&self, mv: Move) -> [Option<usize>; 2] {
        let game = self.position.game();
        if self.moves().contains(&mv) {
            [game.origin_cell(mv), game.target_cell(mv)]
        } else {
            [None; 2]
        }
    }

    /// The legal moves. Their numbers may change from one release to the next, and their names do not.
    pub fn moves(&self) -> Vec<Move> {
        self.position.moves()
    }

    /// The name of a move, if it is legal.
    pub fn move_name(&self, mv: Move) -> Option<String> {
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
        write!(f, "{} {}", self.name, self.fen())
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

/// Identifies a game, so that a searcher can clear its memory when the game changes.
#[derive(PartialEq)]
pub enum Identity {
    /// A bare [`Rules`] has only its type.
    Type(TypeId),
    /// A [`Game`], with its size and its options.
    Game(u64, String, BTreeMap<String, String>),
}

/// A position as the engine has it.
pub struct Root {
    pub(super) game: Identity,
    /// The game's canonical name. A bare [`Rules`] has none.
    pub(super) name: Option<String>,
    pub(super) position: Arc<AnyPosition>,
    /// The built-in networks that fit the position.
    pub(super) networks: Vec<Arc<Network>>,
}

/// Seals `Searchable`: other crates cannot name this trait.
pub trait Sealed {
    fn root(&self) -> Root;
}

impl Sealed for Position {
    fn root(&self) -> Root {
        let (game, position) = (self.games.game(&self.description), self.position.clone());
        let networks = game.networks(&position).collect();
        Root {
            game: Identity::Game(game.id, self.name.clone(), self.options.clone()),
            name: Some(self.games.canonical(&self.name)),
            position,
            networks,
        }
    }
}

impl<R: Rules> Sealed for R {
    fn root(&self) -> Root {
        Root {
            game: Identity::Type(TypeId::of::<R>()),
            name: None,
            position: engine::start(self.clone()),
            networks: Vec::new(),
        }
    }
}
