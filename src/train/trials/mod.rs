//! Matches at equal time, by which a run makes the choices that an expert would: the [search], the
//! [size] of the network and the [selectivity]. One more measures its [strength].

pub mod notebook;
pub mod search;
pub mod selectivity;
pub mod size;
pub mod strength;

use std::borrow::Borrow;
use std::time::Duration;

use super::run::Run;
use super::self_play::Effort;
use super::session::{Pairing, Session};
use super::shard::Replay;

/// The least time for a move. In less, a search would hardly begin.
pub const SHORTEST_MOVE: Duration = Duration::from_millis(1);
/// The most, beyond which more games tell more than longer ones.
const LONGEST_MOVE: Duration = Duration::from_millis(50);
/// The newest games, by which the length of a game is judged.
const RECENT_GAMES: usize = 200;

/// The plies that each thread plays in a match of `count` games, going by the `games` so far.
fn plies(games: &[impl Borrow<Replay>], count: usize) -> usize {
    let recent = &games[games.len().saturating_sub(RECENT_GAMES)..];
    let plies: usize = recent.iter().map(|it| it.borrow().episode.moves.len()).sum();
    count * plies / (recent.len().max(1) * rayon::current_num_threads())
}

/// The least time for a match of `count` games.
pub fn time_for(games: &[impl Borrow<Replay>], count: usize) -> Duration {
    SHORTEST_MOVE * plies(games, count) as u32
}

/// Time that is set aside from each round, until there is enough for a match that says something.
#[derive(Default)]
pub struct Savings(Duration);

impl Savings {
    /// Adds `time`, and gives all that there is if that pays for `count` games.
    pub fn add(&mut self, time: Duration, games: &[Replay], count: usize) -> Option<Duration> {
        self.0 += time;
        (self.0 >= time_for(games, count)).then(|| std::mem::take(&mut self.0))
    }
}

impl Run<'_> {
    /// A match that takes `time`, with so much of it for each move that it has about `count` games.
    /// Those are as long as the `games` so far, and are not learned from.
    pub fn timed_match<'s>(
        &self,
        pairing: Pairing<'s>,
        time: Duration,
        count: usize,
        games: &[impl Borrow<Replay>],
    ) -> Session<'s> {
        let moves = plies(games, count).max(1);
        let effort = Effort::Time((time / moves as u32).clamp(SHORTEST_MOVE, LONGEST_MOVE));
        Session {
            pairing,
            effort,
            time,
            games: 2 * count,
            keeps_games: false,
            stops_when_decided: true,
        }
    }
}
