//! Trees that are drawn at random, and trees whose moves are sorted.

use super::Node;
use crate::game::{Random, Side};

/// A random leaf is within this much of 0.
const LEAF_RANGE: i32 = 20;

/// The text of a tree whose leaves are `depth` plies down, and whose other nodes have `branching` children.
pub fn random_text(depth: u32, branching: u32, random: &mut Random) -> String {
    if depth == 0 {
        return (random.below(2 * LEAF_RANGE as usize + 1) as i32 - LEAF_RANGE).to_string();
    }
    let children = (0..branching).map(|_| random_text(depth - 1, branching, random));
    format!("({})", Vec::from_iter(children).join(","))
}

/// Sorts each node's children by their minimax values, with its mover's best on the left or else on the right.
pub fn sort(nodes: &mut [Node], starter: Side, is_best_first: bool) {
    let mut values = Vec::from_iter(nodes.iter().map(|it| it.score));
    // A node's children come after it, so their values are known by then.
    for (index, node) in nodes.iter_mut().enumerate().rev() {
        let sign = node.mover(starter).sign() as i32;
        node.children.sort_by_key(|&it| if is_best_first { -sign } else { sign } * values[it]);
        let best = node.children.iter().map(|&it| sign * values[it]).max();
        values[index] = best.map_or(node.score, |it| sign * it);
    }
}
