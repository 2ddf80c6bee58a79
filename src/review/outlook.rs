//! What a line of play is worth.

use anyhow::{Context, Result, ensure};

use crate::engine::AnyPosition;
use crate::game::score::{INFINITY, delayed};
use crate::game::{Move, Proof, Score, Side, Style, Value, WinCurve, quote};
use crate::search::Report;

/// The most plies of a better line.
const LONGEST_LINE: usize = 8;

/// Where a game is counted, losing this many points is as bad as turning a sure win into a sure loss.
pub const POINTS_PER_RESULT: f64 = 60.0;

/// A line of play, and what it is worth to one side.
#[derive(Clone)]
pub struct Outlook {
    side: Side,
    /// The result, in steps of half a thousandth from 0 to 1.
    expected: u32,
    /// The search's score, which tells apart lines that are equally sure to win.
    score: Score,
    pub is_certain: bool,
    /// The final lead, if a network gives one.
    pub lead: Option<f32>,
    pub line: Vec<Move>,
}

impl Outlook {
    pub fn new(side: Side, value: Value, curve: WinCurve) -> Self {
        let [win, draw, _] = value.chances(curve);
        let (score, is_certain) = (value.score(), value.is_certain());
        Self { side, expected: 2 * win + draw, score, is_certain, lead: None, line: Vec::new() }
    }

    /// That of the best line in a search of `position`, whose evaluation has this `curve`.
    pub fn of_search(position: &AnyPosition, curve: WinCurve, report: &Report) -> Self {
        let best = &report.lines[0];
        Self {
            lead: report.prospect().map(|it| it.lead).filter(|_| position.prisoners().is_some()),
            line: best.moves.iter().copied().take(LONGEST_LINE).collect(),
            ..Self::new(position.side_to_move(), best.value, report.win_curve(curve))
        }
    }

    /// The same for `mover`, before `mv` led here.
    pub fn before(&self, mover: Side, mv: Move) -> Self {
        let sign = if mover == self.side { 1i8 } else { -1 };
        Self {
            side: mover,
            expected: if sign > 0 { self.expected } else { 2000 - self.expected },
            score: delayed(Score::from(sign) * self.score, 1),
            is_certain: self.is_certain,
            lead: self.lead.map(|lead| f32::from(sign) * lead),
            line: [mv].iter().chain(&self.line).copied().take(LONGEST_LINE).collect(),
        }
    }

    /// The better of the two, or this one if they are equal.
    pub fn max(self, other: Option<&Self>) -> Self {
        let Some(other) = other else { return self };
        let gain = other.gain_over(&self);
        let is_better = gain > 0.0 || gain == 0.0 && other.score > self.score;
        if is_better { other.clone() } else { self }
    }

    /// How much better this is than `other`, by the result and by the points together.
    pub fn gain_over(&self, other: &Self) -> f64 {
        let points = self.lead.zip(other.lead).map_or(0.0, |(own, others)| own - others);
        self.expected() - other.expected() + f64::from(points) / POINTS_PER_RESULT
    }

    /// The result, from 0 to 1.
    pub fn expected(&self) -> f64 {
        f64::from(self.expected) / 2000.0
    }

    /// The plies to a forced win.
    pub fn wins_in(&self) -> Option<u32> {
        match Proof::from_score(self.score)? {
            Proof::Win(plies) => Some(plies),
            _ => None,
        }
    }
}

/// What a position is worth to its mover, by the best move and by the one that was played.
pub struct Appraisal {
    pub best: Outlook,
    pub played: Outlook,
}

impl Appraisal {
    /// As words, which records keep: for the best move and for the one played, the expected result, the
    /// score, and the lead or `-`. The best line follows.
    pub fn write(&self, position: &AnyPosition, style: Style) -> String {
        let figures = [&self.best, &self.played].map(|it| {
            format!(
                "{} {} {}",
                it.expected(),
                it.score,
                it.lead.map_or("-".into(), |it| format!("{it:.2}"))
            )
        });
        [&figures[..], &position.name_line(&self.best.line, style)].concat().join(" ")
    }

    /// Reads what [`write`](Self::write) wrote for `position`.
    pub fn read(text: &str, position: &AnyPosition) -> Result<Self> {
        let mut words = text.split_whitespace();
        let mut outlook = || {
            let mut word = || words.next().context("it has too few figures");
            let (expected, score, lead): (f64, Score, _) =
                (word()?.parse()?, word()?.parse()?, word()?);
            let lead: Option<f32> = (lead != "-").then(|| lead.parse()).transpose()?;
            let is_sound = (0.0..=1.0).contains(&expected)
                && (-INFINITY..=INFINITY).contains(&score)
                && lead.is_none_or(f32::is_finite);
            ensure!(is_sound, "a figure is out of range");
            let (side, expected) = (position.side_to_move(), (2000.0 * expected).round() as u32);
            Ok(Outlook { side, expected, score, is_certain: false, lead, line: Vec::new() })
        };
        let mut read = || anyhow::Ok((outlook()?, outlook()?));
        let (mut best, played) = read().with_context(|| {
            format!("bad appraisal {} (limits go before `review`)", quote(text.trim()))
        })?;
        let mut reached = None;
        for name in words.take(LONGEST_LINE) {
            let here = reached.as_deref().unwrap_or(position);
            let mv = here.read_move(name).context("bad appraisal")?;
            reached = Some(here.step(mv));
            best.line.push(mv);
        }
        Ok(Self { best, played })
    }
}
