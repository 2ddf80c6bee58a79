//! What a game can prove without searching.

use super::{Heuristics, Move, Proof, Side};

/// Where the solver changes its ways, by the plies that are left.
#[derive(Clone, Copy, Debug)]
pub struct Endgame {
    /// Up to here, a node has no table and no sorting. The position is cloned for each move.
    pub cheap: u32,
    /// From here on, moves are ordered by a shallow search.
    pub shallow_search: Option<u32>,
    /// Up to here, `auto` tries to solve the game.
    pub solvable: u32,
    /// The most that a move's history in other proofs adds to its rank.
    pub history: i32,
}

impl Endgame {
    /// Every node is searched alike.
    pub const PLAIN: Self = Self { cheap: 0, shallow_search: None, solvable: 64, history: 0 };
}

/// Keys, bounds and move order for the exact solver.
pub trait Exact: Heuristics {
    /// How the solver goes about it.
    const ENDGAME: Endgame = Endgame::PLAIN;
    /// Every [`key`](Self::key) is below 2 to this power, at most 112.
    /// Up to 56, a table entry takes half the room.
    const KEY_BITS: u32 = 0;

    /// A number that two positions share only if the side to move gets the same result from them,
    /// in the same number of plies.
    ///
    /// `None` keeps the position out of the table. That is the right answer where the value
    /// depends on the moves that led here, or the game can last over 120 more plies.
    fn key(&self) -> Option<u128> {
        None
    }

    /// The same for the final margin, which holds however long the game is.
    fn margin_key(&self) -> Option<u128> {
        None
    }

    /// Whether this position has a key, or later ones will.
    fn has_keys(&self) -> bool {
        self.key().is_some()
    }

    /// The worst and the best that the side to move can get, where the probe decided nothing.
    /// `needs_win` tells whether a win is in question or a loss, so that the other can be spared.
    fn bounds(&self, _needs_win: bool) -> (Proof, Proof) {
        (Proof::Loss(0), Proof::Win(1))
    }

    /// The candidates, or fewer that are as good, ranked by how quickly they may yield a proof.
    #[inline(always)]
    fn proof_moves(&self, visit: impl FnMut(Move, i32)) {
        self.candidates(visit);
    }

    /// What this position adds to the rank of the move that led to it, if that handed over the turn.
    fn order_bonus(&self, _last: Move) -> i32 {
        0
    }

    /// Changes the rules in favour of `side` so that the game is easier to solve, if there is a way.
    /// If `side` cannot win even then, it cannot win at all. Keys must tell the two games apart.
    fn relax(&mut self, _side: Side) -> bool {
        false
    }

    /// A move that the game's opening book knows to win, and the most plies that takes.
    fn book_move(&self) -> Option<(Move, u32)> {
        None
    }
}
