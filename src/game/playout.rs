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

/// The mechanisms of MCTS that a game turns on. `Policy::Uniform` turns them off again.
#[derive(Clone, Copy, Debug)]
pub struct Guidance {
    /// Whether MCTS plays this game better than alpha-beta does.
    pub is_strongest: bool,
    /// Select by RAVE and priors instead of UCT.
    pub rave: Option<Rave>,
}

/// RAVE, or rapid action value estimation. By all-moves-as-first (AMAF), a move is credited with every simulation in which its side
/// played it, however much later. The playout must leave its moves in its scratch space.
#[derive(Clone, Copy, Debug)]
pub struct Rave {
    /// More than any move's number.
    pub moves: usize,
    /// The visits at which a move's own results count as much as those credited to it.
    pub equivalence: f32,
    /// The visits of a node over which the priors of its moves fade.
    pub prior_life: f32,
}

/// Simulation for the Monte Carlo searches.
pub trait Playout: Game {
    /// How MCTS is to search.
    const GUIDANCE: Guidance = Guidance { is_strongest: false, rave: None };

    /// The visits that a leaf needs before it gets children, under `Policy::Informed`.
    fn expands_after(&self) -> u32 {
        1
    }

    /// For RAVE: every legal move, with what it seems to add to the chance of winning, from -1 to 1.
    fn priors(&self, mut visit: impl FnMut(Move, f32)) {
        self.legal_moves(|mv| visit(mv, 0.0));
    }

    /// Plays a legal move on the way to a uniform playout. From then on only the rules are asked:
    /// the side to move, the legal moves and the outcome. So a game can skip the upkeep of the rest.
    #[inline(always)]
    fn advance_plainly(&mut self, mv: Move) {
        self.advance(mv);
    }

    /// Goes back to `start`, from which this position has only advanced plainly and been played out.
    #[inline(always)]
    fn return_plainly(&mut self, start: &Self) {
        self.clone_from(start);
    }

    /// A legal move for an informed playout. `None` leaves it to chance.
    #[inline(always)]
    fn playout_move(&self, _random: &mut Random) -> Option<Move> {
        None
    }

    /// Plays to the end. `moves` is scratch space. The position is spent afterwards: it may only
    /// be overwritten, so a game can skip whatever upkeep a playout does not need.
    #[inline(always)]
    fn playout(&mut self, policy: Policy, random: &mut Random, moves: &mut Vec<Move>) -> Outcome {
        loop {
            if let Some(outcome) = self.outcome() {
                return outcome;
            }
            if policy == Policy::Informed
                && let Some(mv) = self.playout_move(random)
            {
                self.advance(mv);
                continue;
            }
            moves.clear();
            self.legal_moves(|mv| moves.push(mv));
            self.advance(moves[random.below(moves.len())]);
        }
    }
}
