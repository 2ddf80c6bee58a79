//! Backup: what a position is worth, given what its moves are worth.
//!
//! The plain mean of the simulations has two faults, and the remedies are KataGo's. It counts the visits that
//! were spent on refuting bad moves, so such moves are *downweighted*. And it repeats the network's mistake
//! wherever the same exchange is played, so that *bias* is measured and taken off.

use super::utility::Utility;
use crate::game::scramble;
use crate::search::mcts::node::Node;
use crate::search::params::{BIAS_SHARE, DOWNWEIGHTING};

const BIAS_SLOTS: usize = 1 << 13;

/// The expected result, from 0 to 1, and the expected lead.
#[derive(Clone, Copy, Default)]
pub struct Estimate {
    pub value: f32,
    pub lead: f32,
}

impl Estimate {
    pub fn of(node: &Node) -> Self {
        Self { value: node.mean, lead: node.lead() }
    }

    /// The estimate on the other side of `node`'s move.
    pub fn across(self, node: &Node) -> Self {
        if node.gives_extra_turn() {
            self
        } else {
            Self { value: 1.0 - self.value, lead: -self.lead }
        }
    }

    fn plus(self, times: f32, other: Self) -> Self {
        Self { value: self.value + times * other.value, lead: self.lead + times * other.lead }
    }
}

/// A weighted mean of estimates.
#[derive(Clone, Copy, Default)]
pub struct Mean {
    estimate: Estimate,
    weight: f32,
}

impl Mean {
    pub fn new(estimate: Estimate, weight: f32) -> Self {
        Self { estimate, weight }
    }

    /// Adds an estimate, and returns the new mean.
    pub fn add(&mut self, estimate: Estimate, weight: f32) -> Estimate {
        self.weight += weight;
        self.estimate =
            self.estimate.plus(weight / self.weight, estimate.plus(-1.0, self.estimate));
        self.estimate
    }
}

/// How far the search has found the network to be out, by the last two moves.
pub struct Biases(Vec<Mean>);

impl Biases {
    /// Each starts with one observation of no error, so that the first few do not sway it.
    pub fn new() -> Self {
        Self(vec![Mean::new(Estimate::default(), 1.0); BIAS_SLOTS])
    }

    /// The bias after the moves of `parent` and `node`, at this `depth`.
    pub fn after(&mut self, [parent, node]: [&Node; 2], depth: usize) -> &mut Mean {
        let key = u64::from(parent.mv) << 17 | u64::from(node.mv) << 1 | (depth % 2) as u64;
        &mut self.0[scramble(key) as usize % BIAS_SLOTS]
    }
}

/// The estimate for the side to move in a position that has `children`, and has had `visits`. Its `bias`
/// learns from the gap between the network and the search.
pub fn revalue(children: &[Node], visits: u32, utility: Utility, bias: &mut Mean) -> Estimate {
    let (usual, mut mean, mut own_visits) =
        (utility.of_position(children), Mean::default(), visits);
    for child in children.iter().filter(|it| it.visits > 0) {
        let (visits, shortfall) = (child.visits as f32, (usual - utility.of(child)).max(0.0));
        let doubt = DOWNWEIGHTING * shortfall * visits.sqrt().sqrt();
        mean.add(Estimate::of(child), visits * libm::expf(-doubt).max(f32::EPSILON));
        own_visits = own_visits.saturating_sub(child.visits);
    }
    // An unvisited child still has the position's first estimate.
    let Some(own) = children.iter().find(|it| it.visits == 0).map(Estimate::of) else {
        return mean.estimate;
    };
    if mean.weight > 0.0 {
        bias.add(mean.estimate.plus(-1.0, own), 1.0 / (visits as f32).sqrt().sqrt());
    }
    let Estimate { value, lead } = own.plus(BIAS_SHARE, bias.estimate);
    mean.add(Estimate { value: value.clamp(0.0, 1.0), lead }, own_visits.max(1) as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The value of a position whose moves have these visits and values.
    fn value(moves: &[(u32, f32)], bias: &mut Mean) -> f32 {
        let child = |&(visits, value): &(u32, f32)| {
            let mut node = Node::new(0);
            node.visits = visits;
            node.expect(value, 0.0);
            node
        };
        let visits = 1 + moves.iter().map(|it| it.0).sum::<u32>();
        revalue(&Vec::from_iter(moves.iter().map(child)), visits, Utility::RESULT, bias).value
    }

    fn unbiased() -> Mean {
        Biases::new().0[0]
    }

    #[test]
    fn a_refuted_move_counts_for_less_than_its_visits() {
        let plain_mean = (60.0 * 0.7 + 40.0 * 0.2) / 100.0;
        let found = value(&[(60, 0.7), (40, 0.2)], &mut unbiased());
        assert!(plain_mean + 0.1 < found && found < 0.7, "{found}");
        assert!((value(&[(60, 0.7), (40, 0.7), (0, 0.7)], &mut unbiased()) - 0.7).abs() < 1e-6);
    }

    #[test]
    fn the_networks_mistake_in_one_place_is_taken_off_in_another() {
        let (mut bias, new_leaf) = (unbiased(), [(0, 0.5)]);
        assert_eq!(value(&new_leaf, &mut bias), 0.5);
        value(&[(20, 0.3), (0, 0.6)], &mut bias);
        let corrected = value(&new_leaf, &mut bias);
        assert!(0.5 - 0.3 < corrected && corrected < 0.49, "{corrected}");
    }
}
