//! Which endings have a bitbase, and where a position is in it.
//!
//! White is the side that tries to win. An entry covers every square of Black's king at once, as two sets of
//! squares: one for each side to move.

use cozy_chess::Color::{Black, White};
use cozy_chess::Piece::{Bishop, Knight, Pawn, Queen, Rook};
use cozy_chess::{BitBoard, Color, File, Piece, Rank, Square};

/// A position without Black's king.
#[derive(Clone, Copy)]
pub struct Setup {
    pub king: Square,
    /// A white piece, and then a white pawn or a black man. Either may be missing.
    pub men: [Option<Man>; 2],
}

#[derive(Clone, Copy)]
pub struct Man {
    pub colour: Color,
    pub piece: Piece,
    pub square: Square,
}

/// The men of a bitbase, as in [`Setup`].
pub struct Material {
    pub piece: Option<Piece>,
    pub other: (Color, Piece),
    /// Where the other man may stand. A pawn is mirrored onto the left half of the board.
    pub squares: BitBoard,
}

const LEFT_PAWNS: BitBoard = BitBoard(0x000f_0f0f_0f0f_0f00);
const ROOK_PAWNS: BitBoard = BitBoard(0x0001_0101_0101_0100);
/// a2, c2, a3 and c3, from where a pawn may draw against a queen.
const DRAWING_PAWNS: BitBoard = BitBoard(0x0005_0500);
/// Without pawns, White's king is mirrored into the triangle of a1, d1 and d4.
const TRIANGLE: BitBoard = BitBoard(0x080c_0e0f);

/// The endings with a bitbase. Each comes after the endings that it can turn into.
pub const ENDINGS: [Material; 8] = [
    Material { piece: Some(Queen), other: (Black, Queen), squares: BitBoard::FULL },
    Material { piece: Some(Queen), other: (Black, Knight), squares: BitBoard::FULL },
    Material { piece: None, other: (White, Pawn), squares: LEFT_PAWNS },
    Material { piece: Some(Bishop), other: (White, Pawn), squares: ROOK_PAWNS },
    Material { piece: Some(Knight), other: (White, Pawn), squares: ROOK_PAWNS },
    Material { piece: Some(Queen), other: (Black, Pawn), squares: DRAWING_PAWNS },
    Material { piece: Some(Rook), other: (Black, Bishop), squares: BitBoard::FULL },
    Material { piece: Some(Rook), other: (Black, Knight), squares: BitBoard::FULL },
];

/// The first entry in `entries.bin`. The two endings before it serve only to work out promotions.
pub const FIRST_KEPT: usize = ENDINGS[0].size() + ENDINGS[1].size();

impl Material {
    /// Where White's king may stand.
    pub const fn kings(&self) -> BitBoard {
        if matches!(self.other.1, Pawn) { BitBoard::FULL } else { TRIANGLE }
    }

    /// Where White's piece may stand. A missing one is counted as on a1.
    pub const fn pieces(&self) -> BitBoard {
        if self.piece.is_some() { BitBoard::FULL } else { Square::A1.bitboard() }
    }

    /// The number of entries for this ending.
    pub const fn size(&self) -> usize {
        (self.squares.len() * self.kings().len() * self.pieces().len()) as usize
    }
}

/// The reflections that map a position to its entry.
#[derive(Clone, Copy)]
pub struct Mirror {
    files: bool,
    ranks: bool,
    diagonal: bool,
}

impl Mirror {
    fn of(king: Square, other: Man) -> Self {
        if other.piece == Pawn {
            return Self { files: other.square.file() > File::D, ranks: false, diagonal: false };
        }
        let (files, ranks) = (king.file() > File::D, king.rank() > Rank::Fourth);
        let king = Self { files, ranks, diagonal: false }.turn(king);
        Self { files, ranks, diagonal: !TRIANGLE.has(king) }
    }

    fn turn(self, square: Square) -> Square {
        let at = square as usize ^ (7 * usize::from(self.files)) ^ (56 * usize::from(self.ranks));
        Square::index(if self.diagonal { at % 8 * 8 + at / 8 } else { at })
    }

    /// Maps an entry's squares back to the position's own orientation.
    pub fn turn_back(self, BitBoard(mut bits): BitBoard) -> BitBoard {
        if self.diagonal {
            // Swaps the blocks across the diagonal: first those of 4 by 4 squares, then 2 by 2, then 1.
            let blocks = [0x0f0f_0f0f_0000_0000, 0x3333_0000_3333_0000, 0x5500_5500_5500_5500];
            for (mask, shift) in blocks.into_iter().zip([28, 14, 7]) {
                let differing: u64 = mask & (bits ^ bits << shift);
                bits ^= differing ^ differing >> shift;
            }
        }
        let squares = if self.ranks { BitBoard(bits).flip_ranks() } else { BitBoard(bits) };
        if self.files { squares.flip_files() } else { squares }
    }
}

impl Setup {
    /// The setup's entry index over all the endings, and its mirroring, if it has a bitbase.
    pub fn locate(&self) -> Option<(usize, Mirror)> {
        let (piece, other) = (self.men[0], self.men[1]?);
        let men = (piece.map(|it| it.piece), (other.colour, other.piece));
        let mut start = 0;
        for ending in &ENDINGS {
            if (ending.piece, ending.other) == men {
                let mirror = Mirror::of(self.king, other);
                let [king, other] = [mirror.turn(self.king), mirror.turn(other.square)];
                let piece = piece.map_or(Square::A1, |it| mirror.turn(it.square));
                let place =
                    |set: BitBoard, it: Square| (set.0 & (it.bitboard().0 - 1)).count_ones();
                let row = place(ending.squares, other) * ending.kings().len()
                    + place(ending.kings(), king);
                let index = start + (row * ending.pieces().len()) as usize + piece as usize;
                return ending.squares.has(other).then_some((index, mirror));
            }
            start += ending.size();
        }
        None
    }
}
