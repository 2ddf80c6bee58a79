//! Generating the moves that are worth searching, in stages.

use std::borrow::Borrow;

use super::Defaults;
use crate::game::{Move, NO_MOVE, Rules};

/// One unit of [`Rules::order`] is worth this much history.
const RANK: i32 = 128;
const MOST_ORDER: i32 = 10_000;

/// The moves that are worth searching, in stages. Most nodes are refuted by their first move, so
/// the later stages are seldom generated.
///
/// The *candidates* are the noisy, quiet and remote moves together. Each is given once, with a rank,
/// and the highest is tried first. A rank is added to the move's history, which runs to about 50,000.
/// They are asked for only where [`Rules::probe`] decides nothing.
///
/// Proofs rest on the candidates, so leave out a legal move only if some candidate is at least as good.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
/// impl Rules for Pile {
/// #   six_methods!();
///     // The six required methods, and:
///     fn candidates(&self) -> &impl Candidates<Self> { self }
/// }
///
/// impl Candidates for Pile {
///     /// Leaving a multiple of three wins, so try that first.
///     fn quiet_moves(&self, mut visit: impl FnMut(Move, i32)) {
///         self.moves(|mv| visit(mv, if (self.sticks - mv) % 3 == 0 { 10_000 } else { 0 }));
///     }
/// }
///
/// # fn main() -> Result<(), plyad::Error> {
/// plyad::check(&START)?;
/// # Ok(())
/// # }
/// ```
pub trait Candidates<R: Rules = Self>: Borrow<R> {
    /// The moves that [are noisy](Rules::is_noisy). They come first, and quiescence searches only them.
    #[inline(always)]
    fn noisy_moves(&self, visit: impl FnMut(Move, i32)) {
        moves_by_noise(self.borrow(), true, visit);
    }

    /// The ordinary moves.
    #[inline(always)]
    fn quiet_moves(&self, visit: impl FnMut(Move, i32)) {
        moves_by_noise(self.borrow(), false, visit);
    }

    /// Moves so unpromising that alpha-beta tries them only when all the others lose.
    fn remote_moves(&self, visit: impl FnMut(Move, i32)) {
        let _ = visit;
    }

    /// All three stages.
    #[inline(always)]
    fn all_moves(&self, mut visit: impl FnMut(Move, i32)) {
        self.noisy_moves(&mut visit);
        self.quiet_moves(&mut visit);
        self.remote_moves(&mut visit);
    }

    /// The same moves, for a network that ranks them itself. Override it if ranks take time.
    fn unranked_moves(&self, mut visit: impl FnMut(Move)) {
        self.all_moves(|mv, _| visit(mv));
    }

    /// The moves that the solver tries: the candidates, or fewer that are as good. Rank first the
    /// ones that lead to the smallest proof.
    #[inline(always)]
    fn proof_moves(&self, visit: impl FnMut(Move, i32)) {
        self.all_moves(visit);
    }

    /// For [RAVE](crate::game::Rave): each candidate, with what it seems to add to the chance of
    /// winning, from -1 to 1.
    fn priors(&self, mut visit: impl FnMut(Move, f32)) {
        self.all_moves(|mv, _| visit(mv, 0.0));
    }

    /// True if a quick test shows that there is no noisy move, so that quiescence can be skipped.
    fn is_surely_quiet(&self) -> bool {
        false
    }
}

impl<R: Rules> Candidates<R> for Defaults<R> {
    /// One pass over the moves is enough.
    #[inline(always)]
    fn all_moves(&self, mut visit: impl FnMut(Move, i32)) {
        self.0.moves(
            #[inline(always)]
            |mv| visit(mv, RANK * order(&self.0, mv)),
        );
    }

    #[inline(always)]
    fn proof_moves(&self, mut visit: impl FnMut(Move, i32)) {
        self.0.moves(
            #[inline(always)]
            |mv| visit(mv, order(&self.0, mv)),
        );
    }

    /// In a game with no noisy moves, the compiler reduces this to `true`.
    #[inline(always)]
    fn is_surely_quiet(&self) -> bool {
        let mut is_quiet = true;
        if self.0.outcome().is_none() {
            self.0.moves(|mv| is_quiet &= !self.0.is_noisy(mv));
        }
        is_quiet
    }
}

fn order(rules: &impl Rules, mv: Move) -> i32 {
    assert!(mv != NO_MOVE, "a move must be below u16::MAX");
    rules.order(mv).clamp(-MOST_ORDER, MOST_ORDER)
}

#[inline(always)]
fn moves_by_noise<R: Rules>(rules: &R, is_noisy: bool, mut visit: impl FnMut(Move, i32)) {
    rules.moves(
        #[inline(always)]
        |mv| {
            if rules.is_noisy(mv) == is_noisy {
                visit(mv, RANK * order(rules, mv));
            }
        },
    );
}
