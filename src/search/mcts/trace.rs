//! Describing the choices of one simulation.

use super::node::Node;
use super::select::weight;
use super::tree::Tree;
use crate::search::{Candidate, Selection};

pub fn candidate(node: &Node, weight: f32) -> Candidate {
    let Node { mv, visits, half_points, mean, bonus, .. } = *node;
    Candidate { mv, visits, half_points, mean, exploration: weight * bonus, bounds: node.bounds() }
}

/// The choices that led down `path`, before its backup.
pub fn selections(tree: &Tree, path: &[usize], exploration: f32) -> Vec<Selection> {
    let select = |(parent, &child): (usize, &usize)| {
        let parent = &tree.nodes[parent];
        let describe = |node| candidate(node, weight(parent.visits, None, exploration));
        Selection {
            visits: parent.visits,
            children: tree.children(parent).iter().map(describe).collect(),
            chosen: describe(&tree.nodes[child]),
        }
    };
    [0].into_iter().chain(path.iter().copied()).zip(path).map(select).collect()
}
