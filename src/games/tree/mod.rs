//! A game tree that is typed in, as in an exercise: `((3,12,8),(2,4,6),(14,5,2))`.

mod arrange;
mod parse;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use crate::game::{Outcome, Rules, Side};

/// A node, in a list that has the root first.
#[derive(Default)]
struct Node {
    parent: usize,
    /// The plies from the root, and (`height`) the most plies to a leaf.
    depth: u32,
    height: u32,
    children: Vec<usize>,
    /// The first player's score, at a leaf.
    score: i32,
}

impl Node {
    fn mover(&self, starter: Side) -> Side {
        if self.depth.is_multiple_of(2) { starter } else { !starter }
    }
}

/// A typed tree, and a place in it.
#[derive(Clone)]
pub struct Tree {
    nodes: Arc<[Node]>,
    /// Who moves at the root. MAX is the first player.
    starter: Side,
    here: usize,
}

impl Tree {
    /// The root of the tree that `text` describes.
    pub fn new(text: &str) -> anyhow::Result<Self> {
        let (nodes, starter) = parse::tree(text)?;
        Ok(Self { nodes: nodes.into(), starter, here: 0 })
    }

    fn node(&self) -> &Node {
        &self.nodes[self.here]
    }

    /// The part of the tree from `index` down, as it is typed.
    fn text(&self, index: usize) -> String {
        match &self.nodes[index] {
            Node { children, score, .. } if children.is_empty() => score.to_string(),
            Node { children, .. } => {
                format!("({})", Vec::from_iter(children.iter().map(|&it| self.text(it))).join(","))
            }
        }
    }
}

impl Hash for Tree {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.here as u64);
    }
}

impl Rules for Tree {
    fn side_to_move(&self) -> Side {
        self.node().mover(self.starter)
    }

    fn outcome(&self) -> Option<Outcome> {
        self.node().children.is_empty().then(|| Outcome::of_lead(self.node().score))
    }

    fn moves(&self, visit: impl FnMut(u16)) {
        (0..self.node().children.len() as u16).for_each(visit);
    }

    fn play(&mut self, mv: u16) {
        self.here = self.node().children[usize::from(mv)];
    }

    fn move_name(&self, mv: u16) -> String {
        (mv + 1).to_string()
    }

    /// The way from the root, such as `/2/1`.
    fn fen(&self) -> String {
        let (mut steps, mut index) = (Vec::new(), self.here);
        while index > 0 {
            let parent = self.nodes[index].parent;
            let earlier = self.nodes[parent].children.iter().take_while(|&&it| it != index);
            steps.push((earlier.count() + 1).to_string());
            index = parent;
        }
        steps.reverse();
        format!("/{}", steps.join("/"))
    }

    fn read_fen(&self, text: &str) -> Result<Self, String> {
        let steps = text.strip_prefix('/').ok_or("expected the way from the root, such as /2/1")?;
        let here = steps.split_terminator('/').try_fold(0, |index: usize, step| {
            self.nodes[index].children.get(step.parse::<usize>().ok()?.checked_sub(1)?).copied()
        });
        Ok(Self { here: here.ok_or("the tree has no such node")?, ..self.clone() })
    }

    fn diagram(&self) -> Vec<String> {
        vec![self.text(self.here)]
    }

    fn margin(&self) -> Option<i32> {
        Some(self.node().score * self.side_to_move().sign() as i32)
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.node().height)
    }
}
