//! The arena that holds a tree, and its reuse from one move to the next.

use crate::search::any_game::AnyGame;
use std::collections::BinaryHeap;

use super::node::{MOST_CHILDREN, Node, best_of};
use crate::game::score::{INFINITY, MAX_PLY, WIN};
use crate::game::{NO_MOVE, Score, Value};
use crate::platform::cpu;
use crate::platform::pages::Pages;
use crate::search::{Bounds, Goal, Line};

/// The most nodes kept from the last search, in all trees. Copying more would take too much of a short move.
const MOST_KEPT: usize = 100_000;
/// The new root is sought up to `FURTHEST_ROOT` plies below the old one, among nodes with at least `1 /
/// LEAST_KEPT_SHARE` of its visits.
const FURTHEST_ROOT: u32 = 4;
const LEAST_KEPT_SHARE: u32 = 256;
/// Even the smallest arena holds the root's children.
const LEAST_BYTES: usize = 64 << 10;

/// A tree of nodes, the root first. Children always lie after their parent.
pub struct Tree {
    pub nodes: Pages<Node>,
    used: usize,
}

impl Tree {
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        let most = (u32::MAX as usize).saturating_mul(size_of::<Node>());
        Ok(Self { nodes: Pages::new(bytes.clamp(LEAST_BYTES, most))?, used: 0 })
    }

    pub fn touch(&mut self) {
        let pages = self.nodes[self.used..].iter_mut().step_by(4096 / size_of::<Node>());
        pages.for_each(|node| node.visits = std::hint::black_box(0));
    }

    #[inline]
    pub fn root(&self) -> &Node {
        &self.nodes[0]
    }

    #[inline]
    pub fn children(&self, node: &Node) -> &[Node] {
        &self.nodes[node.children()]
    }

    /// Starts to load the first few children of `node`.
    #[inline]
    pub fn prefetch_children(&self, node: &Node) {
        let first = self.nodes.as_ptr().wrapping_add(node.first_child as usize);
        (0..4).for_each(|line| cpu::prefetch(first.wrapping_add(2 * line)));
    }

    /// Gives `parent` these children, unless the arena is too full.
    #[inline]
    pub fn expand(&mut self, parent: usize, children: &[Node]) -> Option<()> {
        self.nodes
            .get_mut(self.used..self.used + children.len())
            .filter(|it| it.len() <= MOST_CHILDREN)?
            .copy_from_slice(children);
        self.nodes[parent].first_child = self.used as u32;
        self.nodes[parent].set_child_count(children.len());
        self.used += children.len();
        Some(())
    }

    /// The window of scores still to be resolved for the best `lines` root moves, or `None` if all is proven.
    pub fn window(&self, goal: Goal, lines: usize) -> Option<(Score, Score)> {
        let children = self.children(self.root());
        let mut lows: Vec<Score> = children.iter().map(|child| child.bounds().low).collect();
        let alpha = *lows.select_nth_unstable_by_key(lines - 1, |low| -low).1;
        let is_open = |&(alpha, beta): &_| children.iter().any(|child| child.is_open(alpha, beta));
        let result = Some((alpha.max(-1), 1)).filter(is_open);
        match goal {
            Goal::Play | Goal::SolveWdl | Goal::SolveMargin => result,
            Goal::Solve => result.or(Some((alpha, INFINITY)).filter(is_open)),
            Goal::Mate(plies) => {
                let beta = WIN - plies.min(MAX_PLY as u32) as Score;
                Some((alpha.max(beta - 1), beta)).filter(is_open)
            }
        }
    }

    /// Halves every count, before any can overflow.
    pub fn fade(&mut self) {
        for node in self.nodes[..self.used].iter_mut().filter(|node| node.visits > 1) {
            node.visits /= 2;
            node.half_points = (node.half_points / 2).min(2 * node.visits);
        }
    }

    /// Starts a tree with the root moves `lines`. If the new root was node `old_root`,
    /// the top of what grew there is kept. Other moves start as in `fresh`, if they are there.
    /// `trees` is the number of trees that do this. No more is kept once the search `is_stopped`.
    pub fn replant(
        &mut self,
        old_root: Option<usize>,
        lines: &[Line],
        fresh: &[Node],
        trees: usize,
        is_stopped: &dyn Fn() -> bool,
    ) {
        let old_children = old_root.map_or(&[][..], |root| self.children(&self.nodes[root]));
        let mut kept = vec![Node::new(NO_MOVE)];
        for line in lines {
            let old = old_children.iter().chain(fresh).find(|child| child.mv == line.moves[0]);
            kept.push(old.copied().unwrap_or(Node::new(line.moves[0])));
        }
        kept[0].visits = kept.iter().map(|node| node.visits).sum();
        kept[0].first_child = 1;
        kept[0].set_child_count(lines.len());
        self.copy_descendants(&mut kept, (MOST_KEPT / trees).min(self.nodes.len() / 2), is_stopped);

        for (node, line) in kept[1..].iter_mut().zip(lines) {
            if let Value::Proven(proof) = line.value {
                node.set_child_count(0);
                node.set_bounds(Bounds::exactly(proof.score(0)));
            }
        }
        self.used = kept.len();
        self.nodes[..self.used].copy_from_slice(&kept);
    }

    /// The index of the node for `wanted`, if a much visited one near the root has that position
    /// and the same past. `root` is the position that the tree was grown for.
    pub fn find(&self, root: &mut dyn AnyGame, wanted: &dyn AnyGame) -> Option<usize> {
        let least = (self.root().visits / LEAST_KEPT_SHARE).max(1);
        (0..=FURTHEST_ROOT).find_map(|plies| self.find_below(0, plies, least, root, wanted))
    }

    fn find_below(
        &self,
        index: usize,
        plies: u32,
        least: u32,
        game: &mut dyn AnyGame,
        wanted: &dyn AnyGame,
    ) -> Option<usize> {
        if plies == 0 {
            return (game.zobrist() == wanted.zobrist()
                && game.history_hash() == wanted.history_hash())
            .then_some(index);
        }
        let mut children =
            self.nodes[index].children().filter(|&child| self.nodes[child].visits >= least);
        children.find_map(|child| {
            game.after(self.nodes[child].mv, |next| {
                self.find_below(child, plies - 1, least, next, wanted)
            })
        })
    }

    /// Appends the descendants of the root moves in `kept`, the most visited first, up to `most` nodes.
    fn copy_descendants(&self, kept: &mut Vec<Node>, most: usize, is_stopped: &dyn Fn() -> bool) {
        let (mut waiting, mut seen) = (BinaryHeap::new(), 1);
        loop {
            let parents = (seen..kept.len()).filter(|&index| kept[index].child_count() > 0);
            waiting.extend(parents.map(|index| (kept[index].visits, index)));
            seen = kept.len();
            let Some(&(_, index)) = waiting.peek() else { break };
            let children = self.children(&kept[index]);
            if kept.len() + children.len() > most || is_stopped() {
                break;
            }
            waiting.pop();
            kept[index].first_child = kept.len() as u32;
            kept.extend_from_slice(children);
        }
        for (_, index) in waiting {
            kept[index].set_child_count(0);
            kept[index].prove(Bounds::UNKNOWN);
        }
        // Recompute the bounds, dropping any proof whose line was cut off, so that every proof can be shown.
        for index in (1..kept.len()).rev() {
            if kept[index].child_count() > 0 {
                let bounds = best_of(&kept[kept[index].children()]);
                kept[index].prove(bounds);
            }
        }
    }
}
