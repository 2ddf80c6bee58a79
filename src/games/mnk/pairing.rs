//! Pairing strategies (Hales and Jewett). If every window holds a pair of empty cells, and no cell is in
//! two pairs, the blocker answers a stone on one cell of a pair by taking the other.
//!
//! Neighbouring windows can share a pair, so they are gathered into *bundles*. Giving each bundle two
//! cells of its own is then a bipartite matching.

use std::ops::Range;

use super::Cells;
use crate::game::grid::bits;

/// Twice as many bundles as a board has pairs for, so that a shortfall can still be measured.
const MOST_BUNDLES: usize = 64;

/// How many more cells a pairing would need for the windows that lack these `gaps`, but at most `enough`.
/// Each line's windows must come together, in their order.
pub fn shortfall(gaps: &[Cells], enough: u32) -> u32 {
    Pairing::new(gaps).complete(enough)
}

/// A pairing that is being built.
#[derive(Clone)]
struct Pairing<'a> {
    gaps: &'a [Cells],
    /// Each bundle's first window and its last.
    bundles: [[u8; 2]; MOST_BUNDLES],
    /// The cells that are in every window of a bundle, and so can be its pair.
    cores: [Cells; MOST_BUNDLES],
    count: usize,
    /// The cells that are in pairs, and the bundle that each belongs to.
    taken: Cells,
    owners: [u8; 64],
}

impl<'a> Pairing<'a> {
    fn new(gaps: &'a [Cells]) -> Self {
        let (bundles, cores) = ([[0; 2]; MOST_BUNDLES], [0; MOST_BUNDLES]);
        Self { gaps, bundles, cores, count: 0, taken: 0, owners: [0; 64] }
    }

    /// Pairs off as many windows as it can, and returns the shortfall.
    fn complete(&mut self, enough: u32) -> u32 {
        let (mut first, mut shortfall) = (0, 0);
        while first < self.gaps.len() && shortfall < enough {
            // Windows that share two cells are on one line.
            let shares = |gaps: &&Cells| (self.gaps[first] & **gaps).count_ones() >= 2;
            let end = first + 1 + self.gaps[first + 1..].iter().take_while(shares).count();
            shortfall += self.add(first..end);
            first = end;
        }
        shortfall.min(enough)
    }

    /// Adds a bundle, and returns how many cells it has to go without.
    fn add(&mut self, windows: Range<usize>) -> u32 {
        let bundle = self.count;
        if bundle == MOST_BUNDLES {
            return 2;
        }
        self.count += 1;
        self.set(bundle, windows);
        let mut lacking = 0;
        for _ in 0..2 {
            let mut contested = 0;
            if !self.give_cell(bundle, &mut contested) {
                match self.make_room(bundle, contested) {
                    Some(split) if split == bundle => return 0,
                    Some(_) => {}
                    None => lacking += 1,
                }
            }
        }
        lacking
    }

    fn set(&mut self, bundle: usize, windows: Range<usize>) {
        self.bundles[bundle] = [windows.start as u8, windows.end as u8 - 1];
        self.cores[bundle] = self.gaps[windows.start] & self.gaps[windows.end - 1];
    }

    /// Finds one more cell for `bundle`, by an augmenting path: it may take another bundle's cell, if
    /// that one can then find another. The cells that were tried are added to `seen`.
    fn give_cell(&mut self, bundle: usize, seen: &mut Cells) -> bool {
        let (core, unseen) = (self.cores[bundle], self.cores[bundle] & !*seen);
        *seen |= core;
        let found = bits(core & !self.taken).next().or_else(|| {
            bits(unseen).find(|&cell| {
                let owner = usize::from(self.owners[cell]);
                owner != bundle && self.give_cell(owner, seen)
            })
        });
        if let Some(cell) = found {
            self.taken |= 1 << cell;
            self.owners[cell] = bundle as u8;
        }
        found.is_some()
    }

    /// Finds a cell for `needy` by splitting a bundle that wants the `contested` cells, and returns that
    /// bundle. Its halves need two pairs, but can use cells further out along their line.
    fn make_room(&mut self, needy: usize, contested: Cells) -> Option<usize> {
        let rivals = bits(contested).fold(1u64 << needy, |set, it| set | 1 << self.owners[it]);
        for rival in bits(if self.count < MOST_BUNDLES { rivals } else { 0 }) {
            let [first, last] = self.bundles[rival].map(usize::from);
            for middle in first..last {
                let gaps = self.gaps;
                let cores = gaps[first] & gaps[middle] | gaps[middle + 1] & gaps[last];
                if (cores & !contested).count_ones() < 3 {
                    continue;
                }
                let mut trial = self.clone();
                if trial.split(rival, middle) && (rival == needy || trial.give_cell(needy, &mut 0))
                {
                    *self = trial;
                    return Some(rival);
                }
            }
        }
        None
    }

    /// Ends `bundle` at the window `middle`, and makes another of the rest. Says whether both get pairs.
    fn split(&mut self, bundle: usize, middle: usize) -> bool {
        for cell in bits(self.cores[bundle] & self.taken) {
            self.taken ^= Cells::from(usize::from(self.owners[cell]) == bundle) << cell;
        }
        let ([first, last], rest) = (self.bundles[bundle].map(usize::from), self.count);
        self.count += 1;
        self.set(bundle, first..middle + 1);
        self.set(rest, middle + 1..last + 1);
        [bundle, bundle, rest, rest].into_iter().all(|it| self.give_cell(it, &mut 0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Random;
    use crate::game::grid::Size;
    use crate::games::mnk::windows::{Keep, Placement, Windows};

    #[test]
    fn with_no_shortfall_every_window_holds_a_pair() {
        let (mut random, mut paired, mut split) = (Random::new(0), 0, 0);
        for (width, height, k) in [(8, 8, 5), (9, 4, 4), (12, 5, 5), (5, 5, 3)].repeat(3000) {
            let size = Size { width, height };
            let mut stones =
                |count| (0..count).fold(0, |set, _| set | 1 << random.below(size.area()));
            let (own, blocked): (Cells, Cells) = (stones(5), stones(10));
            let placement = Placement::new(size, k).unwrap();
            let keep = [Keep::All, Keep::Undominated][random.below(2)];
            let windows = Windows::new(&placement, own & !blocked, blocked, keep);
            let mut pairing = Pairing::new(windows.gaps());
            if pairing.complete(1) > 0 {
                continue;
            }
            let mut pairs = [0; MOST_BUNDLES];
            bits(pairing.taken).for_each(|it| pairs[usize::from(pairing.owners[it])] |= 1 << it);
            assert_eq!(pairing.taken & (own | blocked), 0);
            for (cell, [across, up]) in size.cells().flat_map(|it| WAYS.map(|way| (it, way))) {
                let steps = 0..k as i32;
                let cells =
                    steps.map(|n| [i32::from(cell.x) + n * across, i32::from(cell.y) + n * up]);
                let inside =
                    cells.filter(|[x, y]| (0..width.into()).contains(x) && *y < height.into());
                let window: Cells = inside.map(|[x, y]| 1 << (y * i32::from(width) + x)).sum();
                let holds = |&pair: &Cells| pair.count_ones() == 2 && window & pair == pair;
                assert!(
                    window.count_ones() < k || window & blocked != 0 || pairs.iter().any(holds)
                );
            }
            paired += 1;
            split += usize::from(!pairing.bundles[..pairing.count].is_sorted());
        }
        assert!(paired > 500 && split > 50, "{paired} pairings, {split} with a split");
    }

    const WAYS: [[i32; 2]; 4] = [[1, 0], [0, 1], [1, 1], [-1, 1]];
}
