//! What a game can prove without searching.

use super::{Heuristics, Proof};

/// Keys and bounds for the exact solver.
pub trait Exact: Heuristics {
    /// Every [`key`](Self::key) is below 2 to this power, at most 112.
    /// Up to 56, a table entry takes half the room.
    const KEY_BITS: u32 = 0;

    /// A number that two positions share only if they have the same value for the side to move.
    ///
    /// `None` keeps the position out of the table. That is the right answer where the value
    /// depends on the moves that led here, or the game can last over 120 more plies.
    fn key(&self) -> Option<u128> {
        None
    }

    /// The worst and the best that the side to move can get, where the probe decided nothing.
    fn bounds(&self) -> (Proof, Proof) {
        (Proof::Loss(0), Proof::Win(1))
    }
}
