//! A review as a table, and as JSON.

use serde::Serialize;

use crate::app::cli::batch::json_line;
use crate::game::{Outcome, Side};
use crate::review::notes::{missed, side_name, summary, words};
use crate::review::{LegalGame, Review, Verdict};
use crate::text::printable;

#[derive(Serialize)]
struct Object<'a> {
    game: usize,
    ply: usize,
    #[serde(rename = "move")]
    mv: &'a str,
    best: Option<&'a String>,
    loss: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    points: Option<f32>,
    judgement: Option<&'static str>,
    expected: f64,
    pv: &'a [String],
    missed_mate: Option<u32>,
    accuracy: u32,
}

/// A line for each move.
pub fn json(review: &Review) -> String {
    let accuracies = Side::BOTH.map(|side| review.accuracy(side) as u32);
    let object = |verdict: &Verdict| {
        json_line(Object {
            game: review.game.number,
            ply: verdict.ply,
            mv: &verdict.mv,
            best: verdict.line.first(),
            loss: verdict.loss,
            points: verdict.points,
            judgement: verdict.blame.map(|it| words(it)[0]),
            expected: (1000.0 * verdict.expected[1]).round() / 1000.0,
            pv: &verdict.line,
            missed_mate: verdict.missed_win,
            accuracy: accuracies[verdict.mover.index()],
        })
    };
    review.verdicts.iter().map(object).collect()
}

/// The players, and then the terms and the result.
pub fn title(game: &LegalGame) -> [String; 2] {
    let [first, second] = Side::BOTH
        .map(|side| game.record.players[side.index()].as_deref().unwrap_or(side_name(game, side)));
    let result = match game.record.result {
        Some((Outcome::Win(side), _)) => format!(", won by {}", side_name(game, side)),
        Some((Outcome::Draw, _)) => ", drawn".into(),
        None => String::new(),
    };
    [format!("Game {}: {first} - {second}", game.number), format!("({}){result}", game.terms)]
        .map(printable)
}

/// The heading, a row for each move, and the summary.
pub fn table(review: &Review) -> String {
    let (game, first) = (&review.game, side_name(&review.game, Side::First));
    let columns = format!("{:<7}{:<8}{:<8}{first:>7}{:>7}", "", "side", "move", "loss");
    let rows = review.verdicts.iter().map(|verdict| row(game, verdict));
    let lines = [title(game).join(" "), columns].into_iter().chain(rows).chain(summary(review));
    Vec::from_iter(lines).join("\n") + "\n\n"
}

fn row(game: &LegalGame, verdict: &Verdict) -> String {
    let Verdict { label, name, loss, .. } = verdict;
    let (side, percent) = (side_name(game, verdict.mover), 100.0 * verdict.for_first()[1]);
    let points = verdict.points.map_or(String::new(), |it| format!("{it:6.1} points"));
    let remark = match (verdict.blame.map(|it| words(it)[0]), missed(game, verdict)) {
        (None, None) => String::new(),
        (blame, missed) => {
            let (fault, line) = (blame.unwrap_or("slip"), verdict.line_names.join(" "));
            let missed = missed.map_or(String::new(), |it| format!(" ({it})"));
            format!("  {fault}: better is {line}{missed}")
        }
    };
    format!("{label:<7}{side:<8}{name:<8}{percent:6.0}%{loss:7.2}{points}{remark}")
}
