//! The grammar of GTP 2.

use std::time::Duration;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{map_opt, opt, value, verify};
use nom::multi::many0;
use nom::sequence::preceded;

use crate::engine::read_komi;
use crate::protocol::words::{Parsed, keyword, number, one_of, parse_all, word};
use crate::traits::{Cell, Fate, Side};

/// A point, or `None` for a pass.
pub type Stone = (Side, Option<Cell>);

#[derive(Clone, Debug)]
pub enum Command<'a> {
    ProtocolVersion,
    Name,
    Version,
    Known(&'a str),
    List,
    Quit,
    ListGames,
    SetGame(&'a str),
    BoardSize(i64),
    Clear,
    Komi(i32),
    Play(Stone),
    Undo,
    Show,
    /// The number of stones, and whether the engine may choose where they go.
    Handicap(i64, bool),
    SetHandicap(Vec<Option<Cell>>),
    TimeSettings(Duration, Duration, u32),
    TimeLeft(Side, Duration, u32),
    Nodes(u64),
    Score,
    Status(Fate),
    Load(&'a str, Option<usize>),
    Think(Purpose, Option<Side>, Option<Duration>),
}

/// What a search is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Play,
    Suggest,
    Analyse,
    PlayAloud,
}

type Grammar = for<'a> fn(&'a str) -> Parsed<'a, Command<'a>>;

/// Every command, with the grammar of its arguments.
pub const COMMANDS: [(&str, Grammar); 27] = [
    ("protocol_version", |rest| Ok((rest, Command::ProtocolVersion))),
    ("name", |rest| Ok((rest, Command::Name))),
    ("version", |rest| Ok((rest, Command::Version))),
    ("known_command", |rest| word.map(Command::Known).parse(rest)),
    ("list_commands", |rest| Ok((rest, Command::List))),
    ("quit", |rest| Ok((rest, Command::Quit))),
    ("boardsize", |rest| number.map(Command::BoardSize).parse(rest)),
    ("clear_board", |rest| Ok((rest, Command::Clear))),
    ("komi", |rest| map_opt(word, read_komi).map(Command::Komi).parse(rest)),
    ("play", |rest| (colour, vertex).map(Command::Play).parse(rest)),
    ("genmove", |rest| {
        colour.map(|side| Command::Think(Purpose::Play, Some(side), None)).parse(rest)
    }),
    ("reg_genmove", |rest| {
        colour.map(|side| Command::Think(Purpose::Suggest, Some(side), None)).parse(rest)
    }),
    ("undo", |rest| Ok((rest, Command::Undo))),
    ("showboard", |rest| Ok((rest, Command::Show))),
    ("fixed_handicap", |rest| number.map(|count| Command::Handicap(count, false)).parse(rest)),
    ("place_free_handicap", |rest| number.map(|count| Command::Handicap(count, true)).parse(rest)),
    ("set_free_handicap", |rest| many0(vertex).map(Command::SetHandicap).parse(rest)),
    ("time_settings", |rest| {
        (seconds, seconds, number).map(|(a, b, c)| Command::TimeSettings(a, b, c)).parse(rest)
    }),
    ("time_left", |rest| {
        (colour, seconds, number).map(|(a, b, c)| Command::TimeLeft(a, b, c)).parse(rest)
    }),
    ("final_score", |rest| Ok((rest, Command::Score))),
    ("final_status_list", |rest| {
        let fates = [("alive", Fate::Alive), ("dead", Fate::Dead), ("seki", Fate::Seki)];
        one_of(&fates).map(Command::Status).parse(rest)
    }),
    ("loadsgf", file_and_move),
    ("lz-analyze", |rest| analysis(Purpose::Analyse, rest)),
    ("lz-genmove_analyze", |rest| analysis(Purpose::PlayAloud, rest)),
    ("plyad-nodes", |rest| number.map(Command::Nodes).parse(rest)),
    ("list_games", |rest| Ok((rest, Command::ListGames))),
    ("set_game", |rest| word(rest).map(|_| ("", Command::SetGame(rest.trim())))),
];

fn colour(input: &str) -> Parsed<'_, Side> {
    one_of(&[
        ("b", Side::First),
        ("black", Side::First),
        ("w", Side::Second),
        ("white", Side::Second),
    ])(input)
}

fn vertex(input: &str) -> Parsed<'_, Option<Cell>> {
    alt((value(None, keyword("pass")), map_opt(word, Cell::from_gtp).map(Some))).parse(input)
}

/// GTP has whole seconds, but fractions do no harm. A clock that has run over counts as empty.
fn seconds(input: &str) -> Parsed<'_, Duration> {
    let time = verify(number, |time: &f64| time.is_finite());
    time.map(|time: f64| Duration::from_secs_f64(time.clamp(0.0, 1e9))).parse(input)
}

/// `FILE [move number]`, where the file's name may hold spaces.
fn file_and_move(input: &str) -> Parsed<'_, Command<'_>> {
    word(input)?;
    let text = input.trim();
    let numbered = text
        .rsplit_once(char::is_whitespace)
        .and_then(|(path, end)| Some(Command::Load(path.trim_end(), Some(end.parse().ok()?))));
    Ok(("", numbered.unwrap_or(Command::Load(text, None))))
}

/// `[colour] [[interval] centiseconds]`
fn analysis(purpose: Purpose, input: &str) -> Parsed<'_, Command<'_>> {
    let interval = preceded(opt(keyword("interval")), number)
        .map(|time: u32| Duration::from_millis(10) * time);
    (opt(colour), opt(interval))
        .map(|(side, interval)| Command::Think(purpose, side, interval))
        .parse(input)
}

/// The line without control characters and its comment.
pub fn clean(line: &str) -> String {
    line.chars().take_while(|&c| c != '#').filter(|&c| c == '\t' || !c.is_control()).collect()
}

/// The command's id, which may be empty, its name, and the text after that.
pub fn split(line: &str) -> (&str, &str, &str) {
    let id = verify(word, |text: &str| text.bytes().all(|byte| byte.is_ascii_digit()));
    let (rest, (id, name)) = (opt(id), opt(word)).parse(line).unwrap_or_default();
    (id.unwrap_or_default(), name.unwrap_or_default(), rest)
}

pub fn is_known(name: &str) -> bool {
    COMMANDS.iter().any(|&(known, _)| known == name)
}

/// The command, or GTP's words for what is wrong with it.
pub fn command<'a>(name: &str, arguments: &'a str) -> anyhow::Result<Command<'a>> {
    let (_, grammar) = COMMANDS
        .iter()
        .find(|&&(known, _)| known == name)
        .ok_or(anyhow::anyhow!("unknown command"))?;
    parse_all(arguments, grammar).map_err(|_| anyhow::anyhow!("syntax error"))
}
