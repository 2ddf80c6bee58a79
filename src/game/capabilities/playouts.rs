//! Playing a game out at random.

use std::borrow::BorrowMut;

use super::Defaults;
use crate::game::{Move, Outcome, Random, Rules};

/// Faster or wiser random games, for the Monte Carlo searches. [`Rules::playout_move`] is the
/// simple way to guide them, and this is for a game that has a loop of its own.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
/// impl Rules for Pile {
/// #   six_methods!();
///     // The six required methods, and:
///     fn playouts(&mut self) -> &mut impl Playouts<Self> { self }
/// }
///
/// impl Playouts for Pile {
///     /// There is no need to list the moves to pick one.
///     fn playout(&mut self, _: Policy, random: &mut Random, _: &mut Vec<Move>) -> Outcome {
///         while self.sticks > 0 {
///             self.play(1 + random.below(self.sticks.min(2).into()) as Move);
///         }
///         Outcome::Win(!self.side)
///     }
/// }
///
/// # fn main() -> Result<(), plyad::Error> {
/// plyad::check(&START)?;
/// # Ok(())
/// # }
/// ```
pub trait Playouts<R: Rules = Self>: BorrowMut<R> {
    /// Plays to the end of the game. Afterwards the position is only ever overwritten, so this may
    /// skip any upkeep that it does not need.
    ///
    /// `moves` is scratch space. With [RAVE](crate::game::Rave), leave the moves played in it.
    #[inline(always)]
    fn playout(&mut self, policy: Policy, random: &mut Random, moves: &mut Vec<Move>) -> Outcome {
        let rules: &mut R = self.borrow_mut();
        moves.clear();
        loop {
            if let Some(outcome) = rules.outcome() {
                return outcome;
            }
            let chosen = match policy {
                Policy::Informed => rules.playout_move(random.below(u32::MAX as usize) as u32),
                Policy::Uniform => None,
            };
            let mv = match chosen {
                Some(mv) => mv,
                None => {
                    let played = moves.len();
                    rules.moves(|mv| moves.push(mv));
                    assert!(moves.len() > played, "a game that goes on must have a move");
                    let mv = moves[played + random.below(moves.len() - played)];
                    moves.truncate(played);
                    mv
                }
            };
            rules.play(mv);
            if R::SHORTCUTS.rave.is_some() {
                moves.push(mv);
            }
        }
    }

    /// Plays a move on the way down to a uniform playout. From then on, only the side to move, the
    /// legal moves and the outcome are asked for, so this may skip the upkeep of all else.
    #[inline(always)]
    fn play_plainly(&mut self, mv: Move) {
        R::play(self.borrow_mut(), mv);
    }

    /// Goes back to `start`, after [`play_plainly`](Self::play_plainly) and a uniform playout.
    #[inline]
    fn rewind(&mut self, start: &R) {
        R::clone_from(self.borrow_mut(), start);
    }

    /// The visits that a leaf of informed MCTS needs before it gets children. Raise it where
    /// there are many moves.
    fn expands_after(&self) -> u32 {
        1
    }
}

impl<R: Rules> Playouts<R> for Defaults<R> {}

/// How much a playout may know.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Policy {
    /// All that the game knows about good moves.
    Informed,
    /// Nothing, as in the textbook: each legal move is as likely as any other.
    Uniform,
}
