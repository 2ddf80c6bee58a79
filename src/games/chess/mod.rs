//! Chess and Chess960, on `cozy-chess`, which knows the moves but not the draws.

mod activity;
mod bitbases;
mod endings;
mod exchange;
mod fen;
mod generation;
mod heuristics;
mod inputs;
mod lookup;
mod moves;
mod notation;
mod playout;
#[cfg(feature = "cli")]
mod polyglot;
mod principles;
mod san;
mod sliders;
#[cfg(feature = "cli")]
mod syzygy;

use cozy_chess::{BitBoard, Board, Color, Piece, PieceMoves, Rank, Square, get_pawn_attacks};

use crate::game::{Exact, Game, Move, Outcome, Repetition, Scoring, Side, scramble};
use lookup::Resources;
use moves::{decode, encode};

pub use lookup::{open_book, open_tablebase};
#[cfg(fuzzing)]
pub use syzygy::fuzz as fuzz_table;

/// The plies without a capture or a pawn move that draw the game.
const FIFTY_MOVES: u16 = 100;
/// The most sets of moves in a position: one for each man, and two for en passant.
const MOST_SETS: usize = 18;

/// A chess position, with as much of its past as the draw rules need.
#[derive(Debug)]
pub struct Chess {
    now: State,
    /// The hash of each earlier position, and how often it had occurred before.
    past: Vec<(u64, u8)>,
    resources: Resources,
}

/// All that a move changes.
#[derive(Clone, Debug)]
pub struct State {
    board: Board,
    /// Unlike the board's own, it counts en passant only where a pawn can take.
    hash: u64,
    /// The squares that the side to move has to fear.
    attacked: BitBoard,
    /// The plies since a capture or a pawn move. The board's own count stops at 100.
    clock: u16,
    /// How many of the past positions could be the same as this one.
    comparable: u16,
    /// The plies back to the last time that this position occurred, or `u16::MAX`.
    period: u16,
    /// How often it has occurred before.
    occurrences: u8,
    /// Whether any comparable position has occurred twice, so that reaching it would draw.
    has_repeats: bool,
}

impl Clone for Chess {
    fn clone(&self) -> Self {
        Self { now: self.now.clone(), past: self.past.clone(), resources: self.resources.clone() }
    }

    /// Leaves out what is too long ago to matter, so that a long game costs a simulation nothing.
    fn clone_from(&mut self, source: &Self) {
        self.now = source.now.clone();
        self.past.clear();
        self.past.extend(&source.past[source.past.len() - usize::from(source.now.comparable)..]);
    }
}

/// The square on which the side to move can legally take en passant.
#[inline(always)]
fn en_passant(board: &Board) -> Option<Square> {
    let us = board.side_to_move();
    let to = Square::new(board.en_passant()?, Rank::Sixth.relative_to(us));
    let mut takers =
        (get_pawn_attacks(to, !us) & board.colored_pieces(us, Piece::Pawn)).into_iter();
    takers.any(|from| board.is_legal(cozy_chess::Move { from, to, promotion: None })).then_some(to)
}

#[inline(always)]
fn hash_of(board: &Board) -> u64 {
    let is_idle = board.en_passant().is_some() && en_passant(board).is_none();
    if is_idle { board.hash_without_ep() } else { board.hash() }
}

/// A lone knight, or bishops that all share a colour.
#[inline(always)]
fn cannot_end_in_mate(board: &Board) -> bool {
    let men = board.occupied() ^ board.pieces(Piece::King);
    let (bishops, dark) = (board.pieces(Piece::Bishop), BitBoard::DARK_SQUARES);
    (men == bishops && (bishops.is_subset(dark) || bishops.is_disjoint(dark)))
        || (men == board.pieces(Piece::Knight) && men.len() == 1)
}

impl Chess {
    /// The standard start.
    pub fn new() -> Self {
        Self::from_board(Board::default(), 0)
    }

    fn from_board(board: Board, clock: u16) -> Self {
        let (hash, period) = (hash_of(&board), u16::MAX);
        let attacked = generation::attacked(&board);
        let now = State {
            board,
            hash,
            attacked,
            clock,
            comparable: 0,
            period,
            occurrences: 0,
            has_repeats: false,
        };
        Self { now, past: Vec::new(), resources: Resources::default() }
    }

    #[inline(always)]
    fn board(&self) -> &Board {
        &self.now.board
    }

    #[inline(always)]
    fn is_in_check(&self) -> bool {
        !self.board().checkers().is_empty()
    }

    /// Plays a move, and keeps up all but the attacked squares, which the rules do not need.
    #[inline(always)]
    fn play(&mut self, mv: cozy_chess::Move) {
        self.now.board.play_unchecked(mv);
        let is_reversible = self.board().halfmove_clock() > 0;
        self.now.clock = if is_reversible { self.now.clock.saturating_add(1) } else { 0 };
        self.track_repetition(is_reversible);
    }

    /// Brings the hash and the past up to date with a board that has just changed.
    #[inline(always)]
    fn track_repetition(&mut self, is_reversible: bool) {
        let now = &mut self.now;
        self.past.push((now.hash, now.occurrences));
        now.hash = hash_of(&now.board);
        // Further back, the fifty-move rule has drawn the game anyway.
        now.comparable = if is_reversible { FIFTY_MOVES.min(now.comparable + 1) } else { 0 };
        (now.period, now.occurrences) = (u16::MAX, 0);
        now.has_repeats &= is_reversible;
        for period in (4..now.comparable + 1).step_by(2) {
            let (hash, occurrences) = self.past[self.past.len() - usize::from(period)];
            if hash == now.hash {
                (now.period, now.occurrences) = (period, occurrences.saturating_add(1));
                now.has_repeats = true;
                break;
            }
        }
    }

    /// Whether the game is drawn by repetition, fifty moves or lack of material, unless it is mate.
    #[inline(always)]
    fn is_drawn_by_rule(&self) -> bool {
        self.now.occurrences >= 2
            || self.now.clock >= FIFTY_MOVES
            || cannot_end_in_mate(self.board())
    }

    /// The legal moves, and how many of the sets are used. The generator is large, so it is compiled once.
    fn moves_by_piece(&self) -> ([PieceMoves; MOST_SETS], usize) {
        let none = PieceMoves { piece: Piece::King, from: Square::A1, to: BitBoard::EMPTY };
        let (mut sets, mut count) = ([none; MOST_SETS], 0);
        self.board().generate_moves(|moves| {
            (sets[count], count) = (moves, count + 1);
            false
        });
        (sets, count)
    }
}

impl Game for Chess {
    type Undo = State;

    #[inline(always)]
    fn side_to_move(&self) -> Side {
        if self.board().side_to_move() == Color::White { Side::First } else { Side::Second }
    }

    #[inline(always)]
    fn legal_moves(&self, mut visit: impl FnMut(Move)) {
        let (pieces, count) = self.moves_by_piece();
        pieces[..count].iter().for_each(|moves| moves.into_iter().for_each(|mv| visit(encode(mv))));
    }

    #[inline(always)]
    fn make(&mut self, mv: Move) -> State {
        let before = self.now.clone();
        self.play(decode(mv));
        self.now.attacked = generation::attacked(self.board());
        before
    }

    #[inline(always)]
    fn unmake(&mut self, _: Move, before: State) {
        self.now = before;
        self.past.pop();
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        match (self.has_moves(), self.is_in_check()) {
            (true, _) => self.is_drawn_by_rule().then_some(Outcome::Draw),
            (false, true) => Some(Outcome::Win(!self.side_to_move())),
            (false, false) => Some(Outcome::Draw),
        }
    }

    fn has_moves(&self) -> bool {
        self.board().generate_moves(|_| true)
    }

    #[inline(always)]
    fn hash(&self) -> u64 {
        self.now.hash
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        self.board().is_legal(decode(mv))
    }
}

impl Repetition for Chess {
    fn history_hash(&self) -> u64 {
        let comparable = &self.past[self.past.len() - usize::from(self.now.comparable)..];
        let start = self.now.hash ^ scramble(self.now.clock.into());
        comparable.iter().fold(start, |hash, &(earlier, _)| scramble(hash) ^ earlier)
    }

    #[inline(always)]
    fn repeats_within(&self, plies: usize) -> bool {
        usize::from(self.now.period) < plies
    }

    #[inline(always)]
    fn plies_free_of_past(&self) -> u32 {
        if self.now.has_repeats { 0 } else { FIFTY_MOVES.saturating_sub(self.now.clock).into() }
    }

    fn waive_draw(&mut self) {
        if self.now.clock >= FIFTY_MOVES {
            self.now.clock = 0;
        }
    }
}

/// No keys: the value of a position depends on the moves that led to it.
impl Exact for Chess {}

impl Scoring for Chess {}
