//! A board built for playouts: chains and their liberties are kept up move by move.
//!
//! A chain counts *pseudo-liberties*: an empty point once for each of its stones beside it. Their
//! count, sum and sum of squares tell without a search whether they are all the same point.

use std::ops::{Index, IndexMut};

use crate::game::{Side, scramble};

/// An index into the board. Rows are one point longer than the board, and that point is the edge.
pub type Point = u16;

/// An off-board corner, which stands for no point.
pub const NOWHERE: Point = 0;
/// An upper bound on the index of a point.
pub const POINTS: usize = 512;

/// What is on a point. The 3x3 shape codes depend on this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Content {
    Black,
    White,
    Empty,
    Edge,
}

impl From<Side> for Content {
    fn from(side: Side) -> Self {
        if side == Side::First { Self::Black } else { Self::White }
    }
}

/// A value for each point. Indices wrap, which spares the bounds checks.
#[derive(Clone, Debug)]
pub struct PerPoint<T>(pub [T; POINTS]);

impl<T> Index<Point> for PerPoint<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        &self.0[usize::from(point) % POINTS]
    }
}

impl<T> IndexMut<Point> for PerPoint<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        &mut self.0[usize::from(point) % POINTS]
    }
}

/// The pseudo-liberties of a chain, in one word so that one addition changes all three numbers:
/// the count in 12 bits, the sum in 20, and the sum of squares in 32.
#[derive(Clone, Copy, Debug, Default)]
pub struct Liberties(u64);

impl Liberties {
    fn of(point: Point) -> u64 {
        let point = u64::from(point);
        1 | point << 12 | (point * point) << 32
    }

    pub fn count(self) -> u32 {
        self.0 as u32 & 0xfff
    }

    fn sum(self) -> u32 {
        self.0 as u32 >> 12
    }

    /// Whether all the pseudo-liberties are one point: only then does the mean squared equal the mean square.
    pub fn is_atari(self) -> bool {
        u64::from(self.count()) * (self.0 >> 32) == u64::from(self.sum()).pow(2)
    }

    /// The only liberty of a chain in atari.
    pub fn last(self) -> Point {
        (self.sum() / self.count().max(1)) as Point
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Link {
    /// The stone that represents this stone's chain, or `NOWHERE` for a point without a stone.
    head: Point,
    /// The chain's next stone, in a ring. For an empty point, its index in `empties`.
    next: Point,
    /// For a head, the number of stones in the chain.
    stones: u16,
}

#[derive(Debug)]
pub struct Board {
    pub size: u16,
    contents: PerPoint<Content>,
    links: PerPoint<Link>,
    /// Each chain's liberties, stored at its head. `NOWHERE` absorbs the updates for points with no chain.
    liberties: PerPoint<Liberties>,
    empties: PerPoint<Point>,
    empty_count: u16,
    /// Black's stones less White's.
    pub stone_lead: i16,
    /// The ko point, where the next move may not retake.
    pub ko: Point,
}

impl Clone for Board {
    fn clone(&self) -> Self {
        let Self { contents, links, liberties, empties, .. } = self;
        let (contents, links) = (contents.clone(), links.clone());
        Self { contents, links, liberties: liberties.clone(), empties: empties.clone(), ..*self }
    }

    /// Copies only the part that is in use. The boards are of one size.
    fn clone_from(&mut self, source: &Self) {
        debug_assert_eq!(self.size, source.size);
        let used = usize::from(source.stride() * source.stride()) + 1;
        self.contents.0[..used].copy_from_slice(&source.contents.0[..used]);
        self.links.0[..used].copy_from_slice(&source.links.0[..used]);
        self.liberties.0[..used].copy_from_slice(&source.liberties.0[..used]);
        self.empties.0[..used].copy_from_slice(&source.empties.0[..used]);
        (self.empty_count, self.stone_lead, self.ko) =
            (source.empty_count, source.stone_lead, source.ko);
    }
}

/// What a stone adds to a position's hash.
pub fn stone_hash(side: Side, point: Point) -> u64 {
    scramble(u64::from(point) << 1 | side as u64)
}

impl Board {
    pub fn new(size: u16) -> Self {
        let mut board = Self {
            size,
            contents: PerPoint([Content::Edge; POINTS]),
            links: PerPoint([Link::default(); POINTS]),
            liberties: PerPoint([Liberties::default(); POINTS]),
            empties: PerPoint([NOWHERE; POINTS]),
            empty_count: 0,
            stone_lead: 0,
            ko: NOWHERE,
        };
        board.points().for_each(|point| board.make_empty(point));
        board
    }

    pub fn stride(&self) -> u16 {
        self.size + 1
    }

    /// The point in column `x` and row `y`, from 0.
    pub fn point(&self, x: u16, y: u16) -> Point {
        (y + 1) * self.stride() + x + 1
    }

    pub fn coordinates(&self, point: Point) -> (u16, u16) {
        ((point - 1) % self.stride(), (point - 1) / self.stride() - 1)
    }

    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let (size, stride) = (self.size, self.stride());
        (1..size + 1).flat_map(move |y| y * stride + 1..y * stride + 1 + size)
    }

    /// The `value` of each point, from the top left.
    pub fn map_in_reading_order<T>(&self, mut value: impl FnMut(Point) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(usize::from(self.size).pow(2));
        for first in (0..self.size).rev().map(|y| self.point(0, y)) {
            values.extend((first..first + self.size).map(&mut value));
        }
        values
    }

    pub fn beside(&self, point: Point) -> [Point; 4] {
        [point - self.stride(), point - 1, point + 1, point + self.stride()]
    }

    pub fn diagonal(&self, point: Point) -> [Point; 4] {
        let (below, above) = (point - self.stride(), point + self.stride());
        [below - 1, below + 1, above - 1, above + 1]
    }

    pub fn at(&self, point: Point) -> Content {
        self.contents[point]
    }

    /// The empty points, in no order.
    pub fn empties(&self) -> &[Point] {
        &self.empties.0[..usize::from(self.empty_count)]
    }

    /// Swaps two places in the list of empty points.
    pub fn swap_empties(&mut self, a: u16, b: u16) {
        let (first, second) = (self.empties[a], self.empties[b]);
        (self.empties[a], self.links[second].next) = (second, a);
        (self.empties[b], self.links[first].next) = (first, b);
    }

    /// The stone that stands for the chain of `stone`.
    pub fn head(&self, stone: Point) -> Point {
        self.links[stone].head
    }

    /// The stone that stands for each chain.
    pub fn heads(&self) -> impl Iterator<Item = Point> {
        (self.stride()..self.stride().pow(2)).filter(|&point| self.head(point) == point)
    }

    /// The same, as a list.
    pub fn head_list(&self) -> Vec<Point> {
        self.select(|point| self.head(point) == point)
    }

    /// The points that are `wanted`, in order. It has no branch that depends on them, so it is quick.
    #[inline]
    pub fn select(&self, wanted: impl Fn(Point) -> bool) -> Vec<Point> {
        let (mut points, mut count) = (PerPoint([NOWHERE; POINTS]), 0);
        for point in self.stride()..self.stride().pow(2) {
            points[count] = point;
            count += Point::from(wanted(point));
        }
        points.0[..usize::from(count)].into()
    }

    pub fn liberties(&self, stone: Point) -> Liberties {
        self.liberties[self.head(stone)]
    }

    pub fn chain_size(&self, stone: Point) -> u16 {
        self.links[self.head(stone)].stones
    }

    /// The stones of the chain of `stone`.
    pub fn chain(&self, stone: Point) -> impl Iterator<Item = Point> {
        std::iter::successors(Some(stone), move |&last| {
            Some(self.links[last].next).filter(|&next| next != stone)
        })
    }

    /// Whether a stone on the empty `point` is neither suicide nor the retaking of a ko.
    pub fn allows(&self, side: Side, point: Point) -> bool {
        let mut breathes = false;
        for next in self.beside(point) {
            let (content, is_atari) = (self.at(next), self.is_atari(next));
            breathes |= (content == Content::Empty)
                | ((content == side.into()) & !is_atari)
                | ((content == (!side).into()) & is_atari);
        }
        breathes & (point != self.ko)
    }

    /// Whether the chain of `stone` has one liberty. For other points the answer means nothing.
    pub fn is_atari(&self, stone: Point) -> bool {
        self.liberties(stone).is_atari()
    }

    /// Plays a stone that the board allows, and calls `captured` with each stone that it captures.
    #[inline(always)]
    pub fn play(&mut self, side: Side, point: Point, mut captured: impl FnMut(Point)) {
        let empties_before = self.empty_count;
        self.empty_count -= 1;
        let (place, last) = (self.links[point].next, self.empties[self.empty_count]);
        (self.empties[place], self.links[last].next) = (last, place);
        self.contents[point] = side.into();
        self.links[point] = Link { head: point, next: point, stones: 1 };
        self.stone_lead += 1 - 2 * side as i16;

        // This loop is branchless, as its branches could not be predicted.
        let (mut liberties, mut friends, mut doomed) = (0, 0u8, 0u8);
        let beside = self.beside(point);
        for (index, next) in beside.into_iter().enumerate() {
            let (content, head) = (self.at(next), self.head(next));
            liberties += Liberties::of(next) * u64::from(content == Content::Empty);
            let left = self.liberties[head].0.wrapping_sub(Liberties::of(point));
            self.liberties[head].0 = left;
            friends |= u8::from(content == side.into()) << index;
            doomed |= u8::from((content == (!side).into()) & (left == 0)) << index;
        }
        self.liberties[NOWHERE].0 = 0;
        self.liberties[point].0 = liberties;
        while friends != 0 {
            self.join(self.head(point), self.head(beside[friends.trailing_zeros() as usize % 4]));
            friends &= friends - 1;
        }
        self.ko = NOWHERE;
        while doomed != 0 {
            self.remove(!side, beside[doomed.trailing_zeros() as usize % 4], &mut captured);
            doomed &= doomed - 1;
            let is_ko =
                self.empty_count == empties_before && self.chain_size(point) == 1 && liberties == 0;
            self.ko = if is_ko { self.empties[self.empty_count - 1] } else { NOWHERE };
        }
    }

    fn join(&mut self, a: Point, b: Point) {
        if a == b {
            return;
        }
        let (head, other) =
            if self.links[a].stones > self.links[b].stones { (a, b) } else { (b, a) };
        self.liberties[head].0 += self.liberties[other].0;
        self.links[head].stones += self.links[other].stones;
        let mut stone = other;
        while self.links[stone].head != head {
            self.links[stone].head = head;
            stone = self.links[stone].next;
        }
        (self.links[head].next, self.links[other].next) =
            (self.links[other].next, self.links[head].next);
    }

    /// Takes off the chain of `first`, which is `side`'s.
    #[inline(always)]
    pub fn remove(&mut self, side: Side, first: Point, captured: &mut impl FnMut(Point)) {
        let mut stone = first;
        while self.at(stone) != Content::Empty {
            let next = self.links[stone].next;
            self.make_empty(stone);
            self.stone_lead -= 1 - 2 * side as i16;
            // The chain's own stones and the empty points also gain a liberty, which is never read.
            for neighbour in self.beside(stone) {
                let liberties = &mut self.liberties[self.links[neighbour].head];
                liberties.0 = liberties.0.wrapping_add(Liberties::of(stone));
            }
            captured(stone);
            stone = next;
        }
        self.liberties[NOWHERE].0 = 0;
    }

    fn make_empty(&mut self, point: Point) {
        self.contents[point] = Content::Empty;
        self.links[point] = Link { head: NOWHERE, next: self.empty_count, stones: 0 };
        self.empties[self.empty_count] = point;
        self.empty_count += 1;
    }
}

/// 1 for Black, -1 for White.
pub fn sign(content: Content) -> i32 {
    i32::from(content == Content::Black) - i32::from(content == Content::White)
}
