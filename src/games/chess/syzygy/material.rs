//! The men on the board, which say what table a position is in.

use cozy_chess::{Board, Color, Piece};

/// The most men, kings included, that the format has tables for.
pub const MOST_MEN: usize = 7;

pub type Man = (Color, Piece);

/// How many men there are of each colour and piece, in four bits each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Material(u64);

impl Material {
    fn shift((colour, piece): Man) -> usize {
        32 * colour as usize + 4 * piece as usize
    }

    /// There must be fewer than 16 `men`.
    pub fn new(men: &[Man]) -> Self {
        Self(men.iter().map(|&man| 1 << Self::shift(man)).sum())
    }

    pub fn of(board: &Board) -> Self {
        let men = Color::ALL.into_iter().flat_map(|colour| Piece::ALL.map(|piece| (colour, piece)));
        let count = |man: Man| u64::from(board.colored_pieces(man.0, man.1).len());
        Self(men.map(|man| count(man) << Self::shift(man)).sum())
    }

    /// Reads a table's name, such as `KQvKR`, in either case.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let (white, black) = name.split_once('v')?;
        let mut men = Vec::new();
        for (colour, letters) in [(Color::White, white), (Color::Black, black)] {
            men.push((colour, Piece::King));
            for letter in letters.strip_prefix('k')?.chars() {
                men.push((colour, Piece::try_from(letter).ok().filter(|&it| it != Piece::King)?));
            }
        }
        (3..=MOST_MEN).contains(&men.len()).then(|| Self::new(&men))
    }

    pub fn name(self) -> String {
        let side = |colour| {
            let letters = |piece: &Piece| piece.to_string().repeat(self.count((colour, *piece)));
            Piece::ALL.iter().rev().map(letters).collect::<String>().to_ascii_uppercase()
        };
        format!("{}v{}", side(Color::White), side(Color::Black))
    }

    pub fn count(self, man: Man) -> usize {
        (self.0 >> Self::shift(man) & 15) as usize
    }

    /// The number of men, kings included.
    pub fn men(self) -> usize {
        (0..16).map(|place| (self.0 >> (4 * place) & 15) as usize).sum()
    }

    /// This material with the colours swapped.
    pub fn swapped(self) -> Self {
        Self(self.0.rotate_left(32))
    }

    /// A key that is equal for both colourings, since one table serves both.
    pub fn key(self) -> Self {
        Self(self.0.max(self.swapped().0))
    }

    /// How many of the two sides have a pawn.
    pub fn sides_with_pawns(self) -> usize {
        Color::ALL.into_iter().filter(|&colour| self.count((colour, Piece::Pawn)) > 0).count()
    }
}
