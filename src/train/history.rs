//! The rounds so far, as a file of tab-separated rows, by which a run resumes.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Result};

use crate::platform::files;

const HEADER: &str = "minutes\tgames\tpositions\tloss\tmatch_games\tmatch_elo\telo";

/// The end of a round. The counts are of the whole run.
#[derive(Clone, Copy, Default)]
pub struct Round {
    pub minutes: f64,
    pub games: u64,
    pub positions: u64,
    /// On the games that were left out of the fit.
    pub loss: f64,
    /// The new network's match against the best so far.
    pub match_games: u64,
    pub match_elo: f64,
    /// The sum of the matches that were won.
    pub elo: f64,
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { minutes, games, positions, loss, match_games, match_elo, elo } = self;
        write!(
            f,
            "{minutes:.2}\t{games}\t{positions}\t{loss:.6}\t{match_games}\t{match_elo:+.0}\t{elo:+.0}"
        )
    }
}

fn read_row(row: &str) -> Option<Round> {
    let numbers: Vec<f64> = row
        .split('\t')
        .map(|it| it.trim().parse().ok().filter(|it: &f64| it.is_finite()))
        .collect::<Option<_>>()?;
    let [minutes, games, positions, loss, match_games, match_elo, elo] = numbers[..] else {
        return None;
    };
    Some(Round {
        minutes,
        games: games as u64,
        positions: positions as u64,
        loss,
        match_games: match_games as u64,
        match_elo,
        elo,
    })
}

/// `None` if there is no such file. Rows that cannot be read are left out, and `warn` is told.
pub fn load(path: &Path, warn: impl Fn(anyhow::Error)) -> Option<Vec<Round>> {
    let bytes = std::fs::read(path).ok()?;
    let read = |(row, number): (&str, u32)| {
        let round = read_row(row).with_context(|| {
            format!("{}, line {number} is damaged, and is skipped", path.display())
        });
        round.map_err(&warn).ok()
    };
    Some(
        String::from_utf8_lossy(&bytes)
            .lines()
            .zip(1..)
            .skip(1)
            .filter(|it| !it.0.trim().is_empty())
            .filter_map(read)
            .collect(),
    )
}

pub fn save(path: &Path, rounds: &[Round]) -> Result<()> {
    let rows: String = rounds.iter().map(|round| format!("{round}\n")).collect();
    files::replace(path, format!("{HEADER}\n{rows}").as_bytes())
}
