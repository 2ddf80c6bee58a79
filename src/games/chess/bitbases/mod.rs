//! Bitbases: exactly which positions are won, in the small endings that no rule gets right.
//!
//! Making them takes seconds, which neither a search nor a build should wait for, so `entries.bin`
//! holds them. A test checks that it is what `generate.rs` makes, and this writes it again:
//!
//! ```text
//! PLYAD_BLESS=1 cargo test --lib bitbases
//! ```

#[cfg(test)]
mod generate;
mod layout;

use cozy_chess::{BitBoard, Square};

use layout::FIRST_KEPT;

pub use layout::{Man, Setup};

static ENTRIES: &[u8] = include_bytes!("entries.bin");

/// Whether White wins, if there is a bitbase for these men.
pub fn is_won(setup: Setup, black_king: Square, is_white_to_move: bool) -> Option<bool> {
    let (index, mirror) = setup.locate()?;
    let word = 2 * index.checked_sub(FIRST_KEPT)? + usize::from(!is_white_to_move);
    let squares = BitBoard(u64::from_le_bytes(ENTRIES.as_chunks().0[word]));
    // The first set has the positions that Black holds, and the second those that Black loses.
    Some(mirror.turn_back(squares).has(black_king) != is_white_to_move)
}

#[test]
fn the_entries_are_what_retrograde_analysis_finds() {
    let entries = generate::generate();
    if std::env::var_os("PLYAD_BLESS").is_some() {
        let path = std::path::Path::new(file!()).with_file_name("entries.bin");
        return std::fs::write(path, entries).unwrap();
    }
    assert!(entries == ENTRIES, "entries.bin is out of date");
}

/// The counts are the published ones.
#[test]
fn king_and_pawn_has_as_many_wins_as_are_known() {
    use cozy_chess::{Color, Piece, get_king_moves, get_pawn_attacks};

    let mut wins = [0; 2];
    for square in (8..56).map(Square::index) {
        let pawn = Man { colour: Color::White, piece: Piece::Pawn, square };
        for king in !square.bitboard() {
            let setup = Setup { king, men: [None, Some(pawn)] };
            for black in !(get_king_moves(king) | king.bitboard() | square.bitboard()) {
                let is_check = get_pawn_attacks(square, Color::White).has(black);
                wins[0] += u32::from(!is_check && is_won(setup, black, true) == Some(true));
                wins[1] += u32::from(is_won(setup, black, false) == Some(true));
            }
        }
    }
    assert_eq!(wins, [124_960, 97_604]);
}
