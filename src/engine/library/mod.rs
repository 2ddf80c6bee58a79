//! Plyad as a library: searching from a program's own code.

mod analysis;
mod limits;
mod position;
mod searcher;

use std::time::Duration;

use crate::game::conformance::Suite;
use crate::game::{Error, ErrorKind, Rules};
use crate::search::Algorithm;

pub use analysis::{Analysis, Variation};
pub use limits::Limits;
pub use position::{Position, Searchable};
pub use searcher::{Searcher, Stopper};

/// The move that `algorithm` chooses in at most `time`, or `None` if the game is over.
///
/// It runs on one thread with 16 MiB, and remembers nothing from one call to the next. A
/// [`Searcher`] does more.
///
/// ```no_run
/// fn reply(position: &impl plyad::Rules) -> Option<u16> {
///     plyad::best_move(position, plyad::Algorithm::Auto, std::time::Duration::from_millis(100))
/// }
/// ```
///
/// # Panics
///
/// If the rules panic, or if the system refuses a thread or memory.
pub fn best_move(position: &impl Rules, algorithm: Algorithm, time: Duration) -> Option<u16> {
    let analysis =
        Searcher::new().algorithm(algorithm).memory(16).search(position, Limits::time(time));
    analysis.unwrap_or_else(|error| panic!("{error}")).best
}

/// Runs Plyad's conformance suite on a game: seeded random games from `start`, with all that
/// [`Rules`] asks checked at each position. It takes about a second.
///
/// ```no_run
/// fn test(start: &impl plyad::Rules) {
///     plyad::check(start).unwrap();
/// }
/// ```
///
/// # Errors
///
/// The first rule that the game breaks, with the position and the moves that lead there.
pub fn check(start: &impl Rules) -> Result<(), Error> {
    let suite = Suite { games: 300, positions: 5000, has_whole_fens: false };
    suite.run(&(start.clone())).map_err(|error| Error::from(error).or_kind(ErrorKind::BrokenRules))
}
