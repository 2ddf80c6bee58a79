//! SGF's syntax: a game as its main line, with the other variations kept as they came.

use std::fmt;

use encoding_rs::{BIG5, GBK, SHIFT_JIS};
use nom::bytes::complete::{take_while, take_while1};
use nom::character::complete::{char, multispace0};
use nom::sequence::terminated;
use nom::{IResult, Parser};

use super::{colour, mover};
use crate::game::Side;
use crate::records::SyntaxError;

const MOST_VALUES: usize = 200_000;
/// The properties that a variation begins with, and a game does not.
const OF_VARIATIONS: [&str; 9] = ["B", "W", "C", "N", "AB", "AW", "AE", "LB", "MN"];

/// A name and its values. They keep their escapes, since `a\:b` and `a:b` differ in some properties.
pub type Property = (String, Vec<String>);

/// One game tree.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    /// The main line, from the root. There is at least one node.
    pub nodes: Vec<Node>,
}

/// A node of the main line.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Node {
    pub properties: Vec<Property>,
    /// The variations that could come in its place. Each is a flat list, without its own brackets, so
    /// that no depth of nesting needs a stack.
    pub variations: Vec<Vec<Token>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Open,
    Node(Vec<Property>),
    Close,
}

pub fn escape(text: &str) -> String {
    text.replace('\\', r"\\").replace(']', r"\]").replace('[', r"\[")
}

pub fn unescape(value: &str) -> String {
    let mut symbols = value.chars();
    std::iter::from_fn(|| {
        symbols.next().and_then(|it| if it == '\\' { symbols.next() } else { Some(it) })
    })
    .collect()
}

impl Node {
    pub fn of(properties: Vec<Property>) -> Self {
        Self { properties, variations: Vec::new() }
    }

    pub fn of_move(side: Side, point: &str) -> Self {
        let mut node = Self::default();
        node.push(colour(side), point);
        node
    }

    /// The values of the properties called `name`, trimmed, and with their escapes.
    pub fn values(&self, name: &str) -> impl Iterator<Item = &str> {
        self.properties
            .iter()
            .filter(move |it| it.0 == name)
            .flat_map(|it| &it.1)
            .map(|it| it.trim())
    }

    /// Its moves, each with its point. By the standard there is one at most.
    ///
    /// Hex writes a resignation, a forfeit and an exchange of seats as moves. They change no position,
    /// and are left out.
    pub fn moves(&self) -> impl Iterator<Item = (Side, &str)> {
        let moves =
            self.properties.iter().filter_map(|(name, points)| Some((mover(name)?, points)));
        let is_no_move = |text: &str| {
            ["resign", "forfeit", "swap-sides"].iter().any(|it| it.eq_ignore_ascii_case(text))
        };
        moves
            .flat_map(|(side, points)| points.iter().map(move |it| (side, it.trim())))
            .filter(move |it| !is_no_move(it.1))
    }

    /// Adds `text` to the values of the property called `name`.
    pub fn push(&mut self, name: &str, text: &str) {
        match self.properties.iter_mut().find(|it| it.0 == name) {
            Some(property) => property.1.push(escape(text)),
            None => self.properties.push((name.into(), vec![escape(text)])),
        }
    }
}

/// The name of the property that comes next.
fn name(text: &str) -> IResult<&str, &str, ()> {
    let letters = take_while1(|c: char| c.is_ascii_alphanumeric());
    terminated(letters, (multispace0, nom::combinator::peek(char('[')))).parse(text)
}

/// The standard form of a property's name. Old files spell it out, mostly around its capitals: `AddBlack`.
fn short_name(name: &str) -> String {
    match (&*name.to_ascii_lowercase(), name.replace(|c: char| c.is_ascii_lowercase(), "")) {
        ("komi", _) => "KM".into(),
        ("size", _) => "SZ".into(),
        ("handicap", _) => "HA".into(),
        (_, capitals) if capitals.is_empty() => name.to_ascii_uppercase(),
        (_, capitals) => capitals,
    }
}

/// People put commas between properties.
fn is_blank(symbol: char) -> bool {
    symbol.is_whitespace() || symbol == ','
}

fn is_punctuation(symbol: char) -> bool {
    is_blank(symbol) || "();".contains(symbol)
}

/// The name of the property that comes after any brackets and semicolons.
fn next_name(text: &str) -> Option<&str> {
    (take_while(is_punctuation), name).parse(text).ok().map(|(_, (_, name))| name)
}

/// Whether a game begins with the `(` that `text` does. After an error, a variation must not be
/// taken for one.
pub fn begins_game(text: &str, is_lost: bool) -> bool {
    let rest = text[1..].trim_start();
    let first = name(rest.strip_prefix(';').unwrap_or(rest).trim_start()).ok().map(|it| it.1);
    match (is_lost, rest.strip_prefix(';')) {
        (true, _) => first.is_some_and(|it| !OF_VARIATIONS.contains(&it)),
        (false, Some(node)) => first.is_some() || node.trim_start().starts_with([';', '(', ')']),
        (false, None) => first.is_some_and(|it| it.starts_with(char::is_uppercase)),
    }
}

/// Whether `bytes` look like what a program writes after a value, and nobody's chat would: another
/// property, or the end of the game.
pub fn follows_value(bytes: &[u8]) -> bool {
    let gap = bytes.iter().take_while(|&&it| it.is_ascii() && is_punctuation(it.into())).count();
    let name = bytes[gap..].iter().take_while(|it| it.is_ascii_alphabetic()).count();
    let (name, rest) = bytes[gap..].split_at(name);
    // A longer name, as old files have, could be a player's in a chat if it began a line.
    let is_name =
        matches!(name, [b'A'..=b'Z'] | [b'A'..=b'Z', b'A'..=b'Z']) || gap == 0 && !name.is_empty();
    bytes.len() == gap || is_name && rest.trim_ascii_start().starts_with(b"[")
}

/// What follows the value that `text` is the inside of, and that value with standard escapes.
fn value(text: &str) -> Option<(&str, String)> {
    let (mut symbols, mut value) = (text.chars(), String::new());
    loop {
        let (symbol, rest) = (symbols.next()?, symbols.as_str());
        match symbol {
            ']' if !has_more(rest) => return Some((rest, value)),
            '\\' => match symbols.next()? {
                ']' if is_stray_backslash(&value, &rest[1..]) => return Some((&rest[1..], value)),
                '\r' if rest.starts_with("\r\n") => drop(symbols.next()),
                '\r' | '\n' => {}
                escaped @ ('\\' | '[' | ']' | ':') => value.extend(['\\', escaped]),
                escaped => value.push(escaped),
            },
            '[' | ']' => value.extend(['\\', symbol]),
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

/// Whether the `\]` between `value` and `text` ends the value after all.
///
/// Some characters of Shift JIS, GBK and Big5 end in the byte of a backslash, and a program that works
/// on bytes adds another. Taken as an escape, that one would swallow the next property.
fn is_stray_backslash(value: &str, text: &str) -> bool {
    let ends_in_backslash = |last: char| {
        let last = last.to_string();
        [SHIFT_JIS, GBK, BIG5].iter().any(|it| matches!(*it.encode(&last).0, [_, b'\\']))
    };
    let next_value = || text.split_once(']').map(|it| it.0);
    value.chars().next_back().is_some_and(ends_in_backslash)
        && follows_value(text.as_bytes())
        && next_value().is_none_or(|it| !it.ends_with('\\'))
}

impl Document {
    /// The values of the main line's properties called `name`, as plain text. Empty ones are left out.
    pub fn values(&self, name: &str) -> impl Iterator<Item = String> {
        self.nodes.iter().flat_map(|it| it.values(name)).filter(|it| !it.is_empty()).map(unescape)
    }

    /// The first of them.
    pub fn value(&self, name: &str) -> Option<String> {
        self.values(name).next()
    }

    /// Makes `text` the only value of `name` in the main line. It keeps the property's place, if it has one.
    pub fn set(&mut self, name: &str, text: &str) {
        let mut text = Some(escape(text));
        for node in &mut self.nodes {
            node.properties.retain_mut(|it| {
                it.0 != name || text.take().map(|text| it.1 = vec![text]).is_some()
            });
        }
        self.nodes[0].properties.extend(text.map(|text| (name.into(), vec![text])));
    }

    /// Whether it has no variations, and no properties but moves and those that Plyad writes.
    pub fn is_bare(&self) -> bool {
        const OWN: &str = "FF GM CA SZ KM RU HA PL PB PW RE EV AB AW B W XO";
        let is_own = |(name, _): &Property| OWN.split(' ').any(|it| it == name);
        self.nodes.iter().all(|it| it.variations.is_empty() && it.properties.iter().all(is_own))
    }

    /// The game that `text` begins with, and the length of the rest.
    pub fn parse(mut text: &str) -> Result<(Self, usize), SyntaxError> {
        let (mut tokens, mut depth) = (Vec::new(), 0);
        for _ in 0..MOST_VALUES {
            text = text.trim_start_matches(is_blank);
            let no_end = || SyntaxError::unfinished("its game has no end", text);
            text = match (text.chars().next().ok_or_else(no_end)?, name(text), tokens.last_mut()) {
                (';', _, Some(Token::Close)) => {
                    return Err(SyntaxError::new("a node follows a variation", text));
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
                    properties.push((short_name(name), Vec::new()));
                    rest
                }
                (_, Ok(_), Some(Token::Open)) => {
                    tokens.push(Token::Node(Vec::new()));
                    text
                }
                _ => return Err(SyntaxError::unreadable(text)),
            };
            if depth == 0 {
                let rest = text.trim_start_matches(|c: char| c.is_whitespace() || c == ')');
                return match rest.starts_with(';') && next_name(rest).is_some() {
                    true => {
                        Err(SyntaxError::new("there are moves after the end of its game", rest))
                    }
                    false => Ok((Self::from_tokens(tokens), text.len())),
                };
            }
        }
        let cause = format!("its game has over {MOST_VALUES} values, nodes and variations");
        Err(SyntaxError::new(cause, text))
    }

    /// The main line runs up to the first `)`. Each variation after that belongs to the node that
    /// follows the `(` that was last closed.
    pub fn from_tokens(tokens: Vec<Token>) -> Self {
        let (mut nodes, mut forks, mut tokens) = (Vec::new(), Vec::new(), tokens.into_iter());
        for token in tokens.by_ref() {
            match token {
                Token::Open => forks.push(nodes.len()),
                Token::Node(properties) => nodes.push(Node { properties, variations: Vec::new() }),
                Token::Close => break,
            }
        }
        let mut fork = forks.pop().unwrap_or(0);
        nodes.resize_with(nodes.len().max(fork + 1), Node::default);
        while let Some(token) = tokens.next() {
            if token == Token::Close {
                fork = forks.pop().unwrap_or(0);
                continue;
            }
            let mut depth = 1;
            let is_inside = |token: &Token| {
                depth += i32::from(*token == Token::Open) - i32::from(*token == Token::Close);
                depth > 0
            };
            nodes[fork].variations.push(tokens.by_ref().take_while(is_inside).collect());
        }
        Self { nodes }
    }

    /// The inverse of [`from_tokens`](Self::from_tokens).
    pub fn into_tokens(self) -> Vec<Token> {
        let (mut tokens, mut forks) = (vec![Token::Open], Vec::new());
        for Node { properties, variations } in self.nodes {
            tokens.extend((!variations.is_empty()).then_some(Token::Open));
            tokens.push(Token::Node(properties));
            forks.extend((!variations.is_empty()).then_some(variations));
        }
        for variations in forks.into_iter().rev() {
            variations
                .into_iter()
                .for_each(|it| tokens.extend([Token::Close, Token::Open].into_iter().chain(it)));
            tokens.push(Token::Close);
        }
        tokens.push(Token::Close);
        tokens
    }
}

impl fmt::Display for Document {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for token in self.clone().into_tokens() {
            let Token::Node(properties) = token else {
                f.write_str(if token == Token::Open { "(" } else { ")" })?;
                continue;
            };
            f.write_str(";")?;
            for (name, values) in properties {
                f.write_str(&name)?;
                values.iter().try_for_each(|value| write!(f, "[{value}]"))?;
            }
        }
        writeln!(f)
    }
}
