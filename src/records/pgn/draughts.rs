//! PDN, the PGN of draughts. `GameType` names its game, and `1-0` is the first player's win.

use std::fmt::Display;

use anyhow::{Context, Result, ensure};
use nom::character::complete::{char, digit1, one_of, satisfy, space0};
use nom::combinator::{not, opt, recognize, verify};
use nom::multi::many1_count;
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::Document;
use super::syntax::Token;
use crate::engine::Registry;
use crate::game::{Outcome, quote};
use crate::records::Manner;

/// The tag that numbers the kind of draughts.
pub const GAME_TYPE: &str = "GameType";
/// Files of English draughts mostly have no such tag.
const ENGLISH: u8 = 21;
/// The glyph of the one move that holds the game. Draughts marks it with a star.
pub const ONLY_MOVE: u32 = 7;

/// Squares joined by `-` or `x`, without the spaces that line them up or the comma of a book.
pub fn padded_move(text: &str) -> IResult<&str, String, ()> {
    let square = || verify(digit1, |digits: &str| digits.len() <= 2);
    let legs = many1_count((space0, one_of("-x×–"), space0, square()));
    let end =
        (opt(char(',')), not(satisfy(|it| !it.is_whitespace() && !"{}()[;$!?*".contains(it))));
    let plain = |name: &str| name.replace([' ', '\t'], "").replace('×', "x").replace('–', "-");
    terminated(recognize((square(), legs)), end).map(plain).parse(text)
}

/// Whether `word` begins with what has the form of a move. Castling with zeros has not.
pub fn is_move(word: &str) -> bool {
    padded_move(word).is_ok_and(|(_, name)| !name.starts_with("0-"))
}

/// The numbers that PDN gives to kinds of draughts. Some of them name their squares as chess does.
const KINDS: std::ops::RangeInclusive<u8> = 20..=41;

/// The number in the tag [`GAME_TYPE`]. Some chess programs have a tag of this name too, with a word in it.
pub fn stated_type(document: &Document) -> Option<u8> {
    document.tag(GAME_TYPE)?.split(',').next()?.trim().parse().ok()
}

/// The game that a `document` without a `Variant` is of, if it is PDN. `usual` is the game that is
/// meant where a file names none.
pub fn identify(
    document: &Document,
    games: &Registry,
    usual: Option<&str>,
) -> Result<Option<String>> {
    let named = |number| games.descriptions().find(|it| it.pdn_type == Some(number));
    let stated = stated_type(document);
    // Othello's count of discs has the form of a move, and comes first in a game with no moves.
    let is_discs = |word| document.tag("Result") == Some(word) && read_points(word).is_none();
    let looks_like_it = document.tag("FEN").is_some_and(|fen| fen.get(1..2) == Some(":"))
        || document.main_line().next().is_some_and(|it| is_move(it.1) && !is_discs(it.1));
    let usual_type = usual.and_then(|name| games.look_up(name).ok()?.1.pdn_type);
    let refusal = |kind: &dyn Display| {
        format!("its {GAME_TYPE} is {kind}, a kind of draughts that is not played here")
    };
    Ok(match stated {
        Some(_) if stated == usual_type => usual.map(Into::into),
        Some(number) if looks_like_it || KINDS.contains(&number) || named(number).is_some() => {
            Some(named(number).with_context(|| refusal(&number))?.family.clone())
        }
        None if looks_like_it && usual.is_none() => {
            let kind = document.tag(GAME_TYPE).unwrap_or_default();
            ensure!(may_be_english(kind), refusal(&quote(kind)));
            named(ENGLISH).map(|it| it.family.clone())
        }
        _ => None,
    })
}

/// Whether a [`GAME_TYPE`] in words names no other kind of draughts, as `Russian` would.
fn may_be_english(kind: &str) -> bool {
    let words = [
        "", "english", "anglo", "american", "british", "straight", "checkers", "draughts",
        "standard",
    ];
    kind.to_lowercase().split(|it: char| !it.is_alphanumeric()).all(|word| words.contains(&word))
}

/// A result in the two points that a game is worth in some countries.
pub fn read_points(text: &str) -> Option<(Outcome, Manner)> {
    let lead = ["0-2", "1-1", "2-0"].iter().position(|&it| it == text)? as i32 - 1;
    Some((Outcome::of_lead(lead), Manner::Unstated))
}

/// Turns the habits of PDN's writers into one token for each move.
pub fn tidy(document: &mut Document) {
    // `0-0` says that both sides have forfeited.
    let last =
        document.main_line().last().filter(|it| read_points(it.1).is_some() || it.1 == "0-0");
    if let Some((index, points)) = last {
        document.result = Some(points.into());
        document.tokens.remove(index);
    }
    for name in document.moves_mut() {
        if name.len() == 4 && name.bytes().all(|it| it.is_ascii_digit()) {
            name.insert(2, '-');
        }
    }
    // A multiple jump may be written leg by leg: `11x18 18x25`. No reply can start where it landed.
    document.tokens.dedup_by(|next, before| {
        let (Token::Move(before), Token::Move(next)) = (before, next) else { return false };
        let legs = before.rsplit_once('x').zip(next.split_once('x'));
        let rest = legs.filter(|(before, next)| before.1 == next.0).map(|(_, next)| next.1);
        rest.map(|rest| *before += &format!("x{rest}")).is_some()
    });
}
