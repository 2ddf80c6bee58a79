//! Knowledge of endings that are too long to search, and too rare in training to learn.

use cozy_chess::{BitBoard, Board, Color, File, Piece, Rank, Square};

use super::bitbases::{Man, Setup};
use super::{FIFTY_MOVES, bitbases};
use crate::game::Score;

/// The least score against a bare king that can be mated.
const KNOWN_WIN: Score = 2000;
/// The least score against a king and one outweighed piece, such as a rook against a queen, and for any other
/// win that a bitbase finds.
const LIKELY_WIN: Score = 400;
/// The least score for a pawn that will queen.
const WINNING_PAWN: Score = 600;
/// With more pieces than this, and pawns on both sides, no endgame rule overrides the network.
const MOST_PIECES: u32 = 2;
const ROOK_FILES: BitBoard = BitBoard(File::A.bitboard().0 | File::H.bitboard().0);

// Divisors of an ending's score, by how drawn it is.
const DRAWN: Score = 32;
const DRAWISH: Score = 8;
const HARD_TO_WIN: Score = 2;

/// A position, turned so that the side that leads plays up the board.
struct Imbalance<'a> {
    board: &'a Board,
    strong: Color,
}

/// The distance between two squares in files, and in ranks.
fn gaps(a: Square, b: Square) -> [Score; 2] {
    [(a.file() as Score - b.file() as Score).abs(), (a.rank() as Score - b.rank() as Score).abs()]
}

/// The distance between two squares in king moves.
pub fn distance(a: Square, b: Square) -> Score {
    let [files, ranks] = gaps(a, b);
    files.max(ranks)
}

/// A square's distance from the centre: 2 in the centre, and 14 in a corner.
fn off_centre(square: Square) -> Score {
    (2 * square.file() as Score - 7).abs() + (2 * square.rank() as Score - 7).abs()
}

fn is_dark(squares: BitBoard) -> bool {
    squares.is_subset(BitBoard::DARK_SQUARES)
}

impl Imbalance<'_> {
    fn men(&self, colour: Color, piece: Piece) -> BitBoard {
        let set = self.board.colored_pieces(colour, piece);
        if self.strong == Color::White { set } else { set.flip_ranks() }
    }

    fn ours(&self, piece: Piece) -> BitBoard {
        self.men(self.strong, piece)
    }

    fn theirs(&self, piece: Piece) -> BitBoard {
        self.men(!self.strong, piece)
    }

    /// The strong side's king, and then the weak side's.
    fn kings(&self) -> [Square; 2] {
        let king = |colour| self.board.king(colour).relative_to(self.strong);
        [king(self.strong), king(!self.strong)]
    }

    /// The value of each side's pieces, without pawns, where a pawn is 1. The strong side is first.
    fn forces(&self) -> [Score; 2] {
        let force = |colour| {
            let count = |piece| self.men(colour, piece).len() as Score;
            3 * (count(Piece::Knight) + count(Piece::Bishop))
                + 5 * count(Piece::Rook)
                + 9 * count(Piece::Queen)
        };
        [force(self.strong), force(!self.strong)]
    }

    /// Whether the strong side's pieces can mate a bare king by force.
    fn can_mate(&self) -> bool {
        let bishops = self.ours(Piece::Bishop);
        let colours =
            u32::from(!bishops.is_disjoint(BitBoard::DARK_SQUARES)) + u32::from(!is_dark(bishops));
        let majors = self.ours(Piece::Rook) | self.ours(Piece::Queen);
        !majors.is_empty() || 2 * colours + self.ours(Piece::Knight).len() >= 3
    }

    /// The strong side's score, in an ending that it wins by technique.
    fn known_win(&self) -> Option<Score> {
        let men = Some(self.board.colors(!self.strong).len()).filter(|&it| it <= 2)?;
        let ([ours, theirs], pawns) = (self.forces(), self.ours(Piece::Pawn));
        let least = match men {
            1 => KNOWN_WIN,
            2 if theirs > 0 && ours - theirs > 3 => LIKELY_WIN,
            2 if self.has_two_bishops_against_a_knight() => LIKELY_WIN,
            _ => return None,
        };
        let lead = ours - theirs + pawns.len() as Score;
        self.can_mate().then(|| self.after_defence(least + 100 * lead + self.mop_up()))
    }

    /// Lowers a win's `score` if the weak side is to move, and is stalemated or can capture with its king.
    /// The search would miss both at its horizon: it does not look for stalemate there, and it skips a
    /// capture that is worth far less than the score.
    fn after_defence(&self, mut score: Score) -> Score {
        if self.board.side_to_move() == self.strong {
            return score;
        }
        let mut has_moves = false;
        self.board.generate_moves(|mut moves| {
            has_moves = true;
            moves.to &= self.board.colors(self.strong);
            for capture in moves.into_iter().filter(|_| moves.piece == Piece::King) {
                let mut next = self.board.clone();
                next.play_unchecked(capture);
                score = score.min(adjust_ending(&next, 0, 0));
            }
            false
        });
        if has_moves || !self.board.checkers().is_empty() { score } else { 0 }
    }

    /// The mop-up evaluation: a reward for driving a king to where it can be mated.
    fn mop_up(&self) -> Score {
        let [hunter, prey] = self.kings();
        let [across, up] = gaps(hunter, prey);
        let mut reward = 16 * off_centre(prey) - 7 * off_centre(hunter) + 11 * (14 - across - up);
        // Bishop and knight mate only in a corner of the bishop's colour.
        if let (6, Some(knight)) = (self.forces()[0], self.ours(Piece::Knight).next_square()) {
            let square = if is_dark(self.ours(Piece::Bishop)) { prey } else { prey.flip_file() };
            reward += 200 * (square.file() as Score + square.rank() as Score - 7).abs();
            reward -= 10 * distance(knight, prey);
        }
        // A rook that has left its king can be forked.
        reward + self.theirs(Piece::Rook).next_square().map_or(0, |it| 4 * distance(it, prey))
    }

    /// Whether the strong side wins with only these `men` beside the kings, if a bitbase has them.
    fn wins_with(&self, men: [Option<Man>; 2]) -> Option<bool> {
        let [king, other_king] = self.kings();
        bitbases::is_won(Setup { king, men }, other_king, self.board.side_to_move() == self.strong)
    }

    /// The man on `square`, as a bitbase sees it: the strong side is White.
    fn man_on(&self, square: Square) -> Option<Man> {
        let is_ours = self.board.colors(self.strong).has(square);
        let colour = if is_ours { Color::White } else { Color::Black };
        Some(Man {
            colour,
            piece: self.board.piece_on(square)?,
            square: square.relative_to(self.strong),
        })
    }

    /// The strong side's score, if a bitbase has the position. `estimate` is the network's.
    fn by_bitbase(&self, estimate: Score) -> Option<Score> {
        let men = Some(self.board.occupied() - self.board.pieces(Piece::King))
            .filter(|it| it.len() <= 2)?;
        let pieces = men & (self.board.colors(self.strong) - self.board.pieces(Piece::Pawn));
        let others = Some(men - pieces).filter(|it| it.len() == 1)?;
        let [piece, other] = [pieces, others].map(|it| self.man_on(it.next_square()?));
        let is_won = self.wins_with([piece, other])?;
        Some(match (piece, other?) {
            (_, Man { piece: Piece::Pawn, .. }) if !is_won => 0,
            // A rook goes on pressing, since a defender with a minor piece often goes wrong.
            _ if !is_won => self.mop_up() / DRAWN,
            (None, pawn) => WINNING_PAWN + 50 * pawn.square.rank() as Score,
            (_, Man { piece: Piece::Pawn, .. }) => estimate.max(LIKELY_WIN),
            _ => LIKELY_WIN + self.mop_up(),
        })
    }

    /// The divisor of the strong side's score: 1, or more in a drawish ending.
    fn drawishness(&self) -> Score {
        let ([ours, theirs], pawns) = (self.forces(), self.ours(Piece::Pawn));
        match pawns.len() {
            0 if self.has_troitzky_blockade() => HARD_TO_WIN,
            0 if !self.can_mate() || self.has_rook_fortress() => DRAWN,
            0 if self.has_fortress_pawn() => HARD_TO_WIN,
            0 if ours > theirs + 3 => 1,
            // Two pieces lose to a queen or to two rooks.
            0 if matches!(theirs, 6 | 8) && ours >= theirs + 2 => HARD_TO_WIN,
            0 => DRAWISH,
            _ if self.has_useless_rook_pawns() || self.has_blocked_knight_pawn() => DRAWN,
            1 if self.is_vancura() => DRAWISH,
            1 if theirs > 0 && ours <= theirs && self.is_blockaded() => DRAWISH,
            // A bishop may give itself up for this ending, to get out of a known draw.
            1 if ours == 0 && self.is_blockaded() => HARD_TO_WIN,
            1 if theirs == 3 && ours <= 3 => HARD_TO_WIN,
            // A rook's pawn gives its king no shelter from a rook's checks.
            1 if theirs == 5 && ours == 5 && pawns.is_subset(ROOK_FILES) => HARD_TO_WIN,
            count if self.has_opposite_bishops() => {
                if count <= self.theirs(Piece::Pawn).len() + 1 {
                    DRAWISH
                } else {
                    HARD_TO_WIN
                }
            }
            _ => 1,
        }
    }

    /// Two bishops against a knight: the only two minor pieces that beat one.
    fn has_two_bishops_against_a_knight(&self) -> bool {
        self.forces() == [6, 3]
            && self.ours(Piece::Bishop).len() == 2
            && self.theirs(Piece::Knight).len() == 1
    }

    /// Against a queen, a rook has a pawn at home that its king guards: the makings of a fortress.
    fn has_fortress_pawn(&self) -> bool {
        let at_home = (self.theirs(Piece::Pawn) & Rank::Seventh.bitboard()) - ROOK_FILES;
        self.forces() == [9, 5]
            && !self.ours(Piece::Queen).is_empty()
            && at_home.into_iter().any(|it| distance(self.kings()[1], it) == 1)
    }

    /// Whether the rook is on its third rank, guarded by such a pawn, and keeps the king out: a fortress.
    fn has_rook_fortress(&self) -> bool {
        self.has_fortress_pawn()
            && self.kings()[0].rank() < Rank::Sixth
            && self.theirs(Piece::Rook).is_subset(Rank::Sixth.bitboard())
    }

    /// Neither a bishop nor a king alone can drive a king from behind a knight's pawn that has not moved.
    fn has_blocked_knight_pawn(&self) -> bool {
        let reach = match self.forces()[0] {
            0 if self.board.occupied().len() == 4 => 1,
            3 if self.ours(Piece::Knight).is_empty() => 2,
            _ => return false,
        };
        let holds = |home: Square| {
            self.ours(Piece::Pawn) == home.offset(0, -1).bitboard()
                && self.theirs(Piece::Pawn).has(home)
                && self.kings()[1].rank() >= Rank::Seventh
                && distance(self.kings()[1], home) <= reach
        };
        holds(Square::B7) || holds(Square::G7)
    }

    /// Vančura's defence to a rook's pawn: the king in the far corner, and the rook beside the pawn.
    fn is_vancura(&self) -> bool {
        let holds = |(file, shelter): (File, Square)| {
            let is_held = |pawn: Square| {
                let is_ahead = |rook: Square| rook.file() == file && rook.rank() > pawn.rank();
                pawn.file() == file
                    && (self.theirs(Piece::Rook).is_subset(pawn.rank().bitboard())
                        || self.ours(Piece::Rook).into_iter().any(is_ahead))
            };
            distance(self.kings()[1], shelter) <= 1
                && self.ours(Piece::Pawn).into_iter().all(is_held)
        };
        self.forces() == [5, 5] && (holds((File::A, Square::G7)) || holds((File::H, Square::B7)))
    }

    /// Two knights can mate if a pawn spares the king from stalemate, so one of them must stop that
    /// pawn on Troitzky's line or before it.
    fn has_troitzky_blockade(&self) -> bool {
        const LINE: [Rank; 4] = [Rank::Fourth, Rank::Sixth, Rank::Fifth, Rank::Fourth];
        let (knights, pawns) = (self.ours(Piece::Knight), self.theirs(Piece::Pawn));
        let is_stopped = |pawn: Square| {
            let file = pawn.file().min(pawn.file().flip());
            pawn.rank() >= LINE[file as usize] && knights.has(pawn.offset(0, -1))
        };
        self.forces() == [6, 0]
            && knights.len() == 2
            && pawns.len() == 1
            && pawns.into_iter().all(is_stopped)
    }

    /// Pawns on a rook's file cannot drive a king from the corner, nor can the wrong bishop.
    fn has_useless_rook_pawns(&self) -> bool {
        let (pawns, bishops) = (self.ours(Piece::Pawn), self.ours(Piece::Bishop));
        let holds = |corner: Square| {
            let is_wrong =
                |bishop: Square| is_dark(bishop.bitboard()) != is_dark(corner.bitboard());
            let is_near = || distance(self.kings()[1], corner) <= 1 || self.is_blockaded();
            match self.forces()[0] {
                0 => is_near(),
                3 if bishops.is_empty() => pawns == corner.offset(0, -1).bitboard() && is_near(),
                force
                    if force == 3 * bishops.len() as Score && bishops.into_iter().all(is_wrong) =>
                {
                    self.reaches_the_corner()
                }
                _ => false,
            }
        };
        [Square::A8, Square::H8]
            .into_iter()
            .any(|it| pawns.is_subset(it.file().bitboard()) && holds(it))
    }

    /// Whether the king draws against the wrong bishop with each of the pawns alone. The bitbase
    /// knows the races to the corner, where a search would find the holes in a rule of distance.
    fn reaches_the_corner(&self) -> bool {
        let man = |piece, square| Man { colour: Color::White, piece, square };
        let bishop = self.ours(Piece::Bishop).next_square().map(|it| man(Piece::Bishop, it));
        let wins = |pawn| self.wins_with([bishop, Some(man(Piece::Pawn, pawn))]) == Some(true);
        !self.ours(Piece::Pawn).into_iter().any(wins)
    }

    /// Whether the king stands in the way of every pawn, as in Philidor's position.
    fn is_blockaded(&self) -> bool {
        let king = self.kings()[1];
        self.ours(Piece::Pawn)
            .into_iter()
            .all(|pawn| king.rank() > pawn.rank() && gaps(king, pawn)[0] <= 1)
    }

    fn has_opposite_bishops(&self) -> bool {
        let (ours, theirs) = (self.ours(Piece::Bishop), self.theirs(Piece::Bishop));
        self.forces() == [3, 3] && (ours | theirs).len() == 2 && is_dark(ours) != is_dark(theirs)
    }
}

/// Adjusts the network's `score` for the side to move by endgame knowledge. The score fades as the fifty-move
/// `clock` runs, so that the better side makes progress.
pub fn adjust(board: &Board, score: Score, clock: u16) -> Score {
    let (pawns, clock) = (board.pieces(Piece::Pawn), Score::from(clock.min(FIFTY_MOVES)));
    let is_ending = (board.occupied() ^ pawns).len() <= 2 + MOST_PIECES
        || pawns.is_subset(board.colors(Color::White))
        || pawns.is_subset(board.colors(Color::Black));
    if is_ending { adjust_ending(board, score, clock) } else { fade(score, clock) }
}

/// Scales `score` down as the fifty-move clock runs: slowly at first, and to zero at 100 plies.
fn fade(score: Score, clock: Score) -> Score {
    score * ((100 - clock) * (160 + clock)) / 16_000
}

#[inline(never)]
fn adjust_ending(board: &Board, score: Score, clock: Score) -> Score {
    let mover = board.side_to_move();
    for (strong, sign) in [(mover, 1), (!mover, -1)] {
        let ending = Imbalance { board, strong };
        let known = ending.known_win().or_else(|| ending.by_bitbase(sign * score));
        // An early fade would drown the small steps towards the mate.
        if let Some(score) = known {
            return sign * score * (100 - clock).min(4) / 4;
        }
    }
    let strong = if score >= 0 { mover } else { !mover };
    fade(score / Imbalance { board, strong }.drawishness(), clock)
}
