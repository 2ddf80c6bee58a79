//! `nom` parsers for lines made of words, with errors that name the word at fault.

use std::str::FromStr;

use nom::bytes::complete::{take_till1, take_while};
use nom::combinator::{map_opt, recognize, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::many0_count;
use nom::sequence::preceded;
use nom::{Err, IResult, Parser};

use crate::game::quote;

/// A message for the user. It is empty while another parser may still succeed.
#[derive(Debug, Default)]
pub struct Fault(String);

impl ParseError<&str> for Fault {
    fn from_error_kind(_: &str, _: ErrorKind) -> Self {
        Self::default()
    }

    fn append(_: &str, _: ErrorKind, other: Self) -> Self {
        other
    }
}

pub type Parsed<'a, T> = IResult<&'a str, T, Fault>;

/// The next word.
pub fn word(input: &str) -> Parsed<'_, &str> {
    preceded(take_while(char::is_whitespace), take_till1(char::is_whitespace)).parse(input)
}

/// The word `name`, in any letter case.
pub fn keyword<'a>(name: &str) -> impl Parser<&'a str, Output = &'a str, Error = Fault> {
    verify(word, move |found: &str| found.eq_ignore_ascii_case(name))
}

/// Parses one of the words in `table`, and returns its value.
pub fn one_of<'a, T: Copy>(table: &[(&str, T)]) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    let meaning =
        |text: &str| Some(table.iter().find(|(name, _)| name.eq_ignore_ascii_case(text))?.1);
    move |input| map_opt(word, meaning).parse(input)
}

/// A word that is a number.
pub fn number<T: FromStr>(input: &str) -> Parsed<'_, T> {
    map_opt(word, |text| text.parse().ok()).parse(input)
}

/// The text up to the first of `ends`, or to the end of the line.
pub fn words_before<'a>(ends: &[&str]) -> impl Parser<&'a str, Output = &'a str, Error = Fault> {
    let is_inside = move |found: &str| !ends.iter().any(|end| end.eq_ignore_ascii_case(found));
    recognize(many0_count(verify(word, is_inside))).map(str::trim)
}

/// Runs `parser`. On failure, gives a fatal error that says `what` was expected and what was found.
pub fn expect<'a, T>(
    what: &str,
    mut parser: impl Parser<&'a str, Output = T, Error = Fault>,
) -> impl FnMut(&'a str) -> Parsed<'a, T> {
    move |input| match parser.parse(input) {
        Err(Err::Error(_)) => {
            let found = word(input).map_or("the end of the line".into(), |(_, text)| quote(text));
            Err(Err::Failure(Fault(format!("expected {what}, found {found}"))))
        }
        result => result,
    }
}

/// Runs `parser` on all of `input`.
pub fn parse_all<'a, T>(
    input: &'a str,
    parser: impl Parser<&'a str, Output = T, Error = Fault>,
) -> anyhow::Result<T> {
    let end = expect("the end of the line", nom::combinator::not(word));
    match (expect("something else", parser), end).parse(input) {
        Ok((_, (value, ()))) => Ok(value),
        Err(error) => Err(anyhow::anyhow!(message(error))),
    }
}

/// The message of a parse error.
pub fn message(error: Err<Fault>) -> String {
    match error {
        Err::Error(Fault(message)) | Err::Failure(Fault(message)) => message,
        Err::Incomplete(_) => unreachable!("lines are whole"),
    }
}
