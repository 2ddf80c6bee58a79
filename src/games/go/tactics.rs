//! Local questions about a board: eyes, real liberties, ataris and ladders.

use super::board::{Board, Content, NOWHERE, Point};
use crate::game::Side;

/// A set of at most `N` points. Insertions into a full set are ignored.
#[derive(Clone, Copy)]
pub struct Few<const N: usize> {
    points: [Point; N],
    len: usize,
}

impl<const N: usize> Few<N> {
    pub fn new() -> Self {
        Self { points: [NOWHERE; N], len: 0 }
    }

    pub fn insert(&mut self, point: Point) {
        if self.len < N && !self.points.contains(&point) {
            self.points[self.len] = point;
            self.len += 1;
        }
    }
}

impl<const N: usize> std::ops::Deref for Few<N> {
    type Target = [Point];

    fn deref(&self) -> &[Point] {
        &self.points[..self.len]
    }
}

/// The most moves read in one ladder.
const LADDER_EFFORT: u32 = 160;

impl Board {
    pub fn count(&self, points: [Point; 4], content: Content) -> u32 {
        let is = |index: usize| u32::from(self.at(points[index]) == content);
        is(0) + is(1) + is(2) + is(3)
    }

    /// The head of each chain of `colour` beside `point`, once.
    pub fn chains_beside(
        &self,
        point: Point,
        colour: Content,
    ) -> impl Iterator<Item = Point> + use<> {
        let mut heads = Few::<4>::new();
        for next in self.beside(point) {
            if self.at(next) == colour {
                heads.insert(self.head(next));
            }
        }
        heads.points.into_iter().take(heads.len)
    }

    /// Whether `point` is walled in by `side`, with too few enemies on its diagonals to be false.
    pub fn is_eye(&self, side: Side, point: Point) -> bool {
        let (beside, diagonal) = (self.beside(point), self.diagonal(point));
        let edges = self.count(beside, Content::Edge);
        edges + self.count(beside, side.into()) == 4
            && self.count(diagonal, (!side).into()) + edges.min(1) < 2
    }

    /// Adds the liberties of the chain of `stone`, other than `except`, until `found` is full.
    fn gather<const N: usize>(&self, stone: Point, except: Point, found: &mut Few<N>) {
        for stone in self.chain(stone) {
            for next in self.beside(stone) {
                if self.at(next) == Content::Empty && next != except {
                    found.insert(next);
                }
            }
            if found.len == N {
                return;
            }
        }
    }

    /// The first `N` liberties of the chain of `stone`.
    pub fn breath<const N: usize>(&self, stone: Point) -> Few<N> {
        let mut found = Few::new();
        self.gather(stone, NOWHERE, &mut found);
        found
    }

    /// The liberties of the chain of `stone`, if it has just two.
    pub fn two_liberties(&self, stone: Point) -> Option<[Point; 2]> {
        if self.liberties(stone).count() > 5 {
            return None;
        }
        (*self.breath::<3>(stone)).try_into().ok()
    }

    /// How many liberties, up to `N`, a stone on `point` would have. Capturing several stones gives two.
    pub fn liberties_after<const N: usize>(&self, side: Side, point: Point) -> usize {
        let beside = self.beside(point);
        if self.count(beside, Content::Empty) as usize >= N {
            return N;
        }
        let (mut found, mut extra) = (Few::<N>::new(), 0);
        for next in beside {
            let is_taken = self.at(next) == (!side).into() && self.is_atari(next);
            if is_taken || self.at(next) == Content::Empty {
                found.insert(next);
                extra += usize::from(is_taken && self.chain_size(next) > 1);
            }
        }
        for next in beside {
            if found.len < N && self.at(next) == side.into() && !self.is_atari(next) {
                self.gather(next, point, &mut found);
            }
        }
        (found.len + extra).min(N)
    }

    /// Whether a stone on `point` would leave its chain in atari. Taking a ko does not count.
    #[inline(always)]
    pub fn is_self_atari(&self, side: Side, point: Point) -> bool {
        self.liberties_after::<2>(side, point) < 2
            && (self.size_after(side, point) > 1 || self.captures(side, point) == 0)
    }

    /// The size of the chain that a stone on `point` would be part of.
    pub fn size_after(&self, side: Side, point: Point) -> u16 {
        1 + self.chains_beside(point, side.into()).map(|head| self.chain_size(head)).sum::<u16>()
    }

    /// Whether the chain that a stone on `point` would be part of, once taken, leaves room for only
    /// one eye. Giving up any other chain kills nothing, and would break a seki.
    pub fn makes_dead_shape(&self, side: Side, point: Point) -> bool {
        let size = u32::from(self.size_after(side, point));
        if size > 6 {
            return false;
        }
        let stones = || {
            self.chains_beside(point, side.into()).flat_map(|head| self.chain(head)).chain([point])
        };
        if size == 4 && self.is_bent_four(stones()) {
            return true;
        }
        let links = |stone| {
            self.count(self.beside(stone), side.into())
                + u32::from(self.beside(stone).contains(&point))
        };
        let (most, sum) =
            stones().map(links).fold((0, 0), |(most, sum), links| (links.max(most), sum + links));
        // One stone must touch all the others, except the far corner of a square.
        let has_square = sum >= 2 * size;
        most + u32::from(has_square) + 1 >= size
    }

    /// Whether four joined `points` bend round a corner of the board. As an eye they come to a ko,
    /// which the attacker can start when it suits.
    pub fn is_bent_four(&self, points: impl Iterator<Item = Point>) -> bool {
        let mut four = Few::<4>::new();
        points.for_each(|point| four.insert(point));
        let edges = |&point: &Point| self.count(self.beside(point), Content::Edge);
        let bends = |point: &Point| {
            edges(point) == 2
                && self.beside(*point).iter().filter(|it| four.contains(it)).count() == 2
        };
        four.iter().all(|point| edges(point) > 0) && four.iter().any(bends)
    }

    /// The number of stones that a stone on `point` would capture.
    pub fn captures(&self, side: Side, point: Point) -> u16 {
        let taken = self.chains_beside(point, (!side).into()).filter(|&head| self.is_atari(head));
        taken.map(|head| self.chain_size(head)).sum()
    }

    /// Calls `visit` with each point where `side` could take a chain that touches that of `stone`.
    #[inline(always)]
    pub fn counter_captures(&self, side: Side, stone: Point, mut visit: impl FnMut(Point)) {
        for stone in self.chain(stone) {
            for next in self.beside(stone) {
                if self.at(next) == (!side).into() && self.is_atari(next) {
                    visit(self.liberties(next).last());
                }
            }
        }
    }

    /// Whether a chain that runs to `way_out`, once its other liberty is filled, has at most two liberties.
    pub fn is_cramped(&self, side: Side, way_out: Point) -> bool {
        self.liberties_after::<4>(side, way_out) < 4
    }

    /// Whether the chain of `side` on `stone` is lost in a ladder once `mover` has played `point`:
    /// the owner running, or the other side giving atari.
    pub fn dies_in_ladder(&self, side: Side, stone: Point, mover: Side, point: Point) -> bool {
        self.clone().ladder(side, stone, mover, point, &mut { LADDER_EFFORT })
    }

    fn ladder(
        &mut self,
        side: Side,
        stone: Point,
        mut mover: Side,
        mut point: Point,
        effort: &mut u32,
    ) -> bool {
        loop {
            if *effort == 0 || !self.allows(mover, point) {
                return *effort > 0 && mover == side;
            }
            *effort -= 1;
            self.play(mover, point, |_| {});
            mover = !mover;
            if mover == side {
                let mut can_capture = false;
                self.counter_captures(side, stone, |_| can_capture = true);
                if can_capture {
                    return false;
                }
                point = self.liberties(stone).last();
                continue;
            }
            let [a, b] = match *self.breath::<3>(stone) {
                [a, b] => [a, b],
                ref others => return others.len() < 2,
            };
            point = match [b, a].map(|way_out| self.is_cramped(side, way_out)) {
                [false, false] => return false,
                [true, true] if self.clone().ladder(side, stone, mover, a, effort) => return true,
                [_, true] => b,
                [true, false] => a,
            };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ladder_runs_across_the_board_unless_a_stone_breaks_it() {
        for (breaker, dies) in [(None, true), (Some((15, 15)), false), (Some((15, 3)), true)] {
            // . x . .
            // x o . .   White runs to the right, and is driven up the diagonal.
            // . x x .
            let mut board = Board::new(19);
            let black = [(2, 3), (1, 2), (2, 1), (3, 1)].map(|place| (Side::First, place));
            let white = [Some((2, 2)), breaker].into_iter().flatten().map(|p| (Side::Second, p));
            for (side, (x, y)) in black.into_iter().chain(white) {
                board.play(side, board.point(x, y), |_| {});
            }
            let (stone, way_out) = (board.point(2, 2), board.point(3, 2));
            assert_eq!(board.dies_in_ladder(Side::Second, stone, Side::Second, way_out), dies);
        }
    }
}
