//! The m,n,k games: K or more in a row wins, on a board of up to 20x20.

mod exact;
mod heuristics;
mod notation;
mod playout;
mod threats;
mod windows;

use anyhow::{Result, ensure};

use super::grid::{Cell, Lines, MAX_SIDE, Row, Size, stone_hash};
use crate::game::{
    Game, Inputs, Lookup, Move, Outcome, Repetition, Score, Scoring, Side, Tactics, Threats,
};
use heuristics::window_worth;
use threats::WinningCells;
use windows::Geometry;

/// A position of an m,n,k game.
#[derive(Clone, Debug)]
pub struct Mnk {
    size: Size,
    k: u32,
    side: Side,
    lines: Lines,
    tally: Tally,
    /// For a small board.
    geometry: Option<Geometry>,
    /// In the solver's relaxed game, the one side whose rows count.
    only_winner: Option<Side>,
}

/// All that is kept up to date move by move, so that no node scans the board.
/// The arrays have an entry for each side.
#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    empty_cells: u32,
    winner: Option<Side>,
    hash: u64,
    /// A bit for each stone, if the board is small enough.
    stones: [u128; 2],
    threats: [WinningCells; 2],
    /// The sum of `window_worth` over the live windows.
    worth: [Score; 2],
    /// The sum of 2 to the number of stones over the live windows.
    potential: [u32; 2],
}

impl Mnk {
    /// An empty board.
    pub fn new(width: u32, height: u32, k: u32) -> Result<Self> {
        let sides = 1..=MAX_SIDE as u32;
        ensure!(
            sides.contains(&width) && sides.contains(&height),
            "the width and height run from 1 to {MAX_SIDE}"
        );
        let longest = width.max(height);
        ensure!((1..=longest).contains(&k), "on that board K runs from 1 to {longest}");

        let size = Size { width: width as u8, height: height as u8 };
        let [across, up] = [width, height].map(|side| (side + 1).saturating_sub(k));
        let windows = across * height + up * width + 2 * across * up;
        let mut tally =
            Tally { empty_cells: width * height, potential: [windows; 2], ..Tally::default() };
        if k == 1 {
            size.cells().for_each(|cell| tally.threats.iter_mut().for_each(|t| t.insert(cell)));
        }
        let (lines, geometry) = (Lines::new(size), Geometry::new(size, k));
        Ok(Self { size, k, side: Side::First, lines, tally, geometry, only_winner: None })
    }

    #[inline(always)]
    fn row(&self) -> Row {
        Row { length: self.k, is_exact: false }
    }

    #[inline(always)]
    fn can_win(&self, side: Side) -> bool {
        self.only_winner != Some(!side)
    }

    /// Puts a stone on an empty cell, whoever is to move.
    #[inline(always)]
    fn place(&mut self, side: Side, cell: Cell) {
        let (us, them, k) = (side.index(), (!side).index(), self.k);
        self.tally.stones[us] |= self.bit(cell);
        let (builds, blocks) = (self.can_win(side), self.can_win(!side));
        let tally = &mut self.tally;
        if tally.threats[us].remove(cell) {
            tally.winner = Some(side);
        }
        tally.threats[them].remove(cell);
        tally.empty_cells -= 1;
        tally.hash ^= stone_hash(side, cell);

        if builds {
            self.lines.live_windows(
                k,
                side,
                cell,
                #[inline(always)]
                |crossing, gaps| {
                    let missing = gaps.count_ones();
                    tally.worth[us] += window_worth(k, missing - 1) - window_worth(k, missing);
                    tally.potential[us] += 1 << (k - missing);
                    if missing == 2 {
                        let last_gap = (gaps ^ (1 << crossing.place)).trailing_zeros();
                        tally.threats[us].insert(crossing.move_at(cell.into(), last_gap).into());
                    }
                },
            );
        }
        if blocks {
            self.lines.live_windows(
                k,
                !side,
                cell,
                #[inline(always)]
                |_, gaps| {
                    tally.worth[them] -= window_worth(k, gaps.count_ones());
                    tally.potential[them] -= 1 << (k - gaps.count_ones());
                },
            );
        }
        self.lines.toggle(side, cell);
    }
}

impl Game for Mnk {
    type Undo = Tally;

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        self.lines.for_each_empty(|_| u32::MAX, |cell| visit(cell.into()));
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) -> Tally {
        let before = self.tally;
        self.place(self.side, mv.into());
        self.side = !self.side;
        before
    }

    #[inline(always)]
    fn unmake(&mut self, mv: Move, before: Tally) {
        self.side = !self.side;
        self.lines.toggle(self.side, mv.into());
        self.tally = before;
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let full = (self.tally.empty_cells == 0).then_some(Outcome::Draw);
        self.tally.winner.map(Outcome::Win).or(full)
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        self.tally.hash ^ self.side as u64
    }

    #[inline(always)]
    fn plies_left(&self) -> Option<u32> {
        Some(self.tally.empty_cells)
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        self.lines.is_empty(mv.into())
    }
}

impl Inputs for Mnk {
    const BOARD_SYMMETRIES: usize = 8;
}
impl Repetition for Mnk {}
impl Scoring for Mnk {}
impl Tactics for Mnk {}
impl Threats for Mnk {}
impl Lookup for Mnk {}
