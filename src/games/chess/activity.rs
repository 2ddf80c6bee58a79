//! Activity features: a colour's mobility, threats, passed pawns and attack on the king. A network would need
//! hundreds of millions of positions to learn these from the squares alone.

use cozy_chess::{BitBoard, Board, Color, Square, get_king_moves, get_knight_moves};

use super::endings::distance;
use super::generation::beside;
use super::moves::piece_sets;
use super::sliders::{bishop_attacks, rook_attacks};

/// The 64-bit words of features for each colour.
pub const WORDS: usize = 4;

/// A builder for up to 64 feature bits. Each addition shifts the earlier ones up.
#[derive(Clone, Copy, Default)]
struct Word(u64);

impl Word {
    fn bits(self, bits: u64, width: u32) -> Self {
        debug_assert!(self.0.leading_zeros() >= width && bits >> width == 0);
        Self((self.0 << width) + bits)
    }

    fn flag(self, holds: bool) -> Self {
        self.bits(holds.into(), 1)
    }

    fn any(self, set: BitBoard) -> Self {
        self.flag(!set.is_empty())
    }

    /// Adds `count` one-hot in `most` bits, saturating. A count of zero sets none.
    fn count(self, count: u32, most: u32) -> Self {
        self.bits(1 << count.min(most) >> 1, most)
    }
}

fn step(set: BitBoard, colour: Color) -> BitBoard {
    BitBoard(if colour == Color::White { set.0 << 8 } else { set.0 >> 8 })
}

/// The squares in front of `set`.
fn ahead(set: BitBoard, colour: Color) -> BitBoard {
    let mut set = step(set, colour).0;
    for shift in [8, 16, 32] {
        set |= if colour == Color::White { set << shift } else { set >> shift };
    }
    BitBoard(set)
}

/// A colour's men, and what they attack.
pub struct Army {
    colour: Color,
    men: BitBoard,
    /// The men of each piece type. `attacks` is indexed in the same way.
    pieces: [BitBoard; 6],
    king: Square,
    attacks: [BitBoard; 6],
    attacked: BitBoard,
    attacked_twice: BitBoard,
    /// Eight features for each kind of piece, by how many safe squares one has.
    mobility: u64,
    /// The number of pieces that attack the zone around the other king.
    king_attackers: u32,
}

impl Army {
    #[inline(always)]
    pub fn new(board: &Board, colour: Color) -> Self {
        let (men, king, sets) = (board.colors(colour), board.king(colour), piece_sets(board));
        let mut pieces = sets;
        for set in &mut pieces {
            *set &= men;
        }
        let [pawns, knights, bishops, rooks, queens, _] = pieces;
        let mut attacks = [BitBoard::EMPTY; 6];
        (attacks[0], attacks[5]) = (beside(step(pawns, colour)), get_king_moves(king));
        let mut army = Self {
            colour,
            men,
            pieces,
            king,
            attacks,
            attacked: attacks[0] | attacks[5],
            attacked_twice: attacks[0] & attacks[5],
            mobility: 0,
            king_attackers: 0,
        };
        let (occupied, ring) = (board.occupied(), get_king_moves(board.king(!colour)));
        let safe = !(beside(step(sets[0] - men, !colour)) | pawns | king.bitboard());
        let zone = ring | step(ring, !colour);
        for from in knights {
            army.add(1, get_knight_moves(from), safe, zone);
        }
        // X-rays: a bishop sees through its own queen, and a rook through its own queen and rooks.
        for from in bishops {
            army.add(2, bishop_attacks(from, occupied - queens), safe, zone);
        }
        for from in rooks {
            army.add(3, rook_attacks(from, occupied - queens - rooks), safe, zone);
        }
        for from in queens {
            let attacks = bishop_attacks(from, occupied) | rook_attacks(from, occupied);
            army.add(4, attacks, safe, zone);
        }
        army
    }

    fn add(&mut self, piece: usize, attacks: BitBoard, safe: BitBoard, zone: BitBoard) {
        self.attacks[piece] |= attacks;
        self.attacked_twice |= self.attacked & attacks;
        self.attacked |= attacks;
        let moves = (attacks & safe).len() / if piece == 4 { 4 } else { 2 };
        // A piece whose feature is taken gets the next one.
        self.mobility |= self.mobility + (1 << (8 * (piece as u32 - 1) + moves));
        self.king_attackers += u32::from(!attacks.is_disjoint(zone));
    }

    /// This army's features against `other`.
    #[inline(always)]
    pub fn words(&self, other: &Self) -> [u64; WORDS] {
        [
            self.threats(other).bits(self.mobility & 0xffff_ffff, 32).0,
            self.king_attack(other).0,
            self.passed_pawns(other).0,
            self.material(other).0,
        ]
    }

    /// What is attacked by what, and what lacks defenders.
    #[inline(always)]
    fn threats(&self, other: &Self) -> Word {
        let [pawns, knights, bishops, rooks, queens, _] = other.pieces;
        let [by_pawn, by_knight, by_bishop, by_rook, ..] = self.attacks;
        let (minors, majors, by_minor) = (knights | bishops, rooks | queens, by_knight | by_bishop);
        let hanging = self.attacked - other.attacked;
        let outnumbered = self.attacked_twice - other.attacked_twice - other.attacks[0];
        let pushes = step(self.pieces[0], self.colour) - self.men - other.men - other.attacks[0];
        let by_push = beside(step(pushes & (self.attacked | !other.attacked), self.colour));
        let losing = minors & (hanging | by_pawn)
            | rooks & (hanging | by_pawn | by_minor)
            | queens & (hanging | by_pawn | by_minor | by_rook);
        let pressed = self.attacked - other.attacks[0];
        Word::default()
            .count((pawns & hanging).len(), 2)
            .count((pawns & pressed).len(), 3)
            .any(pawns & outnumbered)
            .any(pawns & by_pawn)
            .any(minors & by_pawn)
            .any(minors & hanging)
            .any(minors & outnumbered)
            .any(minors & pressed)
            .any(minors - other.attacked)
            .any(bishops & by_knight)
            .any(knights & by_bishop)
            .any(rooks & losing)
            .any(rooks & hanging)
            .any(rooks & by_rook)
            .any(queens & losing)
            .any(queens & self.attacked)
            .any((minors | majors) & by_push)
            .count(losing.len(), 2)
            .count((pressed & other.attacked).len() / 2, 8)
    }

    /// The danger to the other king.
    #[inline(always)]
    fn king_attack(&self, other: &Self) -> Word {
        let (occupied, ring) = (self.men | other.men, other.attacks[5]);
        let barely_held = !other.attacked | other.attacks[4] | ring;
        let weak = (self.attacked & barely_held) - other.attacked_twice;
        let safe = (!other.attacked | weak & self.attacked_twice) - self.men;
        let diagonal = bishop_attacks(other.king, occupied);
        let straight = rook_attacks(other.king, occupied);
        let checks = [get_knight_moves(other.king), diagonal, straight, diagonal | straight];
        let (mut word, mut all) = (Word::default(), BitBoard::EMPTY);
        for piece in 1..5 {
            let checks = checks[piece - 1] & self.attacks[piece];
            (word, all) = (word.any(checks & safe), all | checks);
        }
        let has_queen = u32::from(!self.pieces[4].is_empty());
        word.any(all - safe - self.men)
            .count(self.king_attackers.min(4) + 5 * has_queen, 9)
            .count((ring & self.attacked).len(), 6)
            .count((ring & weak).len(), 4)
            .count((ring & self.attacked_twice).len(), 3)
            .count((ring - other.men - self.attacked).len() + 1, 4)
            .count(((diagonal | straight) - other.men).len() / 3 * has_queen, 7)
    }

    /// The number of passed pawns, and how the race stands for the most advanced one.
    #[inline(always)]
    fn passed_pawns(&self, other: &Self) -> Word {
        let (colour, pawns) = (self.colour, self.pieces[0]);
        let barred = ahead(other.pieces[0], !colour);
        let passed = pawns - barred - beside(barred);
        let upright = if colour == Color::White { passed } else { passed.flip_ranks() };
        let Some(leader) = upright.0.checked_ilog2() else { return Word::default() };
        let (rank, stop) = (leader / 8, Square::index(leader as usize + 8).relative_to(colour));
        let (guarded, path) = (other.attacked | other.men, ahead(stop.bitboard(), colour));
        let freedom = u32::from(!other.men.has(stop))
            + u32::from(!guarded.has(stop))
            + u32::from(guarded.is_disjoint(path | stop.bitboard()));
        let (ours, theirs) = (distance(self.king, stop) as u32, distance(other.king, stop) as u32);
        let far_on = 6 * u32::from(rank > 3);
        Word::default()
            .count(passed.len(), 3)
            .count(6 * freedom + rank, 24)
            .count(ours.clamp(1, 6) + far_on, 12)
            .count(theirs.clamp(1, 6) + far_on, 12)
            .count(rank * u32::from(self.attacked.has(stop)), 6)
            .any(passed & (self.attacks[0] | beside(pawns)))
            .any(passed & beside(passed | step(passed, colour)))
            .flag(theirs > 7 - rank)
    }

    /// The numbers of men, and the bishops' colours.
    #[inline(always)]
    fn material(&self, other: &Self) -> Word {
        let [pawns, knights, bishops, rooks, queens, _] = self.pieces;
        let dark = BitBoard::DARK_SQUARES;
        let own_colour = if bishops.is_subset(dark) { dark } else { !dark };
        let (is_single, theirs) = (bishops.len() == 1, other.pieces[2]);
        Word::default()
            .count(pawns.len() + 1, 9)
            .count(knights.len(), 2)
            .count(bishops.len(), 2)
            .count(rooks.len(), 2)
            .count(queens.len(), 2)
            .count(u32::from(is_single) * ((pawns & own_colour).len() + 1), 7)
            .flag(is_single & !theirs.is_empty() & theirs.is_disjoint(own_colour))
            .count(pawns.len().saturating_sub(other.pieces[0].len()), 3)
            .flag((self.men - pawns).len() > (other.men - other.pieces[0]).len())
            .count((self.men - pawns).len(), 8)
            .count((pawns & step(other.pieces[0], !self.colour)).len(), 6)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(fen: &str, colour: Color) -> [u64; WORDS] {
        let board = fen.parse().unwrap();
        Army::new(&board, colour).words(&Army::new(&board, !colour))
    }

    #[test]
    fn neither_the_colour_nor_the_wing_matters() {
        let white = words("2r3k1/1q3pp1/1n1P3p/p3N3/2B3Q1/P6P/5PP1/3R2K1 w - - 0 1", Color::White);
        let black = words("3r2k1/5pp1/p6p/2b3q1/P3n3/1N1p3P/1Q3PP1/2R3K1 b - - 0 1", Color::Black);
        let other = words("1k3r2/1pp3q1/p3P1n1/3N3p/1Q3B2/P6P/1PP5/1K2R3 w - - 0 1", Color::White);
        assert!(white == black && white == other && !white.contains(&0));
    }

    #[test]
    fn a_pawn_is_passed_unless_one_ahead_can_stop_it() {
        let has_passed =
            |rank| words(&format!("4k3/8/{rank}/8/3P4/8/8/4K3 w - - 0 1"), Color::White)[2] != 0;
        assert_eq!(
            ["1p6", "2p5", "3p4", "4p3", "5p2"].map(has_passed),
            [true, false, false, false, true]
        );
    }
}
