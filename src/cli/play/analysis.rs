//! The value of each move.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use anyhow::Result;

use super::board::Notes;
use super::phrases::{self, Language};
use crate::client::{Info, Rating, Referee};
use crate::game::Value;
use crate::game::score::{MAX_ESTIMATE, is_extreme};

/// The width that the list of moves fills.
const COLUMNS: usize = 78;
/// The most moves that it names. The board shows the others.
const LISTED: usize = 60;

/// A move, and what the engine makes of it.
pub struct Appraisal {
    pub mv: String,
    rating: Rating,
    visits: Option<u64>,
}

impl Appraisal {
    pub fn of(info: &Info) -> Option<Self> {
        Some(Self { mv: info.line.first()?.clone(), rating: info.rating?, visits: info.visits })
    }

    fn percent(score: i32) -> f64 {
        (100.0 * Value::Estimate(score).win_rate()).round()
    }

    /// In at most four letters.
    fn briefly(&self) -> String {
        match (self.rating, self.visits) {
            (Rating::Mate(moves @ 1..), _) => format!("W{moves}"),
            (Rating::Mate(moves), _) => format!("L{}", moves.unsigned_abs()),
            (Rating::Draw, _) => "=".into(),
            (Rating::Estimate(MAX_ESTIMATE..), _) => "W".into(),
            (Rating::Estimate(score), _) if is_extreme(score) => "L".into(),
            (Rating::Estimate(score), Some(_)) => format!("{}%", Self::percent(score)),
            (Rating::Estimate(score), None) => format!("{:+}", score.clamp(-999, 999)),
        }
    }

    pub fn in_words(&self, language: Language) -> String {
        match (self.rating, self.visits) {
            (Rating::Mate(moves @ 1..), _) => phrases::WIN_IN.fill(language, &[&moves]),
            (Rating::Mate(moves), _) => phrases::LOSS_IN.fill(language, &[&moves.unsigned_abs()]),
            (Rating::Draw, _) => phrases::SURE_DRAW.fill(language, &[]),
            (Rating::Estimate(MAX_ESTIMATE..), _) => phrases::WINNING.fill(language, &[]),
            (Rating::Estimate(score), _) if is_extreme(score) => {
                phrases::LOSING.fill(language, &[])
            }
            (Rating::Estimate(score), Some(visits)) => {
                phrases::RATE.fill(language, &[&Self::percent(score), &visits])
            }
            (Rating::Estimate(score), None) => format!("{score:+}"),
        }
    }

    fn style(&self) -> Style {
        match self.rating {
            Rating::Mate(1..) => AnsiColor::Green.on_default().bold(),
            Rating::Mate(_) => AnsiColor::Magenta.on_default(),
            Rating::Draw => AnsiColor::Yellow.on_default(),
            Rating::Estimate(_) => Style::new(),
        }
    }
}

/// Turns estimates into proofs, for as many moves as can be solved within `time`, and sorts them.
/// Simulations are left as they are.
pub fn prove(referee: &mut Referee, moves: &mut [Appraisal], time: Duration) -> Result<()> {
    if moves.iter().any(|it| it.visits.is_some()) {
        return Ok(());
    }
    let deadline = Instant::now() + time;
    for appraisal in moves.iter_mut().filter(|it| matches!(it.rating, Rating::Estimate(_))) {
        let Some(left) = deadline.checked_duration_since(Instant::now()) else { break };
        appraisal.rating = referee.solve(&appraisal.mv, left)?.unwrap_or(appraisal.rating);
    }
    moves.sort_by_key(|appraisal| Reverse(appraisal.rating.order()));
    Ok(())
}

/// For each cell, the value of the best move that ends there. `moves` has the best first.
pub fn notes(moves: &[Appraisal], cell_of: impl Fn(&str) -> Option<usize>) -> Notes {
    let note = |(rank, it): (usize, &Appraisal)| {
        let style = if rank == 0 { it.style().underline() } else { it.style() };
        Some((cell_of(&it.mv)?, (it.briefly(), style)))
    };
    moves.iter().enumerate().rev().filter_map(note).collect()
}

/// The moves in columns, the best first.
pub fn list(moves: &[Appraisal], name_of: impl Fn(&str) -> String) -> Vec<String> {
    let entry = |it: &Appraisal| {
        let visits = it.visits.map_or(String::new(), |visits| format!(" ({visits})"));
        format!("{} {}{visits}", name_of(&it.mv), it.briefly())
    };
    in_columns(&moves.iter().take(LISTED).map(entry).collect::<Vec<_>>())
}

/// Lines that hold `entries` side by side.
pub fn in_columns(entries: &[String]) -> Vec<String> {
    let width = entries.iter().map(String::len).max().unwrap_or(0) + 2;
    let line = |row: &[String]| row.iter().map(|it| format!("{it:width$}")).collect::<String>();
    entries.chunks((COLUMNS / width).max(1)).map(|row| line(row).trim_end().into()).collect()
}
