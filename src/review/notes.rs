//! The notes that a review writes into a record, and how a later review knows them again.

use super::{LegalGame, Review, Verdict};
use crate::game::{RecordFormat, Side};
use crate::records::{Blame, Note};

/// The sentences of [`note`], where `*` stands for any part of a word.
const ON_MOVES: [&str; 5] = [
    "*'s *: * points are lost. Better is *.",
    "*'s *: from *% to *%. Better is *.",
    "*'s *: from *% to *%, and * points are lost. Better is *.",
    "*'s *: from *% to *%, and a * in * is missed. Better is *.",
    "*'s *: a * in * is missed. Better is *.",
];
/// Those of [`summary`]. Records that were reviewed by the first release have no accuracy.
const ON_GAME: [&str; 3] = [
    "*: * move*, mean loss *, accuracy *%, * inaccurac*, * mistake*, * blunder*.",
    "*: * move*, mean loss *, * inaccurac*, * mistake*, * blunder*.",
    "The review was interrupted after * of * moves.",
];

/// One for each move, and then one on the whole game.
pub fn notes(review: &Review) -> Vec<Note> {
    let mut notes = vec![Note::default(); review.game.plies];
    for verdict in &review.verdicts {
        notes[verdict.ply - 1] = note(review, verdict).unwrap_or_default();
    }
    notes.push(Note { comment: summary(review).join(" "), ..Note::default() });
    notes
}

fn note(review: &Review, verdict: &Verdict) -> Option<Note> {
    let [before, after] = verdict.expected.map(|it| 100.0 * it);
    let fall = |blame| format!("{}: from {before:.0}% to {after:.0}%", words(blame)[0]);
    let fault = match (verdict.blame, missed(&review.game, verdict)) {
        (Some(blame), Some(missed)) => format!("{}, and {missed}", fall(blame)),
        (Some(blame), None) => match verdict.points.filter(|&it| it > 0.0) {
            Some(points) if after.round() >= before.round() => {
                format!("{}: {points:.1} points are lost", words(blame)[0])
            }
            Some(points) => format!("{}, and {points:.1} points are lost", fall(blame)),
            None => fall(blame),
        },
        (None, missed) => format!("slip: {}", missed?),
    };
    let (side, better) = (side_name(&review.game, verdict.mover), verdict.line_names.first()?);
    let comment = format!("{side}'s {fault}. Better is {better}.");
    Some(Note { blame: verdict.blame, comment, variation: verdict.line_names.clone() })
}

/// The note of a review that `text` begins with, after the text that follows it.
pub fn recognise(text: &str) -> Option<(&str, Note)> {
    if let Some((rest, _)) = ON_GAME.iter().find_map(|it| fit(text, it)) {
        return Some((rest, Note::default()));
    }
    let (rest, gaps) = ON_MOVES.iter().find_map(|it| fit(text, it))?;
    let blames = [Blame::Inaccuracy, Blame::Mistake, Blame::Blunder];
    let blame = blames.into_iter().find(|&it| words(it)[0] == gaps[1]);
    let note = Note { blame, comment: String::new(), variation: vec![gaps.last()?.to_string()] };
    (blame.is_some() || gaps[1] == "slip").then_some((rest, note))
}

/// If `text` begins with the words of `pattern`: the text after them, and what each `*` stands for.
fn fit<'a>(mut text: &'a str, pattern: &str) -> Option<(&'a str, Vec<&'a str>)> {
    let mut gaps = Vec::new();
    for (index, wanted) in pattern.split(' ').enumerate() {
        // A line may have been broken between any two words.
        let start = if index == 0 { text } else { text.trim_start() };
        let word;
        (word, text) = start.split_at(start.find(char::is_whitespace).unwrap_or(start.len()));
        match wanted.split_once('*') {
            Some((before, after)) => gaps.push(word.strip_prefix(before)?.strip_suffix(after)?),
            None if word == wanted => {}
            None => return None,
        }
    }
    Some((text, gaps))
}

/// For one, and for several.
pub fn words(blame: Blame) -> [&'static str; 2] {
    match blame {
        Blame::Inaccuracy => ["inaccuracy", "inaccuracies"],
        Blame::Mistake => ["mistake", "mistakes"],
        Blame::Blunder => ["blunder", "blunders"],
    }
}

/// The forced win that a move has missed, in words.
pub fn missed(game: &LegalGame, verdict: &Verdict) -> Option<String> {
    // The games that chess's GUIs play, and that are recorded as chess is, end in checkmate.
    let has_mates =
        game.description.record == RecordFormat::Pgn && game.description.variant.is_some();
    let win = if has_mates { "mate" } else { "win" };
    verdict.missed_win.map(|moves| format!("a {win} in {moves} is missed"))
}

pub fn side_name(game: &LegalGame, side: Side) -> &str {
    &game.description.sides[side.index()]
}

/// A line for each side, and one more if the review was interrupted.
pub fn summary(review: &Review) -> Vec<String> {
    let (done, all) = (review.verdicts.len(), review.game.plies);
    let warning =
        (done < all).then(|| format!("The review was interrupted after {done} of {all} moves."));
    let sides = Side::BOTH.map(|side| {
        let own = || review.verdicts.iter().filter(move |it| it.mover == side);
        let tally =
            |count: usize, words: [&str; 2]| format!("{count} {}", words[usize::from(count != 1)]);
        let blames = [Blame::Inaccuracy, Blame::Mistake, Blame::Blunder]
            .map(|blame| tally(own().filter(|it| it.blame == Some(blame)).count(), words(blame)));
        format!(
            "{}: {}, mean loss {:.3}, accuracy {}%, {}.",
            side_name(&review.game, side),
            tally(own().count(), ["move", "moves"]),
            own().fold(0.0, |sum, it| sum + it.loss) / own().count().max(1) as f64,
            review.accuracy(side),
            blames.join(", ")
        )
    });
    sides.into_iter().chain(warning).collect()
}
