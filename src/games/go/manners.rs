//! When a game of Go is over, and when a pass would be rude.

use super::board::{Content, PerPoint, Point, sign};
use super::life::{QUICK_JURY, SETTLED};
use super::{Go, PASS};
use crate::game::{Ending, Fate, Manners, Move, MovesLeft, Outcome, Side};

/// A game is nearly over when at most one point in this many is unsettled.
const OPEN_SHARE: usize = 7;

/// Where a network is less sure of a point's owner than this, from 0 to 1, a move there may gain.
const SURE: f32 = 0.96;

/// On a board up to this size, a pass can be the best move from the start.
const TINY: u16 = 5;

impl Go {
    /// Whether some point is in neither side's `areas`, and can be taken without self-atari. That leaves out
    /// the liberties of a seki.
    fn has_open_border(&self, areas: &PerPoint<Content>) -> bool {
        self.board.empties().iter().any(|&point| {
            areas[point] == Content::Empty
                && self.may_play(point)
                && self.board.liberties_after::<2>(self.now.side, point) > 1
        })
    }

    /// The same, with every stone taken to be alive.
    fn has_open_border_as_it_stands(&self) -> bool {
        self.has_open_border(&self.board.areas(|it| self.board.at(it)))
    }

    /// Whether a third of the board is filled.
    fn is_under_way(&self) -> bool {
        3 * self.board.empties().len() <= 2 * usize::from(self.board.size).pow(2)
    }

    /// Whether a survey is worth its time.
    fn may_be_ending(&self) -> bool {
        let (cells, empty) = (usize::from(self.board.size).pow(2), self.board.empties().len());
        let neutral = || {
            let areas = self.board.areas(|point| self.board.at(point));
            self.board.empties().iter().filter(|&&point| areas[point] == Content::Empty).count()
        };
        empty < cells
            && (self.now.passes > 0
                || 5 * empty <= 3 * cells + 60
                || OPEN_SHARE * neutral() <= cells)
            && OPEN_SHARE * self.contested_points() <= cells.max(3 * OPEN_SHARE) * 3 / 2
    }
}

impl Manners for Go {
    /// Captures make room, so one side may have as many moves to make as there are empty points.
    fn moves_left(&self) -> MovesLeft {
        let empty = self.board.empties().len() as u32;
        MovesLeft { likely: empty / 3 + 10, most: empty + 20 }
    }

    fn ending(&self, owners: Option<&[f32]>) -> Option<Ending> {
        let (board, side) = (&self.board, self.now.side);
        let expected = owners.map(|it| self.expected_owners(it));
        let is_nearly_over =
            |open: usize| OPEN_SHARE * open <= usize::from(board.size).pow(2).max(3 * OPEN_SHARE);
        let is_worth_a_survey = match &expected {
            Some(owners) => is_nearly_over(board.contested_points(owners)),
            None => self.may_be_ending(),
        };
        let survey = is_worth_a_survey.then(|| self.survey(QUICK_JURY, expected.as_ref()))?;
        // Playouts give a high handicap the whole board, before White has begun.
        let lives = |side: Side| survey.areas.0.contains(&side.into());
        if !Side::BOTH.into_iter().all(lives) && !self.is_under_way() {
            return None;
        }
        let hold = |owners: &PerPoint<f32>, point| sign(survey.areas[point]) as f32 * owners[point];
        let likely = expected.as_ref().unwrap_or(&survey.owners);
        let open = board.empties().iter().filter(|&&it| hold(likely, it) < SETTLED).count();
        let is_settled = |&point: &Point| {
            hold(&survey.owners, point) >= SETTLED
                && expected.as_ref().is_none_or(|it| hold(it, point) >= SURE)
        };
        let mut settled = Vec::from_iter(board.empties().iter().copied().filter(is_settled));
        if !self.ruleset.agrees_on_dead() {
            let is_prey =
                |point| board.at(point) == (!side).into() && survey.fates[point] == Fate::Dead;
            settled.retain(|&point| !board.beside(point).into_iter().any(is_prey));
        }
        is_nearly_over(open).then(|| Ending {
            pass: PASS,
            futile: settled,
            has_open_border: self.has_open_border(&survey.areas),
            is_lost: Outcome::of_lead(self.count_by(&survey)) == Outcome::Win(!side),
        })
    }

    /// Holds back a pass in the opening or while a border is open, however the game stands. Also a second
    /// pass that wins only with much of the board unsettled, or because dead stones count as alive.
    fn unseemly_move(&self, ending: Option<&Ending>) -> Option<Move> {
        let is_unfinished = || match ending {
            Some(ending) => ending.has_open_border,
            None => !self.is_under_way() || self.has_open_border_as_it_stands(),
        };
        let wins_unfairly = || {
            self.now.passes == 1
                && ending.is_none_or(|it| it.is_lost)
                && Outcome::of_lead(self.count()) == Outcome::Win(self.now.side)
        };
        (self.board.size > TINY && is_unfinished() || wins_unfairly()).then_some(PASS)
    }

    /// Early on, even a hopeless estimate is no reason to give up. A side that has given a handicap counts
    /// on mistakes to come, so it waits until half the board is filled, or every border is closed.
    fn may_resign(&self) -> bool {
        let [own, other] = [self.now.side, !self.now.side].map(|it| self.now.placed[it.index()]);
        let is_half_full = 2 * self.board.empties().len() <= usize::from(self.board.size).pow(2);
        self.is_under_way()
            && (other - own <= 1 || is_half_full || !self.has_open_border_as_it_stands())
    }
}
