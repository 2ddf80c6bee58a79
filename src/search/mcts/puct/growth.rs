//! The work on the tree: selecting a leaf, and expanding and backing it up once it has a value.

use super::backup::{Biases, Estimate, Mean, revalue};
use super::choice::Choice;
use super::evaluation::{FIRST_WIDTH, REST};
use super::leaf::Leaf;
use super::utility::Utility;
use crate::game::{Move, Proof};
use crate::search::mcts::node::{Node, best_of};
use crate::search::mcts::tree::Tree;
use crate::search::{Bounds, Goal, Line};

/// Progressive widening: a node whose [`REST`] is selected gets this many times its children.
const WIDENING: usize = 4;

/// A position that a thread is to value.
pub struct PendingLeaf {
    /// The child taken at each step. Indices in the arena would change when a node is widened.
    path: Vec<usize>,
    generation: u32,
    pub moves: Vec<Move>,
    /// The number of children to give the leaf.
    pub width: usize,
}

pub enum Step {
    Evaluate(PendingLeaf),
    /// Every leaf worth evaluating is already taken by another thread.
    Wait,
}

/// A tree, while it is searched.
pub struct Growth<'a> {
    pub tree: &'a mut Tree,
    root: &'a [Line],
    /// The number of root moves to report (MultiPV).
    lines: usize,
    utility: Utility,
    /// A penalty on the utility of each root move.
    costs: Vec<f32>,
    /// The paths to the leaves that threads are evaluating.
    pending: Vec<Vec<usize>>,
    /// How many times the tree has been pruned. Pruning invalidates the pending leaves.
    generation: u32,
    biases: Biases,
}

impl<'a> Growth<'a> {
    pub fn new(
        tree: &'a mut Tree,
        root: &'a [Line],
        lines: usize,
        utility: Utility,
        costs: Vec<f32>,
    ) -> Self {
        let (pending, biases) = (Vec::new(), Biases::new());
        Self { tree, root, lines, utility, costs, pending, generation: 0, biases }
    }

    /// Selection, through the root move `first` if that is given and open. `None` if all is proven.
    pub fn descend(&mut self, first: Option<usize>) -> Option<Step> {
        let (mut alpha, mut beta) = self.tree.window(Goal::Play, self.lines)?;
        let (mut node, mut utility) = (self.tree.root(), self.utility);
        let (mut path, mut moves, mut width) = (Vec::new(), Vec::new(), FIRST_WIDTH);
        while node.child_count() > 0 {
            let children = self.tree.children(node);
            let below = self.pending.iter().filter_map(|it| it.strip_prefix(&path[..])?.first());
            let (taken, score) = (Vec::from_iter(below), utility.scorer(children));
            let rate = |(index, child): (usize, &Node)| {
                let pending = taken.iter().filter(|&&&it| it == index).count();
                let is_free =
                    child.is_open(alpha, beta) && (pending == 0 || child.child_count() > 0);
                is_free.then(|| match path.len() {
                    0 if first == Some(index) => (index, f32::MAX),
                    0 => (index, score(child, pending) - self.costs[index]),
                    _ => (index, score(child, pending)),
                })
            };
            let Some((index, _)) =
                children.iter().enumerate().filter_map(rate).min_by(|a, b| b.1.total_cmp(&a.1))
            else {
                return (!self.pending.is_empty()).then_some(Step::Wait);
            };
            node = &children[index];
            path.push(index);
            if node.mv == REST {
                width = WIDENING * children.len();
                break;
            }
            moves.push(node.mv);
            (alpha, beta) = (alpha.max(node.bounds().low), beta.min(node.bounds().high));
            if !node.gives_extra_turn() {
                (alpha, beta, utility) = (-beta, -alpha, utility.negated());
            }
        }
        self.pending.push(path.clone());
        Some(Step::Evaluate(PendingLeaf { path, generation: self.generation, moves, width }))
    }

    /// Expansion and backup. If the arena is full, the tree is cut back to its most visited nodes instead.
    pub fn back_up(&mut self, pending_leaf: &PendingLeaf, leaf: &Leaf) {
        if pending_leaf.generation != self.generation {
            return;
        }
        self.pending.retain(|path| *path != pending_leaf.path);
        let mut indices = vec![0];
        for (depth, offset) in pending_leaf.path[..pending_leaf.moves.len()].iter().enumerate() {
            indices.push(self.tree.nodes[indices[depth]].children().start + offset);
        }
        let last = indices[pending_leaf.moves.len()];
        if leaf.is_extra_turn {
            self.tree.nodes[last].mark_extra_turn();
        }
        let node = self.tree.nodes[last];
        let mut estimate = Estimate { value: leaf.evaluation.value, lead: leaf.evaluation.lead };
        // A node whose children were pruned keeps what they had found.
        if node.visits > 0 && node.child_count() == 0 {
            estimate =
                Mean::new(Estimate::of(&node).across(&node), node.visits as f32).add(estimate, 1.0);
        }
        if self.expand(last, &leaf.evaluation.priors, estimate).is_none() {
            self.tree.replant(Some(0), self.root, &[], 1, &|| false);
            self.pending.clear();
            self.generation += 1;
            return;
        }
        self.update_path(&indices, estimate, leaf.proof);
    }

    /// Adds the moves that the node at `index` does not have yet. They start with its `estimate`.
    fn expand(&mut self, index: usize, priors: &[(Move, f32)], estimate: Estimate) -> Option<()> {
        let old = self.tree.children(&self.tree.nodes[index]);
        let mut children = Vec::from_iter(old.iter().filter(|it| it.mv != REST).copied());
        let is_new = |mv| mv == REST || old.iter().all(|old| old.mv != mv);
        for &(mv, prior) in priors.iter().filter(|it| is_new(it.0)) {
            let mut child = Node::new(mv);
            child.bonus = prior;
            child.expect(estimate.value, estimate.lead);
            children.push(child);
        }
        self.tree.expand(index, &children)
    }

    /// Counts a visit in each node on the way to a leaf, values it anew, and backs up the leaf's proof.
    fn update_path(&mut self, indices: &[usize], at_leaf: Estimate, proof: Option<Proof>) {
        let mut proven = proof.map(|proof| Bounds::exactly(proof.score(0)));
        let across = |utility: Utility, node: &Node| {
            if node.gives_extra_turn() { utility } else { utility.negated() }
        };
        let mut utility =
            indices[1..].iter().map(|&it| &self.tree.nodes[it]).fold(self.utility, across);
        for (depth, (&parent, &index)) in indices.iter().zip(&indices[1..]).enumerate().rev() {
            let mut node = self.tree.nodes[index];
            node.visits += 1;
            let bias = self.biases.after([&self.tree.nodes[parent], &node], depth);
            let estimate = match self.tree.children(&node) {
                [] => at_leaf,
                children => revalue(children, node.visits, utility, bias),
            };
            let changed = proven.is_some_and(|bounds| node.prove(bounds));
            let (Bounds { low, high }, Estimate { value, lead }) =
                (node.bounds(), estimate.across(&node));
            let [least, most] = [low, high].map(|it| (it.signum() + 1) as f32 / 2.0);
            node.expect(value.clamp(least, most), lead);
            (self.tree.nodes[index], utility) = (node, across(utility, &node));
            proven = changed.then(|| best_of(self.tree.children(&self.tree.nodes[parent])));
        }
        self.tree.nodes[0].visits += 1;
    }

    /// The root moves, as they stand.
    pub fn choice(&self) -> Choice<'_> {
        let children = self.tree.children(self.tree.root());
        Choice { children, costs: &self.costs, utility: self.utility }
    }
}
