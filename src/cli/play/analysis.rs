//! The value of each move.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use anyhow::Result;

use super::board::Notes;
use super::phrases::{self, Language};
use crate::client::{Info, Rating, Referee};
use crate::game::Value;
use crate::game::score::MAX_ESTIMATE;

/// The width that the list of moves fills.
const COLUMNS: usize = 78;
/// The most moves that it names. The board shows the others.
const LISTED: usize = 60;
/// A win rate means little if another move has this many times the visits.
const BARELY: u64 = 50;

/// A move, and what the engine makes of it.
pub struct Appraisal {
    pub mv: String,
    rating: Rating,
    visits: Option<u64>,
}

/// A rating as people would put it. A win or a loss may be of unknown length.
enum Worth {
    Win(Option<u32>),
    Loss(Option<u32>),
    Draw,
    Score(i32),
    /// In percent, with the visits.
    Rate(f64, u64),
}

impl Appraisal {
    pub fn of(info: &Info) -> Option<Self> {
        Some(Self { mv: info.line.first()?.clone(), rating: info.rating?, visits: info.visits })
    }

    fn worth(&self) -> Worth {
        match (self.rating, self.visits) {
            (Rating::Mate(moves @ 1..), _) => Worth::Win(Some(moves.unsigned_abs())),
            (Rating::Mate(moves), _) => Worth::Loss(Some(moves.unsigned_abs())),
            (Rating::Draw, _) => Worth::Draw,
            (Rating::Estimate(MAX_ESTIMATE..), _) => Worth::Win(None),
            (Rating::Estimate(score), _) if score <= -MAX_ESTIMATE => Worth::Loss(None),
            (Rating::Estimate(score), None) => Worth::Score(score),
            (Rating::Estimate(score), Some(visits)) => {
                Worth::Rate((100.0 * Value::Estimate(score).win_rate()).round(), visits)
            }
        }
    }

    pub fn is_proven(&self) -> bool {
        !matches!(self.worth(), Worth::Score(_) | Worth::Rate(..))
    }

    /// In at most four letters, with its colour.
    fn briefly(&self) -> (String, Style) {
        let length = |moves: Option<u32>| moves.map_or(String::new(), |moves| moves.to_string());
        match self.worth() {
            Worth::Win(moves) => {
                (format!("W{}", length(moves)), AnsiColor::Green.on_default().bold())
            }
            Worth::Loss(moves) => (format!("L{}", length(moves)), AnsiColor::Magenta.on_default()),
            Worth::Draw => ("=".into(), AnsiColor::Yellow.on_default()),
            Worth::Score(score) => (format!("{:+}", score.clamp(-999, 999)), Style::new()),
            Worth::Rate(percent, _) => (format!("{percent}%"), Style::new()),
        }
    }

    pub fn in_words(&self, language: Language) -> String {
        match self.worth() {
            Worth::Win(Some(moves)) => phrases::WIN_IN.fill(language, &[&moves]),
            Worth::Loss(Some(moves)) => phrases::LOSS_IN.fill(language, &[&moves]),
            Worth::Win(None) => phrases::WINNING.fill(language, &[]),
            Worth::Loss(None) => phrases::LOSING.fill(language, &[]),
            Worth::Draw => phrases::SURE_DRAW.fill(language, &[]),
            Worth::Score(score) => format!("{score:+}"),
            Worth::Rate(percent, visits) => phrases::RATE.fill(language, &[&percent, &visits]),
        }
    }
}

/// After simulations, drops the moves that were barely tried. After another search, turns estimates
/// into proofs: that of the move that is `known`, and as many more as are found within `time`.
pub fn complete(
    referee: &mut Referee,
    moves: &mut Vec<Appraisal>,
    known: Option<Appraisal>,
    time: Duration,
) -> Result<()> {
    if let Some(most) = moves.iter().filter_map(|it| it.visits).max() {
        let best = moves[0].mv.clone();
        moves.retain(|it| it.is_proven() || it.mv == best || it.visits > Some(most / BARELY));
        return Ok(());
    }
    let deadline = Instant::now() + time;
    for appraisal in moves.iter_mut().filter(|it| matches!(it.rating, Rating::Estimate(_))) {
        let left = deadline.checked_duration_since(Instant::now());
        let solved = left.map_or(Ok(None), |left| referee.solve(&appraisal.mv, left))?;
        let known = known.as_ref().filter(|it| it.mv == appraisal.mv).map(|it| it.rating);
        appraisal.rating = solved.or(known).unwrap_or(appraisal.rating);
    }
    moves.sort_by_key(|appraisal| Reverse(appraisal.rating.order()));
    Ok(())
}

/// For each cell, the value of the best move that ends there. `moves` has the best first.
pub fn notes(moves: &[Appraisal], cell_of: impl Fn(&str) -> Option<usize>) -> Notes {
    let note = |(rank, it): (usize, &Appraisal)| {
        let (text, style) = it.briefly();
        Some((cell_of(&it.mv)?, (text, if rank == 0 { style.underline() } else { style })))
    };
    moves.iter().enumerate().rev().filter_map(note).collect()
}

/// The moves in columns, the best first.
pub fn list(moves: &[Appraisal], name_of: impl Fn(&str) -> String) -> Vec<String> {
    let entry = |it: &Appraisal| {
        let visits = it.visits.map_or(String::new(), |visits| format!(" ({visits})"));
        format!("{} {}{visits}", name_of(&it.mv), it.briefly().0)
    };
    in_columns(&moves.iter().take(LISTED).map(entry).collect::<Vec<_>>())
}

/// Lines that hold `entries` side by side.
pub fn in_columns(entries: &[String]) -> Vec<String> {
    let width = entries.iter().map(String::len).max().unwrap_or(0) + 2;
    let line = |row: &[String]| row.iter().map(|it| format!("{it:width$}")).collect::<String>();
    entries.chunks((COLUMNS / width).max(1)).map(|row| line(row).trim_end().into()).collect()
}
