//! The kind and the size of the network that a run makes.

use super::nnue::Teacher;
use super::plan::Plan;
use super::subject::Subject;
use crate::engine::Engine;
use crate::network::Network;
use crate::network::resnet::Shape;
use crate::search::Algorithm;

pub enum Design {
    Nnue { hidden: usize, teacher: Option<Teacher> },
    Resnet { shape: Shape, records_share: f32 },
}

impl Design {
    /// The size is the plan's, or else that of the network to `start` from, or else the game's.
    pub fn new(plan: &Plan, engine: &Engine, subject: &Subject, start: Option<&Network>) -> Self {
        if subject.algorithm == Algorithm::Mcts {
            let shape = plan.shape.or(start.and_then(Network::resnet).map(|it| it.shape));
            let records_share = plan.mix.unwrap_or(0.5);
            return Self::Resnet { shape: shape.unwrap_or(subject.shape()), records_share };
        }
        let hidden = plan.hidden.or(start.and_then(Network::nnue).map(|it| it.hidden()));
        let teacher = |ratio| Teacher { evaluation: engine.network_for(subject.algorithm), ratio };
        let teacher = plan.distil.map(teacher);
        Self::Nnue { hidden: hidden.unwrap_or(subject.layout.hidden), teacher }
    }

    /// Whether `network` has exactly this size.
    pub fn is_that_of(&self, network: &Network) -> bool {
        match *self {
            Self::Nnue { hidden, .. } => network.nnue().is_some_and(|it| it.hidden() == hidden),
            Self::Resnet { .. } => self.has_room_for(network),
        }
    }

    /// Whether the weights of `network` can be kept. An NNUE may be widened.
    pub fn has_room_for(&self, network: &Network) -> bool {
        match *self {
            Self::Nnue { hidden, .. } => network.nnue().is_some_and(|it| it.hidden() <= hidden),
            Self::Resnet { shape, .. } => network.resnet().is_some_and(|it| it.shape == shape),
        }
    }
}
