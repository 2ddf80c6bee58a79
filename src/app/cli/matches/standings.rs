//! The score, and what it says of the engines' strength.
//!
//! The two games of an opening are not independent, so errors are measured over pairs of games.
//! A pair that repeats an earlier one move for move is no new evidence.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::game::{Fault, Played};
use super::sprt::{LLR_BOUND, log_likelihood_ratio};
use crate::game::score::elo;

/// The half-width of a 95% interval, in standard errors.
const Z_95: f64 = 1.96;

/// Fewer pairs give no estimate.
const FEWEST_PAIRS: u32 = 5;
/// A sequential test is given up after this many repeats in a row.
const MOST_REPEATS: u32 = 100;

/// The results so far, for the first engine.
#[derive(Default)]
pub struct Standings {
    names: [String; 2],
    /// Losses, draws and wins.
    pub games: [u32; 3],
    /// The same, of the games that nobody forfeited.
    fair_games: [u32; 3],
    /// The finished pairs, by their half points.
    pub pairs: [u32; 5],
    /// The half points and the hash of each game whose twin is still to end.
    unpaired: HashMap<usize, (u32, u64)>,
    /// The hashes of the pairs.
    seen: HashSet<u64>,
    repeats: u32,
    repeats_in_a_row: u32,
    forfeits: BTreeMap<(usize, Fault), u32>,
    hypotheses: Option<[f64; 2]>,
    /// The log-likelihood ratio, which stands still once it has passed a bound.
    evidence: f64,
}

/// The count, mean and variance of the pairs' scores. A tenth of an imagined pair of each kind
/// keeps a one-sided start from looking certain.
fn moments(pairs: [u32; 5]) -> (f64, f64, f64) {
    let weighted = || (0..5).map(|points| (f64::from(pairs[points]) + 0.1, points as f64 / 4.0));
    let count: f64 = weighted().map(|(weight, _)| weight).sum();
    let mean = weighted().map(|(weight, score)| weight * score).sum::<f64>() / count;
    let squares: f64 = weighted().map(|(weight, score)| weight * (score - mean).powi(2)).sum();
    (count, mean, squares / count)
}

pub fn share([losses, draws, wins]: [u32; 3]) -> f64 {
    f64::from(2 * wins + draws) / f64::from(2 * (losses + draws + wins).max(1))
}

fn tally([losses, draws, wins]: [u32; 3]) -> String {
    let percent = 100.0 * share([losses, draws, wins]);
    format!("{wins} wins, {draws} draws, {losses} losses ({percent:.1}%)")
}

/// The lead in Elo that `pairs` show, with its 95% margin, or else the bound that they allow.
pub fn lead(pairs: [u32; 5]) -> String {
    let total: u32 = pairs.iter().sum();
    if total < FEWEST_PAIRS {
        return "unknown".into();
    }
    let half_points: u32 = pairs.iter().zip(0..).map(|(count, points)| count * points).sum();
    let (score, (count, _, variance)) =
        (f64::from(half_points) / f64::from(4 * total), moments(pairs));
    let error = Z_95 * (variance / count).sqrt();
    match (score - error, score + error) {
        (low, high) if low > 0.0 && high < 1.0 => {
            format!("{:+.0} +/- {:.0}", elo(score), (elo(high) - elo(low)) / 2.0)
        }
        (low, _) if low > 0.0 => format!("above {:+.0}", elo(low)),
        (_, high) if high < 1.0 => format!("below {:+.0}", elo(high)),
        _ => "unknown".into(),
    }
}

impl Standings {
    pub fn new(names: [String; 2], hypotheses: Option<[f64; 2]>) -> Self {
        Self { names, hypotheses, ..Self::default() }
    }

    pub fn add(&mut self, game: &Played) {
        let points = game.half_points();
        self.games[points as usize] += 1;
        match game.termination.forfeit() {
            Some((fault, _)) => *self.forfeits.entry((game.loser(), fault)).or_default() += 1,
            None => self.fair_games[points as usize] += 1,
        }
        let hash = BuildHasherDefault::<DefaultHasher>::new().hash_one((
            game.fixture.number % 2,
            game.setup.command(),
            points,
        ));
        let Some((twin, twin_hash)) = self.unpaired.remove(&(game.fixture.number ^ 1)) else {
            self.unpaired.insert(game.fixture.number, (points, hash));
            return;
        };
        if !self.seen.insert(hash ^ twin_hash) {
            self.repeats += 1;
            self.repeats_in_a_row += 1;
            return;
        }
        self.repeats_in_a_row = 0;
        self.pairs[(points + twin) as usize] += 1;
        if let Some(hypotheses) = self.hypotheses.filter(|_| !self.is_decided()) {
            self.evidence = log_likelihood_ratio(self.pairs, hypotheses);
        }
    }

    /// Whether the sequential test has its verdict, or will never have one.
    pub fn is_over(&self) -> bool {
        self.is_decided() || (self.hypotheses.is_some() && self.repeats_in_a_row >= MOST_REPEATS)
    }

    fn is_decided(&self) -> bool {
        self.evidence.abs() >= LLR_BOUND
    }

    /// A line for each kind of forfeit.
    pub fn forfeits(&self) -> impl Iterator<Item = String> {
        self.forfeits.iter().map(|(&(engine, fault), count)| {
            let cause = ["a crash", "a hang", "an overrun", "an illegal move"][fault as usize];
            format!("{count} by {} for {cause}", self.names[engine])
        })
    }

    /// One short line.
    pub fn brief(&self) -> String {
        let [losses, draws, wins] = self.games;
        let test = self.hypotheses.map(|_| format!("  LLR {:.2}", self.evidence));
        format!("+{wins} ={draws} -{losses}  Elo {}{}", lead(self.pairs), test.unwrap_or_default())
    }
}

impl fmt::Display for Standings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [first, second] = &self.names;
        writeln!(f, "{first} against {second}, {} games", self.games.iter().sum::<u32>())?;
        writeln!(f, "Score: {}\nElo: {}", tally(self.games), lead(self.pairs))?;
        if let Some([low, high]) = self.hypotheses {
            let verdict = match self.evidence {
                LLR_BOUND.. => "passed",
                _ if self.is_decided() => "failed",
                _ => "undecided",
            };
            writeln!(
                f,
                "SPRT {low},{high}: {verdict}, LLR {:.2} of +/- {LLR_BOUND:.2}",
                self.evidence
            )?;
        }
        if self.repeats > 0 {
            writeln!(f, "Repeats: {} pairs of games, left out of the Elo", self.repeats)?;
        }
        self.forfeits().try_for_each(|line| writeln!(f, "Forfeits: {line}"))?;
        match self.forfeits.is_empty() {
            true => writeln!(f, "Forfeits: none"),
            false => writeln!(f, "Without forfeits: {}", tally(self.fair_games)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Random;

    /// Pairs of games in which three in ten are drawn, for an engine that is `lead` Elo ahead.
    fn simulate(lead: f64, random: &mut Random) -> impl FnMut() -> usize {
        let wins = (10_000.0 / (1.0 + 10f64.powf(-lead / 400.0))) as usize - 1500;
        let points = move |roll| usize::from(roll < wins) + usize::from(roll < wins + 3000);
        move || points(random.below(10_000)) + points(random.below(10_000))
    }

    #[test]
    fn the_margin_covers_the_truth_nineteen_times_in_twenty() {
        let mut random = Random::new(1);
        let mut pair = simulate(100.0, &mut random);
        let misses = |_: &u32| {
            let mut pairs = [0; 5];
            (0..100).for_each(|_| pairs[pair()] += 1);
            let (count, mean, variance) = moments(pairs);
            let error = Z_95 * (variance / count).sqrt();
            !(elo(mean - error)..elo(mean + error)).contains(&100.0)
        };
        assert!((25..75).contains(&(0..1000).filter(misses).count()));
    }
}
