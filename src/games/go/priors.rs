//! First impressions of moves: a sum of weights for what each move does, where, and in what shape.

use super::board::{Content, NOWHERE, POINTS, PerPoint, Point};
use super::shapes::SHAPES;
use super::weights::WEIGHTS;
use super::{Go, PASS};
use crate::traits::{Move, Term};

// What a move does for a chain that is short of liberties, by its stones, up to four.
const CAPTURE: Term = Term::new("capture", 0, [1, 4]);
const ESCAPE: Term = Term::new("escape from atari", CAPTURE.end(), [1, 4]);
const INTO_LADDER: Term = Term::new("run into a ladder", ESCAPE.end(), [1, 4]);
const RESCUE: Term = Term::new("rescue by a capture", INTO_LADDER.end(), [1, 4]);
const ATARI: Term = Term::new("atari", RESCUE.end(), [1, 4]);
const LADDER: Term = Term::new("atari that starts a ladder", ATARI.end(), [1, 4]);
const EXTEND: Term = Term::new("extend from two liberties", LADDER.end(), [1, 4]);
const PRESS: Term = Term::new("take one of three liberties", EXTEND.end(), [1, 4]);
const SELF_ATARI: Term = Term::new("self-atari", PRESS.end(), [1, 4]);
/// By both offsets, plus the greater of them. The rows are the last move and the one before.
const NEARNESS: Term = Term::new("nearness", SELF_ATARI.end(), [2, 14]);
/// By the distance from the nearest edge, and from the nearest other one. The second half is for
/// points with no stone near.
const PLACE: Term = Term::new("place", NEARNESS.end(), [10, 5]);
const SHAPE: Term = Term::new("shape", PLACE.end(), [1, SHAPES]);
const _: () = assert!(PRESS.end() <= 64, "`fights` has a bit for each of those weights");
const _: () = assert!(WEIGHTS.len() == SHAPE.end());

/// What a unit of weight adds to the chance of winning.
const UNIT: f32 = 0.000_4;
/// Games are given up long before these two matter, so they cannot be learned.
const OWN_EYE: f32 = -0.5;
const PASSING: f32 = -0.2;
/// After the opponent's pass, for a move towards taking stones, shared among their liberties.
const CLEARING: f32 = 0.15;

impl Go {
    /// Calls `visit` with every legal move and its prior.
    #[inline(always)]
    pub(super) fn rate_moves(&self, mut visit: impl FnMut(Move, f32)) {
        let (board, side) = (&self.board, self.now.side);
        let fights = self.fights();
        let mut clearing = PerPoint([0.0; POINTS]);
        for head in
            board.heads().filter(|&head| self.now.passes > 0 && board.at(head) != side.into())
        {
            let liberties = board.breath::<3>(head);
            liberties
                .iter()
                .for_each(|&point| clearing[point] += CLEARING / liberties.len() as f32);
        }
        for point in board.points().filter(|&point| self.may_play(point)) {
            let mut sum = 0;
            self.features(point, fights[point], |index| sum += i32::from(WEIGHTS[index]));
            let eye = if board.is_eye(side, point) { OWN_EYE } else { 0.0 };
            visit(Move(point), UNIT * sum as f32 + eye + clearing[point]);
        }
        visit(PASS, PASSING);
    }

    /// Calls `count` with the index of each weight that a stone on `point` earns.
    #[inline(always)]
    fn features(&self, point: Point, mut fights: u64, mut count: impl FnMut(usize)) {
        let (board, side) = (&self.board, self.now.side);
        while fights != 0 {
            count(fights.trailing_zeros() as usize);
            fights &= fights - 1;
        }
        if board.is_self_atari(side, point) {
            count(SELF_ATARI.at(0, usize::from(board.size_after(side, point).min(4)) - 1));
        }
        let (x, y) = board.coordinates(point);
        for (age, other) in self.now.last.into_iter().enumerate() {
            if other != NOWHERE {
                let (other_x, other_y) = board.coordinates(other);
                let (across, up) = (x.abs_diff(other_x), y.abs_diff(other_y));
                count(NEARNESS.at(age, usize::from(across + up + across.max(up)).min(13)));
            }
        }
        let [a, b] = [x, y].map(|line| usize::from(line.min(board.size - 1 - line).min(4)));
        let around = |centre: u16| centre.saturating_sub(2)..board.size.min(centre + 3);
        let is_open = board.size > 6
            && around(y).all(|y| around(x).all(|x| board.at(board.point(x, y)) == Content::Empty));
        count(PLACE.at(5 * usize::from(is_open) + a.min(b), a.max(b)));
        count(SHAPE.at(0, board.shape(side, point)));
    }

    /// For each point, a bit for each weight that it earns from the chains in trouble.
    #[inline(always)]
    fn fights(&self) -> PerPoint<u64> {
        let (board, us) = (&self.board, self.now.side);
        let mut fights = PerPoint([0; POINTS]);
        for head in board.heads() {
            let stones = usize::from(board.chain_size(head).min(4));
            let mut mark = |point: Point, term: Term| fights[point] |= 1 << term.at(0, stones - 1);
            match (board.at(head) == us.into(), &*board.breath::<4>(head)) {
                (false, &[point]) => mark(point, CAPTURE),
                (true, &[point]) => {
                    let is_doomed = board.dies_in_ladder(us, head, us, point);
                    mark(point, if is_doomed { INTO_LADDER } else { ESCAPE });
                    board.counter_captures(us, head, |point| mark(point, RESCUE));
                }
                (false, &[a, b]) => {
                    for (point, way_out) in [(a, b), (b, a)] {
                        let works = board.is_cramped(!us, way_out)
                            && board.dies_in_ladder(!us, head, us, point);
                        mark(point, if works { LADDER } else { ATARI });
                    }
                }
                (true, &[a, b]) => {
                    for point in [a, b] {
                        if board.liberties_after::<3>(us, point) == 3 {
                            mark(point, EXTEND);
                        }
                    }
                }
                (false, &[a, b, c]) => [a, b, c].into_iter().for_each(|point| mark(point, PRESS)),
                _ => {}
            }
        }
        fights
    }
}

#[cfg(feature = "tune")]
impl crate::traits::Imitable for Go {
    const MOVE_TERMS: &[Term] = &[
        CAPTURE,
        ESCAPE,
        INTO_LADDER,
        RESCUE,
        ATARI,
        LADDER,
        EXTEND,
        PRESS,
        SELF_ATARI,
        NEARNESS,
        PLACE,
        SHAPE,
    ];

    fn move_features(&self) -> Vec<(Move, Vec<usize>)> {
        let fights = self.fights();
        let describe = |point| {
            let mut features = Vec::new();
            self.features(point, fights[point], |index| features.push(index));
            (Move(point), features)
        };
        self.board.points().filter(|&point| self.may_play(point)).map(describe).collect()
    }
}
