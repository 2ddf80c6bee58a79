// The hidden start of the examples in this folder: the game from the documentation of `Rules`.

use plyad::game::*;

#[derive(Clone, Hash)]
struct Pile {
    sticks: u16,
    side: Side,
}

const START: Pile = Pile { sticks: 11, side: Side::First };

macro_rules! six_methods {
    () => {
        fn side_to_move(&self) -> Side {
            self.side
        }
        fn outcome(&self) -> Option<Outcome> {
            (self.sticks == 0).then_some(Outcome::Win(!self.side))
        }
        fn moves(&self, visit: impl FnMut(Move)) {
            (1..=self.sticks.min(2)).for_each(visit)
        }
        fn play(&mut self, mv: Move) {
            *self = Pile { sticks: self.sticks - mv, side: !self.side }
        }
        fn move_name(&self, mv: Move) -> String {
            mv.to_string()
        }
        fn fen(&self) -> String {
            format!("{} {:?}", self.sticks, self.side)
        }
    };
}
