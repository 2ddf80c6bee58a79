//! The two players, and the ways in which a game ends.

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
    pub const BOTH: [Self; 2] = [Self::First, Self::Second];

    /// 0 or 1, for tables with an entry per player.
    #[inline]
    pub fn index(self) -> usize {
        self as usize
    }

    /// `x` or `o`, as in FENs and diagrams.
    pub fn letter(self) -> char {
        ['x', 'o'][self.index()]
    }

    /// 1 for the first player, and -1 for the second.
    #[inline]
    pub fn sign(self) -> f32 {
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
    pub fn of_lead(lead: i32) -> Self {
        match lead {
            0 => Self::Draw,
            1.. => Self::Win(Side::First),
            _ => Self::Win(Side::Second),
        }
    }

    /// What `side` earned, in half points: 2 for a win, 1 for a draw, 0 for a loss.
    #[inline]
    pub fn half_points(self, side: Side) -> u32 {
        match self {
            Self::Win(winner) => 2 * u32::from(winner == side),
            Self::Draw => 1,
        }
    }
}
