//! The games of one stretch of play, and what they say of the challenger.

use std::fmt;

use super::data::Game;
use crate::game::score::elo;

/// The result of fewer games is not trusted.
const SHORTEST_MATCH: usize = 40;
/// A lead of less Elo than this is a tie.
const LEAST_LEAD: f64 = 1.0;
/// Leads in standard errors: one that luck gives an equal about one time in 40, and one that more
/// games would not overturn.
const CLEAR_LEAD: f64 = 2.0;
const DECISIVE_LEAD: f64 = 4.0;

#[derive(Default)]
pub struct Tally {
    pub games: Vec<Game>,
    pub positions: usize,
    pub score: Score,
}

impl Tally {
    /// Adds a game, or a pair in which the challenger was first and then second.
    pub fn add(&mut self, games: Vec<Game>) {
        if let [first, second] = &games[..] {
            self.score.add((first.record.result.signum() - second.record.result.signum()).into());
        }
        self.positions += games.iter().map(|it| it.record.positions()).sum::<usize>();
        self.games.extend(games);
    }
}

/// The challenger's result in a match.
#[derive(Clone, Copy, Default)]
pub struct Score {
    pub games: usize,
    /// Its wins less its losses.
    lead: i64,
    /// The sum of the squares of its lead in each pair of games.
    squares: i64,
}

impl Score {
    fn add(&mut self, lead_in_pair: i64) {
        self.games += 2;
        self.lead += lead_in_pair;
        self.squares += lead_in_pair * lead_in_pair;
    }

    /// The challenger's lead. One imagined draw keeps it finite.
    pub fn elo(self) -> f64 {
        elo(0.5 + self.lead as f64 / (2 * self.games + 2) as f64)
    }

    /// The lead in standard errors, as they would be between equals.
    fn significance(self) -> f64 {
        self.lead as f64 / (self.squares.max(1) as f64).sqrt()
    }

    pub fn is_long_enough(self) -> bool {
        self.games >= SHORTEST_MATCH
    }

    /// Whether every pair of games was level, as when the search alone plays perfectly.
    pub fn is_dead_level(self) -> bool {
        self.is_long_enough() && self.squares == 0
    }

    pub fn is_win(self) -> bool {
        self.is_long_enough() && self.elo() >= LEAST_LEAD
    }

    /// Whether it is a win that luck is unlikely to explain.
    pub fn is_clear_win(self) -> bool {
        self.is_win() && self.significance() >= CLEAR_LEAD
    }

    /// Whether more games would be wasted, since one side is far ahead.
    pub fn is_decided(self) -> bool {
        self.is_long_enough() && self.significance().abs() >= DECISIVE_LEAD
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:+.0} Elo in {} games", self.elo(), self.games)
    }
}

#[test]
fn a_tie_or_a_short_match_is_no_win_and_a_narrow_one_is_not_clear() {
    let verdict = |won: usize, level: usize, lost: usize| {
        let mut score = Score::default();
        [vec![2; won], vec![0; level], vec![-2; lost]]
            .concat()
            .into_iter()
            .for_each(|it| score.add(it));
        (score.is_win(), score.is_clear_win())
    };
    assert_eq!(verdict(19, 0, 0), (false, false));
    assert_eq!(verdict(20, 0, 0), (true, true));
    assert_eq!(verdict(0, 50, 0), (false, false));
    assert_eq!(verdict(25, 0, 25), (false, false));
    assert_eq!(verdict(28, 0, 22), (true, false));
    assert_eq!(verdict(10, 0, 40), (false, false));
}
