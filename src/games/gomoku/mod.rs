//! Gomoku: five in a row, or exactly five, on a board of up to 20x20.
//!
//! Each empty cell knows what a stone there would make, for both sides. A move changes that only
//! along its four lines, and the network's inputs, the order of moves and the threats all follow from it.

mod bitboards;
mod follow_ups;
mod heuristics;
mod inputs;
mod notation;
mod ordering;
mod patterns;
mod playout;
mod shape;
mod tactics;
#[cfg(test)]
mod tests;
mod weights;

use std::hash::{Hash, Hasher};

use anyhow::{Result, ensure};

use super::rows;
use super::rows::{CellSet, Crossing, Lines, MAX_SIDE, quiet_bounds, stone_hash};
use crate::game::grid::{Cell, Size};
use crate::game::{
    BoardView, Candidates, Inputs, Move, Notation, Ordering, Outcome, Playouts, Probe, Proof,
    Rules, Shortcuts, Side, Solving, Threats,
};
use follow_ups::Stones;
use ordering::NOWHERE;
use patterns::{Patterns, pack};
use shape::{KINDS, Meanings, Shape, Threat};

/// An upper bound on the number of any move.
const MOVES: usize = 32 * MAX_SIDE;

/// A gomoku position.
#[derive(Debug)]
pub struct Gomoku {
    /// Whether exactly five are needed, so that an overline does not win.
    is_exact: bool,
    patterns: &'static Patterns,
    meanings: &'static Meanings,
    side: Side,
    lines: Lines,
    stones: Stones,
    /// Each side's shape at each cell. A filled cell keeps its last shape.
    shapes: [[Shape; 2]; MOVES],
    tally: Tally,
    /// The undo log: the shapes that the moves so far have overwritten.
    trail: Vec<(Move, [Shape; 2])>,
}

/// Totals over the empty cells, and the other state that a move changes. Arrays are indexed by side.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    empty_cells: u32,
    winner: Option<Side>,
    hash: u64,
    /// The last two moves, the latest first.
    last: [Move; 2],
    /// The number of cells with each kind of shape. The count for kind 0 is meaningless.
    kinds: [[u8; KINDS]; 2],
    /// The number of cells with each threat. The count for `Threat::None` is meaningless.
    threats: [[u16; 6]; 2],
    /// The cells that would make a four or more.
    fours: [CellSet; 2],
    /// The cells near a stone, filled or not.
    near: CellSet,
}

impl Clone for Gomoku {
    fn clone(&self) -> Self {
        Self { lines: self.lines.clone(), trail: self.trail.clone(), ..*self }
    }

    fn clone_from(&mut self, source: &Self) {
        debug_assert_eq!(self.is_exact, source.is_exact);
        self.lines.clone_from(&source.lines);
        self.stones = source.stones;
        self.trail.clone_from(&source.trail);
        (self.side, self.shapes, self.tally) = (source.side, source.shapes, source.tally);
    }
}

impl Gomoku {
    /// An empty board.
    pub fn new(width: u32, height: u32, is_exact: bool) -> Result<Self> {
        let sides = 5..=MAX_SIDE as u32;
        ensure!(
            sides.contains(&width) && sides.contains(&height),
            "gomoku boards run from 5 to {MAX_SIDE}"
        );
        let size = Size { width: width as u8, height: height as u8 };
        let mut game = Self {
            is_exact,
            patterns: Patterns::get(is_exact),
            meanings: Meanings::get(),
            side: Side::First,
            lines: Lines::new(size),
            stones: Stones::new(size),
            shapes: [[Shape::default(); 2]; MOVES],
            tally: Tally {
                empty_cells: width * height,
                winner: None,
                hash: 0,
                last: [NOWHERE; 2],
                kinds: [[0; KINDS]; 2],
                threats: [[0; 6]; 2],
                fours: Default::default(),
                near: CellSet::default(),
            },
            trail: Vec::new(),
        };
        for cell in size.cells() {
            for (direction, crossing) in Crossing::all(cell).into_iter().enumerate() {
                let line = pack(game.lines.open(crossing));
                game.refresh(cell.into(), direction, line, crossing.place);
            }
        }
        Ok(game)
    }

    fn shape(&self, side: Side, mv: Move) -> Shape {
        self.shapes[usize::from(mv)][side.index()]
    }

    /// What a stone of `side` on an empty cell would threaten.
    fn threat(&self, side: Side, mv: Move) -> Threat {
        self.meanings.of(self.shape(side, mv)).threat
    }

    /// The number of cells where `side` would make this threat.
    fn count(&self, side: Side, threat: Threat) -> u16 {
        self.tally.threats[side.index()][threat as usize]
    }

    /// Updates the tally when a cell's shape changes from `old` to `new`.
    fn retally(&mut self, side: usize, mv: Move, old: Shape, new: Shape) {
        let (old, new, tally) = (self.meanings.of(old), self.meanings.of(new), &mut self.tally);
        let kinds = &mut tally.kinds[side];
        kinds[usize::from(old.kind)] = kinds[usize::from(old.kind)].wrapping_sub(1);
        kinds[usize::from(new.kind)] = kinds[usize::from(new.kind)].wrapping_add(1);
        if old.threat != new.threat {
            let counts = &mut tally.threats[side];
            counts[old.threat as usize] = counts[old.threat as usize].wrapping_sub(1);
            counts[new.threat as usize] = counts[new.threat as usize].wrapping_add(1);
            tally.fours[side].set(mv.into(), new.threat >= Threat::Four);
        }
    }

    /// Recomputes an empty cell's patterns in one direction. Returns its previous shapes.
    #[inline(always)]
    fn refresh(&mut self, mv: Move, direction: usize, line: u64, place: u32) -> [Shape; 2] {
        let (old, patterns) = (self.shapes[usize::from(mv)], self.patterns.at(line, place));
        let new = [old[0].with(direction, patterns[0]), old[1].with(direction, patterns[1])];
        self.shapes[usize::from(mv)] = new;
        self.retally(0, mv, old[0], new[0]);
        self.retally(1, mv, old[1], new[1]);
        old
    }

    /// Puts a stone on an empty cell, whoever is to move.
    #[inline(always)]
    fn place(&mut self, side: Side, mv: Move, leaves_trail: bool) {
        let cell = Cell::from(mv);
        if self.threat(side, mv) == Threat::Five {
            self.tally.winner = Some(side);
        }
        for side in Side::BOTH {
            self.retally(side.index(), mv, self.shape(side, mv), Shape::default());
        }
        self.tally.empty_cells -= 1;
        self.tally.hash ^= stone_hash(side, cell);
        self.tally.last = [mv, self.tally.last[0]];
        self.tally.near.insert_around(cell);
        self.lines.toggle(side, cell);
        self.stones.toggle(side, cell);

        // A sixth stone matters only where it spoils a five.
        let reach: u32 = if self.is_exact { 0b111_1111_1111 } else { 0b011_1111_1110 };
        for (direction, crossing) in Crossing::all(cell).into_iter().enumerate() {
            let open = self.lines.open(crossing);
            let mut cells = open[0] & open[1] & (reach << crossing.place >> 5);
            while cells != 0 {
                let place = cells.trailing_zeros();
                let other = crossing.move_at(mv, place);
                let old = self.refresh(other, direction, pack(open), place);
                if leaves_trail {
                    self.trail.push((other, old));
                }
                cells &= cells - 1;
            }
        }
    }
}

impl Hash for Gomoku {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.zobrist());
    }
}

impl Rules for Gomoku {
    const SHORTCUTS: Shortcuts = heuristics::SHORTCUTS;
    const BOARD_SYMMETRIES: usize = 8;
    const ALTERNATES: bool = true;

    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn moves(&self, mut visit: impl FnMut(Move)) {
        self.lines.for_each_empty(|_| u32::MAX, |cell| visit(cell.into()));
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        self.place(self.side, mv, false);
        self.side = !self.side;
    }

    #[inline(always)]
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
    fn play_undoably(&mut self, mv: Move) -> impl FnOnce(&mut Self) + use<> {
        let (tally, length) = (self.tally, self.trail.len());
        self.place(self.side, mv, true);
        self.side = !self.side;
        #[inline(always)]
        move |game| {
            game.side = !game.side;
            game.lines.toggle(game.side, mv.into());
            game.stones.toggle(game.side, mv.into());
            game.tally = tally;
            for &(other, shapes) in &game.trail[length..] {
                game.shapes[usize::from(other)] = shapes;
            }
            game.trail.truncate(length);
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

    #[inline(always)]
    fn probe(&self) -> Probe {
        self.read_threats()
    }

    fn candidates(&self) -> &impl Candidates<Self> {
        self
    }

    fn ordering(&self) -> &impl Ordering<Self> {
        self
    }

    fn threats(&self) -> &impl Threats {
        self
    }

    fn solving(&self) -> &impl Solving<Self> {
        self
    }

    fn playouts(&mut self) -> &mut impl Playouts<Self> {
        self
    }

    fn inputs(&self) -> &impl Inputs<Self> {
        self
    }

    fn notation(&self) -> &impl Notation<Self> {
        self
    }
}

/// No keys: the boards that are small enough to solve are `mnk`'s.
impl Solving for Gomoku {
    #[inline(always)]
    fn bounds(&self, _: bool) -> (Proof, Proof) {
        quiet_bounds(self.tally.empty_cells, true, true)
    }
}
