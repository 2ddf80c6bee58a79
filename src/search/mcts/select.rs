//! Choosing the child to go down to: the one with the best mean, plus its bonus times a weight.

use std::sync::LazyLock;

use super::node::Node;
use super::tree::Tree;
use crate::game::{Rave, Score};

/// With at most this many children, it pays to prefetch the grandchildren before selecting.
const FEW: usize = 9;
/// The children that `best_index` takes together.
const GROUP: usize = 8;

/// The weight of the bonuses below a node. UCT's grows with the visits, and a prior's fades.
#[inline]
pub fn weight(visits: u32, rave: Option<Rave>, exploration: f32) -> f32 {
    let visits = visits.max(1) as f32;
    match rave {
        Some(rave) => (rave.prior_life / (rave.prior_life + visits)).sqrt(),
        None => exploration * root_log(visits),
    }
}

/// The index of the best of the `children` that are open between `alpha` and `beta`.
#[inline(always)]
pub fn select(tree: &Tree, children: &[Node], weight: f32, alpha: Score, beta: Score) -> usize {
    let value = |child: &Node| child.mean + weight * child.bonus;
    if children.len() <= FEW {
        children.iter().for_each(|child| tree.prefetch_children(child));
    }
    // Most moves are unproven, so check the bounds of the best one alone first.
    let favourite = best_index(children, value);
    if children[favourite].is_open(alpha, beta) {
        return favourite;
    }
    best_index(children, |child| if child.is_open(alpha, beta) { value(child) } else { f32::MIN })
}

/// sqrt(ln(`visits`)), with `visits` rounded down to six significant bits. It is on the critical path of
/// every step down the tree, so it comes from a table.
#[inline]
fn root_log(visits: f32) -> f32 {
    const ONE: u32 = 1f32.to_bits();
    static TABLE: LazyLock<[f32; 1024]> = LazyLock::new(|| {
        std::array::from_fn(|index| libm::logf(f32::from_bits(ONE + ((index as u32) << 18))).sqrt())
    });
    TABLE[((visits.to_bits() - ONE) >> 18) as usize % 1024]
}

/// The first child with the greatest value. A plain scan is one long chain of dependent comparisons, so a
/// long list is split into groups whose maxima are found independently.
#[inline(always)]
fn best_index(children: &[Node], value: impl Fn(&Node) -> f32) -> usize {
    let mut group = Best::NONE;
    if children.len() > GROUP {
        let greater = |a: f32, b: f32| if a > b { a } else { b };
        let (groups, rest) = children.as_chunks::<GROUP>();
        for (index, [a, b, c, d, e, f, g, h]) in groups.iter().enumerate() {
            let left = greater(greater(value(a), value(b)), greater(value(c), value(d)));
            let right = greater(greater(value(e), value(f)), greater(value(g), value(h)));
            group.offer(GROUP * index, greater(left, right));
        }
        rest.iter().for_each(|node| group.offer(GROUP * groups.len(), value(node)));
    }
    let mut best = Best::NONE;
    for (offset, node) in children[group.index..].iter().take(GROUP).enumerate() {
        best.offer(group.index + offset, value(node));
    }
    best.index
}

struct Best {
    index: usize,
    value: f32,
}

impl Best {
    const NONE: Self = Self { index: 0, value: f32::MIN };

    #[inline]
    fn offer(&mut self, index: usize, value: f32) {
        self.index = std::hint::select_unpredictable(value > self.value, index, self.index);
        self.value = if value > self.value { value } else { self.value };
    }
}
