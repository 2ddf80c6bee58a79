//! The attacks of bishops and rooks, by kindergarten bitboards: a multiplication gathers a line's
//! six inner squares into an index.
//!
//! `cozy-chess`'s magic table is a constant of 700 KB, and each unit of code that inlines a lookup
//! would get its own copy. These tables take 9 KB.

use cozy_chess::{BitBoard, File, Square, get_rook_moves_const};

const A_FILE: u64 = File::A.bitboard().0;
const B_FILE: u64 = File::B.bitboard().0;
const C2_H7: u64 = 0x0080_4020_1008_0400;

/// The two diagonals through each square.
static DIAGONALS: [[u64; 2]; 64] = {
    let mut table = [[0; 2]; 64];
    let mut index = 0;
    while index < 64 * 64 {
        let (from, to) = (index / 64, index % 64);
        table[from][0] |= ((from / 8 + to % 8 == to / 8 + from % 8) as u64) << to;
        table[from][1] |= ((from / 8 + from % 8 == to / 8 + to % 8) as u64) << to;
        index += 1;
    }
    table
};

/// By a slider's file and the index of its line, the files that it reaches.
static FILES_REACHED: [[u64; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    let mut index = 0;
    while index < 8 * 64 {
        let (file, inner) = (index / 64, index % 64);
        let moves = get_rook_moves_const(Square::index_const(file), BitBoard((inner as u64) << 1));
        table[file][inner] = (moves.0 & 0xff) * A_FILE;
        index += 1;
    }
    table
};

/// By a rook's rank and the index of its file, what it would reach on the a-file.
static RANKS_REACHED: [[u64; 64]; 8] = {
    let mut table = [[0; 64]; 8];
    let mut index = 0;
    while index < 8 * 64 {
        let (rank, inner) = (index / 64, index as u64 % 64);
        // The bits of `inner`, placed on a2 to a7.
        let occupied = ((inner * 0x0000_0008_1020_4081) & A_FILE) << 8;
        let moves = get_rook_moves_const(Square::index_const(8 * rank), BitBoard(occupied));
        table[rank][file_index(occupied)] = moves.0 & A_FILE;
        index += 1;
    }
    table
};

const fn file_index(occupied: u64) -> usize {
    ((occupied & A_FILE).wrapping_mul(C2_H7) >> 58) as usize
}

/// The attacks along a `line` that has at most one square on each file.
fn along(line: u64, from: Square, occupied: BitBoard) -> u64 {
    line & FILES_REACHED[from.file() as usize]
        [((line & occupied.0).wrapping_mul(B_FILE) >> 58) as usize]
}

/// The squares that a bishop on `from` attacks.
#[inline(always)]
pub fn bishop_attacks(from: Square, occupied: BitBoard) -> BitBoard {
    let [rising, falling] = DIAGONALS[from as usize];
    BitBoard(along(rising, from, occupied) | along(falling, from, occupied))
}

/// The squares that a rook on `from` attacks.
#[inline(always)]
pub fn rook_attacks(from: Square, occupied: BitBoard) -> BitBoard {
    let (file, rank) = (from.file() as usize, from.rank());
    let on_file = RANKS_REACHED[rank as usize][file_index(occupied.0 >> file)] << file;
    BitBoard(on_file | along(rank.bitboard().0, from, occupied))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::scramble;

    #[test]
    fn attacks_are_those_of_the_magic_table() {
        for seed in 0..2000 {
            let occupied = BitBoard(scramble(2 * seed) & scramble(2 * seed + 1));
            for from in Square::ALL {
                assert_eq!(
                    bishop_attacks(from, occupied),
                    cozy_chess::get_bishop_moves(from, occupied)
                );
                assert_eq!(
                    rook_attacks(from, occupied),
                    cozy_chess::get_rook_moves(from, occupied)
                );
            }
        }
    }
}
