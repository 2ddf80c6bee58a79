//! Judging the moves of a game.

use super::games::{Game, Turn};
use crate::records::Blame;
use crate::search::Report;
use crate::traits::{Move, RecordFormat, Side};

/// The least loss of each kind.
const BLAMES: [(f64, Blame); 3] =
    [(0.2, Blame::Blunder), (0.1, Blame::Mistake), (0.05, Blame::Inaccuracy)];
/// The most plies of a better line.
const LONGEST_LINE: usize = 8;

/// What a search makes of a position, for its side to move.
pub struct Outlook {
    side: Side,
    /// The result, from 0 to 1.
    expected: f64,
    /// The final lead, if a network gives one.
    lead: Option<f32>,
    line: Vec<Move>,
}

impl Outlook {
    pub fn new(turn: &Turn, report: &Report) -> Self {
        let best = &report.lines[0];
        let [win, draw, _] = best.value.chances(report.win_curve(turn.curve));
        Self {
            side: turn.position.side_to_move(),
            expected: f64::from(2 * win + draw) / 2000.0,
            lead: report
                .prospect()
                .map(|it| it.lead)
                .filter(|_| turn.position.prisoners().is_some()),
            line: best.moves.iter().copied().take(LONGEST_LINE).collect(),
        }
    }
}

pub struct Verdict {
    /// From 1.
    pub ply: usize,
    /// The number that people give the move.
    pub label: String,
    pub mover: Side,
    /// The move and the best line, as the protocol names them, and as a record does.
    pub mv: String,
    pub name: String,
    pub line: Vec<String>,
    pub line_names: Vec<String>,
    /// For the mover, before the move and after it.
    pub expected: [f64; 2],
    pub loss: f64,
    /// The same in points of the final count.
    pub points: Option<f32>,
    pub blame: Option<Blame>,
}

impl Verdict {
    /// `None` if no move was played in that turn.
    pub fn new(game: &Game, turn: &Turn, before: Outlook, after: &Outlook) -> Option<Self> {
        let ((mv, ply), position, mover) = (turn.played?, &turn.position, before.side);
        let moves_again = after.side == mover;
        let expected =
            [before.expected, if moves_again { after.expected } else { 1.0 - after.expected }];
        // If the best move looks worse a ply later, that is the search's doing.
        let is_best = before.line.first() == Some(&mv);
        let loss = if is_best {
            0.0
        } else {
            (1000.0 * (expected[0] - expected[1]).max(0.0)).round() / 1000.0
        };
        let points =
            |(before, after): (f32, f32)| before - if moves_again { after } else { -after };
        let label = match (game.description.record, mover) {
            (RecordFormat::Pgn, _) => {
                let dots = if mover == Side::First { "." } else { "..." };
                format!("{}{dots}", position.fen(game.style).rsplit(' ').next().unwrap_or_default())
            }
            _ => format!("{ply}."),
        };
        Some(Self {
            ply,
            label,
            mover,
            mv: position.move_name(mv, game.style),
            name: position.recorded_name(mv),
            line: position.name_line(&before.line, game.style),
            line_names: position.record_line(&before.line),
            expected,
            loss,
            points: before
                .lead
                .zip(after.lead)
                .map(|it| if is_best { 0.0 } else { points(it).max(0.0) }),
            blame: BLAMES.into_iter().find(|it| loss >= it.0).map(|it| it.1),
        })
    }

    /// The first player's expected result, before the move and after it.
    pub fn for_first(&self) -> [f64; 2] {
        self.expected.map(|it| if self.mover == Side::First { it } else { 1.0 - it })
    }
}

/// The game whose answers are coming in.
pub struct Review {
    pub game: Box<Game>,
    /// By ply. An interrupt leaves gaps.
    pub verdicts: Vec<Option<Verdict>>,
    pub last: Option<(Turn, Outlook)>,
}

impl Review {
    /// False for a game that an interrupt came before.
    pub fn is_begun(&self) -> bool {
        self.last.is_some() || self.game.plies == 0
    }
}
