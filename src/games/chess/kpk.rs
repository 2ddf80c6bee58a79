//! King and pawn against king: a bitbase, made by retrograde analysis when it is first wanted.
//!
//! The pawn is White's. Each set holds the squares of Black's king from which White wins.

use std::sync::LazyLock;

use cozy_chess::{BitBoard, Color, File, Rank, Square, get_king_moves, get_pawn_attacks};

/// By the pawn's square and then its king's: with White to move, and with Black.
static WINS: LazyLock<Vec<[[BitBoard; 2]; 64]>> = LazyLock::new(|| {
    let mut wins = vec![[[BitBoard::EMPTY; 2]; 64]; 64];
    for pawn in (8..56).rev().map(Square::index) {
        let mut before = None;
        while before.replace(wins[pawn as usize]) != Some(wins[pawn as usize]) {
            for king in !pawn.bitboard() {
                let white = white_to_move(&wins, pawn, king);
                wins[pawn as usize][king as usize] = [white, black_to_move(white, pawn, king)];
            }
        }
    }
    wins
});

/// The squares that a king can reach from any of `squares`.
fn around(BitBoard(squares): BitBoard) -> BitBoard {
    let sides = (squares & !File::A.bitboard().0) >> 1 | (squares & !File::H.bitboard().0) << 1;
    BitBoard(sides | (sides | squares) << 8 | (sides | squares) >> 8)
}

/// Where Black's king can stand.
fn free(pawn: Square, king: Square) -> BitBoard {
    !(get_king_moves(king) | king.bitboard() | pawn.bitboard())
}

fn white_to_move(wins: &[[[BitBoard; 2]; 64]], pawn: Square, king: Square) -> BitBoard {
    let after = |pawn: Square, king: Square| wins[pawn as usize][king as usize][1];
    let ahead = pawn.offset(0, 1);
    let pushed = match pawn.rank() {
        _ if ahead == king => BitBoard::EMPTY,
        // Where a queen would stalemate, a rook wins.
        Rank::Seventh if get_king_moves(king).has(ahead) => BitBoard::FULL,
        Rank::Seventh => !get_king_moves(ahead),
        Rank::Second => after(ahead, king) | after(ahead.offset(0, 1), king),
        _ => after(ahead, king),
    };
    let steps = get_king_moves(king).into_iter();
    free(pawn, king) & steps.fold(pushed - ahead.bitboard(), |all, to| all | after(pawn, to))
}

/// Black loses if it has a move, and none of them takes the pawn or leaves the `lost` squares.
fn black_to_move(lost: BitBoard, pawn: Square, king: Square) -> BitBoard {
    let open = !(get_king_moves(king) | get_pawn_attacks(pawn, Color::White) | king.bitboard());
    free(pawn, king) & (around(open) - around(open - lost))
}

/// Whether White wins.
pub fn is_won(pawn: Square, [white, black]: [Square; 2], is_white_to_move: bool) -> bool {
    WINS[pawn as usize][white as usize][usize::from(!is_white_to_move)].has(black)
}

/// The counts are the published ones.
#[test]
fn it_has_as_many_wins_as_are_known() {
    let count = |turn: usize| {
        let of = |pawn: Square, sets: &[BitBoard; 2]| match turn {
            0 => (sets[0] - get_pawn_attacks(pawn, Color::White)).len(),
            _ => sets[1].len(),
        };
        let by_pawn = Square::ALL.map(|it| WINS[it as usize].iter().map(move |sets| of(it, sets)));
        by_pawn.into_iter().flatten().sum::<u32>()
    };
    assert_eq!([count(0), count(1)], [124_960, 97_604]);
}
