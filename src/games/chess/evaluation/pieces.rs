//! Material, squares and mobility.

use cozy_chess::{
    BitBoard, Piece, Rank, Square, get_between_rays, get_bishop_moves, get_bishop_rays,
    get_knight_moves, get_rook_moves, get_rook_rays,
};

use super::king::{Siege, zone};
use super::pawns::{ahead_of, behind, down, fill_files, sideways};
use super::terms::*;
use super::{Army, Tally};
use crate::traits::Term;

/// Counts the features of single pieces, and notes what they attack.
#[inline(always)]
pub fn count(us: &mut Army, them: &Army, tally: &mut impl Tally) -> Siege {
    let (pawns, occupied) = (us.of(Piece::Pawn), us.all | them.all);
    let mirror = if (us.king().file() as usize) < 4 { 7 } else { 0 };
    let place = |square: Square| square as usize ^ mirror;
    tally.add(MATERIAL, 0, 0, pawns.len());
    for square in pawns {
        tally.add(PAWN_SQUARES, 0, place(square), 1);
    }
    tally.add(KING_SQUARES, place(us.king()) / 8, place(us.king()) % 4, 1);

    let blocked = pawns & down(occupied);
    let mut survey = Survey {
        mirror,
        occupied,
        queens: us.of(Piece::Queen) | them.of(Piece::Queen),
        safe: !(them.by(Piece::Pawn) | blocked | us.of(Piece::King)),
        target: zone(them.king()),
        siege: Siege::default(),
    };
    survey.count(Piece::Knight, [KNIGHT_SQUARES, KNIGHT_MOBILITY], us, tally);
    survey.count(Piece::Bishop, [BISHOP_SQUARES, BISHOP_MOBILITY], us, tally);
    survey.count(Piece::Rook, [ROOK_SQUARES, ROOK_MOBILITY], us, tally);
    survey.count(Piece::Queen, [QUEEN_SQUARES, QUEEN_MOBILITY], us, tally);

    count_posts(us, them, blocked, tally);
    count_pins(us, them, tally);
    survey.siege
}

/// What each kind of piece is measured against.
struct Survey {
    mirror: usize,
    occupied: BitBoard,
    queens: BitBoard,
    /// The squares that count for mobility.
    safe: BitBoard,
    /// The enemy king's zone.
    target: BitBoard,
    siege: Siege,
}

impl Survey {
    /// Bishops look through queens, and rooks through their own kind too.
    #[inline(always)]
    fn count(
        &mut self,
        piece: Piece,
        [squares, mobility]: [Term; 2],
        us: &mut Army,
        tally: &mut impl Tally,
    ) {
        let (men, occupied) = (us.of(piece), self.occupied);
        tally.add(MATERIAL, 0, piece as usize, men.len());
        tally.add(PIECE_WITH_PAWNS, 0, piece as usize - 1, men.len() * us.of(Piece::Pawn).len());
        for square in men {
            let attacks = match piece {
                Piece::Knight => get_knight_moves(square),
                Piece::Bishop => get_bishop_moves(square, occupied ^ self.queens),
                Piece::Rook => get_rook_moves(square, occupied ^ self.queens ^ men),
                _ => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
            };
            us.attack(piece, attacks);
            self.siege.join(piece, attacks & self.target);
            tally.add(squares, 0, square as usize ^ self.mirror, 1);
            tally.add(mobility, 0, (attacks & self.safe).len() as usize, 1);
        }
    }
}

/// How well the pieces suit the pawns.
#[inline(always)]
fn count_posts(us: &Army, them: &Army, blocked: BitBoard, tally: &mut impl Tally) {
    let [pawns, knights, bishops, rooks, ..] = us.men;
    let colours = [BitBoard::DARK_SQUARES, BitBoard::LIGHT_SQUARES];
    let has_bishop = colours.map(|colour| u32::from(!bishops.is_disjoint(colour)));
    tally.add(BISHOP_PAIR, 0, 0, has_bishop[0] * has_bishop[1]);
    for (colour, times) in colours.into_iter().zip(has_bishop) {
        tally.add(BISHOP_PAWNS, 0, 0, times * ((pawns ^ blocked) & colour).len());
        tally.add(BISHOP_PAWNS, 0, 1, times * (blocked & colour).len());
    }

    let forward = ahead_of(Rank::Third.bitboard()) & behind(Rank::Seventh.bitboard());
    let outposts = forward & us.by(Piece::Pawn) & !sideways(behind(them.of(Piece::Pawn)));
    tally.add(OUTPOST, 0, 0, (knights & outposts).len());
    tally.add(OUTPOST, 0, 1, (bishops & outposts).len());
    tally.add(
        MINOR_BEHIND_PAWN,
        0,
        0,
        ((knights | bishops) & down(pawns | them.of(Piece::Pawn))).len(),
    );

    let (unblocked, theirs) = (rooks & !fill_files(pawns), fill_files(them.of(Piece::Pawn)));
    tally.add(ROOK_FILE, 0, 0, (unblocked & !theirs).len());
    tally.add(ROOK_FILE, 0, 1, (unblocked & theirs).len());
}

#[inline(always)]
fn count_pins(us: &Army, them: &Army, tally: &mut impl Tally) {
    let (king, queens) = (us.king(), them.of(Piece::Queen));
    let sliders = (get_bishop_rays(king) & (them.of(Piece::Bishop) | queens))
        | (get_rook_rays(king) & (them.of(Piece::Rook) | queens));
    for slider in sliders {
        let between = get_between_rays(slider, king) & (us.all | them.all);
        let is_pin = between.len() == 1 && between.is_subset(us.all ^ us.of(Piece::Pawn));
        tally.add(PINNED, 0, 0, is_pin.into());
    }
}
