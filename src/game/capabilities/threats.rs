//! Moves that leave few replies.

use super::Defaults;
use crate::game::{Move, Rules};

/// Moves that leave few replies, such as checks in chess and fours in gomoku. The search prunes
/// them less, and follows them further when it looks for a forced win.
///
/// [`Rules::is_forced`] says when the side to move is facing such a threat.
///
/// ```
/// # include!(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game/pile.rs"));
/// impl Rules for Pile {
/// #   six_methods!();
///     // The six required methods, and:
///     const ALTERNATES: bool = true;
///     const SHORTCUTS: Shortcuts = Shortcuts { seeks_mates: true, ..Shortcuts::NONE };
///     fn threats(&self) -> &impl Threats { self }
/// }
///
/// impl Threats for Pile {
///     fn is_threat(&self, mv: Move) -> bool {
///         self.sticks - mv <= 3
///     }
/// }
///
/// # fn main() -> Result<(), plyad::Error> {
/// plyad::check(&START)?;
/// # Ok(())
/// # }
/// ```
pub trait Threats {
    /// A quick guess at whether `mv` forces the reply. Alpha-beta seldom prunes such a move.
    fn is_forcing(&self, mv: Move) -> bool {
        let _ = mv;
        false
    }

    /// Whether `mv` leaves few good replies. The search for mates looks deepest after these.
    fn is_threat(&self, mv: Move) -> bool {
        let _ = mv;
        false
    }

    /// Whether every move that wins on the spot [is a threat](Self::is_threat), as every mate is a check.
    fn wins_only_by_threat(&self) -> bool {
        false
    }

    /// Whether `mv` runs away from an attack. With many such moves, a mate is unlikely.
    fn is_flight(&self, mv: Move) -> bool {
        let _ = mv;
        false
    }

    /// For [threat-space search](crate::Shortcuts::threat_runs): the moves that force the reply and
    /// may lead to a win, with their ranks. `last` is the attacker's last threat, or
    /// [`NO_MOVE`](crate::game::NO_MOVE).
    fn forcing_moves(&self, last: Move, visit: impl FnMut(Move, i32)) {
        let _ = (last, visit);
    }

    /// How hard the side to move is pressed, by threats that it need not answer at once.
    fn pressure(&self) -> Pressure {
        Pressure::Calm
    }
}

impl<R: Rules> Threats for Defaults<R> {}

/// How hard the side to move is pressed, short of being [forced](Rules::is_forced).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pressure {
    /// Nothing is threatened.
    Calm,
    /// The evaluation is too unsure to prune by.
    Sharp,
    /// Also, so few moves are left that they cost no depth.
    Pressing,
}
