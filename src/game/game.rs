//! The rules of a two-player game of perfect information.

use std::ops::Not;

/// One of the two players.
///
/// ```
/// use plyad::Side;
/// assert_eq!(!Side::First, Side::Second);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The player who usually starts: `x`, or White in chess.
    First,
    /// The other player.
    Second,
}

impl Side {
    /// Both players, in the order of their indices.
    pub(crate) const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 0 or 1, for tables with an entry per player.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self as usize
    }
    /// 1 for the first player, and -1 for the second.
    #[inline]
    pub(crate) fn sign(self) -> f32 {
        if self == Self::First { 1.0 } else { -1.0 }
    }
}

impl Not for Side {
    type Output = Self;

    #[inline]
    fn not(self) -> Self {
        match self {
            Self::First => Self::Second,
            Self::Second => Self::First,
        }
    }
}

/// How a game ended.
///
/// ```
/// use plyad::{Outcome, Position, Side};
/// let mut position = Position::new("tictactoe")?;
/// position.play("a1 b1 a2 b2 a3")?;
/// assert_eq!(position.outcome(), Some(Outcome::Win(Side::First)));
/// # Ok::<(), plyad::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// This player won.
    Win(Side),
    /// Nobody won.
    Draw,
}

impl Outcome {
    /// The result of a game in which the first player ends up `lead` points ahead.
    pub(crate) fn of_lead(lead: i32) -> Self {
        match lead {
            0 => Self::Draw,
            1.. => Self::Win(Side::First),
            _ => Self::Win(Side::Second),
        }
    }

    /// What `side` earned, in half points: 2 for a win, 1 for a draw, 0 for a loss.
    #[inline]
    pub(crate) fn half_points(self, side: Side) -> u32 {
        match self {
            Self::Win(winner) => 2 * u32::from(winner == side),
            Self::Draw => 1,
        }
    }
}

/// A move, in an encoding that only its game knows. Any number but [`NO_MOVE`] will do.
///
/// One small type for all games keeps the search's tables compact.
pub type Move = u16;

/// Stands for "no move", so no game may use this number.
pub const NO_MOVE: Move = Move::MAX;

/// How many more moves one side has to find time for.
#[derive(Clone, Copy, Debug)]
pub struct MovesLeft {
    /// Those that deserve thought.
    pub likely: u32,
    /// Those that may have to be made.
    pub most: u32,
}

impl MovesLeft {
    /// In a game that lasts at most `plies`. One that fills its board is mostly settled well before.
    pub const fn within(plies: Option<u32>) -> Self {
        match plies {
            Some(plies @ ..80) => Self { likely: plies / 4 + 2, most: plies.div_ceil(2) },
            Some(plies) => Self { likely: 22, most: plies.div_ceil(2) },
            None => Self { likely: 22, most: 50 },
        }
    }
}

/// A position, and the rules that lead on from it. A pass is a move.
///
/// Simulations reset their board with `clone_from`, so that should not allocate.
pub trait Game: Clone + Send + Sync + 'static {
    /// What [`unmake`](Self::unmake) needs. For a small board, that is the old board.
    type Undo;

    /// Whether the turn changes hands with every move.
    const ALTERNATES: bool = true;

    /// Whose turn it is.
    fn side_to_move(&self) -> Side;

    /// Calls `visit` with each legal move. There must be one.
    fn legal_moves(&self, visit: impl FnMut(Move));

    /// Plays a legal move.
    fn make(&mut self, mv: Move) -> Self::Undo;

    /// Plays a legal move that will not be taken back, which may be cheaper.
    #[inline(always)]
    fn advance(&mut self, mv: Move) {
        self.make(mv);
    }

    /// [`make`](Self::make), for all but the hot paths. Inlined everywhere, it would slow the build.
    #[inline(never)]
    fn apply(&mut self, mv: Move) -> Self::Undo {
        self.make(mv)
    }

    /// Takes back the last move made.
    fn unmake(&mut self, mv: Move, undo: Self::Undo);

    /// How the game ended, or `None` while it goes on.
    fn outcome(&self) -> Option<Outcome>;

    /// Whether there is a legal move. There may be one in a drawn game, for clients that leave a
    /// draw unclaimed; searches never play on from one.
    fn has_moves(&self) -> bool {
        self.outcome().is_none()
    }

    /// A well-mixed hash of the position, the side to move included.
    fn hash(&self) -> u64;

    /// The most plies that the game can still last, if the rules bound that.
    fn plies_left(&self) -> Option<u32> {
        None
    }

    /// What a clock has to last for.
    fn moves_left(&self) -> MovesLeft {
        MovesLeft::within(self.plies_left())
    }

    /// Whether `mv` is legal here. It may come from any position of the same game.
    fn is_legal(&self, mv: Move) -> bool {
        let mut found = false;
        self.legal_moves(|legal| found |= legal == mv);
        found
    }

    /// Replaces the contents of `moves` with the legal moves.
    #[inline(never)]
    fn list_moves(&self, moves: &mut Vec<Move>) {
        moves.clear();
        if self.has_moves() {
            self.legal_moves(|mv| moves.push(mv));
        }
    }

    /// Whether `mover`, who has just moved, is to move again.
    #[inline(always)]
    fn has_extra_turn(&self, mover: Side) -> bool {
        !Self::ALTERNATES && self.side_to_move() == mover
    }

    /// A score for the side to move, as `mover`, who has just moved, sees it.
    #[inline(always)]
    fn for_mover(&self, mover: Side, score: i32) -> i32 {
        if self.has_extra_turn(mover) { score } else { -score }
    }

    /// Calls `look` on the position after `mv`, and takes the move back.
    #[inline(always)]
    fn after<T>(&mut self, mv: Move, look: impl FnOnce(&mut Self) -> T) -> T {
        let undo = self.apply(mv);
        let seen = look(self);
        self.unmake(mv, undo);
        seen
    }
}
