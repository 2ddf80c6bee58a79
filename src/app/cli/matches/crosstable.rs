//! The results of all the pairings.

use std::fmt;

use super::game::Played;
use super::schedule::pairings;
use super::standings::{Standings, lead, share};

pub struct Crosstable {
    pub names: Vec<String>,
    /// In the order of [`pairings`].
    standings: Vec<Standings>,
}

/// One engine's losses, draws and wins against each, and its pairs of games by their half points.
struct Row {
    engine: usize,
    games: Vec<[u32; 3]>,
    pairs: [u32; 5],
}

impl Row {
    fn total(&self) -> [u32; 3] {
        std::array::from_fn(|result| self.games.iter().map(|it| it[result]).sum())
    }
}

impl Crosstable {
    pub fn new(given: Vec<String>, hypotheses: Option<[f64; 2]>) -> Self {
        let name =
            |(name, number): (&String, u8)| match given.iter().filter(|it| *it == name).count() {
                1 => name.clone(),
                _ => format!("{name} ({number})"),
            };
        let names = Vec::from_iter(given.iter().zip(1..).map(name));
        let standings =
            |pair: [usize; 2]| Standings::new(pair.map(|it| names[it].clone()), hypotheses);
        Self { standings: pairings(names.len()).into_iter().map(standings).collect(), names }
    }

    pub fn add(&mut self, game: &Played) {
        self.standings[game.fixture.pairing].add(game);
    }

    /// Whether a sequential test has ended.
    pub fn is_over(&self) -> bool {
        self.standings[0].is_over()
    }

    /// One short line.
    pub fn brief(&self) -> String {
        match &self.standings[..] {
            [only] => only.brief(),
            _ => format!("{} leads", self.names[self.rows()[0].engine]),
        }
    }

    /// The best first.
    fn rows(&self) -> Vec<Row> {
        let count = self.names.len();
        let mut rows = Vec::from_iter((0..count).map(|engine| Row {
            engine,
            games: vec![[0; 3]; count],
            pairs: [0; 5],
        }));
        for ([first, second], standings) in pairings(count).into_iter().zip(&self.standings) {
            let (mut games, mut pairs) = (standings.games, standings.pairs);
            for (own, other) in [(first, second), (second, first)] {
                rows[own].games[other] = games;
                rows[own].pairs.iter_mut().zip(pairs).for_each(|(sum, more)| *sum += more);
                games.reverse();
                pairs.reverse();
            }
        }
        rows.sort_by(|a, b| share(b.total()).total_cmp(&share(a.total())));
        rows
    }
}

impl fmt::Display for Crosstable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = &self.standings[..] {
            return only.fmt(f);
        }
        let (rows, games) =
            (self.rows(), self.standings.iter().flat_map(|it| it.games).sum::<u32>());
        let width = self.names.iter().map(|it| it.chars().count()).fold(6, usize::max);
        let percent = |games| {
            if games == [0; 3] { "-".into() } else { format!("{:.1}%", 100.0 * share(games)) }
        };
        writeln!(f, "Round robin of {} engines, {games} games", rows.len())?;
        write!(f, "   {:width$}  wins draws losses  score  {:>13}", "engine", "Elo")?;
        (1..=rows.len()).try_for_each(|rank| write!(f, "{rank:8}"))?;
        for (row, rank) in rows.iter().zip(1..) {
            let (name, total @ [losses, draws, wins]) = (&self.names[row.engine], row.total());
            let (score, elo) = (percent(total), lead(row.pairs));
            write!(
                f,
                "\n{rank:2} {name:width$} {wins:5} {draws:5} {losses:6} {score:>6}  {elo:>13}"
            )?;
            rows.iter()
                .try_for_each(|other| write!(f, "{:>8}", percent(row.games[other.engine])))?;
        }
        writeln!(f)?;
        let forfeits = Vec::from_iter(self.standings.iter().flat_map(Standings::forfeits));
        forfeits.iter().try_for_each(|line| writeln!(f, "Forfeits: {line}"))?;
        if forfeits.is_empty() { writeln!(f, "Forfeits: none") } else { Ok(()) }
    }
}
