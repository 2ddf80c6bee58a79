//! Playing a game out at random.

use super::{Game, Move, Outcome, Random};

/// How much a simulation may know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// All that is known of the game.
    Informed,
    /// The textbook: each legal move is as likely as any other.
    Uniform,
}

/// Simulation for the Monte Carlo searches.
pub trait Playout: Game {
    /// Plays to the end. `moves` is scratch space. The position is spent afterwards: it may only
    /// be overwritten, so a game can skip whatever upkeep a playout does not need.
    fn playout(&mut self, _policy: Policy, random: &mut Random, moves: &mut Vec<Move>) -> Outcome {
        loop {
            if let Some(outcome) = self.outcome() {
                return outcome;
            }
            moves.clear();
            self.legal_moves(|mv| moves.push(mv));
            self.make(moves[random.below(moves.len())]);
        }
    }
}
