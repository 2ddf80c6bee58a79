//! Janggi, or Korean chess, by the rules and in the notation of Fairy-Stockfish.
//!
//! A side may pass unless it is in check. If the generals face each other on an open file
//! (*bikjang*), the side to move must part them or pass. Checkmate wins, and perpetual check loses.
//! Any other end goes to the side with more material, so there are no draws.
//!
//! It shows pieces of many kinds, check, a repetition that decides the game, and set-ups as options.

use std::hash::{Hash, Hasher};
use std::sync::LazyLock;

use crate::game::grid::{self, Cell, Size};
use crate::game::{
    BoardView, Counting, Description, Error, ErrorKind, Figure, GameOption, Geometry, Judgement,
    Look, Move, Notation, Outcome, Past, Piece, Repetition, Rules, Side, quote, scramble,
};
use crate::{Game, Start};

/// The game, as the engine lists it.
pub fn game() -> Game {
    let diagonals = PALACES.into_iter().flat_map(|it| [[it - 10, it + 10], [it - 8, it + 8]]);
    let mut description = Description::new("janggi")
        .sides("Cho", "Han")
        .look(Look::Stones)
        .geometry(Geometry::points().lines(diagonals))
        .variant("janggi")
        .pgn();
    for name in SETUP_OPTIONS {
        description = description.option(GameOption::combo(name, SETUPS.map(|it| it.0)));
    }
    let names = ["general", "guard", "elephant", "horse", "chariot", "cannon", "soldier"];
    let kinds = names.into_iter().zip([112, 78, 96, 96, 96, 96, 78]).cycle();
    let glyphs = "楚士象馬車包卒漢士象馬車包兵".chars().map(String::from);
    for ((symbol, glyph), (name, size)) in PIECES.chars().zip(glyphs).zip(kinds) {
        let colour = if symbol.is_uppercase() { [0, 90, 170] } else { [190, 30, 30] };
        let piece = Piece::new(symbol).glyph(&glyph).colour(colour).name(name);
        description = description.piece(piece.figure(Figure::Octagon).size(size));
    }
    // The start needs the tables, so it is made only when janggi is asked for.
    Game::with_parameter(description, |size| Ok(size.is_none().then(|| Start::new(Janggi::new()))))
}

/// A cell is its index in reading order, with Cho at the bottom. A set has a bit for each cell.
const SIZE: Size = Size { width: 9, height: 10 };
/// The general, guard, elephant, horse, chariot, cannon and soldier of Cho, and then of Han.
const PIECES: &str = "KABNRCPkabnrcp";
const POINTS: [i32; 7] = [0, 3, 3, 5, 13, 7, 2];
const EMPTY: u8 = b'.';
/// The centre of each side's palace.
const PALACES: [usize; 2] = [76, 13];
/// Any other move is 128 times the cell that it leaves, plus the cell that it reaches.
const PASS: Move = 127;
const START: &str = "rnba1abnr/4k4/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/4K4/RNBA1ABNR w";
const SETUP_OPTIONS: [&str; 2] = ["ChoSetup", "HanSetup"];
/// Each set-up is named for where its elephants stand. The letters run from the player's own left.
const SETUPS: [(&str, &[u8; 4]); 4] =
    [("inner", b"NBBN"), ("outer", b"BNNB"), ("left", b"BNBN"), ("right", b"NBNB")];
const SETUP_CELLS: [[usize; 4]; 2] = [[82, 83, 87, 88], [7, 6, 2, 1]];

/// The cells that `piece` passes over to get from `from` to `to`, if it can on some board.
fn path(piece: u8, from: usize, to: usize) -> Option<u128> {
    let place = |cell: usize| (cell as i32 % 9, cell as i32 / 9);
    let ((x, y), (to_x, to_y)) = (place(from), place(to));
    let (dx, dy) = (to_x - x, to_y - y);
    let (short, long) = (dx.abs().min(dy.abs()), dx.abs().max(dy.abs()));
    let offset =
        |cell, centre| (place(cell).0 - 4).abs().max((place(cell).1 - place(centre).1).abs());
    let is_inside = |centre| offset(from, centre) <= 1 && offset(to, centre) <= 1;
    let is_on_diagonal = |centre| is_inside(centre) && from % 2 == centre % 2;
    let is_line = short == 0 || short == long && PALACES.into_iter().any(is_on_diagonal);
    let side = usize::from(piece.is_ascii_lowercase());
    let fits = match piece.to_ascii_uppercase() {
        b'K' | b'A' => is_line && long == 1 && is_inside(PALACES[side]),
        b'P' => is_line && long == 1 && dy != [1, -1][side],
        b'N' => (short, long) == (1, 2),
        b'B' => (short, long) == (2, 3),
        _ => is_line && long > 0,
    };
    // Seen from its end, every path is straight: horses and elephants turn after their first step.
    let back =
        |steps: i32| 1u128 << ((to_y - steps * dy.signum()) * 9 + to_x - steps * dx.signum());
    fits.then(|| (1..long).fold(0, |cells, steps| cells | back(steps)))
}

/// What [`path`] says, worked out once.
struct Tables {
    /// By piece and cell: where it could go, and all the cells that it could pass over.
    reach: Vec<[(u128, u128); 90]>,
    /// By two cells: those between them.
    between: Vec<[u128; 90]>,
    /// By a piece's cell and another: where it could go only by passing over the other.
    behind: Vec<[u128; 90]>,
}

static TABLES: LazyLock<Tables> = LazyLock::new(|| {
    let (mut reach, mut between) = (vec![[(0, 0); 90]; 128], vec![[0; 90]; 90]);
    let mut behind = between.clone();
    for (from, to) in (0..90).flat_map(|from| (0..90).map(move |to| (from, to))) {
        for (piece, path) in PIECES.bytes().filter_map(|it| Some((it, path(it, from, to)?))) {
            let (targets, passed) = &mut reach[usize::from(piece)][from];
            (*targets, *passed, between[from][to]) = (*targets | 1 << to, *passed | path, path);
            grid::bits(path).for_each(|over| behind[from][over] |= 1 << to);
        }
    }
    Tables { reach, between, behind }
});

fn ends(mv: Move) -> (usize, usize) {
    (usize::from(mv / 128), usize::from(mv % 128))
}

/// All of a position but its past. It is small enough to copy at each move.
#[derive(Clone, Copy)]
struct Now {
    /// What the board shows.
    cells: [u8; 90],
    pieces: [u128; 2],
    cannons: u128,
    generals: [u8; 2],
    side: Side,
    /// A hash of the pieces and the side to move.
    key: u64,
    /// For how many turns in a row each side has been in check.
    checks: [u32; 2],
    is_bikjang: bool,
    has_passed: bool,
    /// Whether a pass has ended the game, by answering a pass or a bikjang.
    is_agreed: bool,
    move_number: u32,
}

impl Now {
    /// Adds `piece` to the sets and the key, or takes it out again.
    #[inline(always)]
    fn toggle(&mut self, piece: u8, cell: usize) {
        self.pieces[usize::from(piece.is_ascii_lowercase())] ^= 1 << cell;
        self.cannons ^= u128::from(piece.eq_ignore_ascii_case(&b'C')) << cell;
        self.key ^= scramble(u64::from(piece) << 8 | cell as u64);
    }

    #[inline(always)]
    fn put(&mut self, piece: u8, cell: usize) {
        for changed in [std::mem::replace(&mut self.cells[cell], piece), piece] {
            if changed != EMPTY {
                self.toggle(changed, cell);
            }
        }
        if piece.eq_ignore_ascii_case(&b'K') {
            self.generals[usize::from(piece == b'k')] = cell as u8;
        }
    }

    #[inline(always)]
    fn general(&self, side: Side) -> usize {
        self.generals[side.index()].into()
    }

    /// Where the piece on `from` can go, if its general is safe. A cannon must pass over exactly
    /// one piece, and neither that nor its victim may be a cannon.
    #[inline(always)]
    fn targets(&self, from: usize) -> u128 {
        let Tables { reach, behind, .. } = &*TABLES;
        let (targets, passed) = reach[usize::from(self.cells[from])][from];
        let (mut behind_one, mut barred) = (0, self.cannons);
        for over in grid::bits(passed & (self.pieces[0] | self.pieces[1])) {
            let is_cannon = self.cells[over].eq_ignore_ascii_case(&b'C');
            barred |= behind[from][over] & if is_cannon { !0 } else { behind_one };
            behind_one |= behind[from][over];
        }
        let is_cannon = self.cells[from].eq_ignore_ascii_case(&b'C');
        let open = if is_cannon { behind_one & !barred } else { !behind_one };
        targets & open & !self.pieces[self.side.index()]
    }

    /// The pieces of `side` that could reach `cell` if the pieces between were right.
    #[inline(always)]
    fn aiming_at(&self, cell: usize, side: Side) -> impl Iterator<Item = usize> {
        let reach = &TABLES.reach;
        // Every way of moving is a chariot's, a horse's or an elephant's, and each works in reverse.
        let near = b"RNB".iter().fold(0, |near, &it| near | reach[usize::from(it)][cell].0);
        grid::bits(near & self.pieces[side.index()])
            .filter(move |&from| reach[usize::from(self.cells[from])][from].0 >> cell & 1 == 1)
    }

    /// Whether the general of `side` is attacked once its piece has gone from `from` to `to`.
    /// With the general's own cell for both, nothing moves.
    #[inline(always)]
    fn is_exposed(&self, side: Side, from: usize, to: usize) -> bool {
        let general = if from == self.general(side) { to } else { self.general(side) };
        let occupied = (self.pieces[0] | self.pieces[1]) & !(1 << from) | 1 << to;
        let cannons = self.cannons & !(1 << from | 1 << to) | (self.cannons >> from & 1) << to;
        self.aiming_at(general, !side).any(|enemy| {
            let screens = TABLES.between[enemy][general] & occupied;
            let is_cannon = self.cells[enemy].eq_ignore_ascii_case(&b'C');
            let hits = if is_cannon {
                screens.is_power_of_two() && screens & cannons == 0
            } else {
                screens == 0
            };
            hits && enemy != to
        })
    }

    /// Whether the generals face each other once a piece of the side to move has gone from `from` to `to`.
    #[inline(always)]
    fn would_face(&self, from: usize, to: usize) -> bool {
        let [cho, han] = self.generals.map(usize::from).map(|it| if it == from { to } else { it });
        let occupied = (self.pieces[0] | self.pieces[1]) & !(1 << from) | 1 << to;
        cho % 9 == han % 9 && TABLES.between[cho][han] & occupied == 0
    }

    #[inline(always)]
    fn is_safe(&self, from: usize, to: usize) -> bool {
        !(self.is_exposed(self.side, from, to) || self.is_bikjang && self.would_face(from, to))
    }

    fn is_in_check(&self) -> bool {
        self.checks[self.side.index()] > 0
    }

    fn may_pass(&self) -> bool {
        self.is_bikjang || !self.is_in_check()
    }

    /// Notes what the side to move has to answer.
    #[inline(always)]
    fn begin_turn(&mut self) {
        let general = self.general(self.side);
        let is_in_check = self.is_exposed(self.side, general, general);
        let checks = &mut self.checks[self.side.index()];
        *checks = if is_in_check { *checks + 1 } else { 0 };
        self.is_bikjang = self.would_face(general, general);
    }

    /// The side with more material. Han has a point and a half for moving second.
    fn leader(&self) -> Side {
        if self.half_points() > 0 { Side::First } else { Side::Second }
    }

    /// The first player's lead, in half points.
    fn half_points(&self) -> i32 {
        let points = |letters: &str| -> i32 {
            let count = |letter| self.cells.iter().filter(|&&it| it == letter).count() as i32;
            letters.bytes().zip(POINTS).map(|(letter, points)| points * count(letter)).sum()
        };
        2 * (points(&PIECES[..7]) - points(&PIECES[7..])) - 3
    }
}

/// A position of janggi.
#[derive(Clone)]
pub struct Janggi {
    now: Now,
    /// Fifty moves each without a capture end the game.
    past: Past<100>,
    /// Whether the options may still change the set-ups. They leave a FEN and a game in play alone.
    is_unset: bool,
}

impl Janggi {
    /// The start, with the inner set-up for both sides.
    pub fn new() -> Self {
        Self { is_unset: true, ..Self::read(START).expect("the start is a position") }
    }

    fn read(fen: &str) -> Result<Self, String> {
        let fields = Vec::from_iter(fen.split_whitespace());
        let (rows, side, rest) = match fields[..] {
            [rows, "w", ref rest @ ..] => (rows, Side::First, rest),
            [rows, "b", ref rest @ ..] => (rows, Side::Second, rest),
            [_, side, ..] => {
                return Err(format!("the side to move is {}, not w or b", quote(side)));
            }
            _ => return Err("expected the rows, and then w or b".into()),
        };
        let (plies, move_number) =
            grid::read_counters(rest.strip_prefix(&["-", "-"]).unwrap_or(rest))?;
        let mut now = Now {
            cells: [EMPTY; 90],
            pieces: [0; 2],
            cannons: 0,
            generals: [0; 2],
            side,
            key: side as u64,
            checks: [0; 2],
            is_bikjang: false,
            has_passed: false,
            is_agreed: false,
            move_number,
        };
        // Some programs write the horse as H and the elephant as E.
        let rows = rows.replace('H', "N").replace('h', "n").replace('E', "B").replace('e', "b");
        let symbols = grid::read_rows(&rows, SIZE, PIECES).map_err(|error| error.to_string())?;
        for (cell, &symbol) in symbols.iter().enumerate() {
            if "KAka".contains(symbol) && TABLES.reach[symbol as usize][cell].0 == 0 {
                return Err(format!("the {symbol} on {} is outside its palace", SIZE.cell(cell)));
            }
            now.put(symbol as u8, cell);
        }
        if ['K', 'k'].map(|general| symbols.iter().filter(|&&it| it == general).count()) != [1, 1] {
            return Err("each side must have one general".into());
        }
        now.begin_turn();
        // Only a pass in bikjang can leave a general in check, and that ends the game.
        now.is_agreed = now.is_exposed(!side, now.general(!side), now.general(!side));
        if now.is_agreed && !now.is_bikjang {
            return Err("the side that is not to move is in check".into());
        }
        Ok(Self { now, past: Past::after(plies), is_unset: false })
    }

    fn set_up(&mut self, side: Side, letters: &[u8; 4]) {
        for (&cell, letter) in SETUP_CELLS[side.index()].iter().zip(letters) {
            self.now.put([*letter, letter.to_ascii_lowercase()][side.index()], cell);
        }
    }

    fn symbols(&self) -> impl Iterator<Item = char> {
        self.now.cells.iter().map(|&symbol| symbol.into())
    }
}

impl Rules for Janggi {
    const ALTERNATES: bool = true;

    fn side_to_move(&self) -> Side {
        self.now.side
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let now = &self.now;
        let can_move = |from| grid::bits(now.targets(from)).any(|to| now.is_safe(from, to));
        let winner = if now.is_agreed {
            now.leader()
        } else if !now.may_pass() && !grid::bits(now.pieces[now.side.index()]).any(can_move) {
            !now.side
        } else if self.past.is_full() {
            now.leader()
        } else if self.past.occurrences() >= 3 {
            // A side wins if it alone was in check at each of its turns since the position first occurred.
            match now.checks.map(|turns| 2 * turns as usize >= self.past.plies_since_first()) {
                [true, false] => Side::First,
                [false, true] => Side::Second,
                _ => now.leader(),
            }
        } else {
            return None;
        };
        Some(Outcome::Win(winner))
    }

    fn is_forced(&self) -> bool {
        self.now.is_in_check()
    }

    #[inline(always)]
    fn moves(&self, mut visit: impl FnMut(Move)) {
        let (now, general) = (&self.now, self.now.general(self.now.side));
        // A safe general stays safe unless it moves, or a piece leaves or enters an enemy's path to it.
        let paths = now.aiming_at(general, !now.side).map(|it| TABLES.between[it][general]);
        let is_pressed = now.is_in_check() || now.is_bikjang;
        let risky = if is_pressed { !0 } else { paths.fold(1 << general, |all, it| all | it) };
        for from in grid::bits(now.pieces[now.side.index()]) {
            let mut targets = now.targets(from);
            for to in grid::bits(if risky >> from & 1 == 1 { targets } else { targets & risky }) {
                targets ^= u128::from(!now.is_safe(from, to)) << to;
            }
            grid::bits(targets).for_each(|to| visit((128 * from + to) as Move));
        }
        if now.may_pass() {
            visit(PASS);
        }
    }

    #[inline(always)]
    fn is_legal(&self, mv: Move) -> bool {
        let (now, (from, to)) = (&self.now, ends(mv));
        if mv == PASS {
            return now.may_pass();
        }
        let is_own = from < 90 && now.pieces[now.side.index()] >> from & 1 == 1;
        is_own && now.targets(from) >> to & 1 == 1 && now.is_safe(from, to)
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        let (now, (from, to)) = (&mut self.now, ends(mv));
        let (before, is_capture) = (now.key, mv != PASS && now.cells[to] != EMPTY);
        if mv != PASS {
            now.put(now.cells[from], to);
            now.put(EMPTY, from);
        }
        now.is_agreed = mv == PASS && (now.has_passed || now.is_bikjang);
        now.has_passed = mv == PASS;
        now.move_number += now.side as u32;
        (now.side, now.key, self.is_unset) = (!now.side, now.key ^ 1, false);
        now.begin_turn();
        if is_capture { self.past.clear() } else { self.past.push(before, now.key) }
    }

    /// The past is large, so it is marked and not copied.
    #[inline(always)]
    fn play_undoably(&mut self, mv: Move) -> impl FnOnce(&mut Self) + use<> {
        let (before, mark) = ((self.now, self.is_unset), self.past.mark());
        self.play(mv);
        move |it| {
            (it.now, it.is_unset) = before;
            it.past.rewind(mark);
        }
    }

    /// A pass is written as the general's move to its own cell.
    fn move_name(&self, mv: Move) -> String {
        let general = self.now.general(self.now.side);
        let (from, to) = if mv == PASS { (general, general) } else { ends(mv) };
        format!("{}{}", SIZE.cell(from), SIZE.cell(to))
    }

    fn fen(&self) -> String {
        let rows = grid::write_rows(&Vec::from_iter(self.symbols()), SIZE);
        let side = ['w', 'b'][self.now.side.index()];
        format!("{rows} {side} - - {} {}", self.past.plies(), self.now.move_number)
    }

    fn read_fen(&self, text: &str) -> Result<Self, String> {
        Self::read(text)
    }

    #[inline(always)]
    fn board(&self) -> Option<BoardView> {
        Some(BoardView::new(9, self.symbols()))
    }

    fn origin_cell(&self, mv: Move) -> Option<usize> {
        (mv != PASS).then_some(ends(mv).0)
    }

    fn target_cell(&self, mv: Move) -> Option<usize> {
        (mv != PASS).then_some(ends(mv).1)
    }

    fn set_option(&mut self, name: &str, value: &str) {
        let side = Side::BOTH.into_iter().find(|side| SETUP_OPTIONS[side.index()] == name);
        if let Some((side, setup)) =
            side.zip(SETUPS.iter().find(|it| self.is_unset && it.0 == value))
        {
            self.set_up(side, setup.1);
        }
    }

    fn other_starts(&self) -> Vec<Self> {
        let starts = (0..16).map(|pair| {
            let mut start = Self { is_unset: false, ..Self::new() };
            start.set_up(Side::First, SETUPS[pair / 4].1);
            start.set_up(Side::Second, SETUPS[pair % 4].1);
            start
        });
        starts.filter(|start| start.now.key != self.now.key).collect()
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

/// The past can win the game here. Once it is near to doing so, it is part of the position, so that
/// the search does not take such a win for one that holds after any moves.
impl Hash for Janggi {
    #[inline(always)]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        let past = match self.plies_free_of_past() {
            0 => self.past_hash(),
            near @ 1..=40 => near.into(),
            _ => 0,
        };
        let passes = u64::from(self.now.has_passed) + u64::from(self.now.is_agreed);
        hasher.write_u64(self.now.key ^ passes << 1 ^ past << 3);
    }
}

/// This is what `Past` says, except that a repetition is no draw.
impl Repetition for Janggi {
    fn past_hash(&self) -> u64 {
        Repetition::<Self>::past_hash(&self.past)
    }

    fn plies_free_of_past(&self) -> u32 {
        Repetition::<Self>::plies_free_of_past(&self.past)
    }
}

/// The count of a game that is won on points, for front ends to show.
impl Counting for Janggi {
    fn judge(&self, _: Option<&[f32]>) -> Option<Judgement> {
        let is_counted =
            !self.now.is_in_check() && self.outcome()? == Outcome::Win(self.now.leader());
        is_counted
            .then(|| Judgement { half_points: self.now.half_points(), ..Judgement::default() })
    }
}

impl Notation for Janggi {
    fn checked_cell(&self) -> Option<usize> {
        self.now.is_in_check().then(|| self.now.general(self.now.side))
    }

    fn ending_cause(&self) -> Option<&'static str> {
        let is_counted = self.now.is_agreed || self.past.is_full() || self.past.occurrences() >= 3;
        let is_perpetual = self.outcome() != Some(Outcome::Win(self.now.leader()));
        Some(if !is_counted {
            "checkmate"
        } else if is_perpetual {
            "perpetual-check"
        } else {
            "count"
        })
    }

    fn recorded_name(&self, mv: Move) -> String {
        if mv == PASS { "pass".into() } else { self.move_name(mv) }
    }

    fn read_move(&self, text: &str) -> Result<Move, Error> {
        let (now, mut mv) = (&self.now, PASS);
        let refuse = |kind, why: &str| Err(Error::new(kind, why));
        if !["pass", &self.move_name(PASS)].iter().any(|it| it.eq_ignore_ascii_case(text)) {
            let Some((second, _)) = text.char_indices().skip(1).find(|it| it.1.is_alphabetic())
            else {
                return refuse(ErrorKind::Unreadable, "expected a move such as b1c3, or pass");
            };
            let cell = |name| Cell::read(name, SIZE).map(|cell| SIZE.index(cell));
            let (from, to) = (cell(text[..second].trim_end_matches('-'))?, cell(&text[second..])?);
            if now.pieces[now.side.index()] >> from & 1 == 0 {
                return refuse(ErrorKind::NoPiece, "the side has no piece there");
            } else if now.targets(from) >> to & 1 == 0 {
                return refuse(ErrorKind::NoSuchMove, "that piece cannot go there");
            } else if now.is_bikjang && now.would_face(from, to) {
                return refuse(
                    ErrorKind::NoSuchMove,
                    "the generals face each other, so part them or pass",
                );
            }
            mv = (128 * from + to) as Move;
        }
        if self.is_legal(mv) {
            Ok(mv)
        } else {
            refuse(ErrorKind::InCheck, "the general would be in check")
        }
    }
}
