//! SGF as a flat list of tokens, so that no depth of variations needs a stack.

use std::fmt;

use anyhow::anyhow;
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::{char, multispace0};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use crate::records::SyntaxError;
use crate::traits::quote;

const MOST_VALUES: usize = 200_000;
/// The properties that a variation begins with, and a game does not.
const OF_VARIATIONS: [&str; 9] = ["B", "W", "C", "N", "AB", "AW", "AE", "LB", "MN"];

/// A name, and its values without their escapes.
pub type Property = (String, Vec<String>);

/// One game tree.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub tokens: Vec<Token>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Open,
    Node(Vec<Property>),
    Close,
}

/// The name of the property that comes next.
fn name(text: &str) -> IResult<&str, &str, ()> {
    let letters = take_while1(|c: char| c.is_ascii_alphanumeric());
    terminated(letters, (multispace0, nom::combinator::peek(char('[')))).parse(text)
}

/// People put commas between properties.
fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == ','
}

fn is_punctuation(symbol: char) -> bool {
    is_blank(symbol) || "();".contains(symbol)
}

/// The same, after any brackets and semicolons.
fn next_name(text: &str) -> Option<&str> {
    (take_while(is_punctuation), name).parse(text).ok().map(|(_, (_, name))| name)
}

/// Where the next game begins. After a flaw, a variation must not be taken for one.
pub fn find_game(text: &str, is_lost: bool) -> Option<usize> {
    text.match_indices('(').map(|(at, _)| at).find(|&at| {
        let rest = text[at + 1..].trim_start();
        let first = name(rest.strip_prefix(';').unwrap_or(rest).trim_start()).ok().map(|it| it.1);
        match is_lost {
            true => first.is_some_and(|it| !OF_VARIATIONS.contains(&it)),
            false => match rest.strip_prefix(';') {
                Some(node) => first.is_some() || node.trim_start().starts_with([';', '(', ')']),
                None => first.is_some_and(|it| it.starts_with(char::is_uppercase)),
            },
        }
    })
}

/// What follows the value that `text` is the inside of, and that value.
fn value(text: &str) -> Option<(&str, String)> {
    let (mut symbols, mut value) = (text.chars(), String::new());
    loop {
        let (symbol, rest) = (symbols.next()?, symbols.as_str());
        match symbol {
            ']' if !has_more(rest) => return Some((rest, value)),
            '\\' => match symbols.next()? {
                // A character of Shift JIS, GBK or Big5 may end in the byte of a backslash, and a
                // file that was converted wrongly keeps it.
                ']' if value.ends_with(|c: char| !c.is_ascii()) && is_property(&rest[1..]) => {
                    return Some((&rest[1..], value));
                }
                '\r' if rest.starts_with("\r\n") => drop(symbols.next()),
                '\r' | '\n' => {}
                escaped => value.push(escaped),
            },
            '\r' if rest.starts_with('\n') => {}
            _ => value.push(symbol),
        }
    }
}

/// Whether the `]` before `text` is one that a comment has left unescaped, as in `[1d]: hello]`.
fn has_more(text: &str) -> bool {
    let text = text.trim_start();
    if text.starts_with([')', '[', ';']) || next_name(text).is_some() {
        return false;
    }
    // No property may be swallowed.
    let is_name_end = |it: &[u8]| it[0].is_ascii_uppercase() && it[1] == b'[';
    text.split_once(']').is_some_and(|(more, _)| !more.as_bytes().windows(2).any(is_name_end))
}

/// Whether a property comes next, as a program would write it and nobody's chat would.
fn is_property(text: &str) -> bool {
    let text = text.trim_start_matches(is_punctuation);
    let rest = text.trim_start_matches(|c: char| c.is_ascii_uppercase());
    (1..=2).contains(&(text.len() - rest.len())) && rest.starts_with('[')
}

impl Document {
    /// The nodes of the main line, with their indices.
    pub fn main_line(&self) -> impl Iterator<Item = (usize, &[Property])> {
        let tokens = self.tokens.iter().enumerate().take_while(|it| *it.1 != Token::Close);
        tokens.filter_map(|(index, token)| match token {
            Token::Node(properties) => Some((index, &properties[..])),
            _ => None,
        })
    }

    /// The values of the main line's properties called `name`.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        let properties = self.main_line().flat_map(|(_, node)| node).filter(move |it| it.0 == name);
        properties.flat_map(|it| &it.1).map(|it| it.trim()).filter(|it| !it.is_empty())
    }

    /// The first of them.
    pub fn value(&self, name: &str) -> Option<&str> {
        self.values(name).next()
    }

    /// Whether it has no variations, and no properties but moves and those that Plyad writes.
    pub fn is_bare(&self) -> bool {
        let moves = self.main_line().skip(1).filter(|(_, node)| node.len() == 1);
        const OWN: &str = "FF GM CA SZ KM RU HA PL PB PW RE EV AB AW B W";
        let mut properties = self.main_line().flat_map(|(_, node)| node);
        moves.count() + 3 == self.tokens.len()
            && properties.all(|(name, _)| OWN.split(' ').any(|it| it == name))
    }

    /// The game that `text` begins with, and the length of the rest.
    pub fn parse(mut text: &str) -> Result<(Self, usize), SyntaxError> {
        let (mut tokens, mut depth) = (Vec::new(), 0);
        for _ in 0..MOST_VALUES {
            text = text.trim_start_matches(is_blank);
            let flaw = |cause: String| (anyhow!(cause), text.len());
            let no_end = || flaw("its game has no end".into());
            text = match (text.chars().next().ok_or_else(no_end)?, name(text), tokens.last_mut()) {
                (';', _, Some(Token::Close)) => {
                    return Err(flaw("a node follows a variation".into()));
                }
                (symbol @ ('(' | ';' | ')'), ..) => {
                    depth += i32::from(symbol == '(') - i32::from(symbol == ')');
                    tokens.push(match symbol {
                        '(' => Token::Open,
                        ';' => Token::Node(Vec::new()),
                        _ => Token::Close,
                    });
                    &text[1..]
                }
                ('[', _, Some(Token::Node(properties))) if !properties.is_empty() => {
                    let (rest, value) = value(&text[1..]).ok_or_else(no_end)?;
                    properties.last_mut().expect("there is one").1.push(value);
                    rest
                }
                (_, Ok((rest, name)), Some(Token::Node(properties))) => {
                    // Old files spell a name out around its capitals: `AddBlack`.
                    let short = name.replace(|c: char| c.is_ascii_lowercase(), "");
                    properties.push((
                        if short.is_empty() { name.to_uppercase() } else { short },
                        Vec::new(),
                    ));
                    rest
                }
                (_, Ok(_), Some(Token::Open)) => {
                    tokens.push(Token::Node(Vec::new()));
                    text
                }
                _ => {
                    return Err(flaw(format!(
                        "cannot read {}",
                        quote(text.lines().next().unwrap_or_default())
                    )));
                }
            };
            if depth == 0 {
                let rest = text.trim_start_matches(|c: char| c.is_whitespace() || c == ')');
                return match rest.starts_with(';') && next_name(rest).is_some() {
                    true => Err((anyhow!("there are moves after the end of its game"), rest.len())),
                    false => Ok((Self { tokens }, text.len())),
                };
            }
        }
        Err((anyhow!("its game has over {MOST_VALUES} values, nodes and variations"), text.len()))
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let escaped =
            |value: &str| value.replace('\\', r"\\").replace(']', r"\]").replace('[', r"\[");
        for token in &self.tokens {
            match token {
                Token::Open => f.write_str("(")?,
                Token::Close => f.write_str(")")?,
                Token::Node(properties) => {
                    f.write_str(";")?;
                    for (name, values) in properties {
                        f.write_str(name)?;
                        values.iter().try_for_each(|value| write!(f, "[{}]", escaped(value)))?;
                    }
                }
            }
        }
        writeln!(f)
    }
}
