//! The grammar of UCI, UGI and UAI.

use anyhow::Result;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value, verify};
use nom::sequence::preceded;

use crate::games::chess::mask_quotes;
use crate::protocol::Protocol;
use crate::protocol::words::{Parsed, expect, keyword, number, one_of, parse_all, words_before};

/// The deepest `go perft`.
const DEEPEST_PERFT: u32 = 400;

/// The word that a command begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    Hello(Protocol),
    NewGame(Protocol),
    IsReady,
    SetOption,
    Position,
    Go,
    Stop,
    PonderHit,
    Query,
    Study,
    Display,
    Evaluate,
    Help,
    /// A UCI command that this engine ignores.
    Ignored,
    Quit,
}

const VERBS: [(&str, Verb); 20] = [
    ("uci", Verb::Hello(Protocol::Uci)),
    ("ugi", Verb::Hello(Protocol::Ugi)),
    ("uai", Verb::Hello(Protocol::Uai)),
    ("ucinewgame", Verb::NewGame(Protocol::Uci)),
    ("uginewgame", Verb::NewGame(Protocol::Ugi)),
    ("uainewgame", Verb::NewGame(Protocol::Uai)),
    ("isready", Verb::IsReady),
    ("setoption", Verb::SetOption),
    ("position", Verb::Position),
    ("go", Verb::Go),
    ("stop", Verb::Stop),
    ("ponderhit", Verb::PonderHit),
    ("query", Verb::Query),
    ("study", Verb::Study),
    ("d", Verb::Display),
    ("eval", Verb::Evaluate),
    ("help", Verb::Help),
    ("debug", Verb::Ignored),
    ("register", Verb::Ignored),
    ("quit", Verb::Quit),
];

/// The line's verb, and the text after it. Unknown words before it are skipped, as UCI asks.
pub fn verb(line: &str) -> Option<(Verb, &str)> {
    let names = VERBS.map(|(name, _)| name);
    let (rest, (skipped, verb)) = (words_before(&names), one_of(&VERBS)).parse(line).ok()?;
    // `d` is also a move and `go` a game, so after unknown words they may be arguments, not commands.
    let is_argument = match verb {
        Verb::Display | Verb::Study | Verb::Evaluate | Verb::Help => !skipped.is_empty(),
        _ => skipped.split_whitespace().any(|word| word.eq_ignore_ascii_case("value")),
    };
    (!is_argument).then_some((verb, rest))
}

/// The name and the value in `name N [value V]`.
pub fn option(text: &str) -> Result<(&str, &str)> {
    let name = preceded(expect("'name'", keyword("name")), words_before(&["value"]));
    let value = opt(preceded(keyword("value"), words_before(&[]))).map(Option::unwrap_or_default);
    parse_all(text, (name, value))
}

/// The text before the word `moves`. An EPD's comment may have that word too, in quotes.
fn before_moves(input: &str) -> Parsed<'_, &str> {
    let masked = mask_quotes(input);
    let rest = words_before(&["moves"]).parse(&masked).map_or(0, |(rest, _)| rest.len());
    let (text, rest) = input.split_at(input.len() - rest);
    Ok((rest, text.trim()))
}

/// The FEN, if there is one, and the moves in `startpos|fen F [moves …]`.
pub fn position(text: &str) -> Result<(Option<&str>, &str)> {
    let fen = expect("a FEN", verify(before_moves, |fen: &str| !fen.is_empty()));
    let start = alt((value(None, keyword("startpos")), preceded(keyword("fen"), fen).map(Some)));
    let moves = alt((preceded(keyword("moves"), words_before(&[])), nom::combinator::eof));
    parse_all(text, (expect("'startpos' or 'fen'", start), expect("'moves'", moves)))
}

/// The depth, if the text after `go` asks for a perft.
pub fn perft(text: &str) -> Option<Result<u32>> {
    let (rest, _) = keyword("perft").parse(text).ok()?;
    let depth = verify(number, |&depth| depth <= DEEPEST_PERFT);
    Some(parse_all(rest, expect(&format!("a depth from 0 to {DEEPEST_PERFT}"), depth)))
}
