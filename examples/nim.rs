//! Nim, added to Plyad from outside. The players take turns to take any number of sticks from one
//! heap, and whoever takes the last stick wins. `b3` takes three from the second heap.
//!
//!     cargo run --example nim -- play nim
//!     echo startpos | cargo run --example nim -- solve nim

use plyad::{Outcome, Program, Rules, Side};

#[derive(Clone, Hash)]
struct Nim {
    heaps: [u8; 3],
    side: Side,
}

/// A move's number is 256 times its heap, plus the sticks that it takes.
impl Rules for Nim {
    fn side_to_move(&self) -> Side {
        self.side
    }

    fn outcome(&self) -> Option<Outcome> {
        (self.heaps == [0; 3]).then_some(Outcome::Win(!self.side))
    }

    fn moves(&self, mut visit: impl FnMut(u16)) {
        for (heap, &size) in (0..).zip(&self.heaps) {
            (1..=size).for_each(|sticks| visit(u16::from_be_bytes([heap, sticks])));
        }
    }

    fn play(&mut self, mv: u16) {
        let [heap, sticks] = mv.to_be_bytes();
        self.heaps[usize::from(heap)] -= sticks;
        self.side = !self.side;
    }

    fn move_name(&self, mv: u16) -> String {
        let [heap, sticks] = mv.to_be_bytes();
        format!("{}{sticks}", char::from(b'a' + heap))
    }

    fn fen(&self) -> String {
        let [a, b, c] = self.heaps;
        format!("{a}/{b}/{c} {}", if self.side == Side::First { 'x' } else { 'o' })
    }

    fn read_fen(&self, text: &str) -> Result<Self, String> {
        let (heaps, side) = match text.split_once(' ') {
            Some((heaps, "x")) => (heaps, Side::First),
            Some((heaps, "o")) => (heaps, Side::Second),
            _ => return Err("expected the heaps, and then x or o".into()),
        };
        let sizes: Option<Vec<u8>> = heaps.split('/').map(|size| size.parse::<u8>().ok()).collect();
        let heaps = sizes.and_then(|sizes| sizes.try_into().ok());
        Ok(Self { heaps: heaps.ok_or("expected three heaps of 0 to 255, as in 3/4/5")?, side })
    }

    // The rest is optional: a picture for `play` and `tree`, and what makes the solver fast.

    fn diagram(&self) -> Vec<String> {
        let row = |(name, size): (char, u8)| format!("{name} {}", "|".repeat(size.into()));
        ('a'..).zip(self.heaps).map(row).collect()
    }

    fn plies_left(&self) -> Option<u32> {
        Some(self.heaps.into_iter().map(u32::from).sum())
    }

    fn key(&self) -> Option<u64> {
        let mut heaps = self.heaps;
        heaps.sort_unstable();
        Some(heaps.into_iter().fold(0, |key, size| key << 8 | u64::from(size)))
    }
}

fn main() -> std::process::ExitCode {
    Program::new().game("nim", Nim { heaps: [3, 4, 5], side: Side::First }).run()
}
