//! What a move is worth to PUCT: its expected result, and a little for its lead.

use super::evaluation::Evaluation;
use crate::search::Job;
use crate::search::mcts::node::Node;
use crate::search::params::{
    FIRST_PLAY_PENALTY, MARGIN_CENTRING, MARGIN_UTILITY, POINTS_SCALE, POINTS_UTILITY,
    PUCT_EXPLORATION, PUCT_GROWTH, PUCT_GROWTH_RATE,
};

/// The utility function, from one side's point of view.
#[derive(Clone, Copy)]
pub struct Utility {
    exploration: f32,
    /// Whether the utility is just the lead. It then rises as fast as the chance would in a level game.
    is_for_points: bool,
    lead_weight: f32,
    /// The lead near which points matter most, and their scale, for sensible play far ahead or behind.
    centre: f32,
    unit: f32,
}

impl Utility {
    /// The utility that is just the expected result.
    #[cfg(test)]
    pub const RESULT: Self =
        Self { exploration: 1.0, is_for_points: false, lead_weight: 0.0, centre: 0.0, unit: 1.0 };

    /// The utility for the side to move at the `root`.
    pub fn new(job: &Job, root: &Evaluation) -> Self {
        let (lead_weight, centre, unit) = match (job.game.compensation(), job.game.margin()) {
            _ if job.is_for_points => (0.25, root.lead, root.spread),
            // Points count around the lead that is expected, so they still do when the game is decided.
            (Some(_), _) => (POINTS_UTILITY, root.lead, POINTS_SCALE * root.spread),
            (None, Some(_)) => {
                (MARGIN_UTILITY, MARGIN_CENTRING * root.lead, (root.ownership.len() as f32).sqrt())
            }
            (None, None) => (0.0, 0.0, 1.0),
        };
        let exploration = PUCT_EXPLORATION * job.request.settings.exploration as f32 / 100.0;
        Self { exploration, is_for_points: job.is_for_points, lead_weight, centre, unit }
    }

    /// What a point of lead adds, near the centre.
    pub fn per_point(self) -> f32 {
        self.lead_weight / self.unit
    }

    /// The utility for the other side.
    pub fn negated(self) -> Self {
        Self { centre: -self.centre, ..self }
    }

    pub fn of(self, node: &Node) -> f32 {
        let lead = (node.lead() - self.centre) / self.unit;
        match self.is_for_points {
            true => 0.5 + self.lead_weight * lead,
            false => node.mean + self.lead_weight * lead / (1.0 + lead.abs()),
        }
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
