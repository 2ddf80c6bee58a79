//! What Go's network sees: stones, liberties, ladders, areas, komi, the last moves, and groups.

use super::board::{Content, NOWHERE, POINTS, PerPoint, Point};
use super::census::Census;
use super::{Go, HISTORY};
use crate::game::{CellPlanes, Counting, PLANE_ONE, PLANES, PlaneSet, Planes, Regions, Rules};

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

/// A bit for each plane that is 1 at a point.
type Marks = u32;

fn mark(plane: usize, holds: bool) -> Marks {
    Marks::from(holds) << plane
}

/// The eight planes that each byte of [`Marks`] stands for.
static SPREAD: [u64; 256] = {
    let (mut table, mut byte) = ([0; 256], 1);
    while byte < 256 {
        table[byte] = table[byte / 2] << 8 | (byte as u64 % 2 * PLANE_ONE as u64);
        byte += 1;
    }
    table
};

impl Go {
    /// Returns the marks of a chain's stones, and adds those of its `liberties` to `marks`.
    fn mark_chain(
        &self,
        head: Point,
        liberties: Option<&[Point]>,
        marks: &mut PerPoint<Marks>,
    ) -> Marks {
        let (board, us) = (&self.board, self.now.side);
        let owner = if board.at(head) == us.into() { us } else { !us };
        let (theirs, mut is_laddered) = (usize::from(owner != us), false);
        let Some(liberties @ [_, ..]) = liberties else { return mark(STONES + theirs, true) };
        if let [point] = *liberties {
            let mut can_capture = false;
            board.counter_captures(owner, head, |_| can_capture = true);
            is_laddered = !can_capture && board.dies_in_ladder(owner, head, owner, point);
            marks[point] |= mark(INTO_LADDER, is_laddered && owner == us);
        } else if let [a, b] = *liberties {
            for (point, way_out) in [(a, b), (b, a)] {
                let works = board.is_cramped(owner, way_out)
                    && board.dies_in_ladder(owner, head, !owner, point);
                marks[point] |= mark(LADDER_START, works && owner != us);
                is_laddered |= works;
            }
        }
        mark(STONES + theirs, true)
            | mark(LADDERED + theirs, is_laddered)
            | mark(LIBERTIES + 4 * theirs + liberties.len() - 1, true)
    }

    /// The marks of an empty `point`, where a stone of each side would have so many liberties.
    fn mark_empty(&self, point: Point, ours: usize, theirs: usize) -> Marks {
        let is_ko = ours > 0 && (point == self.board.ko || self.repeats(point));
        mark(ILLEGAL, ours == 0)
            | mark(KO, is_ko)
            | mark(LIBERTIES_AFTER + ours - 1, !is_ko & (1..=3).contains(&ours))
            | mark(LIBERTIES_AFTER + 2 + theirs, (1..=2).contains(&theirs))
    }
}

impl Planes for Go {
    fn plane_set(&self) -> Option<PlaneSet> {
        let size = usize::from(self.board.size);
        Some(PlaneSet {
            name: "go",
            history: HISTORY,
            // A network that cannot see the komi has a lead that follows it point for point.
            ignored: 0b11 << KOMI,
            has_regions: true,
            ..PlaneSet::of_board(size, size, 8)
        })
    }

    fn cell_planes(&self) -> Vec<CellPlanes> {
        let (board, us) = (&self.board, self.now.side);
        let is_empty = |point| board.at(point) == Content::Empty;
        let touches_stone =
            |point| board.beside(point).iter().fold(0, |all, &it| all | board.head(it)) != NOWHERE;
        let contacts = board.select(|point| is_empty(point) & touches_stone(point));
        let (mut census, mut capturing) = (Census::new(board, &contacts), Vec::new());

        let (mut marks, mut of_chains) = (PerPoint([0; POINTS]), PerPoint([0; POINTS]));
        for head in board.head_list() {
            of_chains[head] = self.mark_chain(head, census.liberties(head), &mut marks);
        }
        for point in contacts {
            let ((ours, captures), (theirs, _)) =
                (census.after(us, point), census.after(!us, point));
            marks[point] |= self.mark_empty(point, ours, theirs);
            capturing.extend(captures.then_some(point));
        }
        for point in board.select(|point| is_empty(point) & !touches_stone(point)) {
            let liberties = board.count(board.beside(point), Content::Empty) as usize;
            marks[point] = self.mark_empty(point, liberties, liberties);
        }
        for (age, &point) in self.now.last.iter().enumerate() {
            marks[point] |= mark(LAST_MOVES + age, true);
        }

        let (areas, komi) =
            (board.areas(|point| board.at(point)), self.compensation().unwrap_or_default());
        let mut common = [0; PLANES];
        common[BOARD] = PLANE_ONE;
        common[KOMI + usize::from(komi < 0.0)] =
            (komi.abs() * f32::from(PLANE_ONE) / 8.0).min(127.0) as u8;
        let common: [u64; 4] = bytemuck::cast(common);
        let mut cells = board.map_in_reading_order(|point| {
            let is_area = is_empty(point) & (areas[point] != Content::Empty);
            let all = marks[point]
                | of_chains[board.head(point)]
                | mark(AREA + usize::from(areas[point] != us.into()), is_area);
            let word = |index: usize| {
                SPREAD[usize::from(all.to_le_bytes()[index])].to_le() | common[index]
            };
            bytemuck::cast::<_, CellPlanes>([word(0), word(1), word(2), word(3)])
        });
        for point in capturing {
            let cell = self.target_cell(point).expect("it is on the board");
            cells[cell][CAPTURES] = PLANE_ONE / 2 * board.captures(us, point).min(6) as u8;
        }
        cells
    }

    fn regions(&self) -> Vec<Regions> {
        self.board.regions()
    }

    fn ownership(&self) -> Vec<f32> {
        let owners = self.final_owners();
        self.board.map_in_reading_order(|point| owners[point])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Derived, Random, Side};

    /// The quick ways against the plain ones, which ask about one point at a time.
    #[test]
    fn the_planes_of_random_games_say_what_the_board_does() {
        let (mut random, mut moves) = (Random::new(1), Vec::new());
        for size in [2, 3, 5, 5, 5, 9, 19] {
            let mut game = Go::new(size).unwrap();
            for _ in 0..3 * size * size {
                game.list_moves(&mut moves);
                game.play(moves[random.below(moves.len().max(2) - 1)]);
                game.now.passes = 0;
                let (board, us, planes) = (&game.board, game.now.side, game.cell_planes());
                for point in board.points() {
                    let cell = planes[game.target_cell(point).unwrap()];
                    let find = |first, count| {
                        (0..count).find(|it| cell[first + it] > 0).map_or(count + 1, |it| it + 1)
                    };
                    if board.at(point) != Content::Empty {
                        let first = LIBERTIES + 4 * usize::from(board.at(point) != us.into());
                        assert_eq!(find(first, 4), board.breath::<5>(point).len());
                        continue;
                    }
                    assert_eq!(cell[ILLEGAL] + cell[KO] == 0, game.may_play(point));
                    assert_eq!(u16::from(cell[CAPTURES] / 16), board.captures(us, point).min(6));
                    let after = |side: Side, most| match board.liberties_after::<4>(side, point) {
                        0 => most,
                        count => count.min(most),
                    };
                    assert_eq!(
                        find(LIBERTIES_AFTER, 3),
                        if cell[KO] > 0 { 4 } else { after(us, 4) }
                    );
                    assert_eq!(find(LIBERTIES_AFTER + 3, 2), after(!us, 3));
                }
            }
        }
    }
}
