//! Checkers, or English draughts. Men step and jump forwards, and kings both ways. A side that can
//! jump must, and must go on for as long as it can. A side with no move loses.
//!
//! It shows compulsory captures, repetition, and how to number moves that have many parts.

use std::sync::LazyLock;

use nom::Parser;
use nom::character::complete::{char, one_of, u32};
use nom::combinator::{all_consuming, opt};
use nom::multi::{many0, separated_list0};
use nom::sequence::{preceded, terminated};

use crate::Game;
use crate::game::grid::{self, Cell, Size};
use crate::game::{
    BoardView, Description, Error, ErrorKind, Figure, Geometry, Look, Move, Notation, Outcome,
    Past, Piece, Repetition, Rules, Side,
};

/// The game, as the engine lists it.
pub fn game() -> Game {
    let name = |cell| if DARK >> cell & 1 == 1 { number(cell).to_string() } else { String::new() };
    let man = |symbol| Piece::new(symbol).glyph("●").figure(Figure::Draughtsman).name("man");
    let king = |symbol| Piece::new(symbol).glyph("♛").figure(Figure::Crowned).name("king");
    let (black, white) = ([45, 45, 50], [250, 245, 232]);
    let description = Description::new("checkers")
        .sides("Black", "White")
        .look(Look::Pieces)
        .geometry(Geometry::squares().names((0..64).map(name)))
        .piece(man('M').colour(black))
        .piece(king('K').colour(black))
        .piece(man('m').colour(white))
        .piece(king('k').colour(white))
        .pdn(21);
    Game::new(description, Checkers::new())
}

/// A cell is its index in reading order, with Black at the bottom. A set has a bit for each cell.
const SIZE: Size = Size { width: 8, height: 8 };
const DARK: u64 = 0x55aa_55aa_55aa_55aa;
/// The row on which each side's men are crowned.
const FAR_ROWS: [u64; 2] = [0xff, 0xff << 56];
/// The first two directions are forwards for Black, and the others for White. `3 - d` is the opposite of `d`.
const DIRECTIONS: [usize; 4] = [0, 1, 2, 3];

/// The cells one step away. A step over the side of the board lands on a light cell, and is dropped.
#[inline(always)]
fn step(cells: u64, direction: usize) -> u64 {
    DARK & [cells >> 9, cells >> 7, cells << 7, cells << 9][direction]
}

/// The number of a cell in PDN, from 1 to 32.
fn number(cell: usize) -> usize {
    32 - cell / 2
}

/// The cell with a number from 1 to 32.
fn numbered(number: usize) -> Option<usize> {
    grid::bits(DARK).nth(32usize.checked_sub(number)?)
}

/// A way that a piece could go: one step, or a run of jumps.
#[derive(Clone, Default)]
struct Route {
    /// The cells on which it stands, in order.
    stops: Vec<usize>,
    from: u64,
    to: u64,
    taken: u64,
    /// The move that goes on with one more jump, in each direction.
    onward: [Move; 4],
}

/// Every route on an empty board. A move's number is its place here, so it always means the same.
/// The single steps and jumps come first, at the places that [`first_leg`] gives.
static ROUTES: LazyLock<Vec<Route>> = LazyLock::new(|| {
    let extended = |route: &Route, taken: u64, to: u64| {
        let stops = route.stops.iter().copied().chain(grid::bits(to)).collect();
        Route { stops, from: route.from, to, taken: route.taken | taken, onward: [0; 4] }
    };
    let mut routes = vec![Route::default(); 256];
    for (cell, direction) in grid::bits(DARK).flat_map(|cell| DIRECTIONS.map(|it| (cell, it))) {
        let start = Route { stops: vec![cell], from: 1 << cell, ..Route::default() };
        let next = step(start.from, direction);
        routes[usize::from(first_leg(cell, direction, false))] = extended(&start, 0, next);
        routes[usize::from(first_leg(cell, direction, true))] =
            extended(&start, next, step(next, direction));
    }
    let mut index = 128;
    while index < routes.len() {
        for direction in DIRECTIONS {
            let over = step(routes[index].to, direction) & !routes[index].taken;
            if step(over, direction) != 0 {
                routes[index].onward[direction] = routes.len() as Move;
                routes.push(extended(&routes[index], over, step(over, direction)));
            }
        }
        index += 1;
    }
    routes
});

/// The move that is a single step or jump from `cell`.
#[inline(always)]
fn first_leg(cell: usize, direction: usize, is_jump: bool) -> Move {
    (128 * usize::from(is_jump) + 4 * (cell / 2) + direction) as Move
}

fn route(mv: Move) -> &'static Route {
    &ROUTES[usize::from(mv)]
}

/// A position of checkers.
#[derive(Clone, Hash)]
pub struct Checkers {
    black: u64,
    white: u64,
    kings: u64,
    side: Side,
    /// Forty moves each with no capture and no man's move draw.
    past: Past<80>,
}

impl Checkers {
    /// The start.
    pub fn new() -> Self {
        let (black, white) = (DARK >> 40 << 40, DARK << 40 >> 40);
        Self { black, white, kings: 0, side: Side::First, past: Past::new() }
    }

    #[inline(always)]
    fn pieces(&self, side: Side) -> u64 {
        if side == Side::First { self.black } else { self.white }
    }

    #[inline(always)]
    fn empty(&self) -> u64 {
        DARK ^ self.black ^ self.white
    }

    /// The pieces of the side to move that may go in `direction`.
    #[inline(always)]
    fn facing(&self, direction: usize) -> u64 {
        self.pieces(self.side) & if direction / 2 == self.side.index() { DARK } else { self.kings }
    }

    /// For each direction, the pieces that could step that way.
    #[inline(always)]
    fn steppers(&self) -> [u64; 4] {
        DIRECTIONS.map(|it| self.facing(it) & step(self.empty(), 3 - it))
    }

    /// For each direction, the pieces that can jump that way.
    #[inline(always)]
    fn jumpers(&self) -> [u64; 4] {
        let victims = |back| self.pieces(!self.side) & step(self.empty(), back);
        DIRECTIONS.map(|it| self.facing(it) & step(victims(3 - it), 3 - it))
    }

    /// Visits each way to finish the jumps that `mv` begins. A man is crowned only at the end of
    /// its move, so it cannot turn back.
    fn finish(&self, mv: Move, visit: &mut impl FnMut(Move)) {
        let Route { from, to, taken, onward, .. } = *route(mv);
        let mut is_finished = true;
        for direction in DIRECTIONS {
            let over = step(to, direction) & self.pieces(!self.side) & !taken;
            let lands = step(over, direction) & (self.empty() | from) != 0;
            if lands && self.facing(direction) & from != 0 {
                is_finished = false;
                self.finish(onward[direction], visit);
            }
        }
        if is_finished {
            visit(mv);
        }
    }
}

impl Rules for Checkers {
    const ALTERNATES: bool = true;

    fn side_to_move(&self) -> Side {
        self.side
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        if !self.has_moves() {
            return Some(Outcome::Win(!self.side));
        }
        (self.past.occurrences() >= 3 || self.past.is_full()).then_some(Outcome::Draw)
    }

    /// A draw has to be claimed, and people's games go on when it is not.
    #[inline(always)]
    fn has_moves(&self) -> bool {
        self.steppers() != [0; 4] || self.is_forced()
    }

    #[inline(always)]
    fn is_forced(&self) -> bool {
        self.jumpers().into_iter().fold(0, |all, it| all | it) != 0
    }

    #[inline(always)]
    fn moves(&self, mut visit: impl FnMut(Move)) {
        let must_jump = self.is_forced();
        let movers = if must_jump { self.jumpers() } else { self.steppers() };
        for direction in DIRECTIONS {
            for mv in grid::bits(movers[direction]).map(|it| first_leg(it, direction, must_jump)) {
                if must_jump { self.finish(mv, &mut visit) } else { visit(mv) }
            }
        }
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let Route { from, to, taken, .. } = *route(mv);
        let is_king = self.kings & from != 0;
        let before = (is_king && taken == 0).then(|| self.zobrist());
        // A king may jump in a ring, and end where it began.
        let changes =
            if self.side == Side::First { [from ^ to, taken] } else { [taken, from ^ to] };
        (self.black, self.white) = (self.black ^ changes[0], self.white ^ changes[1]);
        self.kings &= !(from | taken);
        self.kings |= if is_king { to } else { to & FAR_ROWS[self.side.index()] };
        self.side = !self.side;
        match before {
            Some(_) if self.past.is_full() => {}
            Some(before) => self.past.push(before, self.zobrist()),
            None => self.past.clear(),
        }
    }

    /// The past is large, so it is marked and not copied.
    #[inline(always)]
    fn play_undoably(&mut self, mv: Move) -> impl FnOnce(&mut Self) + use<> {
        let (before, mark) = ((self.black, self.white, self.kings, self.side), self.past.mark());
        self.play(mv);
        move |it| {
            (it.black, it.white, it.kings, it.side) = before;
            it.past.rewind(mark);
        }
    }

    fn move_name(&self, mv: Move) -> String {
        let stops = Vec::from_iter(route(mv).stops.iter().map(|&it| number(it).to_string()));
        stops.join(if route(mv).taken == 0 { "-" } else { "x" })
    }

    fn fen(&self) -> String {
        let name = |it| format!("{}{}", ["", "K"][(self.kings >> it & 1) as usize], number(it));
        let [white, black] = [self.white, self.black].map(|pieces| {
            Vec::from_iter((0..64).rev().filter(|it| pieces >> it & 1 == 1).map(name)).join(",")
        });
        format!("{}:W{white}:B{black}", ["B", "W"][self.side.index()])
    }

    /// Also reads ranges such as `1-12`, a full stop at the end, and the counters `H` and `F`.
    fn read_fen(&self, text: &str) -> Result<Self, String> {
        let text = text.to_ascii_uppercase().replace(char::is_whitespace, "");
        let item = (opt(char('K')), u32::<_, ()>, opt(preceded(char('-'), u32)));
        let items = terminated(separated_list0(char(','), item), opt(char(',')));
        let fields = many0(preceded(char(':'), (one_of("BWHF"), items)));
        let Ok((_, (turn, fields, _))) =
            all_consuming((one_of("BW"), fields, opt(char('.')))).parse(text.as_str())
        else {
            return Err(
                "expected the side to move and each side's squares, as in B:W21,K30:B1".into()
            );
        };
        let side = if turn == 'B' { Side::First } else { Side::Second };
        let mut read = Self { black: 0, white: 0, kings: 0, side, past: Past::new() };
        for (field, items) in fields {
            let (pieces, others, far_row) = match (field, &items[..]) {
                ('B', _) => (&mut read.black, read.white, FAR_ROWS[0]),
                ('W', _) => (&mut read.white, read.black, FAR_ROWS[1]),
                (_, &[(None, count, None)]) => {
                    read.past = if field == 'H' { Past::after(count) } else { read.past };
                    continue;
                }
                _ => return Err(format!("{field} takes one number")),
            };
            for (king, first, last) in items {
                let last = last.unwrap_or(first);
                for square in first.min(last)..=last.max(first) {
                    let cell = numbered(square as usize).ok_or("the squares are from 1 to 32")?;
                    if (*pieces | others) >> cell & 1 == 1 {
                        return Err(format!("square {square} is given twice"));
                    } else if king.is_none() && far_row >> cell & 1 == 1 {
                        return Err(format!("the man on {square} would have been crowned"));
                    }
                    *pieces |= 1 << cell;
                    read.kings |= u64::from(king.is_some()) << cell;
                }
            }
        }
        if read.pieces(!side) == 0 {
            Err("the side that moved last has no piece".into())
        } else {
            Ok(read)
        }
    }

    #[inline(always)]
    fn board(&self) -> Option<BoardView> {
        let symbol = |cell: u32| {
            let bit = |set: u64| (set >> cell & 1) as usize;
            let kind = bit(self.black) | bit(self.white) << 1 | bit(self.kings) << 2;
            char::from(b".Mm..Kk."[kind])
        };
        Some(BoardView::new(8, (0..64).map(symbol)))
    }

    fn origin_cell(&self, mv: Move) -> Option<usize> {
        grid::bits(route(mv).from).next()
    }

    fn target_cell(&self, mv: Move) -> Option<usize> {
        grid::bits(route(mv).to).next()
    }

    fn repetition(&self) -> &impl Repetition<Self> {
        self
    }

    fn notation(&self) -> &impl Notation<Self> {
        self
    }
}

/// This is what `Past` says, and a way to play on when nobody claims the forty moves.
impl Repetition for Checkers {
    fn past_hash(&self) -> u64 {
        Repetition::<Self>::past_hash(&self.past)
    }

    fn repeats_within(&self, plies: usize) -> bool {
        Repetition::<Self>::repeats_within(&self.past, plies)
    }

    fn plies_free_of_past(&self) -> u32 {
        Repetition::<Self>::plies_free_of_past(&self.past)
    }

    fn without_draw(&self) -> Option<Self> {
        self.past.is_full().then(|| Self { past: Past::new(), ..*self })
    }
}

impl Notation for Checkers {
    fn ending_cause(&self) -> Option<&'static str> {
        Some(if !self.has_moves() {
            "no-move"
        } else if self.past.is_full() {
            "no-progress"
        } else {
            "repetition"
        })
    }

    /// A piece on a light square gets the number 0, which is then refused.
    fn fen_of(&self, board: &BoardView, side: Side) -> Option<String> {
        let squares = |is_black: bool| {
            let own = (0..)
                .zip(board.cells())
                .filter(|it| *it.1 != BoardView::EMPTY && it.1.is_uppercase() == is_black);
            let name = |(cell, &symbol): (usize, &char)| {
                let number = (1..=32).find(|&it| numbered(it) == Some(cell)).unwrap_or(0);
                format!("{}{number}", if "Mm".contains(symbol) { "" } else { "K" })
            };
            Vec::from_iter(own.map(name)).join(",")
        };
        Some(format!("{}:W{}:B{}", ["B", "W"][side.index()], squares(false), squares(true)))
    }

    /// People mix up `-` and `x`, and leave out the middle of a jump. They may name cells too: `c3d4`.
    fn read_move(&self, text: &str) -> Result<Move, Error> {
        let cell = |name: &str| match name.parse() {
            Ok(number) => numbered(number)
                .ok_or(Error::new(ErrorKind::OffBoard, "the squares are from 1 to 32")),
            Err(_) => Cell::read(name, SIZE).map(|cell| SIZE.index(cell)),
        };
        let unreadable =
            || Error::new(ErrorKind::Unreadable, "expected a move such as 11-15 or 9x18x27");
        let names = match text.split_at_checked(2) {
            Some((from, to)) if Cell::read(to, SIZE).is_ok() => vec![from, to],
            _ => text.split(['-', 'x', 'X', ':']).collect(),
        };
        let stops = names.into_iter().map(cell).collect::<Result<Vec<_>, _>>();
        let stops =
            stops.map_err(|it| if it.kind() == ErrorKind::OffBoard { it } else { unreadable() })?;
        let [first, ref middle @ .., last] = stops[..] else { return Err(unreadable()) };
        let mut fitting = Vec::new();
        self.moves(|mv| {
            let Route { from, to, stops, .. } = route(mv);
            let mut between = stops[1..stops.len() - 1].iter();
            if (*from, *to) == (1 << first, 1 << last)
                && middle.iter().all(|it| between.any(|stop| stop == it))
            {
                fitting.push(mv);
            }
        });
        let exact = fitting.iter().find(|&&mv| route(mv).stops == stops);
        // Two ways round one ring take the same pieces, so either will do.
        let is_clear = |mv: &&Move| fitting.iter().all(|&it| route(it).taken == route(**mv).taken);
        exact.or(fitting.first().filter(is_clear)).copied().ok_or_else(|| match () {
            _ if !fitting.is_empty() => {
                Error::new(ErrorKind::Ambiguous, "several jumps fit, so name each square")
            }
            _ if self.pieces(self.side) >> first & 1 == 0 => {
                Error::new(ErrorKind::NoPiece, "the side has no piece there")
            }
            _ if self.is_forced() => {
                Error::new(ErrorKind::NoSuchMove, "a side that can jump must, as far as it can")
            }
            _ => Error::new(ErrorKind::NoSuchMove, "there is no such move"),
        })
    }
}
