//! Clobber, the game of the tutorial in `docs/training.md`.

use plyad::{BoardView, Outcome, Program, Rules, Side};

/// A stone steps onto an enemy beside it, and takes it. Whoever cannot move loses.
#[derive(Clone, Hash)]
pub struct Clobber {
    /// Six rows of six: `x` for the first player, `o` for the second, and `.` for nobody.
    cells: [char; 36],
    side: Side,
}

/// The stones alternate, like the squares of a chessboard.
pub fn start() -> Clobber {
    let cells = std::array::from_fn(|cell| ['x', 'o'][(cell / 6 + cell % 6) % 2]);
    Clobber { cells, side: Side::First }
}

impl Rules for Clobber {
    fn side_to_move(&self) -> Side {
        self.side
    }

    fn outcome(&self) -> Option<Outcome> {
        let mut can_move = false;
        self.moves(|_| can_move = true);
        (!can_move).then_some(Outcome::Win(!self.side))
    }

    /// A move is 36 times the cell that it leaves, plus the cell that it takes.
    fn moves(&self, mut visit: impl FnMut(u16)) {
        let across = (0..36).filter(|cell| cell % 6 < 5).map(|cell| [cell, cell + 1]);
        for [a, b] in across.chain((0..30).map(|cell| [cell, cell + 6])) {
            if matches!([self.cells[a], self.cells[b]], ['x', 'o'] | ['o', 'x']) {
                let [from, to] = if self.cells[a] == self.side.letter() { [a, b] } else { [b, a] };
                visit((36 * from + to) as u16);
            }
        }
    }

    fn play(&mut self, mv: u16) {
        self.cells[usize::from(mv % 36)] = self.side.letter();
        self.cells[usize::from(mv / 36)] = '.';
        self.side = !self.side;
    }

    fn move_name(&self, mv: u16) -> String {
        let name = |cell: u16| format!("{}{}", char::from(b'a' + (cell % 6) as u8), 6 - cell / 6);
        name(mv / 36) + &name(mv % 36)
    }

    fn fen(&self) -> String {
        format!("{} {}", String::from_iter(self.cells), self.side.letter())
    }

    fn board(&self) -> Option<BoardView> {
        Some(BoardView::new(6, self.cells))
    }
}

fn main() -> std::process::ExitCode {
    Program::new().game("clobber", start()).run()
}

#[test]
fn the_rules_are_consistent() {
    plyad::check(&start()).unwrap();
}
