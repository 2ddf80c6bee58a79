//! Makes the bitbases by retrograde analysis.
//!
//! Every set here holds squares of Black's king. A position is worked out from those that its moves
//! lead to, over and over, until nothing changes.

use cozy_chess::Color::{Black, White};
use cozy_chess::{
    BitBoard, Color, File, Piece, Rank, Square, get_between_rays, get_bishop_moves, get_king_moves,
    get_knight_moves, get_pawn_attacks, get_pawn_quiets, get_rook_moves,
};

use super::layout::{ENDINGS, FIRST_KEPT, Man, Material, Setup};

/// For each entry: where Black holds with White to move, and where Black loses with Black to move.
struct Bitbases(Vec<[BitBoard; 2]>);

/// The entries that the program keeps, in little-endian words.
pub fn generate() -> Vec<u8> {
    let mut bitbases =
        Bitbases(vec![[BitBoard::EMPTY; 2]; ENDINGS.iter().map(Material::size).sum()]);
    for ending in &ENDINGS {
        let mut squares = Vec::from_iter(ending.squares);
        match ending.other {
            // A pawn cannot go back, so its squares are solved one at a time, from the far end.
            (colour, Piece::Pawn) => {
                squares.sort_by_key(|it| it.relative_to(!colour));
                squares.chunks(1).for_each(|square| bitbases.solve(ending, square));
            }
            _ => bitbases.solve(ending, &squares),
        }
    }
    bitbases.0[FIRST_KEPT..].as_flattened().iter().flat_map(|it| it.0.to_le_bytes()).collect()
}

impl Bitbases {
    /// Fills in the entries that have the `ending`'s other man on one of these `squares`.
    fn solve(&mut self, ending: &Material, squares: &[Square]) {
        let mut entries = Vec::new();
        for &square in squares {
            let other = Some(Man { colour: ending.other.0, piece: ending.other.1, square });
            for king in ending.kings() {
                for square in ending.pieces() {
                    let piece = ending.piece.map(|piece| Man { colour: White, piece, square });
                    let setup = Setup { king, men: [piece, other] };
                    if setup.occupied().len() as usize == 1 + setup.men.iter().flatten().count() {
                        let (index, _) = setup.locate().expect("it is of this ending");
                        self.0[index][0] = setup.safe_squares();
                        entries.push((index, setup));
                    }
                }
            }
        }
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            for &(index, setup) in &entries {
                let before = self.0[index];
                if !before[0].is_empty() {
                    self.0[index][0] = before[0] - self.white_to_move(setup);
                }
                self.0[index][1] = self.black_to_move(setup);
                has_changed |= self.0[index] != before;
            }
        }
    }

    /// Where Black holds, with White to move. In an ending without a bitbase, White has a queen or
    /// a rook against the bare king and always wins, or else has too little to mate.
    fn held(&self, setup: Setup) -> BitBoard {
        let is_major = |it: Man| matches!(it.piece, Piece::Queen | Piece::Rook);
        match setup.locate() {
            Some((index, mirror)) => mirror.turn_back(self.0[index][0]),
            None if setup.men_of(White).any(is_major) => BitBoard::EMPTY,
            None => setup.safe_squares(),
        }
    }

    /// Where Black loses, with Black to move.
    fn lost(&self, setup: Setup) -> BitBoard {
        match setup.locate() {
            Some((index, mirror)) => mirror.turn_back(self.0[index][1]),
            None => self.black_to_move(setup),
        }
    }

    /// The squares where White has a move that is known to win.
    fn white_to_move(&self, setup: Setup) -> BitBoard {
        let mut wins = BitBoard::EMPTY;
        for king in get_king_moves(setup.king) - setup.squares_of(White) {
            wins |= self.lost(Setup { king, ..setup.without(king) });
        }
        setup.moves(White, |next, path| wins |= self.lost(next) - path);
        wins
    }

    /// Where every move of Black's is known to lose, and it is not stalemate.
    fn black_to_move(&self, setup: Setup) -> BitBoard {
        // Black's man may not be checking White's king, unless Black's own king stands in its way.
        let checker = setup.men_of(Black).find(|&it| setup.attacks(it).has(setup.king));
        let allowed = checker.map_or(BitBoard::FULL, |it| get_between_rays(it.square, setup.king));
        let lost = (setup.free_squares() & allowed) - setup.reaching(|next| self.held(next));
        match (lost & setup.safe_squares()).is_empty() {
            true => lost,
            false => lost - (setup.safe_squares() - setup.reaching(Setup::safe_squares)),
        }
    }
}

impl Setup {
    fn men_of(self, colour: Color) -> impl Iterator<Item = Man> {
        self.men.into_iter().flatten().filter(move |it| it.colour == colour)
    }

    /// The squares of `colour`'s men, without the king.
    fn squares_of(self, colour: Color) -> BitBoard {
        self.men_of(colour).fold(BitBoard::EMPTY, |all, it| all | it.square.bitboard())
    }

    fn occupied(self) -> BitBoard {
        self.king.bitboard() | self.squares_of(White) | self.squares_of(Black)
    }

    fn without(self, square: Square) -> Self {
        let [first, second] = self.men;
        let stays = |it: &Man| it.square != square;
        Self { men: [first.filter(stays), second.filter(stays)], ..self }
    }

    fn attacks(self, Man { colour, piece, square }: Man) -> BitBoard {
        let occupied = self.occupied();
        match piece {
            Piece::Pawn => get_pawn_attacks(square, colour),
            Piece::Knight => get_knight_moves(square),
            Piece::Bishop => get_bishop_moves(square, occupied),
            Piece::Rook => get_rook_moves(square, occupied),
            Piece::Queen => get_bishop_moves(square, occupied) | get_rook_moves(square, occupied),
            Piece::King => get_king_moves(square),
        }
    }

    /// Where Black's king can stand.
    fn free_squares(self) -> BitBoard {
        !(self.occupied() | get_king_moves(self.king))
    }

    /// Where Black's king can stand and not be in check.
    fn safe_squares(self) -> BitBoard {
        self.men_of(White).fold(self.free_squares(), |safe, it| safe - self.attacks(it))
    }

    /// Calls `visit` with the setup after each move of a man, and the squares that the man passes.
    fn moves(self, colour: Color, mut visit: impl FnMut(Self, BitBoard)) {
        for (slot, man) in self.men.into_iter().enumerate() {
            let Some(man) = man.filter(|it| it.colour == colour) else { continue };
            let mut targets = self.attacks(man) - self.squares_of(colour) - self.king.bitboard();
            if man.piece == Piece::Pawn {
                targets &= self.squares_of(!colour);
                targets |= get_pawn_quiets(man.square, colour, self.occupied());
            }
            for square in targets {
                // Underpromotions: White may need a rook to avoid stalemate, and Black a knight to fork.
                let pieces: &[_] = match (man.piece, square.rank()) {
                    (Piece::Pawn, Rank::Eighth) => &[Piece::Queen, Piece::Rook],
                    (Piece::Pawn, Rank::First) => &[Piece::Queen, Piece::Knight],
                    _ => &[man.piece],
                };
                for &piece in pieces {
                    let mut next = self.without(square);
                    next.men[slot] = Some(Man { colour, piece, square });
                    visit(next, get_between_rays(man.square, square));
                }
            }
        }
    }

    /// The squares from which Black can move to a setup with its king on a `goal` square.
    fn reaching(self, goal: impl Fn(Self) -> BitBoard) -> BitBoard {
        let taking = |man: Man| goal(self.without(man.square)) & man.square.bitboard();
        let mut squares =
            around(self.men_of(White).map(taking).fold(goal(self), |all, it| all | it));
        self.moves(Black, |next, path| squares |= goal(next) - path);
        squares
    }
}

/// The squares that a king can reach from any of `squares`.
fn around(BitBoard(squares): BitBoard) -> BitBoard {
    let sides = (squares & !File::A.bitboard().0) >> 1 | (squares & !File::H.bitboard().0) << 1;
    BitBoard(sides | (sides | squares) << 8 | (sides | squares) >> 8)
}
