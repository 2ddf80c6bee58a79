//! Pawn structure and passed pawns.

use cozy_chess::{BitBoard, File, Piece, Rank, Square};

use super::terms::*;
use super::{Army, Tally};

#[inline(always)]
pub fn up(set: BitBoard) -> BitBoard {
    BitBoard(set.0 << 8)
}

#[inline(always)]
pub fn down(set: BitBoard) -> BitBoard {
    BitBoard(set.0 >> 8)
}

/// The squares that pawns attack to the left, and to the right.
#[inline(always)]
pub fn captures(pawns: BitBoard) -> [BitBoard; 2] {
    [BitBoard((pawns - File::A.bitboard()).0 << 7), BitBoard((pawns - File::H.bitboard()).0 << 9)]
}

/// The squares to the left and right.
#[inline(always)]
pub fn sideways(set: BitBoard) -> BitBoard {
    BitBoard((set - File::A.bitboard()).0 >> 1 | (set - File::H.bitboard()).0 << 1)
}

/// All the squares further up the same files.
#[inline(always)]
pub fn ahead_of(set: BitBoard) -> BitBoard {
    BitBoard([8, 16, 32].iter().fold(set.0 << 8, |filled, shift| filled | filled << shift))
}

/// All the squares further down the same files.
#[inline(always)]
pub fn behind(set: BitBoard) -> BitBoard {
    BitBoard([8, 16, 32].iter().fold(set.0 >> 8, |filled, shift| filled | filled >> shift))
}

#[inline(always)]
pub fn fill_files(set: BitBoard) -> BitBoard {
    set | ahead_of(set) | behind(set)
}

/// The king's moves from one square to the other.
#[inline(always)]
pub fn distance(a: Square, b: Square) -> u32 {
    (a.file() as u32).abs_diff(b.file() as u32).max((a.rank() as u32).abs_diff(b.rank() as u32))
}

#[inline(always)]
pub fn count(us: &Army, them: &Army, to_move: bool, tally: &mut impl Tally) {
    let (pawns, theirs) = (us.of(Piece::Pawn), them.of(Piece::Pawn));
    let opposed = behind(theirs);
    let isolated = pawns - sideways(fill_files(pawns));
    let supportable = sideways(pawns | ahead_of(pawns));
    let backward = (pawns - supportable - isolated) & down(them.by(Piece::Pawn) | theirs);
    for (row, weak) in [isolated, backward].into_iter().enumerate() {
        tally.add(WEAK_PAWN, row, 0, (weak & opposed).len());
        tally.add(WEAK_PAWN, row, 1, (weak - opposed).len());
    }
    tally.add(DOUBLED_PAWN, 0, 0, (pawns & behind(pawns)).len());
    for (row, connected) in [us.by(Piece::Pawn), sideways(pawns)].into_iter().enumerate() {
        for rank in 1..7 {
            tally.add(
                CONNECTED_PAWN,
                row,
                rank,
                (pawns & connected & Rank::index(rank).bitboard()).len(),
            );
        }
    }
    for passer in pawns - (opposed | sideways(opposed) | behind(pawns)) {
        count_passer(passer, us, them, to_move, tally);
    }
}

#[inline(always)]
fn count_passer(pawn: Square, us: &Army, them: &Army, to_move: bool, tally: &mut impl Tally) {
    let (rank, next) = (pawn.rank() as usize, Square::index((pawn as usize + 8) & 63));
    let (path, occupied) = (ahead_of(pawn.bitboard()), us.all | them.all);
    let is_free = !occupied.has(next);
    let conditions = [
        true,
        is_free,
        is_free && !them.attacked.has(next),
        path.is_disjoint(them.attacked | them.all),
        is_free && us.attacked.has(next),
    ];
    for (row, holds) in conditions.into_iter().enumerate() {
        tally.add(PASSER, row, rank, holds.into());
    }
    tally.add(PASSER_KING_DISTANCE, 0, rank, distance(us.king(), next).min(5));
    tally.add(PASSER_KING_DISTANCE, 1, rank, distance(them.king(), next).min(5));

    let chase = distance(them.king(), Square::new(pawn.file(), Rank::Eighth));
    let outruns = (7 - rank as u32).min(5) + u32::from(!to_move) < chase;
    let is_unaided = them.all == them.of(Piece::Pawn) | them.of(Piece::King);
    tally.add(
        UNSTOPPABLE_PASSER,
        0,
        0,
        (is_unaided && outruns && path.is_disjoint(occupied)).into(),
    );
}
