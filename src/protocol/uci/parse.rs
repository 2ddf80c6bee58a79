//! The grammar of UCI and UGI.

use std::time::Duration;

use anyhow::Result;
use nom::Parser;
use nom::branch::alt;
use nom::combinator::{opt, value, verify};
use nom::sequence::preceded;

use crate::game::Side;
use crate::protocol::Protocol;
use crate::protocol::words::{
    Parsed, expect, keyword, number, one_of, parse_all, word, words_before,
};
use crate::search::{Clock, Goal, Limits};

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
    Display,
    Help,
    /// Part of UCI, and of no use here.
    Ignored,
    Quit,
}

const VERBS: [(&str, Verb); 16] = [
    ("uci", Verb::Hello(Protocol::Uci)),
    ("ugi", Verb::Hello(Protocol::Ugi)),
    ("ucinewgame", Verb::NewGame(Protocol::Uci)),
    ("uginewgame", Verb::NewGame(Protocol::Ugi)),
    ("isready", Verb::IsReady),
    ("setoption", Verb::SetOption),
    ("position", Verb::Position),
    ("go", Verb::Go),
    ("stop", Verb::Stop),
    ("ponderhit", Verb::PonderHit),
    ("query", Verb::Query),
    ("d", Verb::Display),
    ("help", Verb::Help),
    ("debug", Verb::Ignored),
    ("register", Verb::Ignored),
    ("quit", Verb::Quit),
];

/// The line's verb, and the text after it. Unknown words before it are skipped, as UCI asks.
pub fn verb(line: &str) -> Option<(Verb, &str)> {
    let names = VERBS.map(|(name, _)| name);
    let (rest, (skipped, verb)) = (words_before(&names), one_of(&VERBS)).parse(line).ok()?;
    // `d` is also a move and `go` a game, so in a mistyped line they may be no command.
    let is_argument = match verb {
        Verb::Display | Verb::Help => !skipped.is_empty(),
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

/// The FEN, if there is one, and the moves in `startpos|fen F [moves …]`.
pub fn position(text: &str) -> Result<(Option<&str>, &str)> {
    let fen = expect("a FEN", verify(words_before(&["moves"]), |fen: &str| !fen.is_empty()));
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

/// The parameters of `go`.
#[derive(Debug, Default)]
pub struct Go<'a> {
    limits: Limits,
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
    /// The text of `searchmoves`.
    pub only: &'a str,
}

#[derive(Clone, Copy)]
enum Parameter {
    SearchMoves,
    Time(Side),
    Increment(Side),
    MovesToGo,
    Depth,
    Nodes,
    Mate,
    MoveTime,
    Infinite,
    Ponder,
    Solve,
}

const PARAMETERS: [(&str, Parameter); 17] = [
    ("searchmoves", Parameter::SearchMoves),
    ("wtime", Parameter::Time(Side::First)),
    ("btime", Parameter::Time(Side::Second)),
    ("p1time", Parameter::Time(Side::First)),
    ("p2time", Parameter::Time(Side::Second)),
    ("winc", Parameter::Increment(Side::First)),
    ("binc", Parameter::Increment(Side::Second)),
    ("p1inc", Parameter::Increment(Side::First)),
    ("p2inc", Parameter::Increment(Side::Second)),
    ("movestogo", Parameter::MovesToGo),
    ("depth", Parameter::Depth),
    ("nodes", Parameter::Nodes),
    ("mate", Parameter::Mate),
    ("movetime", Parameter::MoveTime),
    ("infinite", Parameter::Infinite),
    ("ponder", Parameter::Ponder),
    ("solve", Parameter::Solve),
];

/// A time. A clock that has run over is negative, and counts as empty.
fn milliseconds(input: &str) -> Parsed<'_, Duration> {
    let time = number.map(|time: i64| Duration::from_millis(time.max(0) as u64));
    expect("a whole number of milliseconds", time)(input)
}

fn count(input: &str) -> Parsed<'_, u64> {
    expect("a whole number, 0 or more", number)(input)
}

fn small_count(input: &str) -> Parsed<'_, u32> {
    count.map(|count| count.min(1 << 20) as u32).parse(input)
}

impl<'a> Go<'a> {
    /// Reads the text after `go`. `protocol` says whether `mate` counts moves or plies.
    pub fn parse(text: &'a str, protocol: Protocol) -> Result<Self> {
        parse_all(text, |mut input: &'a str| {
            let mut go = Self::default();
            while word(input).is_ok() {
                let (rest, parameter) = expect("a parameter of go", one_of(&PARAMETERS))(input)?;
                (input, ()) = go.read(parameter, rest, protocol)?;
            }
            Ok((input, go))
        })
    }

    fn read(&mut self, parameter: Parameter, input: &'a str, protocol: Protocol) -> Parsed<'a, ()> {
        let limits = &mut self.limits;
        match parameter {
            Parameter::SearchMoves => {
                let names = PARAMETERS.map(|(name, _)| name);
                let moves = verify(words_before(&names), |moves: &str| !moves.is_empty());
                expect("a move", moves).map(|moves| self.only = moves).parse(input)
            }
            Parameter::Time(side) => {
                milliseconds.map(|time| self.times[side.index()] = Some(time)).parse(input)
            }
            Parameter::Increment(side) => {
                milliseconds.map(|time| self.increments[side.index()] = time).parse(input)
            }
            Parameter::MovesToGo => {
                small_count.map(|n| self.moves_to_go = Some(n).filter(|&n| n > 0)).parse(input)
            }
            Parameter::Depth => small_count.map(|n| limits.depth = Some(n)).parse(input),
            Parameter::Nodes => count.map(|n| limits.nodes = Some(n)).parse(input),
            Parameter::Mate => {
                let plies =
                    |n: u32| if protocol == Protocol::Uci { 2 * n.max(1) - 1 } else { n.max(1) };
                small_count.map(|n| limits.goal = Goal::Mate(plies(n))).parse(input)
            }
            Parameter::MoveTime => {
                milliseconds.map(|time| limits.movetime = Some(time)).parse(input)
            }
            Parameter::Infinite => {
                limits.infinite = true;
                Ok((input, ()))
            }
            Parameter::Ponder => {
                limits.ponder = true;
                Ok((input, ()))
            }
            Parameter::Solve => opt(keyword("wdl"))
                .map(|wdl| limits.goal = wdl.map_or(Goal::Solve, |_| Goal::SolveWdl))
                .parse(input),
        }
    }

    /// The limits when `side` is to move. Given only the opponent's clock, it goes by that.
    pub fn limits(&self, side: Side) -> Limits {
        let clock = |side: Side| {
            let (increment, moves_to_go) = (self.increments[side.index()], self.moves_to_go);
            Some(Clock { time: self.times[side.index()]?, increment, moves_to_go })
        };
        Limits { clock: clock(side).or_else(|| clock(!side)), ..self.limits }
    }
}
