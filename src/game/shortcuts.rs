//! The public face of the search's selectivity.

use super::{Endgame, Margin, Reductions, Selectivity};

/// The kinds that a library game's moves are filed under, for each side.
pub const MOVE_KINDS: usize = 251;

/// The shortcuts that the search may take in a game, for [`Rules::SHORTCUTS`](crate::Rules::SHORTCUTS).
/// None of them can cause a false proof. Try each in a match: `plyad match G ./with ./without`.
///
/// ```
/// use plyad::Shortcuts;
/// const SHORTCUTS: Shortcuts = Shortcuts::NONE
///     .late_move_reductions()
///     .late_move_pruning(6)
///     .futility_pruning(150)
///     .endgame(8, 20, 40);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Shortcuts {
    pub(super) selectivity: Selectivity,
    pub(super) endgame: Endgame,
}

impl Shortcuts {
    /// No move is pruned or reduced. Noisy moves, if the game has any, are still followed past the depth.
    pub const NONE: Self = Self {
        selectivity: Selectivity {
            quiescence: true,
            move_kinds: 2 * MOVE_KINDS,
            ..Selectivity::NONE
        },
        endgame: Endgame::PLAIN,
    };

    /// Search the moves that come late in the order less deeply, unless they surprise. This suits
    /// most games that have more than a few moves to choose from.
    pub const fn late_move_reductions(mut self) -> Self {
        self.selectivity.reductions = Some(Reductions::USUAL);
        self
    }

    /// Skip the quiet moves after the first `moves` plus the square of the depth. This suits games
    /// with very many moves, of which few are good.
    pub const fn late_move_pruning(mut self, moves: u8) -> Self {
        self.selectivity.late_moves = Some([moves as i32, 0, 1]);
        self
    }

    /// Trust the evaluation to change by at most `margin` for each ply, and skip what that makes
    /// pointless. This suits games whose evaluation is steady.
    pub const fn futility_pruning(mut self, margin: u16) -> Self {
        self.selectivity.reverse_futility = Some(Margin { base: 0, per_ply: margin as i32 });
        self.selectivity.futility = Some(margin as i32);
        self
    }

    /// Trust a search of half the depth that is about `margin` beyond what matters (ProbCut). This suits
    /// games in which a shallow search foretells a deep one.
    pub const fn probcut(mut self, margin: u16) -> Self {
        self.selectivity.probcut =
            Some(Margin { base: margin as i32, per_ply: margin as i32 / 20 });
        self
    }

    /// Look for the root's score within `margin` of the last depth's first.
    pub const fn aspiration_windows(mut self, margin: u16) -> Self {
        // A narrower window could not grow.
        self.selectivity.aspiration = Some(if margin < 8 { 8 } else { margin as i32 });
        self
    }

    /// Sets the solver's thresholds, in [`plies_left`](crate::Rules::plies_left). Up to
    /// `cheap`, it uses no table, and takes the moves as they come. From `shallow_search` on, it
    /// orders them by a short search. Up to `solvable`, which is otherwise 64, `auto` tries it in play.
    pub const fn endgame(mut self, cheap: u8, shallow_search: u8, solvable: u8) -> Self {
        self.endgame = Endgame {
            cheap: cheap as u32,
            shallow_search: Some(shallow_search as u32),
            solvable: solvable as u32,
            ..Endgame::PLAIN
        };
        self
    }
}
