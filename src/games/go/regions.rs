//! The chains and the groups that Go's network pools over.

use super::board::{Board, NOWHERE, POINTS, PerPoint, Point};
use crate::game::Regions;

/// A number for each point.
type Marks = [u16; POINTS];

const BLACK: u16 = 1;
const WHITE: u16 = 2;
const EMPTY: u16 = 4;
/// So many points in a row, from the first on the board, take in all of any board.
const SPAN: usize = 384;

/// The `marks` of the neighbours in one direction, for the [`SPAN`].
fn shifted(marks: &Marks, stride: usize, dx: isize, dy: isize) -> &[u16; SPAN] {
    let first = (stride + 1).wrapping_add_signed(dy * stride as isize + dx);
    marks[first..].first_chunk().expect("there are more points than the span")
}

/// Disjoint sets of chains. Each head points towards the one that stands for its set.
struct Sets(PerPoint<Point>);

impl Sets {
    fn find(&mut self, mut head: Point) -> Point {
        while self.0[head] != head {
            self.0[head] = self.0[self.0[head]];
            head = self.0[head];
        }
        head
    }

    fn join(&mut self, a: Point, b: Point) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b);
    }
}

impl Board {
    /// Each point's chain, if that has two stones or more, and its group, in reading order. A group is
    /// some stones, the liberties that no enemy touches, and what those or a diagonal move link them to.
    pub fn regions(&self) -> Vec<Regions> {
        // These loops are over whole arrays and have no branches, so that they vectorise.
        let stride = usize::from(self.stride());
        let stones: Marks =
            std::array::from_fn(|it| [BLACK, WHITE, EMPTY, 0][self.at(it as Point) as usize]);
        let chains: Marks = std::array::from_fn(|it| self.head(it as Point));
        let around =
            |marks| [-1, 0, 1].map(|dy| [-1, 0, 1].map(|dx| shifted(marks, stride, dx, dy)));

        // Each stone and each such liberty gets its colour, and the head of a chain in its group.
        let (mut colours, mut heads) = ([0; POINTS], [NOWHERE; POINTS]);
        let (near, near_chains) = (around(&stones), around(&chains));
        let own = colours[stride + 1..][..SPAN].iter_mut().zip(&mut heads[stride + 1..]);
        for (index, (colour, head)) in own.enumerate() {
            let beside = |it: &[[&[u16; SPAN]; 3]; 3]| {
                [it[0][1][index], it[1][0][index], it[1][2][index], it[2][1][index]]
            };
            let ([a, b, c, d], here) = (beside(&near), near[1][1][index]);
            let touched = (a | b | c | d) & !EMPTY;
            let is_liberty = (here == EMPTY) & (touched != BLACK | WHITE);
            let [a, b, c, d] = beside(&near_chains);
            *colour = if is_liberty { touched } else { here & !EMPTY };
            *head = if is_liberty { a.max(b).max(c.max(d)) } else { near_chains[1][1][index] };
        }

        // A point has a bit for each later neighbour whose chain its own is linked to.
        let (mut ways, near_colours, near_heads) =
            ([0u16; POINTS], around(&colours), around(&heads));
        for (index, ways) in ways[stride + 1..][..SPAN].iter_mut().enumerate() {
            let is_mate = |y: usize, x: usize| {
                (near_colours[y][x][index] == near_colours[1][1][index])
                    & (near_heads[y][x][index] != near_heads[1][1][index])
            };
            let is_open = |x: usize| {
                (near[2][x][index] | near[1][1][index] < EMPTY)
                    & (near[1][x][index] & near[2][1][index] == EMPTY)
            };
            *ways = u16::from(is_mate(1, 2))
                | u16::from(is_mate(2, 0) & is_open(0)) << 1
                | u16::from(is_mate(2, 1)) << 2
                | u16::from(is_mate(2, 2) & is_open(2)) << 3;
        }
        let (heads, steps) =
            (PerPoint(heads), [1, self.stride() - 1, self.stride(), self.stride() + 1]);
        let (mut links, mut count) = ([[NOWHERE; 2]; 4 * POINTS], 0);
        for point in self.select(|it| ways[usize::from(it)] != 0) {
            for (bit, step) in steps.into_iter().enumerate() {
                links[count] = [heads[point], heads[point + step]];
                count += usize::from(ways[usize::from(point)] >> bit & 1);
            }
        }
        let mut sets = Sets(PerPoint(std::array::from_fn(|it| it as Point)));
        links[..count].iter().for_each(|&[a, b]| sets.join(a, b));

        // A lone stone is a group only if it has such a liberty, or a link.
        let mut is_shared = PerPoint([false; POINTS]);
        self.empties().iter().for_each(|&it| is_shared[heads[it]] = true);
        links[..count].as_flattened().iter().for_each(|&it| is_shared[it] = true);
        let (mut numbers, mut last) = (PerPoint([[0; 2]; POINTS]), [0u8; 2]);
        for &head in &self.head_list() {
            let (first, is_long) = (sets.find(head), self.chain_size(head) > 1);
            let is_new = [is_long, (first == head) & (is_long | is_shared[head])].map(u8::from);
            last = [last[0] + is_new[0], last[1] + is_new[1]];
            numbers[head] = [last[0] * is_new[0], last[1] * is_new[1]];
            numbers[head][1] = numbers[first][1];
        }
        self.map_in_reading_order(|it| [numbers[self.head(it)][0], numbers[heads[it]][1]])
    }
}

#[cfg(test)]
mod tests {
    use crate::game::{Planes, Regions, Rules};
    use crate::games::Go;

    #[test]
    fn a_group_takes_in_the_liberties_that_no_enemy_touches() {
        let fen = "xx1o1/3o1/2x2/5/4x x";
        let game = Go::new(5).unwrap().read_fen(fen).unwrap();
        let regions = game.regions();
        let mates = |partition: usize, cell: usize| {
            let is_mate =
                |it: &Regions| it[partition] > 0 && it[partition] == regions[cell][partition];
            String::from_iter(regions.iter().map(|it| if is_mate(it) { '#' } else { '.' }))
        };
        assert_eq!(mates(0, 0), ["##...", ".....", ".....", ".....", "....."].concat());
        assert_eq!(mates(0, 12), ".".repeat(25));
        assert_eq!(mates(1, 0), ["##...", "##...", ".##..", "..#..", "....."].concat());
        assert_eq!(mates(1, 3), ["...##", "...##", ".....", ".....", "....."].concat());
    }
}
