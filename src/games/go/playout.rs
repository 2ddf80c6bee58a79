//! Go's playouts. They use simple ko, and a cap on their length ends any longer cycle.

use super::board::{Board, Content, NOWHERE, Point};
use super::small::SmallBoard;
use super::tactics::Few;
use super::{Go, small};
use crate::game::{Move, Outcome, Playouts, Policy, Random, Rules, Side};

/// Equally good answers to the last move.
type Replies = Few<8>;

impl Board {
    fn longest_playout(&self) -> u16 {
        3 * self.size * self.size
    }

    /// A random empty point that is legal, no eye of `side`, and `acceptable`; or `NOWHERE`.
    #[inline(always)]
    fn sample(
        &mut self,
        side: Side,
        random: &mut Random,
        acceptable: impl Fn(&Self, Point) -> bool,
    ) -> Point {
        for left in (1..self.empties().len() + 1).rev() {
            let index = random.below(left);
            let point = self.empties()[index];
            let is_open = self.count(self.beside(point), Content::Empty) > 0;
            if (is_open || (!self.is_eye(side, point) && self.allows(side, point)))
                && acceptable(self, point)
            {
                return point;
            }
            self.swap_empties(index as u16, left as u16 - 1);
        }
        NOWHERE
    }

    fn is_sound(&self, side: Side, point: Point) -> bool {
        self.allows(side, point) && !self.is_self_atari(side, point)
    }

    /// Adds replies that capture the last stone's chain, or save what it put in atari without a ladder.
    fn answer_atari(&self, side: Side, last: Point, replies: &mut Replies) {
        let mut capture = |point| {
            if point != self.ko {
                replies.insert(point);
            }
        };
        if self.is_atari(last) {
            capture(self.liberties(last).last());
        }
        let mut ways_out = Few::<4>::new();
        for next in self.beside(last) {
            if self.at(next) == side.into() && self.is_atari(next) {
                self.counter_captures(side, next, &mut capture);
                ways_out.insert(self.liberties(next).last());
            }
        }
        for &point in ways_out.iter() {
            let is_ladder = || {
                self.liberties_after::<3>(side, point) < 3
                    && self.dies_in_ladder(side, point, side, point)
            };
            if replies.is_empty() && self.is_sound(side, point) && !is_ladder() {
                replies.insert(point);
            }
        }
    }

    /// For each chain at or beside the last stone with two liberties, adds the one that would give it more.
    fn answer_shortage(&self, side: Side, last: Point, replies: &mut Replies) {
        let [a, b, c, d] = self.beside(last);
        for (stone, owner) in [(last, !side), (a, side), (b, side), (c, side), (d, side)] {
            if self.at(stone) == owner.into()
                && let Some(liberties) = self.two_liberties(stone)
            {
                let [first, second] = liberties;
                let room = |point| self.liberties_after::<4>(owner, point);
                let (one, other) = (room(first), room(second));
                for (point, room) in [(first, one), (second, other)] {
                    if room >= one.max(other).max(3) && self.is_sound(side, point) {
                        replies.insert(point);
                    }
                }
            }
        }
    }

    /// The vital point of the space around the empty `start`, if that is an enemy eye of three to five points
    /// and has one.
    fn vital_point(&self, side: Side, start: Point) -> Option<Point> {
        let mut space = Few::<6>::new();
        space.insert(start);
        let (mut index, mut best) = (0, (0, NOWHERE));
        while let Some(&point) = space.get(index) {
            let beside = self.beside(point);
            beside
                .into_iter()
                .filter(|&next| self.at(next) == Content::Empty)
                .for_each(|next| space.insert(next));
            if space.len() > 5 || self.count(beside, side.into()) > 0 {
                return None;
            }
            best = best.max((self.count(beside, Content::Empty) as usize, point));
            index += 1;
        }
        if space.len() == 4 && self.is_bent_four(space.iter().copied()) {
            let is_middle = |&point: &Point| {
                self.count(self.beside(point), Content::Empty) == 2
                    && self.count(self.beside(point), Content::Edge) == 1
            };
            return space.iter().copied().find(is_middle);
        }
        (space.len() >= 3 && best.0 >= (space.len() - 1).min(3)).then_some(best.1)
    }

    /// Takes a point beside the last stone that decides whether an eye of `side` is false.
    fn save_eye(&self, side: Side, last: Point, replies: &mut Replies) {
        let is_at_stake = |eye: Point| {
            self.at(eye) == Content::Empty
                && self.is_eye(side, eye)
                && self.count(self.diagonal(eye), (!side).into())
                    + self.count(self.beside(eye), Content::Edge)
                    > 0
        };
        for point in self.beside(last) {
            if self.at(point) == Content::Empty
                && self.diagonal(point).into_iter().any(is_at_stake)
                && self.is_sound(side, point)
            {
                replies.insert(point);
            }
        }
    }

    fn answer_shapes(&self, side: Side, last: Point, replies: &mut Replies) {
        let ([a, b, c, d], [e, f, g, h]) = (self.beside(last), self.diagonal(last));
        for point in [a, b, c, d, e, f, g, h] {
            if self.at(point) == Content::Empty
                && self.is_urgent(point)
                && self.is_sound(side, point)
            {
                replies.insert(point);
            }
        }
    }

    /// A local answer to the `last` move if there is one, and otherwise any move but a blunder. A side that
    /// `sacrifices` also fills its false eyes, and as a last resort throws stones into an enemy eye.
    #[inline(always)]
    fn informed_move(
        &mut self,
        side: Side,
        last: Point,
        sacrifices: bool,
        random: &mut Random,
    ) -> Point {
        let mut replies = Replies::new();
        // Two rules are skipped at random, so that their mistakes are not made in every playout.
        let dice = random.below(1 << 6);
        if last != NOWHERE {
            if dice & 15 != 0 {
                self.answer_atari(side, last, &mut replies);
            }
            for next in self.beside(last) {
                let is_walled = || {
                    self.count(self.beside(next), side.into()) == 0
                        && self.count(self.beside(next), Content::Empty) < 3
                };
                if replies.is_empty()
                    && self.at(next) == Content::Empty
                    && is_walled()
                    && let Some(point) = self.vital_point(side, next)
                {
                    return point;
                }
            }
            if replies.is_empty() {
                self.save_eye(side, last, &mut replies);
            }
            if replies.is_empty() && dice >> 4 != 0 {
                self.answer_shortage(side, last, &mut replies);
            }
            if replies.is_empty() {
                self.answer_shapes(side, last, &mut replies);
            }
            if !replies.is_empty() {
                return replies[random.below(replies.len())];
            }
        }
        // In a seki, a false eye can be a liberty that the chain needs.
        let is_wasted = |board: &Self, point| {
            let is_wall = |next| {
                board.at(next) == Content::Edge
                    || (board.at(next) == side.into() && !board.is_atari(next))
            };
            !sacrifices && board.beside(point).into_iter().all(is_wall)
        };
        let is_harmless = |board: &Self, point| {
            (!board.is_self_atari(side, point)
                || board.count(board.beside(point), side.into()) == 0)
                && !is_wasted(board, point)
        };
        let is_useful = |board: &Self, point| {
            !board.is_self_atari(side, point) || board.makes_dead_shape(side, point)
        };
        let point = match self.sample(side, random, is_harmless) {
            NOWHERE if sacrifices => self.sample(side, random, is_useful),
            point => point,
        };
        self.rather_capture(side, point)
    }

    /// If a lone stone on `point` would be in self-atari, plays on its last liberty instead.
    fn rather_capture(&self, side: Side, point: Point) -> Point {
        if point == NOWHERE
            || self.count(self.beside(point), Content::Empty) != 1
            || !self.is_self_atari(side, point)
        {
            return point;
        }
        let outside = self.beside(point).into_iter().find(|&next| self.at(next) == Content::Empty);
        outside.filter(|&next| self.is_sound(side, next)).unwrap_or(point)
    }
}

impl Go {
    /// An informed playout. It is long and gains little from newer instructions, so it is compiled once.
    #[inline(never)]
    pub(super) fn play_informed(
        &mut self,
        mercy: i32,
        cautious: Option<Side>,
        random: &mut Random,
    ) {
        self.play_out(Policy::Informed, mercy, cautious, random);
    }

    /// Plays on the bare board until both pass, or one side leads by `mercy` stones. A `cautious`
    /// side makes no sacrifice.
    #[inline(always)]
    fn play_out(
        &mut self,
        policy: Policy,
        mercy: i32,
        cautious: Option<Side>,
        random: &mut Random,
    ) {
        let (board, mut side, mut last) = (&mut self.board, self.now.side, self.now.last[0]);
        // A pass that came before the playout does not count: it may have left dead stones.
        let mut passes = 0;
        for _ in 0..board.longest_playout() {
            last = match policy {
                Policy::Uniform => board.sample(side, random, |_, _| true),
                Policy::Informed => board.informed_move(side, last, cautious != Some(side), random),
            };
            if last == NOWHERE {
                passes += 1;
                board.ko = NOWHERE;
            } else {
                passes = 0;
                board.play(side, last, |_| {});
            }
            if passes == 2 || (2 * i32::from(board.stone_lead) - self.komi).abs() / 2 > mercy {
                return;
            }
            side = !side;
        }
    }
}

impl Playouts for Go {
    #[inline(always)]
    fn playout(&mut self, policy: Policy, random: &mut Random, _: &mut Vec<Move>) -> Outcome {
        if let Some(outcome) = self.outcome() {
            return outcome;
        }
        let start = (2 * i32::from(self.board.stone_lead) - self.komi).abs() / 2;
        let mercy = start + i32::from(self.board.size.pow(2)) / 4 + 5;
        match policy {
            Policy::Uniform if self.board.size <= small::LARGEST => {
                let (side, plies) = (self.now.side, self.board.longest_playout());
                return self.result(SmallBoard::new(&self.board).play_out(side, plies, random));
            }
            Policy::Uniform => self.play_out(Policy::Uniform, i32::MAX, None, random),
            Policy::Informed => self.play_informed(mercy, None, random),
        }
        self.result(self.board.settled_lead())
    }

    /// An expansion costs time and memory in proportion to the board.
    fn expands_after(&self) -> u32 {
        1 + u32::from(self.board.size).pow(2) / 24
    }
}
