//! What the engine works out from a game's rules.

use super::score::{MAX_EVALUATION, MAX_MARGIN};
use super::{Move, Proof, Repetition, Rules, STAGES, Score, Side, scramble};

/// The longest game whose distances fit the solver's table.
const KEYED_PLIES: u32 = 120;
/// The bits of a key that the table keeps.
const KEPT_BITS: u32 = 112;

/// Shorthands on any [`Rules`]. A game cannot change them.
pub trait Derived: Rules {
    /// The legal moves. There are none once the game is over.
    fn move_list(&self) -> Vec<Move> {
        let mut moves = Vec::new();
        self.list_moves(&mut moves);
        moves
    }

    /// Replaces the contents of `moves` with the legal moves.
    #[inline(never)]
    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        if self.has_moves() {
            self.moves(|mv| moves.push(mv));
        }
    }

    /// [`Rules::play`], compiled once. All but the hot paths call this, to keep the code small.
    #[inline(never)]
    fn apply(&mut self, mv: Move) {
        self.play(mv);
    }

    /// Calls `look` on the position after `mv`, and takes the move back.
    #[inline(always)]
    fn after<T>(&mut self, mv: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        #[inline(never)]
        fn play<R: Rules>(game: &mut R, mv: Move) -> impl FnOnce(&mut R) + use<R> {
            game.play_undoably(mv)
        }
        let undo = play(self, mv);
        let seen = look(self);
        undo(self);
        seen
    }

    /// Whether `mover`, who has just moved, is to move again.
    #[inline]
    fn has_extra_turn(&self, mover: Side) -> bool {
        !Self::ALTERNATES && self.side_to_move() == mover
    }

    /// Turns a score for the side to move into one for `mover`, who has just moved.
    #[inline]
    fn for_mover(&self, mover: Side, score: Score) -> Score {
        if self.has_extra_turn(mover) { score } else { -score }
    }

    /// The result of a position that has no candidates.
    fn final_result(&self) -> Proof {
        let outcome = self.outcome().expect("a game that goes on must have a move");
        Proof::of(outcome, self.side_to_move())
    }

    /// A hash of the position and of all in its past that can change the result.
    fn history_hash(&self) -> u64 {
        self.zobrist() ^ scramble(self.repetition().past_hash())
    }

    /// [`Rules::evaluate`], cut off so that it cannot look like a proof.
    #[inline(always)]
    fn bounded_evaluation(&self) -> Score {
        self.evaluate().clamp(-MAX_EVALUATION, MAX_EVALUATION)
    }

    /// [`Rules::margin`], cut off likewise.
    #[inline]
    fn bounded_margin(&self) -> Option<i32> {
        self.margin().map(|margin| margin.clamp(-MAX_MARGIN, MAX_MARGIN))
    }

    /// [`Rules::stage`], within the stages that a network has.
    #[inline]
    fn bounded_stage(&self) -> usize {
        self.stage().min(STAGES - 1)
    }

    /// The solver's key for the final margin, folded into the bits that its table keeps.
    #[inline(always)]
    fn margin_key(&self) -> Option<u128> {
        const ODD: u128 = 0xd1b5_4a32_d192_ed03_aef1_7502_108f;
        let (key, bits) = (self.wide_key()?, Self::SHORTCUTS.endgame.key_bits);
        assert!(key.unbounded_shr(bits) == 0, "a key must fit its `key_bits`");
        Some((key ^ (key >> KEPT_BITS).wrapping_mul(ODD)) & ((1 << KEPT_BITS) - 1))
    }

    /// The solver's key for the result and its distance, unless the game is known to be too long for its table.
    #[inline]
    fn distance_key(&self) -> Option<u128> {
        let may_fit = self.plies_left().is_none_or(|plies| plies <= KEYED_PLIES);
        if may_fit { self.margin_key() } else { None }
    }

    /// Whether this position has a key of either kind, or later ones will.
    fn has_keys(&self) -> bool {
        self.wide_key().is_some()
    }
}

impl<R: Rules> Derived for R {}
