//! Scoring: the strict count, quick and rough estimates, and the count with dead stones removed.

use super::board::{Board, Content, POINTS, PerPoint, Point, sign};
use super::life::{JURY, QUICK_JURY, Survey};
use super::{Go, Ruleset};
use crate::game::{Counting, Judgement, Rules, Side};

impl Board {
    /// Black's area less White's: stones, and empty regions that touch only one colour.
    pub fn area_lead(&self) -> i32 {
        let areas = self.areas(|point| self.at(point));
        self.points().map(|point| sign(areas[point])).sum()
    }

    /// The colour of each stone, and of each empty region that touches only one.
    pub fn areas(&self, content: impl Fn(Point) -> Content) -> PerPoint<Content> {
        let (mut areas, mut region) = (PerPoint([Content::Edge; POINTS]), PerPoint([0; POINTS]));
        for start in self.points() {
            if areas[start] != Content::Edge {
                continue;
            }
            areas[start] = content(start);
            let (mut size, mut index, mut touches) =
                (u16::from(content(start) == Content::Empty), 0, [false; 4]);
            region[0] = start;
            while index < size {
                for next in self.beside(region[index]) {
                    touches[content(next) as usize] = true;
                    if content(next) == Content::Empty && areas[next] == Content::Edge {
                        (areas[next], region[size]) = (Content::Empty, next);
                        size += 1;
                    }
                }
                index += 1;
            }
            let owner = match touches {
                [true, false, ..] => Content::Black,
                [false, true, ..] => Content::White,
                _ => Content::Empty,
            };
            (0..size).for_each(|index| areas[region[index]] = owner);
        }
        areas
    }

    /// The sign of the one colour beside the empty `point`, or else 0.
    pub fn eye_owner(&self, point: Point) -> i32 {
        let touches = |colour| i32::from(self.count(self.beside(point), colour) > 0);
        touches(Content::Black) - touches(Content::White)
    }

    /// The lead after a playout, where every empty point is an eye or neutral.
    pub fn settled_lead(&self) -> i32 {
        self.empties()
            .iter()
            .fold(self.stone_lead.into(), |lead, &point| lead + self.eye_owner(point))
    }

    /// A rough lead: a point goes to the colour with more stones around it, and a chain in atari
    /// counts for nothing.
    pub fn influence_lead(&self) -> i32 {
        let mut strengths = PerPoint([0; POINTS]);
        for point in self.points() {
            strengths[point] = sign(self.at(point)) * i32::from(!self.is_atari(point));
        }
        let sum =
            |[a, b, c, d]: [Point; 4]| strengths[a] + strengths[b] + strengths[c] + strengths[d];
        let influence = |&point| (2 * sum(self.beside(point)) + sum(self.diagonal(point))).signum();
        strengths.0.iter().sum::<i32>() + self.empties().iter().map(influence).sum::<i32>()
    }
}

impl Go {
    /// Black's lead in half points, if the game ends here.
    pub(super) fn count(&self) -> i32 {
        match self.ruleset.agrees_on_dead() {
            false => 2 * self.board.area_lead() - self.komi,
            true => self.count_by(&self.survey(QUICK_JURY)),
        }
    }

    /// Black's lead in half points, with the `survey`'s dead stones removed.
    pub(super) fn count_by(&self, survey: &Survey) -> i32 {
        2 * self.counted(survey).map(|point| sign(survey.areas[point])).sum::<i32>()
            - self.area_komi()
    }

    /// The points that may count for a side.
    fn counted(&self, survey: &Survey) -> impl Iterator<Item = Point> {
        self.board
            .points()
            .filter(|&it| self.ruleset != Ruleset::Japanese || !survey.is_seki_eye[it])
    }

    /// The stones of `side` on the board.
    pub(super) fn stones(&self, side: Side) -> usize {
        self.board.points().filter(|&point| self.board.at(point) == side.into()).count()
    }

    /// What to subtract from Black's area, in half points. Territory with prisoners equals area less a point
    /// for each stone that was ever placed.
    pub(super) fn area_komi(&self) -> i32 {
        self.komi
            + if self.ruleset == Ruleset::Japanese {
                2 * i32::from(self.now.placed[0] - self.now.placed[1])
            } else {
                0
            }
    }
}

impl Counting for Go {
    fn is_judged(&self) -> bool {
        !self.has_moves() && self.ruleset.agrees_on_dead()
    }

    /// By territory, the side to move will place the last stone half of the time, and pay for it.
    fn compensation(&self) -> Option<f32> {
        let last_stone =
            if self.ruleset == Ruleset::Japanese && self.has_moves() { 0.5 } else { 0.0 };
        Some(-self.now.side.sign() * self.area_komi() as f32 / 2.0 - last_stone)
    }

    fn lead(&self) -> Option<f32> {
        Some(self.now.side.sign() * self.count() as f32 / 2.0)
    }

    fn judge(&self) -> Option<Judgement> {
        let survey = self.survey(JURY);
        let chain = |head| (survey.fates[head], self.board.chain(head).collect());
        let [black, white] = Side::BOTH.map(|side| {
            let area = self.counted(&survey).filter(|&point| survey.areas[point] == side.into());
            area.partition::<Vec<_>, _>(|&point| self.board.at(point) == side.into())
        });
        let others = |own: &[Point], theirs: &[Point], side: Side| match self.ruleset {
            Ruleset::Japanese => self.now.placed[(!side).index()] as usize - theirs.len(),
            _ => own.len(),
        };
        Some(Judgement {
            half_points: self.count_by(&survey),
            chains: self.board.heads().map(chain).collect(),
            points: [
                black.1.len() + others(&black.0, &white.0, Side::First),
                white.1.len() + others(&white.0, &black.0, Side::Second),
            ],
            territory: [black, white].map(|(_, territory)| territory.into_iter().collect()),
        })
    }

    fn prisoners(&self) -> Option<[usize; 2]> {
        Some(Side::BOTH.map(|side| self.now.placed[(!side).index()] as usize - self.stones(!side)))
    }
}
