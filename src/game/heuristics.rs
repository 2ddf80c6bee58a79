//! What a game knows about good positions and good moves.

use super::{Move, Proof, Score, Selectivity, Tactics};

/// What a position's immediate tactics say.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// The result and its distance are exact. A win or a loss is a few plies away, and along
    /// the way the probe decides every other position at least.
    Decided(Proof),
    /// The side to move must answer a threat, so the position is too sharp to evaluate.
    Forced,
    /// Nothing is pressing.
    Open,
}

/// Evaluation and move ordering.
///
/// The *candidates* of a position that is not [`Probe::Decided`] are its
/// [`noisy_moves`](Tactics::noisy_moves), [`quiet_moves`](Self::quiet_moves) and
/// [`remote_moves`](Self::remote_moves), each given once,
/// with a rank: the highest is tried first. Proofs rest on them, so a legal move may be left out
/// only if some candidate is at least as good.
pub trait Heuristics: Tactics {
    /// The shortcuts that alpha-beta may take.
    const SELECTIVITY: Selectivity = Selectivity::NONE;

    /// A guess at the value for the side to move, within `MAX_ESTIMATE`. A network takes its place,
    /// or adds to it.
    fn evaluate(&self) -> Score {
        0
    }

    /// Looks at the immediate tactics. It may miss an ending that shows as a lack of candidates.
    #[inline(always)]
    fn probe(&self) -> Probe {
        match self.outcome() {
            Some(outcome) => Probe::Decided(Proof::of(outcome, self.side_to_move())),
            None => Probe::Open,
        }
    }

    /// The result of a position that the probe left open, but that has no candidates.
    fn final_result(&self) -> Proof {
        let outcome = self.outcome().expect("only a finished game has no candidates");
        Proof::of(outcome, self.side_to_move())
    }

    /// The ordinary candidates.
    fn quiet_moves(&self, mut visit: impl FnMut(Move, i32)) {
        self.legal_moves(|mv| visit(mv, 0));
    }

    /// Candidates so unpromising that alpha-beta tries them only when all others lose.
    fn remote_moves(&self, _visit: impl FnMut(Move, i32)) {}

    /// All the candidates.
    #[inline(always)]
    fn candidates(&self, mut visit: impl FnMut(Move, i32)) {
        self.noisy_moves(&mut visit);
        self.quiet_moves(&mut visit);
        self.remote_moves(&mut visit);
    }

    /// A move's late move reduction, given the `usual`, in 1024ths of a ply.
    fn reduction(&self, _mv: Move, usual: i32) -> i32 {
        usual
    }

    /// A number below 4, for moves that are good in one situation and bad in another. Each has its own history.
    #[inline(always)]
    fn move_context(&self, _mv: Move) -> usize {
        0
    }

    /// The same for a noisy move, below 16: what it takes, for one.
    #[inline(always)]
    fn noisy_context(&self, _mv: Move) -> usize {
        0
    }

    /// Numbers that positions share if the evaluation tends to err alike in them.
    fn correction_keys(&self) -> [u64; 3] {
        [0; 3]
    }

    /// How much better than it is a move looks to people. Weak levels go by that too.
    fn appeal(&self, _mv: Move) -> Score {
        0
    }

    /// A number below `move_kinds`, shared by moves that tend to be good in the same situations.
    fn move_kind(&self, _mv: Move) -> usize {
        0
    }
}
