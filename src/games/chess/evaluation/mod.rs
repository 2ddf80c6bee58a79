//! The evaluation: a sum of weighted features, blended between the middlegame and the ending.
//!
//! The code only counts features into a [`Tally`], so the search and the tuner share it.

mod endings;
mod king;
mod pawns;
mod pieces;
mod terms;
mod threats;
#[cfg(feature = "tune")]
mod tuning;
#[rustfmt::skip]
mod weights;

use cozy_chess::{BitBoard, Board, Color, Piece, Square};

use super::moves::piece_sets;
use crate::traits::{Score, Term};

/// The phase with all pieces on the board. It falls to zero as they go.
const FULL_PHASE: Score = 24;
/// The ending's weights count in full at this scale.
const FULL_SCALE: Score = 64;

/// A middlegame and an ending weight in one number, so that one addition serves both.
const fn pair(middle: Score, end: Score) -> Score {
    (end << 16) + middle
}

fn unpair(pair: Score) -> (Score, Score) {
    ((pair as i16).into(), (pair + 0x8000) >> 16)
}

/// Where features are counted.
trait Tally {
    fn count(&mut self, weight: usize, times: i32);

    /// Counts the weight at `row` and `column` of `term`.
    #[inline(always)]
    fn add(&mut self, term: Term, row: usize, column: usize, times: u32) {
        self.count(term.at(row, column), times as i32);
    }

    /// Turns the tally round, to be the other side's.
    fn negate(&mut self);
}

impl Tally for Score {
    #[inline(always)]
    fn count(&mut self, weight: usize, times: i32) {
        *self += weights::WEIGHTS[weight] * times;
    }

    #[inline(always)]
    fn negate(&mut self) {
        *self = -*self;
    }
}

/// One side's men and what they attack, seen from that side: its pawns always move up.
#[derive(Clone, Copy, Default)]
struct Army {
    all: BitBoard,
    men: [BitBoard; 6],
    attacks: [BitBoard; 6],
    attacked: BitBoard,
    attacked_twice: BitBoard,
}

impl Army {
    #[inline(always)]
    fn new(board: &Board, colour: Color) -> Self {
        let mut army =
            Self { all: board.colors(colour), men: piece_sets(board), ..Self::default() };
        army.men.iter_mut().for_each(|men| *men &= army.all);
        if colour == Color::Black {
            army = army.flipped();
        }
        for captures in pawns::captures(army.of(Piece::Pawn)) {
            army.attack(Piece::Pawn, captures);
        }
        army.attack(Piece::King, cozy_chess::get_king_moves(army.king()));
        army
    }

    /// The same army, as its enemy sees it.
    #[inline(always)]
    fn flipped(&self) -> Self {
        let mut army = *self;
        let flip = |set: &mut BitBoard| *set = set.flip_ranks();
        army.men.iter_mut().for_each(flip);
        army.attacks.iter_mut().for_each(flip);
        flip(&mut army.all);
        flip(&mut army.attacked);
        flip(&mut army.attacked_twice);
        army
    }

    #[inline(always)]
    fn of(&self, piece: Piece) -> BitBoard {
        self.men[piece as usize]
    }

    #[inline(always)]
    fn by(&self, piece: Piece) -> BitBoard {
        self.attacks[piece as usize]
    }

    #[inline(always)]
    fn king(&self) -> Square {
        Square::index(self.of(Piece::King).0.trailing_zeros() as usize & 63)
    }

    #[inline(always)]
    fn attack(&mut self, piece: Piece, squares: BitBoard) {
        self.attacks[piece as usize] |= squares;
        self.attacked_twice |= self.attacked & squares;
        self.attacked |= squares;
    }
}

/// Counts every feature, for the side to move and against the other.
#[inline(always)]
fn count_features(board: &Board, tally: &mut impl Tally) {
    let mover = board.side_to_move();
    let mut armies = [Army::new(board, mover), Army::new(board, !mover)];
    tally.add(terms::TEMPO, 0, 0, 1);
    // The first pass finds the attacks, which the second needs of both sides.
    let mut sieges = [king::Siege::default(); 2];
    for side in 0..2 {
        let them = armies[1 - side].flipped();
        sieges[side] = pieces::count(&mut armies[side], &them, tally);
        tally.negate();
    }
    for side in 0..2 {
        let (us, them) = (&armies[side], &armies[1 - side].flipped());
        pawns::count(us, them, side == 0, tally);
        threats::count(us, them, side == 0, tally);
        king::count_shelter(us, them, tally);
        king::count_siege(us, them, sieges[side], tally);
        tally.negate();
    }
}

#[inline(always)]
fn phase(board: &Board) -> Score {
    let count = |piece| board.pieces(piece).len() as Score;
    let minors = count(Piece::Knight) + count(Piece::Bishop);
    FULL_PHASE.min(minors + 2 * count(Piece::Rook) + 4 * count(Piece::Queen))
}

/// The side that the ending's weights favour.
#[inline(always)]
fn leader(board: &Board, end: Score) -> Color {
    if end >= 0 { board.side_to_move() } else { !board.side_to_move() }
}

/// The score for the side to move.
#[inline(always)]
pub fn evaluate(board: &Board) -> Score {
    let mut total = 0;
    count_features(board, &mut total);
    let ((middle, end), phase) = (unpair(total), phase(board));
    let leader = leader(board, end);
    let end = end * endings::scale(board, leader) / FULL_SCALE;
    let chase = endings::chase(board, leader) * if leader == board.side_to_move() { 1 } else { -1 };
    (middle * phase + end * (FULL_PHASE - phase)) / FULL_PHASE + chase
}
