//! Hex, added to Plyad from outside. The players take turns to place a stone. Black joins the top
//! of the board to the bottom, and White the left to the right.
//!
//! It shows what a description gives a game: sizes, an option, hexagons, SGF and GTP.
//!
//!     cargo run --example hex -- play hex:7 --option Swap=true
//!     cargo run --example hex -- web

use plyad::game::grid::{Size, Stones};
use plyad::game::{Description, Edge, GameOption, Geometry, Look, Move, Notation};
use plyad::{BoardView, Game, Outcome, Program, Rules, Side};

const LARGEST: usize = 19;
/// Any other move is the index of its cell, in reading order.
const SWAP: Move = 1000;

#[derive(Clone, Hash)]
struct Hex {
    size: usize,
    cells: [Option<Side>; LARGEST * LARGEST],
    side: Side,
    winner: Option<Side>,
    allows_swap: bool,
}

impl Hex {
    fn new(size: u32) -> Result<Self, &'static str> {
        let (size, cells) = (size as usize, [None; LARGEST * LARGEST]);
        match size {
            2..=LARGEST => {
                Ok(Self { size, cells, side: Side::First, winner: None, allows_swap: false })
            }
            _ => Err("the size is from 2 to 19"),
        }
    }

    fn cells_of(&self, owner: Option<Side>) -> impl Iterator<Item = usize> {
        (0..self.size * self.size).filter(move |&cell| self.cells[cell] == owner)
    }

    /// Whether the chain of stones through `start` touches both edges of `side`.
    fn joins_edges(&self, side: Side, start: usize) -> bool {
        let (mut unseen, mut stack, mut touches) = (self.cells, vec![start], [false; 2]);
        while let Some(cell) = stack.pop() {
            let (x, y) = (cell % self.size, cell / self.size);
            let line = if side == Side::First { y } else { x };
            touches = [touches[0] || line == 0, touches[1] || line == self.size - 1];
            for (dx, dy) in [(1, 0), (-1, 0), (0, 1), (0, -1), (1, -1), (-1, 1)] {
                let (x, y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
                if x.max(y) < self.size && unseen[y * self.size + x].take() == Some(side) {
                    stack.push(y * self.size + x);
                }
            }
        }
        touches == [true; 2]
    }

    /// Black's first stone, while White may still take it over.
    fn stone_to_swap(&self) -> Option<usize> {
        let is_offered = self.allows_swap
            && self.side == Side::Second
            && self.cells.iter().flatten().eq([&Side::First]);
        is_offered.then(|| self.cells_of(Some(Side::First)).next())?
    }

    fn stones(&self) -> Stones {
        let size = Size { width: self.size as u8, height: self.size as u8 };
        Stones { size, owners: self.cells[..size.area()].into(), side: self.side }
    }
}

impl Rules for Hex {
    const ALTERNATES: bool = true;

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn outcome(&self) -> Option<Outcome> {
        self.winner.map(Outcome::Win)
    }

    fn moves(&self, visit: impl FnMut(Move)) {
        let swap = self.stone_to_swap().map(|_| SWAP);
        self.cells_of(None).map(|cell| cell as Move).chain(swap).for_each(visit);
    }

    fn play(&mut self, mv: Move) {
        let mut cell = usize::from(mv);
        // A swap turns Black's stone into White's, mirrored in the long diagonal.
        if let Some(stone) = self.stone_to_swap().filter(|_| mv == SWAP) {
            self.cells[stone] = None;
            cell = stone % self.size * self.size + stone / self.size;
        }
        self.cells[cell] = Some(self.side);
        self.winner = self.joins_edges(self.side, cell).then_some(self.side);
        self.side = !self.side;
    }

    fn move_name(&self, mv: Move) -> String {
        let Some(cell) = self.target_cell(mv) else { return "swap".into() };
        format!("{}{}", char::from(b'a' + (cell % self.size) as u8), cell / self.size + 1)
    }

    fn fen(&self) -> String {
        self.stones().fen()
    }

    fn read_fen(&self, text: &str) -> Result<Self, String> {
        let stones = Stones::read(text, self.stones().size).map_err(|error| error.to_string())?;
        let mut hex = Self { side: stones.side, ..self.clone() };
        hex.cells[..stones.owners.len()].copy_from_slice(&stones.owners);
        let has_won = |&side: &Side| hex.cells_of(Some(side)).any(|it| hex.joins_edges(side, it));
        Ok(Self { winner: Side::BOTH.into_iter().find(has_won), ..hex })
    }

    fn board(&self) -> Option<BoardView> {
        let chain = |side| self.cells_of(Some(side)).filter(move |&it| self.joins_edges(side, it));
        let winning = self.winner.into_iter().flat_map(chain);
        Some(self.stones().board().numbered_from_top().with_winning(winning))
    }

    fn target_cell(&self, mv: Move) -> Option<usize> {
        (mv != SWAP).then_some(mv.into())
    }

    /// With this bound, the solver knows how long a game can last.
    fn plies_left(&self) -> Option<u32> {
        let empty = self.cells_of(None).count();
        let may_swap =
            self.stone_to_swap().is_some() || self.allows_swap && empty == self.size * self.size;
        Some(empty as u32 + u32::from(may_swap))
    }

    fn set_option(&mut self, name: &str, value: &str) {
        if name == "Swap" {
            self.allows_swap = value == "true";
        }
    }

    fn notation(&self) -> &impl Notation<Self> {
        self
    }
}

impl Notation for Hex {
    /// GTP's clients set a position up by playing stones out of turn.
    fn with_turn(&self, side: Side) -> Option<Self> {
        (side != self.side).then(|| Self { side, ..self.clone() })
    }
}

fn main() -> std::process::ExitCode {
    let description = Description::new("hex")
        .sizes("[:N]", ["11", "7", "9", "13", "19"])
        .sides("Black", "White")
        .option(GameOption::check("Swap", false))
        .look(Look::Stones)
        .geometry(Geometry::hexagons().goals([Edge::Top, Edge::Bottom], [Edge::Left, Edge::Right]))
        .sgf(11)
        .gtp("Hex");
    Program::new().with(Game::with_size(description, 11, Hex::new)).run()
}

#[test]
fn the_rules_are_consistent() {
    for (size, allows_swap) in [(2, true), (5, false), (5, true)] {
        plyad::check(&Hex { allows_swap, ..Hex::new(size).unwrap() }).unwrap();
    }
}
