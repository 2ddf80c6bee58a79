//! King safety.

use cozy_chess::{
    BitBoard, File, Piece, Square, get_bishop_moves, get_king_moves, get_knight_moves,
    get_rook_moves,
};

use super::terms::*;
use super::{Army, Tally};

/// The pieces that bear on the enemy king.
#[derive(Clone, Copy, Default)]
pub struct Siege {
    attackers: usize,
    /// The attacked squares of the king's zone, for knights, bishops, rooks and queens.
    hits: [u32; 4],
}

impl Siege {
    #[inline(always)]
    pub fn join(&mut self, piece: Piece, hits: BitBoard) {
        self.attackers += usize::from(!hits.is_empty());
        self.hits[piece as usize - 1] += hits.len();
    }
}

/// Nine squares around a king, moved in from the edges.
#[inline(always)]
pub fn zone(king: Square) -> BitBoard {
    let centre =
        Square::index(8 * (king.rank() as usize).clamp(1, 6) + (king.file() as usize).clamp(1, 6));
    get_king_moves(centre) | centre.bitboard()
}

/// The cover of our own king.
#[inline(always)]
pub fn count_shelter(us: &Army, them: &Army, tally: &mut impl Tally) {
    let king = us.king();
    let in_front = BitBoard(u64::MAX << (8 * king.rank() as u32));
    let middle = (king.file() as usize).clamp(1, 6);
    for file in [middle - 1, middle, middle + 1] {
        let squares = File::index(file).bitboard() & in_front;
        let nearest =
            |army: &Army| (army.of(Piece::Pawn) & squares).0.trailing_zeros() as usize / 8 % 8;
        tally.add(SHELTER, file.min(7 - file), nearest(us), 1);
        tally.add(STORM, file.min(7 - file), nearest(them), 1);
    }
    let blockers = us.all | them.of(Piece::Pawn);
    let lines = (get_bishop_moves(king, blockers) | get_rook_moves(king, blockers)) - us.all;
    tally.add(KING_EXPOSURE, 0, lines.len() as usize, 1);
}

/// Our attack on their king.
#[inline(always)]
pub fn count_siege(us: &Army, them: &Army, siege: Siege, tally: &mut impl Tally) {
    let (king, occupied) = (them.king(), us.all | them.all);
    let has_queen = usize::from(!us.of(Piece::Queen).is_empty());
    let feeble = !them.attacked | them.by(Piece::King) | them.by(Piece::Queen);
    let weak = (us.attacked & feeble) - them.attacked_twice;

    let column = 4 * has_queen + siege.attackers.clamp(1, 4) - 1;
    for (row, hits) in siege.hits.into_iter().enumerate() {
        tally.add(KING_ATTACK, row, column, hits);
    }
    tally.add(KING_ATTACK, 4, column, (weak & zone(king)).len());

    let safe = (!them.attacked | (weak & us.attacked_twice)) - us.all;
    let (diagonal, straight) = (get_bishop_moves(king, occupied), get_rook_moves(king, occupied));
    let checks = [get_knight_moves(king), diagonal, straight, diagonal | straight];
    for (column, squares) in checks.into_iter().enumerate() {
        tally.add(
            SAFE_CHECK,
            has_queen,
            column,
            (squares & safe & us.attacks[column + 1]).len().min(2),
        );
    }
}
