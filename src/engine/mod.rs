//! The engine's state: a game, a position, options and memory. It speaks no protocol.

mod built_in;
mod game;
mod learning;
pub mod library;
mod options;
mod position;
mod registry;
mod task;
#[cfg(test)]
mod tests;

use std::path::Path;
use std::sync::{Arc, Mutex};

use anyhow::Result;

use crate::game::{
    Description, Error, ErrorKind, GameOption, Judgement, Move, Style, WinCurve, quote,
};
use crate::games::{Ruleset, read_komi};
use crate::network::Network;
use crate::platform::clock::new_seed;
use crate::platform::panics::catch;
use crate::search::{Algorithm, Limits, Memory, Request};
use crate::text::os_text::to_path;
use options::Options;

pub use game::{Game, Start};

pub use options::{DEFAULT_KOMI, Declaration, Kind, MOST_THREADS};
pub use position::{AnyPosition, start};
pub use registry::{DEFAULT_GAME, Registry};
pub use task::Task;

/// The path in an option's value, or `None` if the value is empty or `<empty>`.
fn given(path: &str) -> Option<&str> {
    Some(path).filter(|&it| !it.is_empty() && it != "<empty>")
}

/// The state behind every protocol. A call that fails changes nothing.
pub struct Engine {
    games: Registry,
    options: Options,
    /// The start of the game that the options name.
    start: Arc<AnyPosition>,
    description: Description,
    /// The position, or why there is none.
    position: Result<Arc<AnyPosition>, String>,
    memory: Arc<Mutex<Memory>>,
    /// Whether play may differ from run to run. Setting `Seed` overrides this.
    may_vary: bool,
}

impl Engine {
    /// An engine at the start of the default game, with the default options.
    pub fn new(games: &Registry) -> Self {
        Self::for_game(games, DEFAULT_GAME).expect("the default game exists")
    }

    /// An engine at the start of the game called `name`, with the default options.
    pub fn for_game(games: &Registry, name: &str) -> Result<Self> {
        let options = Options { game: name.to_ascii_lowercase(), ..Options::default() };
        let (start, description) = games.look_up(name)?;
        let memory = Arc::new(Mutex::new(Memory::new(options.hash)));
        let mut engine = Self {
            games: games.clone(),
            options,
            position: Ok(start.clone()),
            start,
            description,
            memory,
            may_vary: false,
        };
        if games.descriptions().any(|it| !it.options.is_empty()) {
            engine.check_options()?;
        }
        engine.apply_terms();
        Ok(engine)
    }

    /// Makes games differ from one another, for as long as `Seed` is not set.
    pub fn allow_variety(&mut self) {
        self.may_vary = true;
    }

    fn varies(&self) -> bool {
        self.may_vary && !self.options.is_seeded
    }

    /// The seed for one move of a game. Where games vary, each move has a new one, since not every
    /// client says when a game begins. With `MultiPV`, a search is analysis, and does not vary.
    pub fn seed_for_move(&self) -> u64 {
        match self.varies() && self.options.search.lines == 1 {
            // The seed 0 would turn off the choice among equal moves.
            true => new_seed().max(1),
            false => self.options.search.seed,
        }
    }

    /// The position, unless the last one was refused.
    pub fn position(&self) -> Result<&AnyPosition> {
        Ok(self.position.as_deref().map_err(|cause| Error::new(ErrorKind::NoPosition, cause))?)
    }

    /// Warms up the tables so that the next search starts promptly. Does nothing during a search.
    pub fn get_ready(&mut self) {
        let request = self.request(Limits::default(), Vec::new());
        if let Some(Ok(memory)) = Arc::get_mut(&mut self.memory).map(Mutex::get_mut) {
            self.start.warm_up(memory, &request);
        }
    }

    /// The name of the game, in lower case.
    pub fn game(&self) -> &str {
        &self.options.game
    }

    /// What clients need to know of the game.
    pub fn description(&self) -> &Description {
        &self.description
    }

    /// The value of the `Algorithm` option.
    pub fn algorithm(&self) -> Algorithm {
        self.options.search.algorithm
    }

    /// The network that a search will use.
    pub fn network(&self) -> Option<Arc<Network>> {
        self.network_for(self.algorithm())
    }

    /// The network from `EvalFile` if it suits this game and `algorithm`, or else a built-in one.
    pub fn network_for(&self, algorithm: Algorithm) -> Option<Arc<Network>> {
        self.network_at(&self.start, algorithm)
    }

    /// The same for a `position` of this game, whose board may have another size.
    pub fn network_at(&self, position: &AnyPosition, algorithm: Algorithm) -> Option<Arc<Network>> {
        let loaded = self.options.network.clone().filter(|it| self.check_network(it).is_ok());
        let built_in = self.games.networks(&self.description, position);
        loaded.into_iter().chain(built_in).find(|it| algorithm.uses(it))
    }

    /// The count of `position`, as the players would agree on it.
    pub fn judge(&self, position: &AnyPosition) -> Option<Judgement> {
        position.judge(self.network_at(position, Algorithm::Mcts).as_deref())
    }

    /// The curve that maps an evaluation to the expected result.
    pub fn win_curve(&self) -> WinCurve {
        self.position().unwrap_or(&self.start).win_curve(self.network().as_deref())
    }

    /// Refuses a network that is for another game.
    fn check_network(&self, network: &Network) -> Result<()> {
        self.start.check_network(network, Some(&self.games.canonical(self.game())))
    }

    /// The network in the file at `path`, if it is for this game.
    pub fn load_network(&self, path: &Path) -> Result<Arc<Network>> {
        let network = Network::load(path).and_then(|it| self.check_network(&it).map(|()| it));
        let refuse = |cause| {
            Error::new(
                ErrorKind::BadValue,
                format!("cannot use {} in {}", quote(&path.to_string_lossy()), self.game()),
            )
            .because(cause)
        };
        Ok(Arc::new(network.map_err(refuse)?))
    }

    /// The games that the engine knows.
    pub fn games(&self) -> &Registry {
        &self.games
    }

    /// The MiB for tables and trees.
    pub fn hash(&self) -> usize {
        self.options.hash
    }

    /// The threads of a search.
    pub fn threads(&self) -> usize {
        self.options.search.threads
    }

    /// The second player's compensation, in half points.
    pub fn komi(&self) -> i32 {
        self.options.komi
    }

    /// How a game of Go is counted.
    pub fn ruleset(&self) -> Ruleset {
        self.options.ruleset.unwrap_or_default()
    }

    /// The rules of Go, if the user has named any.
    pub fn named_ruleset(&self) -> Option<Ruleset> {
        self.options.ruleset
    }

    pub fn set_ruleset(&mut self, ruleset: Option<Ruleset>) {
        self.options.ruleset = ruleset;
        self.apply_terms();
    }

    /// The chance of winning, in percent, below which to resign where the protocol can.
    pub fn resigns_below(&self) -> u32 {
        self.options.resign
    }

    /// How the client wants moves written.
    pub fn style(&self) -> Style {
        self.options.style
    }

    /// Whether the client wants to know which reply to ponder on.
    pub fn ponders(&self) -> bool {
        self.options.ponder
    }

    /// Whether the client wants the chances of a win, a draw and a loss with each score.
    pub fn shows_wdl(&self) -> bool {
        self.options.show_wdl
    }

    /// Whether the client wants to know the simulations behind each line.
    pub fn shows_visits(&self) -> bool {
        self.options.show_visits
    }

    /// Whether the client wants each cell's predicted owner, where a network gives one.
    pub fn shows_ownership(&self) -> bool {
        self.options.show_ownership
    }

    /// Goes back to the start, and forgets what earlier searches found.
    pub fn new_game(&mut self) {
        self.position = Ok(self.start.clone());
        self.options.search.games_begun += 1;
        self.forget();
    }

    /// Sets up `fen`, or else the start, and plays `moves`, which white space separates.
    /// Returns notices of whatever had to be mended.
    pub fn set_position(&mut self, fen: Option<&str>, moves: &str) -> Result<Vec<String>> {
        let mut notices = Vec::new();
        self.position = Ok(catch(|| self.start.set_up(fen, moves, self.style(), &mut notices))?);
        Ok(notices)
    }

    /// The start of the game.
    pub fn start(&self) -> Arc<AnyPosition> {
        self.start.clone()
    }

    /// Sets the position, which must derive from this game's start.
    pub fn adopt(&mut self, position: Arc<AnyPosition>) {
        self.position = Ok(position);
    }

    /// Records that the client meant to change the position, and failed. Until it succeeds, it
    /// gets this error in place of an answer about the wrong position.
    pub fn lose_position(&mut self, error: &anyhow::Error) {
        self.position = Err(format!("{error:#}"));
    }

    /// Prepares a search of the position, among `search_moves` if there are any.
    pub fn task(&self, limits: Limits, search_moves: Vec<Move>) -> Result<Task> {
        let position =
            self.position.clone().map_err(|cause| Error::new(ErrorKind::NoPosition, cause))?;
        let request = self.request(limits, search_moves);
        position.check(&request)?;
        let has_ruleset = self.description.rule_options.iter().any(|it| it == "Rules");
        Ok(Task::new(position, request, has_ruleset.then(|| self.ruleset()), self.memory.clone()))
    }

    fn request(&self, limits: Limits, search_moves: Vec<Move>) -> Request {
        let Options { search: settings, ref book, ref tablebase, .. } = self.options;
        let book = book.as_ref().map(|it| it.1.clone());
        let (network, tablebase) = (self.network(), tablebase.as_ref().map(|it| it.1.clone()));
        Request { settings, limits, search_moves, network, book, tablebase, ..Request::default() }
    }

    fn set_game(&mut self, name: &str, drops: bool) -> Result<()> {
        let (start, description) = self.games.look_up(name)?;
        self.description = description;
        self.start = self.on_terms(&start);
        self.options.game = name.to_ascii_lowercase();
        self.options.style.drops = drops;
        self.new_game();
        Ok(())
    }

    fn set_komi(&mut self, text: &str) -> Result<()> {
        self.options.komi = read_komi(text)?;
        self.apply_terms();
        Ok(())
    }

    /// `position`, with the komi and the other rules that the options give.
    fn on_terms(&self, position: &AnyPosition) -> Arc<AnyPosition> {
        let position = position.with_komi(self.options.komi).with_ruleset(self.ruleset());
        self.rule_values()
            .fold(position, |position, (name, value)| position.with_option(name, value))
    }

    /// The name and the value of each option that is the game's own.
    pub fn rule_values(&self) -> impl Iterator<Item = (&str, &str)> {
        self.description
            .options
            .iter()
            .map(|option| (option.name.as_str(), self.rule_value(option)))
    }

    /// The value set for `option`, or its default. Games may share an option's name, so a value that is
    /// invalid here is ignored.
    fn rule_value<'a>(&'a self, option: &'a GameOption) -> &'a str {
        self.options
            .rules
            .get(&option.name)
            .filter(|it| option.read(it).is_ok())
            .unwrap_or(&option.default)
    }

    fn apply_terms(&mut self) {
        self.start = self.on_terms(&self.start);
        if let Ok(position) = &self.position {
            self.position = Ok(self.on_terms(position));
        }
        self.forget();
    }

    fn set_eval_file(&mut self, path: &str) -> Result<()> {
        self.options.network = given(path).map(|it| self.load_network(&to_path(it))).transpose()?;
        self.options.eval_file = given(path).unwrap_or_default().into();
        self.forget();
        Ok(())
    }

    fn set_book(&mut self, path: &str) -> Result<()> {
        self.options.book = self.open(path, "the book", |game| game.book.as_deref())?;
        Ok(())
    }

    fn set_tablebase(&mut self, path: &str) -> Result<()> {
        self.options.tablebase =
            self.open(path, "the tables in", |game| game.tablebase.as_deref())?;
        self.forget();
        Ok(())
    }

    /// The book or the tables at `path`, with the path. `what` names them in an error. A client may
    /// set the path before the game, so if this game has no `opener`, the first game that has one is asked.
    fn open<T: ?Sized>(
        &self,
        path: &str,
        what: &str,
        opener: fn(&Game) -> Option<&game::Opener<T>>,
    ) -> Result<Option<(String, Arc<T>)>> {
        let Some(path) = given(path) else { return Ok(None) };
        let open = [self.games.game(&self.description)]
            .into_iter()
            .chain(self.games.all())
            .find_map(opener);
        let opened =
            open.ok_or("no game can use that".into()).and_then(|open| open(&to_path(path)));
        let refusal = Error::new(ErrorKind::BadValue, format!("cannot use {what} {}", quote(path)));
        Ok(Some((path.into(), opened.map_err(|cause| refusal.because(cause))?)))
    }

    fn set_hash(&mut self, mebibytes: usize) -> Result<()> {
        let memory = Memory::new(mebibytes);
        memory.check()?;
        self.memory = Arc::new(Mutex::new(memory));
        self.options.hash = mebibytes;
        Ok(())
    }

    fn forget(&mut self) {
        self.memory = Arc::new(Mutex::new(Memory::new(self.options.hash)));
    }
}
