//! What a game can prove without a search.

use std::borrow::Borrow;

use super::Defaults;
use crate::game::{Move, Proof, Rules, Side};

/// What the game can tell the exact solver without a search. The solver's first needs are on
/// [`Rules`]: [`key`](Rules::key) and [`plies_left`](Rules::plies_left).
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
/// impl Rules for Pile {
/// #   six_methods!();
///     // The six required methods, and:
///     fn solving(&self) -> &impl Solving<Self> { self }
/// }
///
/// impl Solving for Pile {
///     /// No move takes more than two sticks, so the game cannot end soon.
///     fn bounds(&self, _: bool) -> (Proof, Proof) {
///         let plies = u32::from(self.sticks.div_ceil(2));
///         (Proof::Loss(plies), Proof::Win(plies))
///     }
/// }
///
/// # fn main() -> Result<(), plyad::Error> {
/// plyad::check(&START)?;
/// # Ok(())
/// # }
/// ```
pub trait Solving<R: Rules = Self>: Borrow<R> {
    /// The worst and the best result that the side to move can get, where [`Rules::probe`] decides
    /// nothing. `needs_win` says whether the solver is asking about a win or about a loss, so a
    /// game can skip the work for the other bound.
    fn bounds(&self, needs_win: bool) -> (Proof, Proof) {
        let _ = needs_win;
        (Proof::Loss(0), Proof::Win(1))
    }

    /// What this position adds to the rank of the `last` move, which led to it. By default the
    /// solver prefers the move that leaves the least [`mobility`](Rules::mobility).
    #[inline(always)]
    fn order_bonus(&self, last: Move) -> i32 {
        let (rules, _): (&R, _) = (self.borrow(), last);
        -rules.mobility().clamp(-1_000_000, 1_000_000)
    }

    /// Whether a legal move is cheap to play. The solver looks at the position after each such move
    /// before it searches any. It plays the others only when their turn comes.
    #[inline(always)]
    fn is_cheap_to_play(&self, mv: Move) -> bool {
        let _ = mv;
        true
    }

    /// This position under rules that favour `side` and are easier to solve. If `side` cannot win
    /// even then, it cannot win at all. The two games must not share keys.
    fn relaxed(&self, side: Side) -> Option<R> {
        let _ = side;
        None
    }

    /// A move that is known to win, from an opening book of solved positions, and the most plies
    /// that the win takes.
    fn known_win(&self) -> Option<(Move, u32)> {
        None
    }
}

impl<R: Rules> Solving<R> for Defaults<R> {}
