//! What MCTS with a network knows beyond its lines.

use crate::game::Move;

/// The network's predictions, all for the side to move at the root.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// One for each root move.
    pub moves: Vec<Prospect>,
    /// Each cell's predicted owner, from -1 to 1, in reading order.
    pub ownership: Vec<f32>,
}

/// What is expected of a root move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Prospect {
    pub mv: Move,
    pub visits: u32,
    /// The network's probability for the move, and (`policy`) that probability improved by the search.
    pub prior: f32,
    pub policy: f32,
    /// The expected result, from 0 to 1.
    pub value: f32,
    /// The final lead in points, in a game that is counted.
    pub lead: f32,
    /// See [`Ending::futile`](crate::game::Ending::futile).
    pub is_futile: bool,
    /// Whether it is the move whose utility is surest to be high. None is until some have been visited.
    pub is_safest: bool,
}

impl Forecast {
    pub fn of(&self, mv: Move) -> Option<&Prospect> {
        self.moves.iter().find(|it| it.mv == mv)
    }
}
