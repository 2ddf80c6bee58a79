//! What a move is worth to PUCT: its expected result, and a little for its lead.

use super::evaluation::Evaluation;
use crate::search::mcts::node::Node;
use crate::search::params::{
    FIRST_PLAY_PENALTY, LEAD_CENTRING, LEAD_UTILITY, PUCT_EXPLORATION, PUCT_GROWTH,
    PUCT_GROWTH_RATE,
};

/// The utility function, from one side's point of view.
#[derive(Clone, Copy)]
pub struct Utility {
    exploration: f32,
    lead_weight: f32,
    /// The lead near which points matter most, and their scale, for sensible play far ahead or behind.
    centre: f32,
    unit: f32,
}

impl Utility {
    /// The utility for the side to move at the `root`. `exploration` is a percentage of the default.
    pub fn new(root: &Evaluation, is_counted: bool, exploration: u32) -> Self {
        Self {
            exploration: PUCT_EXPLORATION * exploration as f32 / 100.0,
            lead_weight: if is_counted { LEAD_UTILITY } else { 0.0 },
            centre: LEAD_CENTRING * root.lead,
            unit: (root.ownership.len() as f32).sqrt(),
        }
    }

    /// The utility for the other side.
    pub fn negated(self) -> Self {
        Self { centre: -self.centre, ..self }
    }

    pub fn of(self, node: &Node) -> f32 {
        let lead = (node.lead() - self.centre) / self.unit;
        node.mean + self.lead_weight * lead / (1.0 + lead.abs())
    }

    /// The visit-weighted mean utility of `children`. One unvisited child adds the network's own value.
    pub fn of_position(self, children: &[Node]) -> f32 {
        let (tried, untried) =
            (children.iter().filter(|it| it.visits > 0), children.iter().find(|it| it.visits == 0));
        let (sum, visits) = tried.chain(untried).fold((0.0, 0.0), |(sum, visits), it| {
            (sum + it.visits.max(1) as f32 * self.of(it), visits + it.visits.max(1) as f32)
        });
        sum / visits
    }

    /// PUCT's score for each of `children`, given the simulations under way below it. Those count as virtual
    /// losses, so that threads spread out.
    pub fn scorer(self, children: &[Node]) -> impl Fn(&Node, usize) -> f32 {
        let visits = 1.0 + children.iter().map(|it| it.visits as f32).sum::<f32>();
        let weight = self.exploration
            * (1.0 + PUCT_GROWTH_RATE * libm::logf(1.0 + visits / PUCT_GROWTH))
            * visits.sqrt();
        let tried_share: f32 = children.iter().filter(|it| it.visits > 0).map(|it| it.bonus).sum();
        let first_play = self.of_position(children) - FIRST_PLAY_PENALTY * tried_share.sqrt();
        move |node, pending| {
            let visits = node.visits as f32 + pending as f32;
            let utility = if node.visits == 0 {
                first_play
            } else {
                self.of(node) * node.visits as f32 / visits
            };
            utility + weight * node.bonus / (1.0 + visits)
        }
    }
}
