//! Chess moves with the pieces' letters of other languages, such as the Dutch `Pf3` for `Nf3`.

use std::collections::BTreeSet;

use anyhow::{Result, bail};

use super::Document;
use super::syntax::NULL_MOVES;
use crate::engine::Registry;
use crate::records::trial;
use crate::records::trial::Trial;

/// Each language's letters for the king, the queen, the rook, the bishop and the knight.
const LANGUAGES: [(&str, &str); 11] = [
    ("English", "KQRBN"),
    ("Dutch", "KDTLP"),
    ("German", "KDTLS"),
    ("French", "RDTFC"),
    ("Spanish", "RDTAC"),
    ("Portuguese", "RDTBC"),
    ("Romanian", "RDTNC"),
    ("Czech", "KDVSJ"),
    ("Polish", "KHWGS"),
    ("Hungarian", "KVBFH"),
    ("Finnish", "KDTLR"),
];
const ENGLISH: &str = LANGUAGES[0].1;

/// The capitals in a move that can stand only for pieces. One in capitals throughout has none.
fn piece_letters(name: &str) -> impl Iterator<Item = char> {
    let has_file = name.contains(|it| matches!(it, 'a'..='h'));
    name.chars().filter(move |it| has_file && it.is_ascii_uppercase() && *it != 'X')
}

fn in_english(name: &str, letters: &str) -> String {
    let english = |symbol| letters.find(symbol).map_or(symbol, |at| ENGLISH.as_bytes()[at].into());
    if piece_letters(name).next().is_some() {
        name.chars().map(english).collect()
    } else {
        name.into()
    }
}

/// Rewrites the moves of a game of chess in English. Of the languages that have all its letters, it
/// is in the one under which most of its moves are legal. If English has them all, it is English, so
/// that a slip of the pen is not taken for a foreign move.
pub fn translate(document: &mut Document, games: &Registry, chess960: bool) -> Result<()> {
    let names = document.main_line().map(|it| it.1).take_while(|it| !NULL_MOVES.contains(it));
    let names = Vec::from_iter(names);
    let mut used = BTreeSet::from_iter(document.main_line().flat_map(|it| piece_letters(it.1)));
    if used.is_empty() {
        used.extend(document.moves().flat_map(piece_letters));
    }
    let has_all = |letters: &str| used.iter().all(|&it| letters.contains(it));
    if has_all(ENGLISH) {
        return Ok(());
    }
    let Some(start) = trial::start(games, "chess", document.tag("FEN"), chess960) else {
        return Ok(());
    };
    let try_in = |letters: &str| {
        Trial::new(start.clone(), &Vec::from_iter(names.iter().map(|it| in_english(it, letters))))
    };
    let fitting = LANGUAGES.iter().filter(|it| has_all(it.1));
    let mut trials =
        Vec::from_iter(fitting.map(|&(name, letters)| (name, letters, try_in(letters))));
    // English has some forms with other capitals: `Pe4`, and `E4xd5`.
    let most = trials.iter().map(|it| it.2.legal).max().filter(|&it| it >= try_in(ENGLISH).legal);
    trials.retain(|it| Some(it.2.legal) == most);
    let Some((language, letters, trial)) = trials.first() else { return Ok(()) };
    let differs = |other: &Trial| other.moves[..other.legal] != trial.moves[..trial.legal];
    if let Some((other, ..)) = trials.iter().find(|it| differs(&it.2)) {
        bail!(
            "its pieces' letters could be {language} or {other}, and mean different moves in each"
        );
    }
    document.moves_mut().for_each(|name| *name = in_english(name, letters));
    Ok(())
}
