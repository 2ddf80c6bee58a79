//! PGN as tags and tokens.

use anyhow::anyhow;
use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, take_till, take_till1, take_while1};
use nom::character::complete::{anychar, char, digit1, none_of, one_of, space0, u32};
use nom::combinator::{not, recognize};
use nom::multi::{fold_many0, many0_count};
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Parser};

use crate::records::SyntaxError;
use crate::records::read_score;
use crate::traits::quote;

const MOST_TOKENS: usize = 200_000;
/// The longest line that PGN allows.
const WIDTH: usize = 79;
/// The marks that stand for the glyphs `$1` to `$6`.
const MARKS: [&str; 6] = ["!", "?", "!!", "??", "!?", "?!"];

/// Verdicts on a position, which books print against the move.
const SIGNS: &str = "±∓⩲⩱∞□→↑⇆∆";

/// One game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Document {
    pub tags: Vec<(String, String)>,
    pub tokens: Vec<Token>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Move(String),
    Glyph(u32),
    /// Any other sign, such as `+-`.
    Sign(String),
    Comment(String),
    /// The ends of a variation.
    Open,
    Close,
    Result(String),
}

type Parsed<'a, T> = IResult<&'a str, T, ()>;

/// Web pages have no-break spaces.
fn blanks(text: &str) -> Parsed<'_, &str> {
    take_till(|c: char| !c.is_whitespace()).parse(text)
}

fn tag_pair(text: &str) -> Parsed<'_, (String, String)> {
    let name = take_while1(|c: char| c.is_ascii_alphanumeric() || "_+#=:-".contains(c));
    let (text, name) = delimited((char('['), blanks), name, (blanks, char('"'))).parse(text)?;
    let end = || (char('"'), space0, char(']'));
    // Programs leave quotes and backslashes unescaped, so only the end of the tag is sure.
    let is_last = || (tag("\\\"]"), space0, one_of("\r\n"));
    let escaped = preceded((not(is_last()), char('\\')), one_of("\\\""));
    let symbol = alt((escaped, preceded(not(end()), none_of("\r\n"))));
    let push = |mut value: String, symbol| {
        value.push(symbol);
        value
    };
    let (text, value) = terminated(fold_many0(symbol, String::new, push), end()).parse(text)?;
    Ok((text, (name.into(), value)))
}

fn move_number(text: &str) -> Parsed<'_, &str> {
    recognize((digit1, is_a(".…"))).parse(text)
}

fn comment(text: &str) -> Parsed<'_, &str> {
    delimited(char('{'), take_till(|c| c == '}'), char('}')).parse(text)
}

/// The number of the move that `text` begins with, after any comments. A date is no move.
fn first_number(text: &str) -> Option<u32> {
    // Many braces that are never closed must not each be searched far.
    let near = (0..=text.len().min(4096)).rfind(|&end| text.is_char_boundary(end))?;
    let start =
        (many0_count((comment, blanks)), u32, is_a(".…"), blanks, anychar).parse(&text[..near]);
    let (rest, (_, number, _, gap, first)) = start.ok()?;
    // A FEN may begin with a number and a dot too.
    let is_fen = rest.split(char::is_whitespace).next()?.contains('/');
    let is_date = gap.is_empty() && first.is_numeric();
    (!is_fen && !is_date && !first.is_ascii_punctuation()).then_some(number)
}

/// Where the next game begins: at a tag, or at a line that starts with a numbered move.
/// After a flaw, only the first of some tags will do.
pub fn find_game(text: &str, is_lost: bool) -> Option<usize> {
    let (mut end, mut is_among_tags) = (0, false);
    for line in text.split_inclusive(['\n', '\r']) {
        let is_first = end == 0;
        end += line.len();
        let line = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let is_tag = tag_pair(line).is_ok() || line.starts_with("[Event ");
        let is_start = match is_lost {
            true => !is_first && (line.starts_with("[Event ") || (is_tag && !is_among_tags)),
            false => is_tag || first_number(&text[end - line.len()..]).is_some(),
        };
        if is_start {
            return Some(end - line.len());
        }
        is_among_tags =
            is_tag || (is_first && line.contains('"')) || (is_among_tags && line.is_empty());
    }
    None
}

impl Document {
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.iter().find(|it| it.0.eq_ignore_ascii_case(name)).map(|it| it.1.trim())
    }

    /// Whether it has no comments, glyphs or variations, and no tags that a person has filled in.
    pub fn is_bare(&self) -> bool {
        const OWN: &str = "Event Date White Black Result SetUp FEN Variant Komi Rules";
        self.tags.iter().all(|(name, value)| value == "?" || OWN.split(' ').any(|it| it == name))
            && self.tokens.iter().all(|it| matches!(it, Token::Move(_) | Token::Result(_)))
    }

    /// The tokens that are in no variation, with their indices.
    pub fn main_line(&self) -> impl Iterator<Item = (usize, &Token)> {
        let mut depth = 0;
        self.tokens.iter().enumerate().filter(move |(_, token)| {
            depth += i32::from(**token == Token::Open) - i32::from(**token == Token::Close);
            depth == 0 && **token != Token::Close
        })
    }

    /// The game that `text` begins with, and the length of the rest.
    pub fn parse(mut text: &str) -> Result<(Self, usize), SyntaxError> {
        let (mut game, mut depth, mut has_moves) = (Self::default(), 0, false);
        if let Some(number @ 2..) = first_number(text) {
            return Err((anyhow!("it begins at move {number}, with no FEN"), text.len()));
        }
        loop {
            let left = text.len();
            text = text
                .trim_start_matches(|c: char| c.is_whitespace() || "\u{feff}\u{1a}".contains(c));
            let flaw = |cause: String| (anyhow!(cause), text.len());
            let next_tag = tag_pair(text).ok();
            let is_next_game = |(name, _): &(String, _)| {
                has_moves || (name == "Event" && game.tag(name).is_some())
            };
            if text.is_empty() || next_tag.as_ref().is_some_and(|it| is_next_game(&it.1)) {
                return if depth > 0 {
                    Err((anyhow!("a variation has no end"), left))
                } else {
                    Ok((game, text.len()))
                };
            }
            if game.tags.len() + game.tokens.len() >= MOST_TOKENS {
                return Err(flaw(format!("it has over {MOST_TOKENS} tags, moves and notes")));
            }
            if let Some((rest, pair)) = next_tag {
                text = rest;
                game.tags.push(pair);
                continue;
            }
            let (rest, token) = token(text).map_err(flaw)?;
            match token {
                Some(Token::Open) => depth += 1,
                Some(Token::Close) if depth == 0 => {
                    return Err(flaw("a ')' ends no variation".into()));
                }
                Some(Token::Close) => depth -= 1,
                _ => has_moves |= matches!(token, Some(Token::Move(_))),
            }
            let is_end = depth == 0 && matches!(token, Some(Token::Result(_)));
            game.tokens.extend(token);
            text = rest;
            if is_end {
                return game.finish(text);
            }
        }
    }

    /// Takes in the comments that `text`, which follows the result, has on that line.
    fn finish(mut self, mut text: &str) -> Result<(Self, usize), SyntaxError> {
        while let Ok((rest, remark)) = preceded(space0, comment).parse(text)
            && !holds_game(remark)
        {
            self.tokens.insert(self.tokens.len() - 1, Token::Comment(remark.into()));
            text = rest;
        }
        let line = text.split(['\r', '\n', '[', ';']).next().unwrap_or_default().trim();
        match first_number(line) != Some(1) && line.split(' ').any(|word| move_number(word).is_ok())
        {
            true => Err((anyhow!("there are moves after its result"), text.len())),
            false => Ok((self, text.len())),
        }
    }

    /// The text, where the first move is `ply`: 2 for White's first, and 3 for Black's.
    pub fn write(&self, mut ply: usize) -> String {
        let (mut words, mut outer, mut needs_number) = (Vec::new(), Vec::new(), true);
        for token in &self.tokens {
            words.push(match token {
                Token::Move(name) if ply.is_multiple_of(2) => format!("{}. {name}", ply / 2),
                Token::Move(name) if needs_number => format!("{}... {name}", ply / 2),
                Token::Move(text) | Token::Sign(text) | Token::Result(text) => text.clone(),
                Token::Glyph(number) => format!("${number}"),
                // A brace must not end the comment.
                Token::Comment(text) => format!("{{{}}}", text.replace('}', ")")),
                Token::Open => "(".into(),
                Token::Close => ")".into(),
            });
            match token {
                Token::Move(_) => (ply, needs_number) = (ply + 1, false),
                Token::Open => {
                    outer.push(ply);
                    (ply, needs_number) = (ply.saturating_sub(1), true);
                }
                Token::Close => (ply, needs_number) = (outer.pop().unwrap_or(ply), true),
                Token::Comment(_) => needs_number = true,
                _ => {}
            }
        }
        let tag = |(name, value): &(String, String)| {
            let value =
                value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ");
            format!("[{name} \"{value}\"]\n")
        };
        format!(
            "{}\n{}\n\n",
            String::from_iter(self.tags.iter().map(tag)),
            crate::text::wrap(words, WIDTH).join("\n")
        )
    }
}

/// Whether a comment has run on into the next game.
fn holds_game(comment: &str) -> bool {
    comment.lines().skip(1).any(|line| tag_pair(line).is_ok())
}

/// What follows the first token, and that token unless it says nothing.
fn token(text: &str) -> Result<(&str, Option<Token>), String> {
    let is_break = |c: char| c.is_whitespace() || "{}()[;$!?*".contains(c) || SIGNS.contains(c);
    let rest_of_line = || take_till(|c| c == '\r' || c == '\n');
    let mark = |mark| MARKS.iter().position(|&it| it == mark).map(|at| Token::Glyph(at as u32 + 1));
    let parsed: Parsed<_> = alt((
        comment.map(|it| Some(Token::Comment(it.into()))),
        is_a(SIGNS).map(|it: &str| Some(Token::Sign(it.into()))),
        preceded(char(';'), rest_of_line()).map(|it: &str| Some(Token::Comment(it.into()))),
        preceded(char('%'), rest_of_line()).map(|_| None),
        char('(').map(|_| Some(Token::Open)),
        char(')').map(|_| Some(Token::Close)),
        char('*').map(|_| Some(Token::Result("*".into()))),
        preceded(char('$'), u32).map(|it| Some(Token::Glyph(it))),
        is_a("!?").map(mark),
        alt((move_number, is_a(".…"))).map(|_| None),
        take_till1(is_break).map(|it| Some(word(it))),
    ))
    .parse(text);
    match parsed {
        Ok((_, Some(Token::Comment(text)))) if holds_game(&text) => {
            Err("a comment has no end".into())
        }
        Err(_) if text.starts_with('{') => Err("a comment has no end".into()),
        Err(_) => Err(format!("cannot read {}", quote(text.lines().next().unwrap_or_default()))),
        Ok(parsed) => Ok(parsed),
    }
}

fn word(text: &str) -> Token {
    let is_null_move = text == "--";
    match text {
        _ if read_score(text).is_some() => Token::Result(text.into()),
        "e.p." | "ep" | "N" | "TN" | "D" => Token::Sign(text.into()),
        _ if text.contains(char::is_alphanumeric) || is_null_move => Token::Move(text.into()),
        _ => Token::Sign(text.into()),
    }
}
