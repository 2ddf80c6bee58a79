//! The value of each move.

use std::cmp::Reverse;
use std::fmt::Display;
use std::time::{Duration, Instant};

use anstyle::{AnsiColor, Style};
use anyhow::Result;

use super::board::Notes;
use super::phrases;
use super::phrases::Language;
use crate::app::client::{Info, Referee};
use crate::game::{Proof, Value};

/// The width that the list of moves fills.
const COLUMNS: usize = 78;
/// The most moves that it names. The board shows the others.
const LISTED: usize = 60;
/// A win rate means little if another move has this many times the visits.
const BARELY: u64 = 50;

/// A move, and what the engine makes of it.
pub struct Appraisal {
    pub mv: String,
    value: Value,
    visits: Option<u64>,
    /// It, and the play that is expected to follow.
    pub line: Vec<String>,
    /// Those of the whole search.
    pub depth: u64,
    pub nodes: u64,
}

impl Appraisal {
    pub fn of(info: &Info) -> Option<Self> {
        let Info { visits, depth, nodes, .. } = *info;
        Some(Self {
            mv: info.line.first()?.clone(),
            value: info.value?,
            visits,
            line: info.line.clone(),
            depth,
            nodes,
        })
    }

    pub fn is_proven(&self) -> bool {
        self.value.is_certain()
    }

    /// Whether it is shown by a letter, which needs explaining.
    pub fn needs_key(&self) -> bool {
        !matches!(self.value, Value::Estimate(_))
    }

    /// Higher for a better move. A loss of unknown length ranks below those that are known.
    fn rank(&self) -> i32 {
        if self.value == (Value::Decided { wins: false }) { i32::MIN } else { self.value.score() }
    }

    fn percent(&self) -> f64 {
        (100.0 * self.value.win_rate()).round()
    }

    /// In at most four letters, with its colour.
    pub fn briefly(&self) -> (String, Style) {
        let result = |wins, detail: &dyn Display| match wins {
            true => (format!("W{detail}"), AnsiColor::Green.on_default().bold()),
            false => (format!("L{detail}"), AnsiColor::Magenta.on_default()),
        };
        match self.value {
            Value::Proven(Proof::Win(plies)) => result(true, &plies.div_ceil(2)),
            Value::Proven(Proof::Loss(plies)) => result(false, &plies.div_ceil(2)),
            Value::Margin(margin) if margin != 0 => result(margin > 0, &format!("{margin:+}")),
            Value::Margin(_) | Value::Proven(Proof::Draw) => {
                ("=".into(), AnsiColor::Yellow.on_default())
            }
            Value::Decided { wins } => result(wins, &""),
            Value::Presumed { wins } => (result(wins, &"?").0, Style::new()),
            Value::Estimate(_) if self.visits.is_some() => {
                (format!("{}%", self.percent()), Style::new())
            }
            Value::Estimate(score) => (format!("{:+}", score.clamp(-999, 999)), Style::new()),
        }
    }

    pub fn in_words(&self, language: Language) -> String {
        match self.value {
            Value::Proven(Proof::Win(plies)) => {
                phrases::WIN_IN.fill(language, &[&plies.div_ceil(2)])
            }
            Value::Proven(Proof::Loss(plies)) => {
                phrases::LOSS_IN.fill(language, &[&plies.div_ceil(2)])
            }
            Value::Margin(margin @ 1..) => phrases::WIN_BY.fill(language, &[&margin]),
            Value::Margin(margin @ ..=-1) => phrases::LOSS_BY.fill(language, &[&-margin]),
            Value::Margin(0) | Value::Proven(Proof::Draw) => phrases::SURE_DRAW.fill(language, &[]),
            Value::Decided { wins: true } => phrases::WINNING.fill(language, &[]),
            Value::Decided { wins: false } => phrases::LOSING.fill(language, &[]),
            Value::Presumed { wins: true } => phrases::LIKELY_WINNING.fill(language, &[]),
            Value::Presumed { wins: false } => phrases::LIKELY_LOSING.fill(language, &[]),
            Value::Estimate(score) => match self.visits {
                Some(visits) => phrases::RATE.fill(language, &[&self.percent(), &visits]),
                None => format!("{score:+}"),
            },
        }
    }
}

/// After simulations, drops the moves that were barely tried. After another search, turns estimates
/// into proofs: that of the move that is `known`, and as many more as are found. The position gets
/// `time` to be solved, and if that is enough, so do the other moves together.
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
    let count = moves.len();
    let solved = referee.solve(None, time)?;
    let best = solved.clone().and_then(|(line, value)| {
        Appraisal::of(&Info { line, value: Some(value), ..Info::default() })
    });
    let best = best.or(known);
    // A solver whose time runs out leaves its line short.
    let best = best.map(|best| {
        let is_fuller =
            |it: &&Appraisal| it.rank() == best.rank() && it.line.starts_with(&best.line);
        let fuller = moves.iter().find(is_fuller).map(|it| it.line.clone());
        Appraisal { line: fuller.unwrap_or(best.line), ..best }
    });
    moves.retain(|it| best.as_ref().is_none_or(|best| best.mv != it.mv));
    moves.truncate(count.saturating_sub(usize::from(best.is_some())));
    if let Some((_, value)) = solved {
        solve_each(referee, moves, value.is_lost(), time)?;
    }
    moves.splice(..0, best);
    moves.sort_by_key(|appraisal| Reverse(appraisal.rank()));
    Ok(())
}

/// Solves the worst moves first, since they end soonest.
fn solve_each(
    referee: &mut Referee,
    moves: &mut [Appraisal],
    all_lose: bool,
    time: Duration,
) -> Result<()> {
    let deadline = Instant::now() + time;
    for appraisal in moves.iter_mut().rev() {
        let left = deadline.checked_duration_since(Instant::now());
        match left.map_or(Ok(None), |left| referee.solve(Some(&appraisal.mv), left))? {
            Some((line, value)) => (appraisal.line, appraisal.value) = (line, value),
            None if all_lose && !appraisal.is_proven() => {
                appraisal.value = Value::Decided { wins: false }
            }
            None => {}
        }
    }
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

/// The moves in columns, the best first. What cannot be compared is listed apart: the exact values,
/// the results of unknown length, and the estimates.
pub fn list(
    moves: &[Appraisal],
    name_of: impl Fn(&str) -> String,
    language: Language,
) -> Vec<String> {
    let entry = |it: &Appraisal| {
        let visits = it.visits.map_or(String::new(), |visits| format!(" ({visits})"));
        format!("{} {}{visits}", name_of(&it.mv), it.briefly().0)
    };
    let heading = |it: &Appraisal| match it.value {
        Value::Decided { .. } => Some(phrases::LENGTH_UNKNOWN),
        value => (!value.is_certain()).then_some(phrases::UNPROVEN),
    };
    let mut lines = Vec::new();
    for group in [None, Some(phrases::LENGTH_UNKNOWN), Some(phrases::UNPROVEN)] {
        let entries: Vec<String> =
            moves.iter().take(LISTED).filter(|it| heading(it) == group).map(entry).collect();
        let needs_heading = !entries.is_empty() && !lines.is_empty();
        lines.extend(group.filter(|_| needs_heading).map(|it| it.fill(language, &[])));
        lines.extend(in_columns(&entries));
    }
    lines
}

/// Lines that hold `entries` side by side.
pub fn in_columns(entries: &[String]) -> Vec<String> {
    let width = entries.iter().map(String::len).max().unwrap_or(0) + 2;
    let line = |row: &[String]| row.iter().map(|it| format!("{it:width$}")).collect::<String>();
    entries.chunks((COLUMNS / width).max(1)).map(|row| line(row).trim_end().into()).collect()
}
