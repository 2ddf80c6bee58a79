//! What alpha-beta needs to judge a move before it searches it.

use std::borrow::Borrow;

use super::Defaults;
use crate::game::{Move, Rules, Score};

/// Finer knowledge of moves, by which alpha-beta orders, reduces and prunes them.
///
/// The search keeps *history tables* of how well each move has done elsewhere. A game can say which
/// moves should share an entry, and which should not.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
/// impl Rules for Pile {
/// #   six_methods!();
///     // The six required methods, and:
///     fn ordering(&self) -> &impl Ordering<Self> { self }
/// }
///
/// impl Ordering for Pile {
///     /// Taking two is good from some piles and bad from others, so keep their histories apart.
///     fn quiet_context(&self, _: Move) -> usize {
///         usize::from(self.sticks % 3)
///     }
/// }
///
/// # fn main() -> Result<(), plyad::Error> {
/// plyad::check(&START)?;
/// # Ok(())
/// # }
/// ```
pub trait Ordering<R: Rules = Self>: Borrow<R> {
    /// Static exchange evaluation: whether `mv` gains at least `threshold`, once the captures that
    /// it starts are over.
    fn static_exchange(&self, mv: Move, threshold: Score) -> bool {
        let _ = mv;
        threshold <= 0
    }

    /// A number below [`Shortcuts::move_kinds`](crate::Shortcuts::move_kinds), shared by moves that
    /// are good in the same situations. In chess, it is the piece and its target.
    fn move_kind(&self, mv: Move) -> usize {
        let (rules, per_side): (&R, _) = (self.borrow(), (R::SHORTCUTS.move_kinds / 2).max(1));
        (rules.side_to_move().index() * per_side + usize::from(mv) % per_side)
            * usize::from(R::SHORTCUTS.move_kinds > 1)
    }

    /// A number below 4 for a quiet move's situation, such as whether its piece is attacked. Each
    /// has a history of its own.
    fn quiet_context(&self, mv: Move) -> usize {
        let _ = mv;
        0
    }

    /// A number below 16 for a noisy move's situation, such as what it captures.
    fn noisy_context(&self, mv: Move) -> usize {
        let _ = mv;
        0
    }

    /// The late move reduction of `mv`, given the `usual` one. Both are in 1024ths of a ply.
    fn reduction(&self, mv: Move, usual: i32) -> i32 {
        let _ = mv;
        usual
    }
}

impl<R: Rules> Ordering<R> for Defaults<R> {}
