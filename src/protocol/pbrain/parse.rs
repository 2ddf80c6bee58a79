//! The lines of pbrain.

use anyhow::Result;
use nom::branch::alt;
use nom::character::complete::{char, i64, space0};
use nom::combinator::{not, opt, rest, value};
use nom::sequence::{delimited, preceded, separated_pair, terminated};
use nom::{Parser, character::complete::satisfy};

use crate::protocol::words::{Parsed, expect, keyword, number, one_of, parse_all, word};

/// A cell, from zero at the top left.
pub type Place = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verb {
    About,
    Start,
    RectStart,
    Restart,
    Info,
    Begin,
    Turn,
    Board,
    Takeback,
    End,
    /// Yixin's: a board, with no move asked for.
    SetBoard,
    Stop,
    ClearHash,
    /// Asks for what Plyad has nothing to say on.
    Ignored,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    TurnTime,
    MatchTime,
    TimeLeft,
    Memory,
    Rule,
    Nodes,
    Depth,
    Threads,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Command {
    About,
    /// The width and the height.
    Start(i64, i64),
    Restart,
    /// `None` for a key that does not concern Plyad.
    Info(Option<(Key, i64)>),
    Begin,
    Turn(Place),
    Board,
    Takeback(Place),
    End,
    ClearHash,
    Nothing,
}

/// The line's command, and the text after it.
pub fn verb(line: &str) -> Option<(&str, Verb)> {
    let verbs = [
        ("about", Verb::About),
        ("start", Verb::Start),
        ("rectstart", Verb::RectStart),
        ("restart", Verb::Restart),
        ("info", Verb::Info),
        ("begin", Verb::Begin),
        ("turn", Verb::Turn),
        ("board", Verb::Board),
        ("takeback", Verb::Takeback),
        ("end", Verb::End),
        ("yxboard", Verb::SetBoard),
        ("yxstop", Verb::Stop),
        ("yxhashclear", Verb::ClearHash),
        ("yxshowinfo", Verb::Ignored),
        ("yxshowforbid", Verb::Ignored),
    ];
    one_of(&verbs)(line).ok()
}

fn comma(input: &str) -> Parsed<'_, char> {
    delimited(space0, char(','), space0).parse(input)
}

fn pair(input: &str) -> Parsed<'_, Place> {
    preceded(space0, separated_pair(i64, comma, i64)).parse(input)
}

fn word_ends(input: &str) -> Parsed<'_, ()> {
    not(satisfy(|symbol| !symbol.is_whitespace())).parse(input)
}

fn info(input: &str) -> Parsed<'_, Option<(Key, i64)>> {
    let keys = [
        ("timeout_turn", Key::TurnTime),
        ("timeout_match", Key::MatchTime),
        ("time_left", Key::TimeLeft),
        ("max_memory", Key::Memory),
        ("rule", Key::Rule),
        ("max_node", Key::Nodes),
        ("max_depth", Key::Depth),
        ("thread_num", Key::Threads),
    ];
    let known = (one_of(&keys), expect("a whole number", number)).map(Some);
    expect("a key", alt((known, value(None, (word, rest))))).parse(input)
}

pub fn command(verb: Verb, text: &str) -> Result<Command> {
    let two = |what| parse_all(text, expect(what, terminated(pair, word_ends)));
    let bare = |command| parse_all(text, nom::combinator::success(command));
    match verb {
        Verb::Start => parse_all(text, (expect("a size", number), opt(number)))
            .map(|(width, height)| Command::Start(width, height.unwrap_or(width))),
        Verb::RectStart => two("width,height").map(|(width, height)| Command::Start(width, height)),
        Verb::Info => parse_all(text, info).map(Command::Info),
        Verb::Turn => two("x,y").map(Command::Turn),
        Verb::Takeback => two("x,y").map(Command::Takeback),
        Verb::About => bare(Command::About),
        Verb::Restart => bare(Command::Restart),
        Verb::Begin => bare(Command::Begin),
        Verb::Board | Verb::SetBoard => bare(Command::Board),
        Verb::ClearHash => bare(Command::ClearHash),
        Verb::Stop | Verb::Ignored => Ok(Command::Nothing),
        Verb::End => Ok(Command::End),
    }
}

/// A line after `BOARD`: a stone and whether it is the engine's, or `None` for `DONE`.
pub fn stone(line: &str) -> Result<Option<(Place, bool)>> {
    let owner = alt((value(true, char('1')), value(false, char('2'))));
    let stone = terminated(separated_pair(pair, comma, owner), word_ends).map(Some);
    parse_all(line, expect("x,y,1 or x,y,2 or DONE", alt((stone, value(None, keyword("done"))))))
}
