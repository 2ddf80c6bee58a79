//! The work on the tree: selecting a leaf, and expanding and backing it up once it has a value.

use super::backup::{Biases, Estimate, Mean, revalue};
use super::evaluation::{FIRST_WIDTH, REST};
use super::leaf::Leaf;
use super::utility::Utility;
use crate::game::{Move, Proof};
use crate::network::resnet::outputs::softmax;
use crate::search::mcts::node::{Node, best_of};
use crate::search::mcts::tree::Tree;
use crate::search::params::{CHOICE_CAUTION, CHOICE_DIVISOR, POLICY_SHARPNESS};
use crate::search::{Bounds, Forecast, Goal, Line, Prospect};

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

    /// Of the well-visited root moves, the one with the best lower confidence bound. The most visited may
    /// just have been refuted, with no time left for another to catch up.
    fn safest(&self) -> Option<Move> {
        let children = self.tree.children(self.tree.root());
        let least = children.iter().map(|it| it.visits).max()?.div_ceil(CHOICE_DIVISOR).max(2);
        let bound = |(node, cost): (&Node, &f32)| {
            (node.mv, self.utility.of(node) - cost - CHOICE_CAUTION / (node.visits as f32).sqrt())
        };
        let rivals = children.iter().zip(&self.costs).filter(|it| it.0.visits >= least);
        rivals.map(bound).max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// For each root move, the logarithm of its prior, plus a multiple of its utility. Their softmax is a
    /// better policy than the priors. See Danihelka et al., "Policy improvement by planning with Gumbel".
    pub fn improved_logits(&self) -> Vec<f32> {
        let children = self.tree.children(self.tree.root());
        let usual = self.utility.of_position(children);
        let logit = |(node, cost): (&Node, &f32)| {
            let (Bounds { low, high }, visits) = (node.bounds(), node.visits as f32);
            // One virtual visit at the position's mean utility damps the noise of the first few.
            let estimate = (visits * self.utility.of(node) + usual) / (visits + 1.0) - cost;
            let utility = match (low, high) {
                (1.., _) => 3.0,
                (_, ..0) => -2.0,
                (0, 0) => 0.5,
                (0, _) => estimate.max(0.5),
                (_, 0) => estimate.min(0.5),
                _ => estimate,
            };
            libm::logf(node.bonus) + POLICY_SHARPNESS * utility
        };
        children.iter().zip(&self.costs).map(logit).collect()
    }

    pub fn forecast(&self, ownership: &[f32]) -> Forecast {
        let (mut policy, safest) = (self.improved_logits(), self.safest());
        softmax(&mut policy);
        let prospect = |(index, node): (usize, &Node)| Prospect {
            mv: node.mv,
            visits: node.visits,
            prior: node.bonus,
            policy: policy[index],
            value: node.mean,
            lead: node.lead(),
            is_futile: self.costs[index] > 0.0,
            is_safest: safest == Some(node.mv),
        };
        let moves = self.tree.children(self.tree.root()).iter().enumerate().map(prospect);
        Forecast { moves: moves.collect(), ownership: ownership.into() }
    }
}
