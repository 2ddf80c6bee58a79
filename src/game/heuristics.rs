//! What a game knows about good positions and good moves.

use super::{Game, Move, Proof, Score, Selectivity};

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

/// A threat that need not be answered at once.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressure {
    /// There is none.
    Calm,
    /// It makes the evaluation too unsure to prune by.
    Sharp,
    /// It also leaves so few moves that they are charged no depth.
    Pressing,
}

/// Evaluation and move ordering.
///
/// The *candidates* of a position that is not [`Probe::Decided`] are its
/// [`noisy_moves`](Self::noisy_moves), [`quiet_moves`](Self::quiet_moves) and
/// [`remote_moves`](Self::remote_moves), each given once,
/// with a rank: the highest is tried first. Proofs rest on them, so a legal move may be left out
/// only if some candidate is at least as good.
pub trait Heuristics: Game {
    /// The shortcuts that alpha-beta may take.
    const SELECTIVITY: Selectivity = Selectivity::NONE;

    /// A guess at the value for the side to move, within `MAX_ESTIMATE`.
    fn evaluate(&self) -> Score {
        0
    }

    /// Looks at the immediate tactics. It may miss an ending that shows as a lack of candidates.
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

    /// Candidates that upset the evaluation, such as captures. A run of them must come to an end.
    fn noisy_moves(&self, _visit: impl FnMut(Move, i32)) {}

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

    /// Candidates that force the reply, and may win by more of the kind. `last` is the threat that
    /// they would follow, or [`Move::NONE`].
    fn threats(&self, _last: Move, _visit: impl FnMut(Move, i32)) {}

    /// Whether a legal move is one of the noisy ones.
    fn is_noisy(&self, _mv: Move) -> bool {
        false
    }

    /// Whether a legal move looks as if it forces the reply. Such moves are seldom skipped.
    fn is_forcing(&self, _mv: Move) -> bool {
        false
    }

    /// How hard the side to move is pressed, where the probe says `Open`.
    fn pressure(&self) -> Pressure {
        Pressure::Calm
    }

    /// How much less deeply to search a late move, given the `usual`, in 1024ths of a ply.
    fn reduction(&self, _mv: Move, usual: i32) -> i32 {
        usual
    }

    /// Whether a move gains at least `threshold` once the exchanges that it starts are over.
    fn gains(&self, _mv: Move, threshold: Score) -> bool {
        threshold <= 0
    }

    /// A number below `move_kinds`, shared by moves that tend to be good in the same situations.
    fn move_kind(&self, _mv: Move) -> usize {
        0
    }

    /// Hands the turn over without a move, where a move would almost surely be better. It is taken
    /// back by unmaking [`Move::NONE`].
    fn pass(&mut self) -> Option<Self::Undo> {
        None
    }

    /// Whether the position occurred fewer than `plies` ago, in a game where repeating draws.
    fn repeats_within(&self, _plies: usize) -> bool {
        false
    }

    /// The longest win or loss that holds here if it was proven after other moves.
    fn plies_free_of_past(&self) -> u32 {
        u32::MAX
    }
}
