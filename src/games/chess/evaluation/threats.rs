//! Attacks on the enemy's men.

use cozy_chess::{Piece, Rank};

use super::pawns::{sideways, up};
use super::terms::*;
use super::{Army, Tally};

#[inline(always)]
pub fn count(us: &Army, them: &Army, to_move: bool, tally: &mut impl Tally) {
    let guarded = them.by(Piece::Pawn) | (them.attacked_twice - us.attacked_twice);
    let threats = [
        us.by(Piece::Pawn),
        (us.by(Piece::Knight) | us.by(Piece::Bishop)) - (guarded & them.of(Piece::Pawn)),
        us.by(Piece::Rook) - (guarded - them.of(Piece::Queen)),
        us.by(Piece::King) - guarded,
        us.attacked - them.attacked,
    ];
    for (row, attacked) in threats.into_iter().enumerate() {
        for victim in 0..5 {
            tally.add(
                THREAT,
                row + 5 * usize::from(to_move),
                victim,
                (attacked & them.men[victim]).len(),
            );
        }
    }

    let empty = !(us.all | them.all);
    let steps = up(us.of(Piece::Pawn)) & empty;
    let pushes = steps | (up(steps & Rank::Third.bitboard()) & empty);
    let safe = (us.attacked | !them.attacked) - them.by(Piece::Pawn);
    tally.add(
        PUSH_THREAT,
        0,
        0,
        (sideways(up(pushes & safe)) & (them.all ^ them.of(Piece::Pawn))).len(),
    );
}
