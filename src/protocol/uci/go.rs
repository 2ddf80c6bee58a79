//! The parameters of `go`. As UCI asks, what cannot be read is skipped, here with a notice.

use std::time::Duration;

use anyhow::{Result, bail};
use nom::Parser;
use nom::combinator::{opt, verify};

use crate::engine::AnyPosition;
use crate::game::{Error, ErrorKind, Move, Side, quote};
use crate::protocol::words::{Parsed, expect, message, number, one_of, word, words_before};
use crate::protocol::{Protocol, uai};
use crate::search::{Clock, Goal, Limits};

/// The most notices for one `go`, so that a line of garbage cannot cause a flood.
const MOST_NOTICES: usize = 8;

/// What a `go` asks for.
#[derive(Debug, Default)]
pub struct Go<'a> {
    limits: Limits,
    times: [Option<Duration>; 2],
    increments: [Duration; 2],
    moves_to_go: Option<u32>,
    /// The longest mate to look for, in plies.
    mate: Option<u32>,
    search_moves: &'a str,
    pub is_traced: bool,
    pub may_resign: bool,
    /// The words after `review`, which come last.
    pub review: Option<&'a str>,
    /// What was skipped, and why.
    pub notices: Vec<String>,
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
    Trace,
    MayResign,
    Review,
}

impl Parameter {
    /// What it means in `protocol`, where it was called `name`. In UAI the first player is Black.
    fn under(self, protocol: Protocol, name: &str) -> Self {
        let name = name.to_ascii_lowercase();
        let side = Side::BOTH.into_iter().find(|&it| name.starts_with(uai::clock_letter(it)));
        match (self, side.filter(|_| protocol == Protocol::Uai)) {
            (Self::Time(_), Some(side)) => Self::Time(side),
            (Self::Increment(_), Some(side)) => Self::Increment(side),
            _ => self,
        }
    }
}

const PARAMETERS: [(&str, Parameter); 20] = [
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
    ("trace", Parameter::Trace),
    ("mayresign", Parameter::MayResign),
    ("review", Parameter::Review),
];

/// Parses a time. An overrun clock's negative time becomes 1 ns, since zero may be a placeholder.
fn milliseconds(input: &str) -> Parsed<'_, Duration> {
    let duration = |time: f64| {
        Duration::try_from_secs_f64(time.min(1e15) / 1000.0).unwrap_or(Duration::from_nanos(1))
    };
    expect(
        "a whole number of milliseconds",
        verify(number, |time: &f64| time.is_finite()).map(duration),
    )(input)
}

fn count(input: &str) -> Parsed<'_, u64> {
    expect("a whole number, 0 or more", number)(input)
}

fn small_count(input: &str) -> Parsed<'_, u32> {
    count.map(|count| count.min(1 << 20) as u32).parse(input)
}

impl<'a> Go<'a> {
    /// Parses the text after `go`. `protocol` says whether `mate` counts moves or plies. Fails only if the
    /// command tried to set a limit, and no limit could be read.
    pub fn parse(mut text: &'a str, protocol: Protocol) -> Result<Self> {
        use Parameter::{Depth, Mate, MoveTime, Nodes, Time};
        let (mut go, mut bad_limit) = (Self::default(), None);
        while let Ok((rest, name)) = word(text) {
            let Ok((_, parameter)) = one_of(&PARAMETERS)(name) else {
                go.notice(format!("{} is skipped: it is no parameter of go", quote(name)));
                text = rest;
                continue;
            };
            let parameter = parameter.under(protocol, name);
            text = match go.read(parameter, rest, protocol) {
                Ok((rest, ())) => rest,
                Err(error) => {
                    let cause = message(error);
                    go.notice(format!("{} is skipped: {cause}", quote(name)));
                    if matches!(parameter, Time(_) | Depth | Nodes | Mate | MoveTime) {
                        bad_limit.get_or_insert(cause);
                    }
                    let value =
                        verify(word, |value: &str| one_of(&PARAMETERS)(value).is_err()).parse(rest);
                    value.map_or(rest, |(rest, _)| rest)
                }
            };
        }
        match bad_limit {
            Some(cause) if !go.has_real_limit() => bail!(cause),
            _ => Ok(go.without_placeholders()),
        }
    }

    fn notice(&mut self, text: String) {
        if self.notices.len() < MOST_NOTICES {
            self.notices.push(text);
        }
    }

    fn read(&mut self, parameter: Parameter, input: &'a str, protocol: Protocol) -> Parsed<'a, ()> {
        let limits = &mut self.limits;
        match parameter {
            Parameter::SearchMoves => {
                let names = PARAMETERS.map(|(name, _)| name);
                let moves = verify(words_before(&names), |moves: &str| !moves.is_empty());
                expect("a move", moves).map(|moves| self.search_moves = moves).parse(input)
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
                    |n: u32| if protocol == Protocol::Ugi { n } else { (2 * n).saturating_sub(1) };
                small_count.map(|n| self.mate = Some(plies(n))).parse(input)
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
            Parameter::MayResign => {
                self.may_resign = true;
                Ok((input, ()))
            }
            Parameter::Review => {
                self.review = Some(input);
                Ok(("", ()))
            }
            Parameter::Trace => {
                self.is_traced = true;
                Ok((input, ()))
            }
            Parameter::Solve => {
                let goal = one_of(&[("wdl", Goal::SolveWdl), ("margin", Goal::SolveMargin)]);
                opt(goal)
                    .map(|goal| (limits.goal, self.mate) = (goal.unwrap_or(Goal::Solve), None))
                    .parse(input)
            }
        }
    }

    fn has_real_clock(&self) -> bool {
        self.times.iter().any(|&time| time > Some(Duration::ZERO))
    }

    fn has_real_limit(&self) -> bool {
        let Limits { depth, nodes, movetime, infinite, .. } = self.limits;
        let counts = depth > Some(0) || nodes > Some(0) || self.mate > Some(0);
        counts || movetime > Some(Duration::ZERO) || infinite || self.has_real_clock()
    }

    /// Some clients send every limit, with a zero for those that they do not want.
    fn without_placeholders(mut self) -> Self {
        if self.has_real_limit() {
            self.limits.depth.take_if(|depth| *depth == 0);
            self.limits.nodes.take_if(|nodes| *nodes == 0);
            self.limits.movetime.take_if(|time| time.is_zero());
            self.mate.take_if(|plies| *plies == 0);
            if !self.has_real_clock() && self.increments == [Duration::ZERO; 2] {
                self.times = [None; 2];
            }
        }
        self
    }

    /// The legal moves among `searchmoves`. Fails if some were given and none is legal.
    pub fn legal_moves(&mut self, position: &AnyPosition, protocol: Protocol) -> Result<Vec<Move>> {
        let (mut moves, mut first_error) = (Vec::new(), None);
        for text in protocol.read_moves(self.search_moves).split_whitespace() {
            match position.read_move(text) {
                Ok(mv) if moves.contains(&mv) => {}
                Ok(mv) => moves.push(mv),
                Err(error) => {
                    self.notice(format!("{} in searchmoves is skipped: {error:#}", quote(text)));
                    first_error.get_or_insert_with(|| {
                        Error::new(
                            ErrorKind::IllegalMove,
                            format!("illegal move {} in searchmoves", quote(text)),
                        )
                        .because(error)
                        .into()
                    });
                }
            }
        }
        first_error.filter(|_| moves.is_empty()).map_or(Ok(moves), Err)
    }

    /// The limits when `side` is to move. If only the opponent's clock is given, that is used.
    pub fn limits(&self, side: Side) -> Limits {
        let clock = |side: Side| {
            let (increment, moves_to_go) = (self.increments[side.index()], self.moves_to_go);
            Some(Clock {
                time: self.times[side.index()]?,
                increment,
                moves_to_go,
                ..Clock::default()
            })
        };
        let goal = self.mate.map_or(self.limits.goal, |plies| Goal::Mate(plies.max(1)));
        Limits { goal, clock: clock(side).or_else(|| clock(!side)), ..self.limits }
    }
}
