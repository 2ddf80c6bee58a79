//! Kalah, which has extra turns and is played for the margin. A move sows the seeds of one of your
//! six pits, `1` to `6`, one by one towards your store and beyond. If the last lands in your store,
//! you move again. If it lands in an empty pit of yours, it captures the seeds opposite.
//!
//!     cargo run --release --example kalah -- play kalah
//!     echo '0/0/3/1/2/1/14/2/0/4/0/1/5/15 x' | cargo run --example kalah -- solve kalah --margin

use plyad::{Features, Outcome, Program, Rules, Shortcuts, Side};

/// The mover's six pits and store, and then the opponent's.
#[derive(Clone, Hash)]
struct Kalah {
    seeds: [u8; 14],
    side: Side,
}

const STORE: usize = 6;

impl Kalah {
    fn is_over(&self) -> bool {
        self.seeds[..STORE] == [0; 6] || self.seeds[7..13] == [0; 6]
    }

    /// The same seeds, as the first player sees them, or back again.
    fn turned_for_first(&self) -> [u8; 14] {
        let mut seeds = self.seeds;
        seeds.rotate_left(if self.side == Side::First { 0 } else { 7 });
        seeds
    }
}

impl Rules for Kalah {
    const SHORTCUTS: Shortcuts = Shortcuts::NONE.late_move_reductions();
    const FEATURES: usize = 12 * 16;

    fn side_to_move(&self) -> Side {
        self.side
    }

    fn outcome(&self) -> Option<Outcome> {
        self.margin().filter(|_| self.is_over()).map(|margin| match margin {
            0 => Outcome::Draw,
            _ => Outcome::Win(if margin > 0 { self.side } else { !self.side }),
        })
    }

    fn moves(&self, visit: impl FnMut(u16)) {
        (0..6).filter(|&pit| self.seeds[usize::from(pit)] > 0).for_each(visit);
    }

    fn play(&mut self, mv: u16) {
        let (seeds, mut pit) = (&mut self.seeds, usize::from(mv));
        for _ in 0..std::mem::take(&mut seeds[pit]) {
            pit = (pit + 1) % 13;
            seeds[pit] += 1;
        }
        if pit < STORE && seeds[pit] == 1 && seeds[12 - pit] > 0 {
            seeds[STORE] += std::mem::take(&mut seeds[pit]) + std::mem::take(&mut seeds[12 - pit]);
        }
        // For an extra turn, the side to move simply stays.
        if pit != STORE {
            seeds.rotate_left(7);
            self.side = !self.side;
        }
    }

    fn move_name(&self, mv: u16) -> String {
        (mv + 1).to_string()
    }

    fn fen(&self) -> String {
        let seeds = self.turned_for_first().map(|count| count.to_string()).join("/");
        format!("{seeds} {}", if self.side == Side::First { 'x' } else { 'o' })
    }

    fn read_fen(&self, text: &str) -> Result<Self, String> {
        let (seeds, side) =
            text.split_once(' ').filter(|it| matches!(it.1, "x" | "o")).ok_or("expected x or o")?;
        let seeds: Option<Vec<u8>> =
            seeds.split('/').map(|count| count.parse::<u8>().ok()).collect();
        let seeds = seeds.filter(|it| it.iter().map(|&count| u32::from(count)).sum::<u32>() < 128);
        let seeds = seeds
            .and_then(|it| it.try_into().ok())
            .ok_or("expected 14 counts, of under 128 in all")?;
        let side = if side == "x" { Side::First } else { Side::Second };
        Ok(Self { seeds: Self { seeds, side }.turned_for_first(), side })
    }

    fn diagram(&self) -> Vec<String> {
        let seeds = self.turned_for_first().map(|count| format!("{count:3}"));
        let top: String = seeds[7..13].iter().rev().map(String::as_str).collect();
        vec![
            format!("   {top}"),
            format!("{}{:18}{}", seeds[13], "", seeds[STORE]),
            format!("   {}", seeds[..STORE].concat()),
        ]
    }

    /// The lead in the stores. At the end, each side also keeps the seeds in its pits.
    fn margin(&self) -> Option<i32> {
        let first = if self.is_over() { 0 } else { STORE };
        Some(
            (first..=STORE)
                .map(|pit| i32::from(self.seeds[pit]) - i32::from(self.seeds[pit + 7]))
                .sum(),
        )
    }

    /// Moves that earn an extra turn come first.
    fn order(&self, mv: u16) -> i32 {
        100 * i32::from(u16::from(self.seeds[usize::from(mv)]) + mv == 6) + i32::from(mv)
    }

    /// For `plyad train`: the seeds in each pit, up to 15.
    fn features(&self, features: &mut Features) {
        let pits = self.seeds[..STORE].iter().chain(&self.seeds[7..13]);
        pits.enumerate()
            .for_each(|(pit, &count)| features.insert(16 * pit + usize::from(count.min(15))));
    }

    fn wide_key(&self) -> Option<u128> {
        Some(self.seeds.iter().fold(0, |key, &count| key << 8 | u128::from(count)))
    }
}

fn main() -> std::process::ExitCode {
    let start = Kalah { seeds: [4, 4, 4, 4, 4, 4, 0, 4, 4, 4, 4, 4, 4, 0], side: Side::First };
    Program::new().game("kalah", start).run()
}
