//! The m,n,k games: K or more in a row wins, on a board of up to 20x20.

mod exact;
mod heuristics;
mod keys;
mod notation;
mod pairing;
mod playout;
mod threats;
mod windows;

use std::hash::{Hash, Hasher};

use anyhow::{Result, ensure};

use super::rows;
use super::rows::{Lines, MAX_SIDE, Row, stone_hash};
use crate::game::grid::{Cell, Size};
use crate::game::{
    BoardView, Candidates, Move, Notation, Outcome, Playouts, Probe, Proof, Rules, Score,
    Shortcuts, Side, Solving,
};
use heuristics::window_worth;
use threats::WinningCells;
use windows::Placement;

/// A set of a small board's cells, with a bit for each, row after row.
type Cells = u64;

/// A position of an m,n,k game.
#[derive(Clone, Debug)]
pub struct Mnk {
    size: Size,
    k: u32,
    side: Side,
    lines: Lines,
    tally: Tally,
    /// Where the windows lie, on a small board only.
    placement: Option<Placement>,
    /// In the solver's relaxed game, the one side whose rows count.
    only_winner: Option<Side>,
}

/// The incrementally updated state, so that no node scans the board. Arrays are indexed by side.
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
    /// The sum of 2^stones over the live windows.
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
        let (lines, placement) = (Lines::new(size), Placement::new(size, k));
        Ok(Self { size, k, side: Side::First, lines, tally, placement, only_winner: None })
    }

    fn row(&self) -> Row {
        Row { length: self.k, is_exact: false }
    }

    /// What a stone adds to the position's set of stones, if the board has keys.
    fn bit(&self, cell: Cell) -> u128 {
        1u128.unbounded_shl(u32::from(cell.y) * u32::from(self.size.width) + u32::from(cell.x))
    }

    fn cell(&self, place: usize) -> Cell {
        Cell { x: place as u8 % self.size.width, y: place as u8 / self.size.width }
    }

    fn stones(&self) -> [Cells; 2] {
        self.tally.stones.map(|stones| stones as Cells)
    }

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

impl Hash for Mnk {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.zobrist());
    }
}

impl Rules for Mnk {
    const SHORTCUTS: Shortcuts = Shortcuts::BARE;
    const BOARD_SYMMETRIES: usize = 8;
    const ALTERNATES: bool = true;

    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn moves(&self, mut visit: impl FnMut(Move)) {
        self.lines.for_each_empty(|_| u32::MAX, |cell| visit(cell.into()));
    }

    fn outcome(&self) -> Option<Outcome> {
        let full = (self.tally.empty_cells == 0).then_some(Outcome::Draw);
        self.tally.winner.map(Outcome::Win).or(full)
    }

    fn zobrist(&self) -> u64 {
        self.tally.hash ^ self.side as u64
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.tally.empty_cells)
    }

    fn is_legal(&self, mv: Move) -> bool {
        self.lines.is_empty(mv.into())
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        self.place(self.side, mv.into());
        self.side = !self.side;
    }

    #[inline(always)]
    fn play_undoably(&mut self, mv: Move) -> impl FnOnce(&mut Self) + use<> {
        let before = self.tally;
        self.play(mv);
        move |game| {
            game.side = !game.side;
            game.lines.toggle(game.side, mv.into());
            game.tally = before;
        }
    }

    fn move_name(&self, mv: Move) -> String {
        Cell::from(mv).to_string()
    }

    fn fen(&self) -> String {
        self.lines.position(self.side).fen()
    }

    fn read_fen(&self, text: &str) -> Result<Self, String> {
        Ok(self.with_fen(text)?)
    }

    fn board(&self) -> Option<BoardView> {
        Some(rows::board(&self.lines.position(self.side), self.tally.winner.map(|_| self.row())))
    }

    fn target_cell(&self, mv: Move) -> Option<usize> {
        Some(self.lines.size().index(mv.into()))
    }

    /// The candidates are ranked already, and counting replies would add nothing.
    fn mobility(&self) -> i32 {
        0
    }

    fn evaluate(&self) -> Score {
        let worth = |side: Side| self.tally.worth[side.index()];
        // The mover's windows are a stone nearer to completion than they look.
        worth(self.side) * 5 / 4 - worth(!self.side)
    }

    fn probe(&self) -> Probe {
        if let Some(outcome) = self.outcome() {
            return Probe::Decided(Proof::of(outcome, self.side));
        }
        let threats = |side: Side| self.tally.threats[side.index()].count();
        match (threats(self.side), threats(!self.side)) {
            (1.., _) => Probe::Decided(Proof::Win(1)),
            (0, 2..) => Probe::Decided(Proof::Loss(2)),
            (0, 1) => Probe::Forced,
            (0, 0) if self.tally.potential == [0, 0] => Probe::Decided(Proof::Draw),
            (0, 0) => Probe::Open,
        }
    }

    #[inline(always)]
    fn wide_key(&self) -> Option<u128> {
        self.window_key()
    }

    fn candidates(&self) -> &impl Candidates<Self> {
        self
    }

    fn solving(&self) -> &impl Solving<Self> {
        self
    }

    fn playouts(&mut self) -> &mut impl Playouts<Self> {
        self
    }

    fn notation(&self) -> &impl Notation<Self> {
        self
    }
}
