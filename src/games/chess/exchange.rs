//! Static exchange evaluation: what a move wins if both sides keep taking on its square.

use cozy_chess::{Board, Move, Piece, get_king_moves, get_knight_moves, get_pawn_attacks};

use super::moves::{is_capture, piece_index, piece_sets};
use super::sliders::{bishop_attacks, rook_attacks};
use crate::game::Score;

/// The textbook worth of each piece. Padded, so that any three bits index it.
pub const WORTH: [Score; 8] = [100, 300, 300, 500, 900, 0, 0, 0];

/// Whether `mv` gains `threshold` or more. Pins are ignored.
#[inline(always)]
pub fn static_exchange(board: &Board, mv: Move, threshold: Score) -> bool {
    let (us, to) = (board.side_to_move(), mv.to);
    if board.colors(us).has(to) {
        return threshold <= 0;
    }
    let mover = mv.promotion.map_or(piece_index(board, mv.from), |piece| piece as usize);
    let taken = if is_capture(board, mv) { WORTH[piece_index(board, to)] } else { 0 };
    let promoted = mv.promotion.map_or(0, |_| WORTH[mover] - WORTH[0]);
    // The surplus of the side that has just taken, supposing that its piece is then lost.
    let mut surplus = taken + promoted - threshold;
    if surplus < 0 {
        return false;
    }
    surplus -= WORTH[mover];
    if surplus >= 0 {
        return true;
    }

    let [pawns, knights, bishops, rooks, queens, kings] = piece_sets(board);
    let mut occupied = board.occupied() ^ mv.from.bitboard();
    let steppers = (get_pawn_attacks(to, us) & pawns & board.colors(!us))
        | (get_pawn_attacks(to, !us) & pawns & board.colors(us))
        | (get_knight_moves(to) & knights)
        | (get_king_moves(to) & kings);
    let mut side = !us;
    loop {
        let sliders = (bishop_attacks(to, occupied) & (bishops | queens))
            | (rook_attacks(to, occupied) & (rooks | queens));
        let attackers = (steppers | sliders) & occupied;
        let own = attackers & board.colors(side);
        if own.is_empty() {
            return side != us;
        }
        let mut piece = Piece::King;
        for cheaper in [Piece::Queen, Piece::Rook, Piece::Bishop, Piece::Knight, Piece::Pawn] {
            piece = if own.is_disjoint(board.pieces(cheaper)) { piece } else { cheaper };
        }
        if piece == Piece::King {
            return (attackers == own) == (side == us);
        }
        surplus = -surplus - 1 - WORTH[piece as usize];
        if surplus >= 0 {
            return side == us;
        }
        let takers = (own & board.pieces(piece)).0;
        occupied.0 ^= takers & takers.wrapping_neg();
        side = !side;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exchanges_come_to_their_exact_gain() {
        for (fen, mv, gain) in [
            ("4k3/8/8/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", 100),
            ("4k3/8/4p3/3p4/8/8/8/3RK3 w - - 0 1", "d1d5", -400),
            ("3rk3/8/8/3p4/8/8/3R4/3QK3 w - - 0 1", "d2d5", 100),
            ("3rk3/3r4/8/3p4/8/8/3R4/3QK3 w - - 0 1", "d2d5", -400),
            ("8/8/4k3/3p4/8/8/3R4/3RK3 w - - 0 1", "d2d5", 100),
            ("8/8/4k3/3p4/8/8/3R4/4K3 w - - 0 1", "d2d5", -400),
            ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 1", "e5d6", 100),
            ("4k3/8/4p3/8/8/2N5/8/4K3 w - - 0 1", "c3d5", -300),
            ("r3k3/1P6/8/8/8/8/8/4K3 w - - 0 1", "b7b8q", -100),
        ] {
            let (board, mv) = (fen.parse().unwrap(), mv.parse().unwrap());
            assert!(
                static_exchange(&board, mv, gain) && !static_exchange(&board, mv, gain + 1),
                "{fen}"
            );
        }
    }
}
