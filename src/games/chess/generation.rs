//! Legal moves for the search, a stage at a time. `cozy-chess`'s own generator makes them all at
//! once, and cannot be inlined into the code for newer processors.

use cozy_chess::{
    BitBoard, Board, File, Move, Piece, Rank, Square, get_between_rays, get_king_moves,
    get_knight_moves, get_line_rays, get_pawn_attacks,
};

use super::moves::piece_sets;
use super::sliders::{bishop_attacks, rook_attacks};

/// Calls `visit` with each piece, its square and its legal targets: captures and promotions if `NOISY`, and
/// otherwise all other moves. `attacked` is the squares that the other side attacks.
#[inline(always)]
pub fn generate<const NOISY: bool>(
    board: &Board,
    attacked: BitBoard,
    mut visit: impl FnMut(Piece, Square, BitBoard),
) {
    let (us, occupied) = (board.side_to_move(), board.occupied());
    let (ours, king) = (board.colors(us), board.king(us));
    let wanted = if NOISY { board.colors(!us) } else { !occupied };
    let answers_check = match board.checkers().next_square() {
        None => BitBoard::FULL,
        Some(checker) if board.checkers().len() == 1 => {
            get_between_rays(checker, king) | checker.bitboard()
        }
        Some(_) => BitBoard::EMPTY,
    };
    let allowed = |from: Square| {
        if board.pinned().has(from) {
            answers_check & get_line_rays(king, from)
        } else {
            answers_check
        }
    };
    for from in ours & board.pieces(Piece::Pawn) {
        visit(
            Piece::Pawn,
            from,
            pawn_targets::<NOISY>(board, from) & allowed(from) | en_passant::<NOISY>(board, from),
        );
    }
    for piece in [Piece::Knight, Piece::Bishop, Piece::Rook, Piece::Queen] {
        for from in ours & board.pieces(piece) {
            let attacks = match piece {
                Piece::Knight => get_knight_moves(from),
                Piece::Bishop => bishop_attacks(from, occupied),
                Piece::Rook => rook_attacks(from, occupied),
                _ => bishop_attacks(from, occupied) | rook_attacks(from, occupied),
            };
            visit(piece, from, attacks & wanted & allowed(from));
        }
    }
    let castling = if NOISY { BitBoard::EMPTY } else { castling(board, king) };
    let steps = (get_king_moves(king) & wanted) - attacked;
    visit(Piece::King, king, steps | castling);
}

fn pawn_targets<const NOISY: bool>(board: &Board, from: Square) -> BitBoard {
    let us = board.side_to_move();
    // Rotating by 8 steps up, and by 56 down.
    let step = |set: BitBoard| BitBoard(set.0.rotate_left(8 + 48 * us as u32)) - board.occupied();
    let (single, last_rank) = (step(from.bitboard()), Rank::Eighth.relative_to(us).bitboard());
    match NOISY {
        true => get_pawn_attacks(from, us) & board.colors(!us) | single & last_rank,
        false => (single - last_rank) | step(single & Rank::Third.relative_to(us).bitboard()),
    }
}

fn en_passant<const NOISY: bool>(board: &Board, from: Square) -> BitBoard {
    let us = board.side_to_move();
    let Some(file) = board.en_passant().filter(|_| NOISY) else { return BitBoard::EMPTY };
    let to = Square::new(file, Rank::Sixth.relative_to(us));
    let takes =
        get_pawn_attacks(from, us).has(to) && board.is_legal(Move { from, to, promotion: None });
    if takes { to.bitboard() } else { BitBoard::EMPTY }
}

/// The rooks that the king can castle with.
fn castling(board: &Board, king: Square) -> BitBoard {
    let (rights, mut rooks) = (board.castle_rights(board.side_to_move()), BitBoard::EMPTY);
    for file in [rights.short, rights.long] {
        if let Some(to) = file.map(|file| Square::new(file, king.rank()))
            && get_between_rays(king, to).is_disjoint(board.occupied())
            && board.is_legal(Move { from: king, to, promotion: None })
        {
            rooks |= to.bitboard();
        }
    }
    rooks
}

/// The squares to the left and the right of these.
pub fn beside(set: BitBoard) -> BitBoard {
    BitBoard((set - File::A.bitboard()).0 >> 1 | (set - File::H.bitboard()).0 << 1)
}

/// The squares that the other side attacks, with sliders seeing through the mover's king.
#[inline(always)]
pub fn attacked(board: &Board) -> BitBoard {
    let (us, [pawns, knights, bishops, rooks, queens, _]) =
        (board.side_to_move(), piece_sets(board));
    let (theirs, occupied) = (board.colors(!us), board.occupied() ^ board.king(us).bitboard());
    // Rotating by 56 steps down, and by 8 up.
    let ahead = BitBoard((pawns & theirs).0.rotate_left(56 - 48 * us as u32));
    let mut squares = beside(ahead) | get_king_moves(board.king(!us));
    for from in knights & theirs {
        squares |= get_knight_moves(from);
    }
    for from in (bishops | queens) & theirs {
        squares |= bishop_attacks(from, occupied);
    }
    for from in (rooks | queens) & theirs {
        squares |= rook_attacks(from, occupied);
    }
    squares
}
