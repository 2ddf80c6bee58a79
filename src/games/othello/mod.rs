//! Othello on 8x8, 6x6 or 4x4. It uses only Plyad's public items, as a game in any crate would.
//!
//! A move is its square, from 0 at the top left in rows of eight, or [`PASS`].

mod bitboard;
mod fen;
mod inputs;
mod last_squares;
mod ordering;

use std::hash::{Hash, Hasher};

use crate::game::{
    BoardView, Features, Manners, Margin, MovesLeft, Outcome, Reductions, Rules, Shortcuts, Side,
};
use bitboard::{Squares, flips, mobility, squares, stable_discs};

const PASS: u16 = 64;
/// With at most this many empty squares, moves are generated in the solver's preferred order.
const FEW_EMPTY: u32 = 6;
/// With so many empty squares, the solver needs only a moment, and the clock need not be saved for later.
const SOLVED_AT_ONCE: u32 = 19;

/// A disc is worth 100.
const SHORTCUTS: Shortcuts = Shortcuts {
    eager_histories: true,
    softens_fail_high: true,
    hastens_re_searches: true,
    aspiration: Some(150),
    reverse_futility: Some(Margin { base: 0, per_ply: 250 }),
    futility: Some(145),
    probcut: Some(Margin { base: 230, per_ply: 20 }),
    reductions: Some(Reductions {
        growth: 130,
        ease: 1250,
        expecting_cut: 700,
        not_improving: 800,
        per_deficit: 3,
        hindsight: true,
        fail_high: Some(Margin { base: 100, per_ply: 0 }),
        ..Reductions::USUAL
    }),
    ..Shortcuts::NONE
}
// Each empty square may take a pass and a move, so these plies are twice the squares.
.endgame(2 * FEW_EMPTY as u8, 25, 52);

/// An Othello position. Black is the first player.
#[derive(Clone, Copy)]
pub struct Othello {
    /// The discs of the side to move.
    own: Squares,
    other: Squares,
    empty: Squares,
    /// Where the side to move can play.
    legal: Squares,
    side: Side,
    is_over: bool,
    size: u8,
}

impl Hash for Othello {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.own);
        hasher.write_u64(self.other);
    }
}

impl Othello {
    /// The start on a board of this size.
    pub fn new(size: u32) -> Result<Self, String> {
        if ![4, 6, 8].contains(&size) {
            return Err("Othello boards are 4, 6 or 8 wide".into());
        }
        let centre = 9 * (size / 2 - 1);
        Ok(Self::with_discs(size as u8, 0x0102 << centre, 0x0201 << centre, Side::First))
    }

    fn with_discs(size: u8, own: Squares, other: Squares, side: Side) -> Self {
        let empty = bitboard::board(size) & !(own | other);
        let mut position = Self { own, other, empty, legal: 0, side, is_over: false, size };
        position.find_moves();
        position
    }

    #[inline(always)]
    fn find_moves(&mut self) {
        self.legal = mobility(self.own, self.other) & self.empty;
        self.is_over = self.legal == 0 && mobility(self.other, self.own) & self.empty == 0;
    }

    fn corners(&self) -> Squares {
        bitboard::CORNERS[usize::from(self.size / 2) % 5]
    }

    /// The mover's discs less the other's. At the end, the empty squares go to the winner.
    fn lead(&self) -> i32 {
        let lead = self.own.count_ones() as i32 - self.other.count_ones() as i32;
        if self.is_over { lead + lead.signum() * self.empty.count_ones() as i32 } else { lead }
    }

    /// What is on each square of the board, in reading order.
    fn symbols(&self) -> impl Iterator<Item = char> {
        let (symbols, size) = (if self.side == Side::First { b".xo." } else { b".ox." }, self.size);
        let [own, other] = [self.own, self.other].map(|it| bitboard::packed(it, size));
        (0..u32::from(size * size)).map(move |cell| {
            char::from(symbols[(own >> cell & 1 | (other >> cell & 1) << 1) as usize])
        })
    }
}

impl Rules for Othello {
    const SHORTCUTS: Shortcuts = SHORTCUTS;

    const FEATURES: usize = inputs::FEATURES;
    const SYMMETRIES: usize = 8;
    const BOARD_SYMMETRIES: usize = 8;

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn outcome(&self) -> Option<Outcome> {
        self.is_over.then(|| match self.lead() {
            0 => Outcome::Draw,
            lead => Outcome::Win(if lead > 0 { self.side } else { !self.side }),
        })
    }

    #[inline(always)]
    fn moves(&self, mut visit: impl FnMut(u16)) {
        let preferences = match self.empty.count_ones() <= FEW_EMPTY {
            true => ordering::endgame_preferences(self.empty, self.corners()),
            false => [0; 3],
        };
        let mut left = self.legal;
        loop {
            let mut choice = left;
            for preferred in preferences {
                choice = if choice & preferred != 0 { choice & preferred } else { choice };
            }
            // With no square to choose, this is `PASS`.
            visit(choice.trailing_zeros() as u16);
            left ^= choice & choice.wrapping_neg();
            if left == 0 {
                return;
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: u16) {
        let (disc, flipped) =
            if mv < PASS { (1 << mv, flips(self.own, self.other, mv)) } else { (0, 0) };
        (self.own, self.other) = (self.other ^ flipped, self.own ^ flipped ^ disc);
        (self.empty, self.side) = (self.empty ^ disc, !self.side);
        self.find_moves();
    }

    fn move_name(&self, mv: u16) -> String {
        if mv == PASS {
            "pass".into()
        } else {
            format!("{}{}", char::from(b'a' + mv as u8 % 8), mv / 8 + 1)
        }
    }

    fn fen(&self) -> String {
        fen::write(self.symbols(), self.size, self.side)
    }

    fn read_fen(&self, text: &str) -> Result<Self, String> {
        let ([black, white], side) = fen::read(text, self.size)?;
        let [own, other] = if side == Side::First { [black, white] } else { [white, black] };
        Ok(Self::with_discs(self.size, own, other, side))
    }

    fn board(&self) -> Option<BoardView> {
        Some(BoardView::new(self.size.into(), self.symbols()).numbered_from_top())
    }

    fn target_cell(&self, mv: u16) -> Option<usize> {
        (mv != PASS).then(|| usize::from(mv / 8 * u16::from(self.size) + mv % 8))
    }

    fn margin(&self) -> Option<i32> {
        Some(self.lead())
    }

    #[inline(always)]
    fn final_margin(&self) -> Option<i32> {
        match self.empty.count_ones() {
            2 => last_squares::margin_of_two(self.own, self.other, self.empty),
            1 => Some(last_squares::margin_of_one(self.own, self.other, self.empty)),
            _ => None,
        }
    }

    /// The stability cutoff: discs that can never be flipped are the other side's at the end.
    #[inline(always)]
    fn can_reach(&self, margin: i32) -> bool {
        let most = |lost: Squares| i32::from(self.size).pow(2) - 2 * lost.count_ones() as i32;
        // Finding stable discs seldom pays unless the margin is large for the squares left.
        let is_likely =
            margin > 2 * self.empty.count_ones() as i32 + 8 && most(self.other) < margin;
        margin <= most(0)
            && (!is_likely
                || self.empty.count_ones() < 3
                || most(stable_discs(self.other, self.empty, self.size)) >= margin)
    }

    #[inline(always)]
    fn features(&self, features: &mut Features) {
        self.insert_features(features);
    }

    fn mirror_feature(&self, symmetry: usize, feature: usize) -> usize {
        self.mirrored_feature(symmetry, feature)
    }

    fn stage(&self) -> usize {
        7 - (self.empty.count_ones() as usize / 7).min(7)
    }

    fn order(&self, mv: u16) -> i32 {
        let square = 1u64.unbounded_shl(mv.into());
        ordering::square_rank(square, self.empty, self.corners())
    }

    #[inline(always)]
    fn mobility(&self) -> i32 {
        ordering::mobility(self.legal, self.other, self.empty, self.corners())
    }

    fn playout_move(&self, _: u32) -> Option<u16> {
        squares(self.legal & self.corners()).next()
    }

    fn plies_left(&self) -> Option<u32> {
        Some(2 * self.empty.count_ones() - u32::from(self.legal != 0))
    }

    fn wide_key(&self) -> Option<u128> {
        Some(u128::from(self.own) << 64 | u128::from(self.other))
    }

    fn manners(&self) -> &impl Manners<Self> {
        self
    }
}

impl Manners for Othello {
    fn moves_left(&self) -> MovesLeft {
        let empty = self.empty.count_ones();
        MovesLeft { likely: empty.saturating_sub(SOLVED_AT_ONCE) / 2 + 1, most: empty }
    }
}
