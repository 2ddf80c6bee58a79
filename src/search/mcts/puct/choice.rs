//! Choosing among the root moves: the one to play, and the policy to learn.

use super::utility::Utility;
use crate::game::Move;
use crate::network::resnet::outputs::softmax;
use crate::search::mcts::node::Node;
use crate::search::params::{CHOICE_CAUTION, CHOICE_DIVISOR, POLICY_SHARPNESS};
use crate::search::{Bounds, Forecast, Prospect};

/// The root moves, and what they are judged by.
pub struct Choice<'a> {
    pub children: &'a [Node],
    /// A penalty on the utility of each.
    pub costs: &'a [f32],
    pub utility: Utility,
}

impl Choice<'_> {
    /// Of the well-visited root moves, the one with the best lower confidence bound. The most visited may
    /// just have been refuted, with no time left for another to catch up.
    fn safest(&self) -> Option<Move> {
        let least = self.children.iter().map(|it| it.visits).max()?.div_ceil(CHOICE_DIVISOR).max(2);
        let bound = |(node, cost): (&Node, &f32)| {
            (node.mv, self.utility.of(node) - cost - CHOICE_CAUTION / (node.visits as f32).sqrt())
        };
        let rivals = self.children.iter().zip(self.costs).filter(|it| it.0.visits >= least);
        rivals.map(bound).max_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// The most visited of the moves that are not lost, unless another is safer.
    pub fn clear_favourite(&self) -> Option<Move> {
        let open = self.children.iter().filter(|it| it.bounds().high >= 0);
        let most_visited = open.max_by_key(|it| it.visits)?.mv;
        self.safest().is_none_or(|it| it == most_visited).then_some(most_visited)
    }

    /// For each root move, the logarithm of its prior, plus a multiple of its utility. Their softmax is a
    /// better policy than the priors. See Danihelka et al., "Policy improvement by planning with Gumbel".
    pub fn improved_logits(&self) -> Vec<f32> {
        let usual = self.utility.of_position(self.children);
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
        self.children.iter().zip(self.costs).map(logit).collect()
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
        let moves = self.children.iter().enumerate().map(prospect);
        Forecast { moves: moves.collect(), ownership: ownership.into() }
    }
}
