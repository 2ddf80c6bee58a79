//! Reading a typed tree. Commas or spaces separate the children, and brackets are round or square.

use anyhow::{Result, anyhow};
use nom::Parser;
use nom::character::complete::{digit1, one_of};
use nom::combinator::opt;

use super::Node;
use crate::game::MAX_MARGIN;
use crate::game::quote;

const MOST_NODES: usize = 10_000;
const MOST_PLIES: u32 = 64;

struct Reader<'a> {
    whole: &'a str,
    rest: &'a str,
    nodes: Vec<Node>,
}

pub fn nodes(text: &str) -> Result<Vec<Node>> {
    let mut reader = Reader { whole: text, rest: text.trim_start(), nodes: Vec::new() };
    if !reader.rest.starts_with(['(', '[']) {
        return Err(reader.expected("a tree, as in tree:((3,12),(2,4))"));
    }
    reader.node(0, 0)?;
    if reader.rest.is_empty() { Ok(reader.nodes) } else { Err(reader.expected("the end")) }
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

    /// Reads a leaf or a bracket, and returns its index.
    fn node(&mut self, parent: usize, depth: u32) -> Result<usize> {
        let index = self.nodes.len();
        if index == MOST_NODES || depth > MOST_PLIES {
            let limits = format!("it passes the limit of {MOST_NODES} nodes or {MOST_PLIES} plies");
            return Err(self.refusal(limits));
        }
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
