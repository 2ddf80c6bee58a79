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
        // A row is a word with a bit for each point: Black's in the low half, and White's in the high.
        let (size, mut empty, mut reached) = (usize::from(self.size), [0u64; 21], [0u64; 21]);
        for y in 0..self.size {
            for (x, point) in (self.point(0, y)..self.point(self.size, y)).enumerate() {
                reached[usize::from(y) + 1] |= [1, 1 << 32, 0, 0][content(point) as usize] << x;
            }
            let stones = reached[usize::from(y) + 1];
            empty[usize::from(y) + 1] =
                !(stones | stones.rotate_left(32)) & (((1 << size) - 1) * (1 | 1 << 32));
        }
        // Each colour spreads through the empty points, up the board and then down, until it stops.
        let mut before = [0; 21];
        while before != reached {
            before = reached;
            for y in (1..=size).chain((1..size).rev()) {
                let (mut row, mut open) =
                    (reached[y] | (reached[y - 1] | reached[y + 1]) & empty[y], [empty[y]; 2]);
                for step in [1, 2, 4, 8, 16] {
                    row |= row << step & open[0] | row >> step & open[1];
                    open = [open[0] & open[0] << step, open[1] & open[1] >> step];
                }
                reached[y] = row;
            }
        }
        let mut areas = PerPoint([Content::Edge; POINTS]);
        for (y, row) in (0..self.size).zip(&reached[1..]) {
            for (x, point) in (self.point(0, y)..self.point(self.size, y)).enumerate() {
                let colours = (row >> x & 1) | (row >> (31 + x) & 2);
                areas[point] = [Content::Empty, Content::Black, Content::White, Content::Empty]
                    [colours as usize];
            }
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
            true => self.count_by(&self.survey(QUICK_JURY, None)),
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

impl Go {
    fn judgement(&self, survey: &Survey) -> Judgement {
        let chain = |head| (survey.fates[head], self.board.chain(head).collect());
        let [black, white] = Side::BOTH.map(|side| {
            let area = self.counted(survey).filter(|&point| survey.areas[point] == side.into());
            area.partition::<Vec<_>, _>(|&point| self.board.at(point) == side.into())
        });
        let others = |own: &[Point], theirs: &[Point], side: Side| match self.ruleset {
            Ruleset::Japanese => self.now.placed[(!side).index()] as usize - theirs.len(),
            _ => own.len(),
        };
        Judgement {
            half_points: self.count_by(survey),
            chains: self.board.heads().map(chain).collect(),
            points: [
                black.1.len() + others(&black.0, &white.0, Side::First),
                white.1.len() + others(&white.0, &black.0, Side::Second),
            ],
            territory: [black, white].map(|(_, territory)| territory.into_iter().collect()),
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

    fn judge(&self, owners: Option<&[f32]>) -> Option<Judgement> {
        let survey = self.survey(JURY, owners.map(|it| self.expected_owners(it)).as_ref());
        Some(self.judgement(&survey))
    }

    fn judge_as_agreed(&self, dead: &[usize]) -> Option<Judgement> {
        let is_dead = |point| self.target_cell(point).is_some_and(|it| dead.contains(&it));
        Some(self.judgement(&self.agreed_survey(is_dead)))
    }

    fn prisoners(&self) -> Option<[usize; 2]> {
        Some(Side::BOTH.map(|side| self.now.placed[(!side).index()] as usize - self.stones(!side)))
    }
}
