//! Connect Four, from 4x4 up to 9x7. A move is the bit index of its landing cell.

mod bits;
mod book;
mod exact;
mod follow_up;
mod heuristics;
mod inputs;
mod notation;
mod ordering;
mod playout;
mod weights;

use std::hint::select_unpredictable;

use anyhow::{Result, ensure};

use super::grid::Size;
use crate::game::{
    Game, Lookup, Move, Outcome, Repetition, Scoring, Side, Tactics, Threats, scramble,
};
use bits::Bits;

/// A Connect Four position. `B` is `u64` for up to seven columns, and `u128` for more.
#[derive(Clone, Copy, Debug)]
pub struct Connect4<B> {
    /// The stones of the side to move.
    own: B,
    /// The stones of both sides.
    filled: B,
    /// The cells, filled or not, that complete a four for the side to move.
    own_wins: B,
    /// The same for the other side.
    their_wins: B,
    /// Every cell of the board.
    board: B,
    /// The top cell of each column, and every second one below it.
    upper: B,
    size: Size,
    side: Side,
    /// Whether the last move made a four.
    lost: bool,
    #[cfg(feature = "tune")]
    trial_weights: [i16; weights::WEIGHTS.len()],
}

impl<B: Bits> Connect4<B> {
    /// An empty board.
    pub fn new(width: u32, height: u32) -> Result<Self> {
        ensure!(
            (4..=B::COLUMNS).contains(&width) && (4..=7).contains(&height),
            "Connect Four boards run from 4x4 to 9x7"
        );
        let column = B::from((1 << height) - 1);
        Ok(Self {
            own: B::EMPTY,
            filled: B::EMPTY,
            own_wins: B::EMPTY,
            their_wins: B::EMPTY,
            board: (0..width).fold(B::EMPTY, |board, x| board | (column << (8 * x))),
            upper: if height % 2 == 1 { B::ODD_ROWS } else { !B::ODD_ROWS },
            size: Size { width: width as u8, height: height as u8 },
            side: Side::First,
            lost: false,
            #[cfg(feature = "tune")]
            trial_weights: weights::WEIGHTS,
        })
    }

    #[inline(always)]
    fn theirs(&self) -> B {
        self.own ^ self.filled
    }

    #[inline(always)]
    fn empty(&self) -> B {
        self.board ^ self.filled
    }

    /// The cell just above each column's stones, on the board or not.
    #[inline(always)]
    fn tops(&self) -> B {
        self.filled + (B::BOTTOM & self.board)
    }

    /// The cells where a stone can land now.
    #[inline(always)]
    fn playable(&self) -> B {
        self.tops() & self.board
    }

    /// The landing cells that do not let the opponent win at once.
    #[inline(always)]
    fn safe(&self) -> B {
        let blocks = self.playable() & self.their_wins;
        let block = select_unpredictable(blocks.count() == 1, blocks, B::EMPTY);
        let choice = select_unpredictable(blocks.any(), block, self.playable());
        choice & !((self.their_wins & self.board) >> 1)
    }

    /// The position as one number: in each column, the mover's stones under a marker bit.
    #[inline(always)]
    fn code(&self) -> B {
        self.own | self.tops()
    }
}

impl<B: Bits> Game for Connect4<B> {
    /// The winning cells of the side that moved, from before its move.
    type Undo = B;

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        self.playable().for_each(|cell| visit(cell as u16));
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) -> B {
        let before = *self;
        let stone = B::cell(mv.into());
        self.own = before.theirs();
        self.filled = before.filled | stone;
        self.own_wins = before.their_wins;
        self.their_wins = (before.own | stone).completions();
        self.side = !before.side;
        self.lost = (before.own_wins & stone).any();
        before.own_wins
    }

    #[inline(always)]
    fn unmake(&mut self, mv: Move, own_wins: B) {
        self.filled = self.filled ^ B::cell(mv.into());
        self.own = self.theirs();
        (self.own_wins, self.their_wins) = (own_wins, self.own_wins);
        (self.side, self.lost) = (!self.side, false);
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if self.lost {
            Some(Outcome::Win(!self.side))
        } else {
            (self.filled == self.board).then_some(Outcome::Draw)
        }
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        let code: u128 = self.code().into();
        scramble(code as u64 ^ scramble((code >> 64) as u64)) ^ self.side as u64
    }

    #[inline(always)]
    fn plies_left(&self) -> Option<u32> {
        Some(self.empty().count())
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        (self.playable() & B::cell(mv.into())).any()
    }
}

impl<B: Bits> Repetition for Connect4<B> {}
impl<B: Bits> Scoring for Connect4<B> {}
impl<B: Bits> Tactics for Connect4<B> {}
impl<B: Bits> Threats for Connect4<B> {}
impl<B: Bits> Lookup for Connect4<B> {}
