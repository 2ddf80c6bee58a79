//! Ataxx. A stone grows a copy onto a neighbouring cell, or jumps to a cell two away, and turns the
//! enemy stones around where it lands. When neither side can move, the one with more stones wins.
//!
//! It shows bitboards, a forced pass, a move counter and other starts.

use std::hash::{Hash, Hasher};

use crate::Game;
use crate::game::grid::{self, Cell, Size};
use crate::game::{
    BoardView, Counting, Description, Error, ErrorKind, Figure, Judgement, Look, Move, Notation,
    Outcome, Piece, Repetition, Rules, Side, quote,
};

/// The game, as the engine lists it.
pub fn game() -> Game {
    let description = Description::new("ataxx")
        .sides("Black", "White")
        .look(Look::Discs)
        .piece(Piece::new('x').cloned())
        .piece(Piece::new('o').cloned())
        .piece(Piece::new('-').glyph("#").neutral().figure(Figure::Wall).name("gap"))
        .uai()
        .pgn();
    Game::new(description, Ataxx::new())
}

/// A cell is its index in reading order, and a set of cells has a bit for each.
const SIZE: Size = Size { width: 7, height: 7 };
const BOARD: u64 = (1 << 49) - 1;
const FIRST_COLUMN: u64 = BOARD / 0b111_1111;
/// A copy's number is the cell that it lands on. A jump adds 64 times one more than the cell that it leaves.
const PASS: Move = 63;
/// This many plies without a copy draw the game.
const LONGEST_WAIT: u32 = 100;

/// The gaps of the usual layouts, in the top left quarter. The other quarters mirror them.
const LAYOUTS: [&[usize]; 15] = [
    &[16],
    &[17, 23],
    &[24],
    &[8],
    &[3, 21],
    &[10, 22],
    &[16, 24],
    &[9, 15],
    &[8, 16],
    &[17, 23, 24],
    &[10, 16, 22],
    &[3, 10, 21, 22],
    &[2, 14],
    &[3, 16, 21],
    &[10, 17],
];

/// The cells, with all their neighbours.
#[inline(always)]
const fn spread(cells: u64) -> u64 {
    let wide = cells | (cells & !FIRST_COLUMN) >> 1 | (cells << 1 & (BOARD ^ FIRST_COLUMN));
    (wide | wide << 7 | wide >> 7) & BOARD
}

/// The cells that are exactly two away from each cell.
static JUMPS: [u64; 64] = {
    let (mut jumps, mut cell) = ([0; 64], 0);
    while cell < 49 {
        jumps[cell] = spread(spread(1 << cell)) ^ spread(1 << cell);
        cell += 1;
    }
    jumps
};

/// The cell that a move leaves, if it is a jump, and the cell that it lands on.
#[inline(always)]
fn ends(mv: Move) -> (Option<usize>, usize) {
    (usize::from(mv / 64).checked_sub(1), usize::from(mv % 64))
}

/// A position of Ataxx.
#[derive(Clone, Copy)]
pub struct Ataxx {
    stones: [u64; 2],
    gaps: u64,
    side: Side,
    /// The plies since the last copy.
    wait: u32,
    move_number: u32,
}

impl Ataxx {
    /// The start without gaps.
    pub fn new() -> Self {
        let stones = [1 | 1 << 48, 1 << 6 | 1 << 42];
        Self { stones, gaps: 0, side: Side::First, wait: 0, move_number: 1 }
    }

    #[inline(always)]
    fn empty(&self) -> u64 {
        BOARD ^ (self.stones[0] | self.stones[1] | self.gaps)
    }

    #[inline(always)]
    fn can_move(&self, stones: u64) -> bool {
        spread(spread(stones)) & self.empty() != 0
    }

    #[inline(always)]
    fn symbols(&self) -> impl Iterator<Item = char> {
        let [low, high] = self.stones.map(|stones| stones | self.gaps);
        (0..49).map(move |cell| {
            char::from(b".xo-"[(low >> cell & 1 | (high >> cell & 1) << 1) as usize])
        })
    }
}

impl Rules for Ataxx {
    const ALTERNATES: bool = true;

    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let [black, white] = self.stones;
        if black == 0 || white == 0 || !self.can_move(black | white) {
            return Some(Outcome::of_lead(black.count_ones() as i32 - white.count_ones() as i32));
        }
        (self.wait >= LONGEST_WAIT).then_some(Outcome::Draw)
    }

    #[inline(always)]
    fn moves(&self, mut visit: impl FnMut(Move)) {
        let (own, empty) = (self.stones[self.side.index()], self.empty());
        if !self.can_move(own) {
            return visit(PASS);
        }
        grid::bits(spread(own) & empty).for_each(|to| visit(to as Move));
        for from in grid::bits(own & spread(spread(empty))) {
            grid::bits(JUMPS[from] & empty).for_each(|to| visit((64 * (from + 1) + to) as Move));
        }
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        let (own, empty) = (self.stones[self.side.index()], self.empty());
        match ends(mv) {
            _ if mv == PASS => !self.can_move(own),
            (None, to) => (spread(own) & empty) >> to & 1 == 1,
            (Some(from), to) => from < 49 && own >> from & (JUMPS[from] & empty) >> to & 1 == 1,
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let (own, other) = (self.side.index(), (!self.side).index());
        if mv != PASS {
            let (from, to) = ends(mv);
            let turned = spread(1 << to) & self.stones[other];
            self.stones[own] ^= turned | 1 << to | from.map_or(0, |from| 1 << from);
            self.stones[other] ^= turned;
        }
        self.wait = if mv < PASS { 0 } else { self.wait + 1 };
        self.move_number += own as u32;
        self.side = !self.side;
    }

    fn move_name(&self, mv: Move) -> String {
        match ends(mv) {
            _ if mv == PASS => "pass".into(),
            (None, to) => SIZE.cell(to).to_string(),
            (Some(from), to) => format!("{}{}", SIZE.cell(from), SIZE.cell(to)),
        }
    }

    fn fen(&self) -> String {
        let rows = grid::write_rows(&Vec::from_iter(self.symbols()), SIZE);
        format!("{rows} {} {} {}", self.side.letter(), self.wait, self.move_number)
    }

    fn read_fen(&self, text: &str) -> Result<Self, String> {
        let text = text.to_ascii_lowercase();
        let fields = Vec::from_iter(text.split_whitespace());
        let (rows, side, counters) = match fields[..] {
            [rows, "x", ref counters @ ..] => (rows, Side::First, counters),
            [rows, "o", ref counters @ ..] => (rows, Side::Second, counters),
            [_, side, ..] => {
                return Err(format!("the side to move is {}, not x or o", quote(side)));
            }
            _ => return Err("expected the rows, and then x or o".into()),
        };
        let symbols = grid::read_rows(rows, SIZE, "xo-").map_err(|error| error.to_string())?;
        let all = |symbol| symbols.iter().rfold(0, |set, &it| set << 1 | u64::from(it == symbol));
        let (wait, move_number) = grid::read_counters(counters)?;
        Ok(Self { stones: [all('x'), all('o')], gaps: all('-'), side, wait, move_number })
    }

    #[inline(always)]
    fn board(&self) -> Option<BoardView> {
        Some(BoardView::new(7, self.symbols()))
    }

    fn origin_cell(&self, mv: Move) -> Option<usize> {
        ends(mv).0
    }

    fn target_cell(&self, mv: Move) -> Option<usize> {
        (mv != PASS).then_some(ends(mv).1)
    }

    fn other_starts(&self) -> Vec<Self> {
        let mirrored = |gaps: u64, &cell: &usize| {
            let across = cell / 7 * 7 + 6 - cell % 7;
            gaps | 1 << cell | 1 << across | 1 << (48 - cell) | 1 << (48 - across)
        };
        LAYOUTS.map(|layout| Self { gaps: layout.iter().fold(0, mirrored), ..*self }).into()
    }

    fn counting(&self) -> &impl Counting<Self> {
        self
    }

    fn repetition(&self) -> &impl Repetition<Self> {
        self
    }

    fn notation(&self) -> &impl Notation<Self> {
        self
    }
}

/// The count of a game that is won, for front ends to show.
impl Counting for Ataxx {
    fn judge(&self, _: Option<&[f32]>) -> Option<Judgement> {
        let [black, white] = self.stones.map(|it| it.count_ones() as i32);
        let is_won = matches!(self.outcome(), Some(Outcome::Win(_)));
        is_won.then(|| Judgement { half_points: 2 * (black - white), ..Judgement::default() })
    }
}

/// The counters are left out, so that the search knows a position however it was reached.
impl Hash for Ataxx {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        [self.stones[0], self.stones[1], self.gaps].into_iter().for_each(|it| hasher.write_u64(it));
    }
}

/// Positions may repeat freely. All that matters of the past is the wait since the last copy.
impl Repetition for Ataxx {
    fn past_hash(&self) -> u64 {
        self.wait.into()
    }

    fn plies_free_of_past(&self) -> u32 {
        LONGEST_WAIT.saturating_sub(self.wait)
    }
}

impl Notation for Ataxx {
    fn ending_cause(&self) -> Option<&'static str> {
        (self.wait >= LONGEST_WAIT).then_some("no-progress")
    }

    /// Also reads a pass as `0000`, and a copy as `P@g2` or with the stone that it grows from: `g1g2`.
    fn read_move(&self, text: &str) -> Result<Move, Error> {
        let refuse = |kind, why: &str| Err(Error::new(kind, why));
        let own = self.stones[self.side.index()];
        if text == "0000" || text.eq_ignore_ascii_case("pass") {
            let why = "a side may pass only when it has no move";
            return if self.can_move(own) { refuse(ErrorKind::NoSuchMove, why) } else { Ok(PASS) };
        }
        let cell = |name| Cell::read(name, SIZE).map(|cell| SIZE.index(cell));
        let (from, to) = match text.split_at_checked(2) {
            Some((from, to)) if to.len() == 2 && !from.ends_with('@') => {
                (Some(cell(from)?), cell(to)?)
            }
            _ => (None, cell(text)?),
        };
        let movers = from.map_or(own, |from| own & 1 << from);
        match from {
            _ if self.empty() >> to & 1 == 0 => {
                refuse(ErrorKind::Occupied, &format!("{} is occupied", SIZE.cell(to)))
            }
            _ if spread(movers) >> to & 1 == 1 => Ok(to as Move),
            None => refuse(ErrorKind::NoSuchMove, "a copy must be next to a stone of its own side"),
            Some(_) if movers == 0 => refuse(ErrorKind::NoPiece, "the side has no stone there"),
            Some(from) if JUMPS[from] >> to & 1 == 1 => Ok((64 * (from + 1) + to) as Move),
            Some(_) => refuse(ErrorKind::NoSuchMove, "a stone jumps only two cells"),
        }
    }
}
