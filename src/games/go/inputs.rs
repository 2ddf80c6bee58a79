//! What Go's network sees: stones, liberties, ladders, areas, komi, the last moves, and groups.

use super::board::{Board, Content, NOWHERE, POINTS, PerPoint, Point, sign};
use super::{Go, HISTORY};
use crate::game::{CellPlanes, Counting, PLANE_ONE, PLANES, PlaneSet, Planes, Regions};

const BOARD: usize = 0;
// From here to `KOMI`, each feature has the planes of the side to move, and then the other's.
const STONES: usize = 1;
/// Chains with one to four liberties.
const LIBERTIES: usize = 3;
/// Chains that a ladder captures.
const LADDERED: usize = 11;
/// What a strict count would give each side.
const AREA: usize = 13;
/// The komi that each side gets, at 1/8 per point.
const KOMI: usize = 15;
/// Points where a stone would have one to three liberties; for the other side, one or two.
const LIBERTIES_AFTER: usize = 17;

const ILLEGAL: usize = 22;
const KO: usize = 23;
/// Ataris that start a ladder, and escapes that run into one.
const LADDER_START: usize = 24;
const INTO_LADDER: usize = 25;
/// The stones that a move captures, at 1/2 per stone.
const CAPTURES: usize = 26;
const LAST_MOVES: usize = PLANES - HISTORY;

impl Go {
    fn mark_chain(&self, head: Point, planes: &mut PerPoint<CellPlanes>) {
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

    fn mark_empty(&self, point: Point, planes: &mut CellPlanes) {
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

impl Board {
    /// Numbers the chains of two stones or more.
    fn number_chains(&self, regions: &mut PerPoint<Regions>) {
        for (index, head) in self.heads().filter(|&it| self.chain_size(it) > 1).enumerate() {
            self.chain(head).for_each(|stone| regions[stone][0] = index as u8 + 1);
        }
    }

    /// Numbers the groups: stones, with the liberties that no enemy touches, and what those or a
    /// diagonal move link them to.
    fn number_groups(&self, regions: &mut PerPoint<Regions>) {
        let mut owners = PerPoint([0i8; POINTS]);
        for point in self.points() {
            let is_empty = self.at(point) == Content::Empty;
            owners[point] =
                if is_empty { self.eye_owner(point) } else { sign(self.at(point)) } as i8;
        }
        let (mut group, mut number) = (Vec::with_capacity(POINTS), 0u8);
        for head in self.heads() {
            let owner = std::mem::take(&mut owners[head]);
            group.clear();
            group.extend((owner != 0).then_some(head));
            let mut next = 0;
            while let Some(&point) = group.get(next) {
                let mut reach = |point, is_linked| {
                    if is_linked && owners[point] == owner {
                        owners[point] = 0;
                        group.push(point);
                    }
                };
                self.beside(point).into_iter().for_each(|it| reach(it, true));
                if self.at(point) != Content::Empty {
                    let stride = self.stride();
                    for (row, column) in [point - stride, point + stride]
                        .into_iter()
                        .flat_map(|row| [(row, point - 1), (row, point + 1)])
                    {
                        let is_open = [self.at(row), self.at(column)] == [Content::Empty; 2];
                        let corner = row + column - point;
                        reach(corner, is_open && self.at(corner) == self.at(point));
                    }
                }
                next += 1;
            }
            if group.len() > 1 {
                number += 1;
                group.iter().for_each(|&point| regions[point][1] = number);
            }
        }
    }
}

impl Planes for Go {
    fn plane_set(&self) -> Option<PlaneSet> {
        let size = usize::from(self.board.size);
        Some(PlaneSet {
            name: "go",
            history: HISTORY,
            has_regions: true,
            ..PlaneSet::of_board(size, size, 8)
        })
    }

    fn cell_planes(&self) -> Vec<CellPlanes> {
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

    fn regions(&self) -> Vec<Regions> {
        let mut regions = PerPoint([[0; 2]; POINTS]);
        self.board.number_chains(&mut regions);
        self.board.number_groups(&mut regions);
        self.board.in_reading_order(&regions)
    }

    fn ownership(&self) -> Vec<f32> {
        self.board.in_reading_order(&self.final_owners())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Rules;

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
