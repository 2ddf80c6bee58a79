//! What Go's network sees: stones, liberties, ladders, areas, komi and the last moves.

use super::board::{Content, NOWHERE, POINTS, PerPoint, Point};
use super::{Go, HISTORY, PASS};
use crate::traits::{Game, Geometry, Inputs, Move, PLANE_ONE, PLANES, Planes, Scoring};

const BOARD: usize = 0;
// Each of these has the planes of the side to move, and then the other's.
const STONES: usize = 1;
/// Chains with one to four liberties.
const LIBERTIES: usize = 3;
/// Chains that a ladder takes.
const LADDERED: usize = 11;
/// What a strict count would give each side.
const AREA: usize = 13;
/// The komi that each side gets, an eighth for a point.
const KOMI: usize = 15;
/// Points where a stone would have one to three liberties; for the other side, one or two.
const LIBERTIES_AFTER: usize = 17;

const ILLEGAL: usize = 22;
const KO: usize = 23;
/// Ataris that start a ladder, and escapes that run into one.
const LADDER_START: usize = 24;
const INTO_LADDER: usize = 25;
/// The stones that a move takes, a half for each.
const CAPTURES: usize = 26;
const LAST_MOVES: usize = PLANES - HISTORY;

impl Go {
    fn mark_chain(&self, head: Point, planes: &mut PerPoint<Planes>) {
        let (board, us) = (&self.board, self.now.side);
        let owner = if board.at(head) == us.into() { us } else { !us };
        let (liberties, theirs) = (board.breath::<5>(head), usize::from(owner != us));
        let mut is_laddered = false;
        if let [point] = *liberties {
            let mut can_capture = false;
            board.counter_captures(owner, head, |_| can_capture = true);
            is_laddered = !can_capture && board.dies_in_ladder(owner, head, owner, point);
            planes[point][INTO_LADDER] |= PLANE_ONE * u8::from(is_laddered && owner == us);
        } else if let [a, b] = *liberties {
            for (point, way_out) in [(a, b), (b, a)] {
                let works = board.is_cramped(owner, way_out)
                    && board.dies_in_ladder(owner, head, !owner, point);
                planes[point][LADDER_START] |= PLANE_ONE * u8::from(works && owner != us);
                is_laddered |= works;
            }
        }
        for stone in board.chain(head) {
            planes[stone][STONES + theirs] = PLANE_ONE;
            planes[stone][LADDERED + theirs] = PLANE_ONE * u8::from(is_laddered);
            if let count @ 1..=4 = liberties.len() {
                planes[stone][LIBERTIES + 4 * theirs + count - 1] = PLANE_ONE;
            }
        }
    }

    fn mark_empty(&self, point: Point, planes: &mut Planes) {
        let (board, us) = (&self.board, self.now.side);
        if !self.may_play(point) {
            planes[if board.liberties_after::<1>(us, point) == 0 { ILLEGAL } else { KO }] =
                PLANE_ONE;
        } else if let count @ 1..=3 = board.liberties_after::<4>(us, point) {
            planes[LIBERTIES_AFTER + count - 1] = PLANE_ONE;
        }
        if let count @ 1..=2 = board.liberties_after::<3>(!us, point) {
            planes[LIBERTIES_AFTER + 2 + count] = PLANE_ONE;
        }
        planes[CAPTURES] = PLANE_ONE / 2 * board.captures(us, point).min(6) as u8;
    }
}

impl Inputs for Go {
    fn geometry(&self) -> Option<Geometry> {
        let size = usize::from(self.board.size);
        Some(Geometry { name: "go", history: HISTORY, ..Geometry::of_board(size, size, 8) })
    }

    fn planes(&self) -> Vec<Planes> {
        let (board, komi) = (&self.board, self.compensation().unwrap_or_default());
        let mut common = [0; PLANES];
        common[BOARD] = PLANE_ONE;
        common[KOMI + usize::from(komi < 0.0)] =
            (komi.abs() * f32::from(PLANE_ONE) / 8.0).min(127.0) as u8;
        let mut planes = PerPoint([common; POINTS]);
        board.heads().for_each(|head| self.mark_chain(head, &mut planes));
        let areas = board.areas(|point| board.at(point));
        for &point in board.empties() {
            self.mark_empty(point, &mut planes[point]);
            if areas[point] != Content::Empty {
                planes[point][AREA + usize::from(areas[point] != self.now.side.into())] = PLANE_ONE;
            }
        }
        for (age, &point) in self.now.last.iter().enumerate().filter(|it| *it.1 != NOWHERE) {
            planes[point][LAST_MOVES + age] = PLANE_ONE;
        }
        board.in_reading_order(&planes)
    }

    fn ownership(&self) -> Vec<f32> {
        self.board.in_reading_order(&self.final_owners())
    }

    /// Quicker than listing the moves. It lets a position repeat, which does no harm.
    fn can_replay(&self, mv @ Move(point): Move) -> bool {
        let is_empty = usize::from(point) < POINTS && self.board.at(point) == Content::Empty;
        self.has_moves() && (mv == PASS || (is_empty && self.board.allows(self.now.side, point)))
    }
}
