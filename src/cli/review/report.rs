//! A review in words, and as JSON.

use serde::Serialize;

use super::games::Game;
use super::verdict::{Review, Verdict};
use crate::cli::batch::json_line;
use crate::records::{Blame, Note};
use crate::traits::{Outcome, Side};

#[derive(Serialize)]
struct Object<'a> {
    game: usize,
    ply: usize,
    #[serde(rename = "move")]
    mv: &'a str,
    best: Option<&'a String>,
    loss: f64,
    judgement: Option<&'static str>,
    expected: f64,
    pv: &'a [String],
}

pub fn json(game: &Game, verdict: &Verdict) -> String {
    let Verdict { ply, ref mv, loss, ref line, .. } = *verdict;
    let (judgement, expected) =
        (verdict.blame.map(|it| words(it)[0]), (1000.0 * verdict.expected[1]).round() / 1000.0);
    json_line(Object {
        game: game.number,
        ply,
        mv,
        best: line.first(),
        loss,
        judgement,
        expected,
        pv: line,
    })
}

/// For one, and for several.
pub fn words(blame: Blame) -> [&'static str; 2] {
    match blame {
        Blame::Inaccuracy => ["inaccuracy", "inaccuracies"],
        Blame::Mistake => ["mistake", "mistakes"],
        Blame::Blunder => ["blunder", "blunders"],
    }
}

fn side_name(game: &Game, side: Side) -> &str {
    &game.description.sides[side.index()]
}

/// The players, and then the terms and the result.
pub fn title(game: &Game) -> [String; 2] {
    let [first, second] = Side::BOTH
        .map(|side| game.record.players[side.index()].as_deref().unwrap_or(side_name(game, side)));
    let result = match game.record.result {
        Some((Outcome::Win(side), _)) => format!(", won by {}", side_name(game, side)),
        Some((Outcome::Draw, _)) => ", drawn".into(),
        None => String::new(),
    };
    [format!("Game {}: {first} - {second}", game.number), format!("({}){result}", game.terms)]
        .map(|text| text.replace(char::is_control, " "))
}

pub fn heading(game: &Game) -> String {
    format!(
        "{}\n{:<7}{:<8}{:<8}{:>7}{:>7}\n",
        title(game).join(" "),
        "",
        "side",
        "move",
        side_name(game, Side::First),
        "loss"
    )
}

pub fn row(game: &Game, verdict: &Verdict) -> String {
    let Verdict { label, name, loss, .. } = verdict;
    let (side, percent) = (side_name(game, verdict.mover), 100.0 * verdict.for_first()[1]);
    let points = verdict.points.map_or(String::new(), |it| format!("{it:6.1} points"));
    let remark =
        |blame| format!("  {}: better is {}", words(blame)[0], verdict.line_names.join(" "));
    let remark = verdict.blame.map_or(String::new(), remark);
    format!("{label:<7}{side:<8}{name:<8}{percent:6.0}%{loss:7.2}{points}{remark}\n")
}

/// A line for each side, and one more if the review was interrupted.
pub fn summary(Review { game, verdicts, .. }: &Review) -> Vec<String> {
    let (done, all) = (verdicts.iter().flatten().count(), game.plies);
    let warning =
        (done < all).then(|| format!("The review was interrupted after {done} of {all} moves."));
    let sides = Side::BOTH.map(|side| {
        let own = || verdicts.iter().flatten().filter(move |it| it.mover == side);
        let tally =
            |count: usize, words: [&str; 2]| format!("{count} {}", words[usize::from(count != 1)]);
        let blames = [Blame::Inaccuracy, Blame::Mistake, Blame::Blunder]
            .map(|blame| tally(own().filter(|it| it.blame == Some(blame)).count(), words(blame)));
        let mean = own().fold(0.0, |sum, it| sum + it.loss) / own().count().max(1) as f64;
        let moves = tally(own().count(), ["move", "moves"]);
        format!("{}: {moves}, mean loss {mean:.3}, {}.", side_name(game, side), blames.join(", "))
    });
    sides.into_iter().chain(warning).collect()
}

/// One for each move, and then one on the whole game.
pub fn notes(review: &Review) -> Vec<Note> {
    let note = |verdict: &Verdict| {
        let (blame, [before, after]) = (verdict.blame?, verdict.expected.map(|it| 100.0 * it));
        let comment = format!(
            "{}'s {}: from {before:.0}% to {after:.0}%. Better is {}.",
            side_name(&review.game, verdict.mover),
            words(blame)[0],
            verdict.line_names.first()?,
        );
        Some(Note { blame: Some(blame), comment, variation: verdict.line_names.clone() })
    };
    let notes = review.verdicts.iter().map(|it| it.as_ref().and_then(note).unwrap_or_default());
    notes.chain([Note { comment: summary(review).join(" "), ..Note::default() }]).collect()
}
