//! Who plays whom, and when.

use crate::game::Side;

/// One game of a match.
#[derive(Clone, Copy)]
pub struct Fixture {
    /// From 0, among all the games.
    pub serial: usize,
    /// The index of its pairing, and that pairing's engines.
    pub pairing: usize,
    pub engines: [usize; 2],
    /// From 0, among the games of its pairing. Games 2N and 2N + 1 share an opening.
    pub number: usize,
}

impl Fixture {
    /// Which of the two engines plays `side`.
    pub fn seat(self, side: Side) -> usize {
        (side.index() + self.number) % 2
    }

    pub fn engine(self, side: Side) -> usize {
        self.engines[self.seat(side)]
    }
}

/// Every two of so many `engines`.
pub fn pairings(engines: usize) -> Vec<[usize; 2]> {
    (0..engines).flat_map(|first| (first + 1..engines).map(move |second| [first, second])).collect()
}

/// All pairings play an opening before any plays the next, so a match that is cut short is fair.
pub fn fixtures(engines: usize, games: usize) -> impl Iterator<Item = Fixture> {
    let round = move |opening: usize| {
        pairings(engines).into_iter().enumerate().flat_map(move |(pairing, engines)| {
            (2 * opening..games.min(2 * opening + 2)).map(move |number| (pairing, engines, number))
        })
    };
    let all = (0..games.div_ceil(2)).flat_map(round).enumerate();
    all.map(|(serial, (pairing, engines, number))| Fixture { serial, pairing, engines, number })
}
