//! Reading a typed tree. Commas or spaces separate the children, and brackets are round or square.
//! Words may come first: `min` or `max`, then `best` or `worst`.

use anyhow::{Result, anyhow};
use nom::Parser;
use nom::character::complete::{char, digit1, multispace0, one_of, u32 as number};
use nom::combinator::opt;
use nom::sequence::{delimited, preceded};

use super::{Node, arrange};
use crate::game::{MAX_MARGIN, Random, Side, quote};

const MOST_NODES: u64 = 10_000;
const MOST_PLIES: u32 = 64;

struct Reader<'a> {
    whole: &'a str,
    rest: &'a str,
    nodes: Vec<Node>,
}

/// The nodes, and who moves at the root.
pub fn tree(text: &str) -> Result<(Vec<Node>, Side)> {
    let mut reader = Reader { whole: text, rest: text.trim_start(), nodes: Vec::new() };
    let starter =
        reader.choose([("max", Side::First), ("min", Side::Second)]).unwrap_or(Side::First);
    let is_best_first = reader.choose([("best", true), ("worst", false)]);
    if reader.choose([("random", ())]).is_some() {
        reader.nodes = tree(&reader.random_text()?)?.0;
    } else if reader.rest.starts_with(['(', '[']) {
        reader.node(0, 0)?;
    } else {
        return Err(reader.expected("a tree, such as ((3,12),(2,4))"));
    }
    if !reader.rest.is_empty() {
        return Err(reader.expected("the end"));
    }
    is_best_first.into_iter().for_each(|it| arrange::sort(&mut reader.nodes, starter, it));
    Ok((reader.nodes, starter))
}

impl Reader<'_> {
    fn refusal(&self, cause: impl std::fmt::Display) -> anyhow::Error {
        let before = self.whole[..self.whole.len() - self.rest.len()].chars().count();
        anyhow!("at character {} of the tree, {cause}", before + 1)
    }

    fn expected(&self, what: &str) -> anyhow::Error {
        let found = self.rest.chars().next().map_or("the end".into(), |it| quote(&it.to_string()));
        self.refusal(format!("expected {what}, but found {found}"))
    }

    /// Steps over `symbol`, if that comes next.
    fn take(&mut self, symbol: char) -> bool {
        self.rest.strip_prefix(symbol).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    /// Steps over one of some words, if it comes next, and returns its meaning.
    fn choose<T>(&mut self, words: impl IntoIterator<Item = (&'static str, T)>) -> Option<T> {
        let (word, meaning) = words.into_iter().find(|it| self.rest.starts_with(it.0))?;
        self.rest = self.rest[word.len()..].trim_start();
        Some(meaning)
    }

    /// Reads what follows `random`, and returns the tree that it stands for.
    fn random_text(&mut self) -> Result<String> {
        let spaced = || delimited(multispace0, number, multispace0);
        let further = || preceded(char(','), spaced());
        let read: nom::IResult<_, _, ()> =
            delimited(char('('), (spaced(), further(), opt(further())), char(')')).parse(self.rest);
        let (rest, (depth, branching, seed)) = read
            .map_err(|_| self.expected("a depth, a branching and perhaps a seed, as in (3,2,7)"))?;
        let levels =
            (0..=depth.min(MOST_PLIES)).map(|ply| u64::from(branching).saturating_pow(ply));
        if depth == 0 || branching == 0 {
            return Err(self.refusal("the depth and the branching must be at least 1"));
        }
        self.check_size(levels.fold(0, u64::saturating_add), depth)?;
        self.rest = rest.trim_start();
        Ok(arrange::random_text(depth, branching, &mut Random::new(seed.unwrap_or(0).into())))
    }

    fn check_size(&self, nodes: u64, depth: u32) -> Result<()> {
        let limits = || format!("it passes the limit of {MOST_NODES} nodes or {MOST_PLIES} plies");
        if nodes > MOST_NODES || depth > MOST_PLIES { Err(self.refusal(limits())) } else { Ok(()) }
    }

    /// Reads a leaf or a bracket, and returns its index.
    fn node(&mut self, parent: usize, depth: u32) -> Result<usize> {
        let index = self.nodes.len();
        self.check_size(index as u64 + 1, depth)?;
        self.nodes.push(Node { parent, depth, ..Node::default() });
        let Some((_, end)) = [('(', ')'), ('[', ']')].into_iter().find(|it| self.take(it.0)) else {
            self.nodes[index].score = self.score()?;
            return Ok(index);
        };
        loop {
            let child = self.node(index, depth + 1)?;
            self.nodes[index].height = self.nodes[index].height.max(self.nodes[child].height + 1);
            self.nodes[index].children.push(child);
            let is_spaced =
                self.whole[..self.whole.len() - self.rest.len()].ends_with(char::is_whitespace);
            let goes_on = self.take(',') || (is_spaced && !self.rest.starts_with([')', ']']));
            if !goes_on || self.rest.is_empty() {
                let is_closed = self.take(end);
                return if is_closed {
                    Ok(index)
                } else {
                    Err(self.expected(&format!("',' or '{end}'")))
                };
            }
        }
    }

    fn score(&mut self) -> Result<i32> {
        // Slides and books use the Unicode minus sign.
        let read: nom::IResult<_, _, ()> = (opt(one_of("+-−")), digit1).parse(self.rest);
        let (rest, (sign, digits)) = read.map_err(|_| self.expected("a number or a bracket"))?;
        let size =
            digits.parse().ok().filter(|&it: &i32| it <= MAX_MARGIN && !rest.starts_with('.'));
        let size = size.ok_or_else(|| {
            self.refusal(format!(
                "a leaf must be a whole number from -{MAX_MARGIN} to {MAX_MARGIN}"
            ))
        })?;
        self.rest = rest.trim_start();
        Ok(if matches!(sign, None | Some('+')) { size } else { -size })
    }
}
