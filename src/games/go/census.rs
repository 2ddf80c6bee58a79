//! The real liberties of every chain, found in one pass over the board.

use super::board::{Board, Content, NOWHERE, POINTS, PerPoint, Point};
use crate::game::Side;

/// A chain with more liberties than this has them counted, but not listed.
const LISTED: usize = 4;

pub struct Census<'a> {
    board: &'a Board,
    /// For each head: its chain's number of liberties, and a list of them. Its last place is scratch.
    counts: PerPoint<u8>,
    lists: PerPoint<[Point; LISTED + 1]>,
    /// For each point, the number of the last question whose answer counted it.
    counted: PerPoint<u16>,
    questions: u16,
}

impl<'a> Census<'a> {
    /// `contacts` are the empty points that have a stone beside them.
    pub fn new(board: &'a Board, contacts: &[Point]) -> Self {
        let (mut counts, mut lists) =
            (PerPoint([0u8; POINTS]), PerPoint([[NOWHERE; LISTED + 1]; POINTS]));
        for &point in contacts {
            let [a, b, c, d] = board.beside(point).map(|it| board.head(it));
            let are_new = [true, b != a, (c != a) & (c != b), (d != a) & (d != b) & (d != c)];
            for (head, is_new) in [a, b, c, d].into_iter().zip(are_new) {
                lists[head][if is_new { usize::from(counts[head]).min(LISTED) } else { LISTED }] =
                    point;
                counts[head] = counts[head].saturating_add(u8::from(is_new));
            }
        }
        (counts[NOWHERE], lists[NOWHERE]) = (0, [NOWHERE; LISTED + 1]);
        Self { board, counts, lists, counted: PerPoint([0; POINTS]), questions: 0 }
    }

    /// The liberties of the chain with this `head`, unless it has over four.
    pub fn liberties(&self, head: Point) -> Option<&[Point]> {
        self.lists[head][..LISTED].get(..usize::from(self.counts[head]))
    }

    /// [`Board::liberties_after`] up to four, and whether the stone would capture.
    pub fn after(&mut self, side: Side, point: Point) -> (usize, bool) {
        let Self { board, counts, lists, counted, questions } = self;
        let (beside, own, theirs) =
            (board.beside(point), Content::from(side), Content::from(!side));
        let (mut found, mut captures, mut most) = (0, false, 0);
        *questions += 1;
        (counted[point], counted[NOWHERE]) = (*questions, *questions);
        for next in beside {
            let (content, count) = (board.at(next), counts[board.head(next)]);
            let is_taken = (content == theirs) & (count == 1);
            found += usize::from((content == Content::Empty) | is_taken);
            found += usize::from(is_taken & (board.chain_size(next) > 1));
            (captures, most) = (captures | is_taken, most.max(count * u8::from(content == own)));
            counted[next] = *questions;
        }
        if most > 1 && usize::from(most) <= LISTED {
            for next in beside {
                let friend = board.head(next) * Point::from(board.at(next) == own);
                for &liberty in &lists[friend][..LISTED] {
                    found += usize::from(
                        std::mem::replace(&mut counted[liberty], *questions) != *questions,
                    );
                }
            }
        }
        (found.max(usize::from(most).saturating_sub(1)).min(LISTED), captures)
    }
}
