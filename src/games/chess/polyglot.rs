//! Polyglot opening books: entries of 16 bytes, in the order of their positions' keys.

use std::path::Path;

use anyhow::{Result, ensure};
use cozy_chess::{Board, Color, Rank, Square, get_pawn_attacks};
use polyglot_book_rs::hash::polyglot_hash;
use polyglot_book_rs::types::{BoardPosition, Piece};

use super::{Chess, fen};
use crate::game::{Book, Move, Rules};

const ENTRY: usize = 16;
const LARGEST_FILE: u64 = 1 << 30;

#[derive(Debug)]
pub struct Polyglot(Vec<u8>);

fn key_of(entry: &[u8; ENTRY]) -> u64 {
    (u128::from_be_bytes(*entry) >> 64) as u64
}

impl Polyglot {
    pub fn open(path: &Path) -> Result<Self> {
        let metadata = std::fs::metadata(path)?;
        ensure!(
            metadata.is_file() && metadata.len() <= LARGEST_FILE,
            "it is not a file of at most 1 GiB"
        );
        Self::from_bytes(std::fs::read(path)?)
    }

    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self> {
        let (entries, rest) = bytes.as_chunks::<ENTRY>();
        ensure!(!bytes.is_empty(), "it is empty");
        ensure!(rest.is_empty(), "it is no Polyglot book, or is cut short");
        ensure!(entries.is_sorted_by_key(key_of), "it is no Polyglot book, or is damaged");
        Ok(Self(bytes))
    }
}

impl Book<Chess> for Polyglot {
    fn moves(&self, game: &Chess) -> Vec<(Move, u16)> {
        let (entries, key) = (self.0.as_chunks().0, polyglot_hash(&Keyed(game.cozy())));
        let read = |entry: &[u8; ENTRY]| {
            let [bits, weight] = [8, 10].map(|at| u16::from_be_bytes([entry[at], entry[at + 1]]));
            // A book has the target in the low bits, where Plyad has the origin.
            (bits >> 6 & 63 | (bits & 63) << 6 | bits & 0x7000, weight)
        };
        let (mut legal, first) = (Vec::new(), entries.partition_point(|it| key_of(it) < key));
        game.moves(|mv| legal.push(mv));
        let found = entries[first..].iter().take_while(|it| key_of(it) == key).map(read);
        found.filter(|(mv, _)| legal.contains(mv)).collect()
    }
}

/// Adapts a board for the crate that computes Polyglot keys.
struct Keyed<'a>(&'a Board);

impl BoardPosition for Keyed<'_> {
    fn piece_at(&self, square: u8) -> Piece {
        fen::letter(self.0, Square::index(square.into())).map_or(Piece::Empty, Piece::from_char)
    }

    fn is_white_to_move(&self) -> bool {
        self.0.side_to_move() == Color::White
    }

    fn castling_rights(&self) -> u8 {
        let bits = |colour| {
            let rights = self.0.castle_rights(colour);
            u8::from(rights.short.is_some()) | u8::from(rights.long.is_some()) << 1
        };
        bits(Color::White) | bits(Color::Black) << 2
    }

    /// Polyglot counts en passant if a pawn stands ready to capture, even a pinned one.
    fn en_passant_file(&self) -> Option<u8> {
        let (us, file) = (self.0.side_to_move(), self.0.en_passant()?);
        let takers = get_pawn_attacks(Square::new(file, Rank::Sixth.relative_to(us)), !us);
        let pawns = self.0.colored_pieces(us, cozy_chess::Piece::Pawn);
        (!takers.is_disjoint(pawns)).then_some(file as u8)
    }
}
