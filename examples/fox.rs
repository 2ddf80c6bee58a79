//! Fox and Geese, added to Plyad from outside. Thirteen geese try to hem the fox in. All step along
//! the lines of a cross-shaped board. The fox captures by jumping, and must jump for as long as it
//! can. It wins once too few geese are left to trap it.
//!
//! It shows sides with different rules, holes, glyphs, compulsory captures, repetition and a null move.
//!
//!     cargo run --example fox -- play fox --option Retreat=false
//!     cargo run --example fox -- web

use plyad::game::grid::{self, Size};
use plyad::game::{Description, GameOption, Geometry, Look, Move, Past, Piece, Repetition};
use plyad::{BoardView, Game, Outcome, Program, Rules, Shortcuts, Side};

/// A point is its index in this square, in reading order.
const SIZE: Size = Size { width: 7, height: 7 };
const GEESE: Side = Side::First;
const FOX: Side = Side::Second;
const FEWEST_GEESE: u32 = 6;
const DIRECTIONS: [(i8, i8); 8] =
    [(0, -1), (-1, -1), (1, -1), (-1, 0), (1, 0), (0, 1), (-1, 1), (1, 1)];

fn is_on_board(x: i8, y: i8) -> bool {
    matches!((x, y), (2..=4, 0..=6) | (0..=6, 2..=4))
}

/// The next point along a line. Only every other point has diagonal lines.
fn step(point: u8, (dx, dy): (i8, i8)) -> Option<u8> {
    let (x, y) = ((point % 7) as i8, (point / 7) as i8);
    let has_line = is_on_board(x, y) && (dx == 0 || dy == 0 || point.is_multiple_of(2));
    (has_line && is_on_board(x + dx, y + dy)).then(|| ((y + dy) * 7 + x + dx) as u8)
}

#[derive(Clone, Hash)]
struct FoxAndGeese {
    /// A bit for each point that has a goose.
    geese: u64,
    fox: u8,
    side: Side,
    /// Whether the geese may step backwards.
    may_retreat: bool,
    /// Sixty plies without a capture draw.
    past: Past<60>,
}

impl FoxAndGeese {
    fn new() -> Self {
        let geese = 0b0011100_0011100_1111111 << 28;
        Self { geese, fox: 17, side: GEESE, may_retreat: true, past: Past::new() }
    }

    fn has_goose(&self, point: u8) -> bool {
        self.geese >> point & 1 == 1
    }

    fn is_empty(&self, point: u8) -> bool {
        !self.has_goose(point) && point != self.fox
    }

    /// The empty points that are one step from `from`.
    fn steps(&self, from: u8) -> impl Iterator<Item = u8> {
        let is_allowed = move |&(_, dy): &(i8, i8)| dy <= 0 || self.may_retreat || from == self.fox;
        let points = DIRECTIONS.into_iter().filter(is_allowed).filter_map(move |it| step(from, it));
        points.filter(|&to| self.is_empty(to))
    }

    /// The points that the fox can jump to.
    fn jumps(&self) -> impl Iterator<Item = u8> {
        DIRECTIONS.into_iter().filter_map(|direction| {
            let over = step(self.fox, direction).filter(|&it| self.has_goose(it))?;
            step(over, direction).filter(|&to| self.is_empty(to))
        })
    }

    fn symbols(&self) -> Vec<char> {
        let symbol = |point: u8| match point {
            _ if !is_on_board(point as i8 % 7, point as i8 / 7) => '-',
            _ if point == self.fox => 'f',
            _ if self.has_goose(point) => 'G',
            _ => BoardView::EMPTY,
        };
        (0..49).map(symbol).collect()
    }
}

/// A move's number is 256 times the point that it leaves, plus the point that it reaches.
impl Rules for FoxAndGeese {
    const SHORTCUTS: Shortcuts = Shortcuts::NONE.null_move_pruning(100).late_move_reductions();

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn outcome(&self) -> Option<Outcome> {
        let mut can_move = false;
        self.moves(|_| can_move = true);
        if self.geese.count_ones() < FEWEST_GEESE {
            Some(Outcome::Win(FOX))
        } else if !can_move {
            Some(Outcome::Win(!self.side))
        } else {
            (self.past.occurrences() >= 3 || self.past.is_full()).then_some(Outcome::Draw)
        }
    }

    fn moves(&self, mut visit: impl FnMut(Move)) {
        let mut add = |from: u8, to: u8| visit(Move::from_be_bytes([from, to]));
        if self.side == GEESE {
            for from in grid::bits(self.geese).map(|point| point as u8) {
                self.steps(from).for_each(|to| add(from, to));
            }
        } else if self.is_forced() {
            self.jumps().for_each(|to| add(self.fox, to));
        } else {
            self.steps(self.fox).for_each(|to| add(self.fox, to));
        }
    }

    fn play(&mut self, mv: Move) {
        let ([from, to], before) = (mv.to_be_bytes(), self.zobrist());
        if self.is_forced() {
            self.geese ^= 1 << from.midpoint(to);
            self.fox = to;
            // A fox that can jump again stays to move.
            self.side = if self.jumps().next().is_some() { FOX } else { GEESE };
            return self.past.clear();
        }
        match self.side {
            GEESE => self.geese ^= 1 << from | 1 << to,
            FOX => self.fox = to,
        }
        self.side = !self.side;
        self.past.push(before, self.zobrist());
    }

    fn move_name(&self, mv: Move) -> String {
        mv.to_be_bytes().map(|point| SIZE.cell(point.into()).to_string()).concat()
    }

    fn fen(&self) -> String {
        let side = if self.side == GEESE { 'g' } else { 'f' };
        format!("{} {side}", grid::write_rows(&self.symbols(), SIZE))
    }

    fn read_fen(&self, text: &str) -> Result<Self, String> {
        let (rows, side) = match text.split_once(' ') {
            Some((rows, "g")) => (rows, GEESE),
            Some((rows, "f")) => (rows, FOX),
            _ => return Err("expected the rows, and then g or f".into()),
        };
        let symbols = grid::read_rows(rows, SIZE, "Gf-").map_err(|error| error.to_string())?;
        let geese = symbols.iter().rfold(0, |geese, &it| geese << 1 | u64::from(it == 'G'));
        let fox = symbols.iter().position(|&it| it == 'f').ok_or("there is no fox")? as u8;
        let position = Self { geese, fox, side, past: Past::new(), ..*self };
        match position.symbols() == symbols {
            true => Ok(position),
            false => Err("expected one fox, and a - on just the points of the corners".into()),
        }
    }

    fn board(&self) -> Option<BoardView> {
        Some(BoardView::new(7, self.symbols()))
    }

    fn origin_cell(&self, mv: Move) -> Option<usize> {
        Some(mv.to_be_bytes()[0].into())
    }

    fn target_cell(&self, mv: Move) -> Option<usize> {
        Some(mv.to_be_bytes()[1].into())
    }

    /// The geese want to be many, and to leave the fox few steps.
    fn evaluate(&self) -> i32 {
        let freedom = self.steps(self.fox).count() as i32;
        let lead = 100 * (self.geese.count_ones() as i32 - 12) - 10 * freedom;
        if self.side == GEESE { lead } else { -lead }
    }

    /// A fox that can jump must, so the search may not stop and evaluate here.
    fn is_forced(&self) -> bool {
        self.side == FOX && self.jumps().next().is_some()
    }

    /// Where the fox is forced, all its moves are captures.
    fn is_noisy(&self, _: Move) -> bool {
        self.is_forced()
    }

    /// Only the geese pass in the search: a fox that is hemmed in often loses by having to move.
    fn null_move(&self) -> Option<Self> {
        (self.side == GEESE).then(|| Self { side: FOX, past: Past::new(), ..*self })
    }

    fn set_option(&mut self, name: &str, value: &str) {
        if name == "Retreat" {
            self.may_retreat = value == "true";
        }
    }

    fn repetition(&self) -> &impl Repetition<Self> {
        &self.past
    }
}

fn main() -> std::process::ExitCode {
    let diagonals = (0..49).flat_map(|from| {
        [(-1, 1), (1, 1)].map(|it| step(from, it).map(|to| [from, to].map(usize::from)))
    });
    let description = Description::new("fox")
        .sides("Geese", "Fox")
        .option(GameOption::check("Retreat", true))
        .look(Look::Stones)
        .geometry(Geometry::points().lines(diagonals.flatten()))
        .piece(Piece::new('G').glyph("鵝").colour([250, 250, 245]))
        .piece(Piece::new('f').glyph("狐").colour([170, 45, 0]))
        .piece(Piece::hole('-'))
        .pgn();
    Program::new().with(Game::new(description, FoxAndGeese::new())).run()
}

#[test]
fn the_rules_are_consistent() {
    for may_retreat in [true, false] {
        plyad::check(&FoxAndGeese { may_retreat, ..FoxAndGeese::new() }).unwrap();
    }
}
