//! The verdicts on the moves of a game.

use super::LegalGame;
use super::outlook::{Outlook, POINTS_PER_RESULT};
use crate::engine::AnyPosition;
use crate::game::{Description, Move, RecordFormat, Side, Style};
use crate::records::Blame;
use crate::records::move_number;

/// The least damage of each kind.
const BLAMES: [(f64, Blame); 3] =
    [(0.2, Blame::Blunder), (0.1, Blame::Mistake), (0.05, Blame::Inaccuracy)];
/// A slower forced win is called a miss only if the quick one takes at most this many plies. Of two
/// long wins, the search may not know which is the shorter.
const QUICK_WIN: u32 = 9;
/// The damage that halves a move's accuracy.
const HALF_ACCURACY: f64 = 0.15;

/// The number that people give the move that is played in `position`, at `ply` from 1.
pub fn label(game: &Description, position: &AnyPosition, ply: usize) -> String {
    if game.record != RecordFormat::Pgn {
        return format!("{ply}.");
    }
    let mover = position.side_to_move();
    let number = move_number(&position.fen(Style::default()))
        .map_or((ply + 2 - mover.index()) / 2, usize::from);
    format!("{number}{}", if mover == Side::First { "." } else { "..." })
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
    /// The same for the mover's lead, where a network gives one.
    pub leads: Option<[f32; 2]>,
    pub loss: f64,
    /// The same in points of the final count.
    pub points: Option<f32>,
    /// The loss, or the points as a share of a result if that is more. A decided game has only those.
    pub damage: f64,
    pub blame: Option<Blame>,
    /// The mover's moves to a forced win that it has let go, or has put off.
    pub missed_win: Option<u32>,
}

impl Verdict {
    pub fn new(
        game: &LegalGame,
        position: &AnyPosition,
        (mv, ply): (Move, usize),
        best: &Outlook,
        played: &Outlook,
    ) -> Self {
        let (mover, expected) = (position.side_to_move(), [best.expected(), played.expected()]);
        let loss = (1000.0 * (expected[0] - expected[1]).max(0.0)).round() / 1000.0;
        let points = best
            .lead
            .map(|lead| (10.0 * (lead - played.lead.unwrap_or(lead)).max(0.0)).round() / 10.0);
        let damage = loss.max(points.map_or(0.0, f64::from) / POINTS_PER_RESULT);
        // Where the game is for points, nobody is in a hurry to end it.
        let is_for_points = game.description.has_margin || position.prisoners().is_some();
        let is_missed =
            |&plies: &u32| played.wins_in().is_none_or(|it| it > plies && plies <= QUICK_WIN);
        Self {
            ply,
            label: label(&game.description, position, ply),
            mover,
            mv: position.move_name(mv, game.style),
            name: position.recorded_name(mv),
            line: position.name_line(&best.line, game.style),
            line_names: position.record_line(&best.line),
            expected,
            leads: best.lead.map(|it| [it, played.lead.unwrap_or(it)]),
            loss,
            points,
            damage,
            blame: BLAMES.into_iter().find(|it| damage >= it.0).map(|it| it.1),
            missed_win: best
                .wins_in()
                .filter(|_| !is_for_points)
                .filter(is_missed)
                .map(|it| it.div_ceil(2)),
        }
    }

    /// The first player's expected result, before the move and after it.
    pub fn for_first(&self) -> [f64; 2] {
        self.expected.map(|it| if self.mover == Side::First { it } else { 1.0 - it })
    }
}

/// A game and its verdicts.
pub struct Review {
    pub game: LegalGame,
    /// In the order of play. An interrupt leaves out those of the first moves.
    pub verdicts: Vec<Verdict>,
}

impl Review {
    /// How well `side` has played, in percent. It lies halfway between the mean of its moves'
    /// accuracies and their harmonic mean, so that many easy moves do not hide a blunder.
    pub fn accuracy(&self, side: Side) -> f64 {
        let own = self.verdicts.iter().filter(|it| it.mover == side);
        let each = Vec::from_iter(own.map(|it| libm::exp2(-it.damage / HALF_ACCURACY)));
        if each.is_empty() {
            return 100.0;
        }
        let mean = each.iter().sum::<f64>() / each.len() as f64;
        let harmonic = each.len() as f64 / each.iter().map(|it| it.recip()).sum::<f64>();
        (50.0 * (mean + harmonic)).round()
    }
}
