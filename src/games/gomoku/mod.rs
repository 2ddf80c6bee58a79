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

use anyhow::{Result, ensure};

use super::grid::{Cell, CellSet, Crossing, Lines, MAX_SIDE, Size, quiet_bounds, stone_hash};
use crate::game::{Exact, Game, Lookup, Move, Outcome, Proof, Repetition, Scoring, Side, Tactics};
use follow_ups::Stones;
use ordering::NOWHERE;
use patterns::{Patterns, pack};
use shape::{KINDS, Meanings, Shape, Threat};

/// More than the number of any move.
const MOVES: usize = 32 * MAX_SIDE;

/// A gomoku position.
#[derive(Debug)]
pub struct Gomoku {
    /// Whether a longer row than five counts for nothing.
    is_exact: bool,
    patterns: &'static Patterns,
    meanings: &'static Meanings,
    side: Side,
    lines: Lines,
    stones: Stones,
    /// By move, each side's shape. That of a filled cell stays as it last was.
    shapes: [[Shape; 2]; MOVES],
    tally: Tally,
    /// The shapes that the moves made so far have overwritten.
    trail: Vec<(Move, [Shape; 2])>,
}

/// The sums over the empty cells, and all else that a move changes. Arrays go by side.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    empty_cells: u32,
    winner: Option<Side>,
    hash: u64,
    /// The last two moves, the latest first.
    last: [Move; 2],
    /// The number of cells with each kind of shape. That of kind 0 means nothing.
    kinds: [[u8; KINDS]; 2],
    /// The number of cells with each threat. That of `Threat::None` means nothing.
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

    #[inline(always)]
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

    #[inline(always)]
    fn shape(&self, side: Side, mv: Move) -> Shape {
        self.shapes[usize::from(mv)][side.index()]
    }

    /// What a stone of `side` on an empty cell would threaten.
    #[inline(always)]
    fn threat(&self, side: Side, mv: Move) -> Threat {
        self.meanings.of(self.shape(side, mv)).threat
    }

    /// The number of cells where `side` would make this threat.
    #[inline(always)]
    fn count(&self, side: Side, threat: Threat) -> u16 {
        self.tally.threats[side.index()][threat as usize]
    }

    /// Moves the sums from one shape of a cell to another.
    #[inline(always)]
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

    /// Reads an empty cell's patterns in one direction again. Returns its shapes from before.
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

impl Game for Gomoku {
    /// The tally, and the length of the trail.
    type Undo = (Tally, usize);

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        self.lines.for_each_empty(|_| u32::MAX, |cell| visit(cell.into()));
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) -> Self::Undo {
        let before = (self.tally, self.trail.len());
        self.place(self.side, mv, true);
        self.side = !self.side;
        before
    }

    #[inline(always)]
    fn advance(&mut self, mv: Move) {
        self.place(self.side, mv, false);
        self.side = !self.side;
    }

    #[inline(always)]
    fn unmake(&mut self, mv: Move, (tally, length): Self::Undo) {
        self.side = !self.side;
        self.lines.toggle(self.side, mv.into());
        self.stones.toggle(self.side, mv.into());
        self.tally = tally;
        for &(other, shapes) in &self.trail[length..] {
            self.shapes[usize::from(other)] = shapes;
        }
        self.trail.truncate(length);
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

/// No keys: the boards that are small enough to solve are `mnk`'s.
impl Exact for Gomoku {
    #[inline(always)]
    fn bounds(&self, _: bool) -> (Proof, Proof) {
        quiet_bounds(self.tally.empty_cells, true, true)
    }
}

impl Repetition for Gomoku {}
impl Scoring for Gomoku {}
impl Tactics for Gomoku {}
impl Lookup for Gomoku {}
