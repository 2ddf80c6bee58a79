//! Life and death at the end of a game, judged by a set of playouts (a *jury*).

use super::Go;
use super::board::{Board, Content, NOWHERE, POINTS, PerPoint, Point, sign};
use crate::game::{Fate, Random, Rules, Side};

/// A point is settled when its owner leads by this much in the playouts, from 0 to 1.
pub const SETTLED: f32 = 0.6;
/// The playouts that decide which stones are dead.
pub const JURY: usize = if cfg!(fuzzing) { 4 } else { 1000 };
/// The playouts for that decision inside a search.
pub const QUICK_JURY: usize = if cfg!(fuzzing) { 4 } else { 48 };
/// The playouts that decide whether a full survey is worth running.
const FIRST_JURY: usize = 6;
/// The playouts that label the ownership of a game that was not played out.
const LABELLING_JURY: usize = 16;
/// The weight of a network's opinion of a chain, beside that of the playouts.
const NETWORK_SHARE: f32 = 0.5;
/// A chain is safe if its side leads by this much on its points, from 0 to 1.
const SAFE: f32 = 0.4;
/// A region's wall must have this many stones for each stray one inside.
const WALL_PER_STRAY: usize = 3;

/// Averages over the final boards of some playouts.
struct Tally {
    /// Each point's mean owner, from 1 for Black to -1 for White.
    owners: PerPoint<f32>,
    /// The share of playouts in which each point was neutral.
    neutral: PerPoint<f32>,
}

/// The final board as players would judge it.
pub struct Survey {
    /// Each stone's fate: alive, dead or in seki.
    pub fates: PerPoint<Fate>,
    /// [`Board::areas`] with the dead stones removed.
    pub areas: PerPoint<Content>,
    /// Whether each point is an eye of stones in seki.
    pub is_seki_eye: PerPoint<bool>,
    /// See [`Tally::owners`].
    pub owners: PerPoint<f32>,
}

impl Board {
    /// Flood fill from `start`. `visit` returns whether to spread from each point.
    fn flood(&self, start: Point, mut visit: impl FnMut(Point) -> bool) {
        let (mut seen, mut waiting) = (PerPoint([false; POINTS]), vec![start]);
        while let Some(point) = waiting.pop() {
            if self.at(point) != Content::Edge
                && !std::mem::replace(&mut seen[point], true)
                && visit(point)
            {
                waiting.extend(self.beside(point));
            }
        }
    }

    /// Whether `stone` is one of a few unsafe ones behind a safe wall. Given room, playouts often
    /// let such a stone live, but no player would leave it there and still claim it.
    fn has_strayed(&self, stone: Point, is_safe: impl Fn(Point) -> bool) -> bool {
        let (mut strays, mut wall, mut has_support) = (0, 0, false);
        self.flood(stone, |point| {
            let is_friend = self.at(point) == self.at(stone);
            has_support |= is_friend && is_safe(point);
            (strays, wall) = (strays + usize::from(is_friend), wall + usize::from(is_safe(point)));
            !is_safe(point) && !has_support
        });
        !has_support && wall >= WALL_PER_STRAY * strays
    }

    /// The empty points that neither side is likely to own.
    pub(super) fn contested_points(&self, owners: &PerPoint<f32>) -> usize {
        self.empties().iter().filter(|&&point| owners[point].abs() < SETTLED).count()
    }

    /// How much of the chain of `stone` its side kept, from -1 to 1. 0 for an empty point.
    fn kept(&self, stone: Point, owners: &PerPoint<f32>) -> f32 {
        match sign(self.at(stone)) {
            0 => 0.0,
            sign => {
                sign as f32 * self.chain(stone).map(|it| owners[it]).sum::<f32>()
                    / f32::from(self.chain_size(stone))
            }
        }
    }
}

impl Go {
    /// Runs `count` playouts. With `takes_turns`, each side begins half of them.
    fn tally(&self, count: usize, takes_turns: bool, cautious: Option<Side>) -> Tally {
        let mut tally = Tally { owners: PerPoint([0.0; POINTS]), neutral: PerPoint([0.0; POINTS]) };
        let (mut game, mut random) = (self.clone(), Random::new(self.now.stones_hash));
        for number in 0..count {
            game.clone_from(self);
            if takes_turns {
                (game.now.side, game.now.last[0], game.board.ko) =
                    (Side::BOTH[number % 2], NOWHERE, NOWHERE);
            }
            game.play_informed(i32::MAX, cautious, &mut random);
            for point in self.board.points() {
                let owner = match game.board.at(point) {
                    Content::Empty => game.board.eye_owner(point),
                    stone => sign(stone),
                };
                tally.owners[point] += owner as f32 / count as f32;
                tally.neutral[point] += f32::from(owner == 0) / count as f32;
            }
        }
        tally
    }

    /// The empty points that a few playouts share out about evenly.
    pub(super) fn contested_points(&self) -> usize {
        self.board.contested_points(&self.tally(FIRST_JURY, true, None).owners)
    }

    /// Each point's owner: by the count once the game is over, and until then by playouts.
    pub(super) fn final_owners(&self) -> PerPoint<f32> {
        match self.has_moves() {
            true => self.tally(LABELLING_JURY, false, None).owners,
            false if !self.ruleset.agrees_on_dead() => {
                PerPoint(self.board.areas(|it| self.board.at(it)).0.map(|it| sign(it) as f32))
            }
            false => PerPoint(self.survey(QUICK_JURY, None).areas.0.map(|it| sign(it) as f32)),
        }
    }

    /// A network's `owners`, which are in reading order and for the side to move, by point and for Black.
    pub(super) fn expected_owners(&self, owners: &[f32]) -> PerPoint<f32> {
        let (board, mut expected) = (&self.board, PerPoint([0.0; POINTS]));
        for (owners, y) in owners.chunks(board.size.into()).zip((0..board.size).rev()) {
            for (owner, point) in owners.iter().zip(board.point(0, y)..) {
                expected[point] = self.now.side.sign() * owner;
            }
        }
        expected
    }

    /// Killing a group can take a sacrifice, but in a seki that is suicide. So playouts find a chain
    /// dead only if it is lost both when its side sacrifices and when it does not.
    ///
    /// The owners that a network has `expected` get a vote too. It knows shapes that playouts spoil,
    /// while they know the sekis that it has seldom seen.
    pub(super) fn survey(&self, jury: usize, expected: Option<&PerPoint<f32>>) -> Survey {
        let board = &self.board;
        let (bold, cautious) = (
            self.tally(jury / 2, true, None),
            Side::BOTH.map(|it| self.tally(jury / 4, true, Some(it))),
        );
        let mut kept = PerPoint([0.0; POINTS]);
        for head in board.heads() {
            let played = board
                .kept(head, &bold.owners)
                .max(board.kept(head, &cautious[board.at(head) as usize].owners));
            let seen = expected.map_or(played, |it| board.kept(head, it));
            board
                .chain(head)
                .for_each(|stone| kept[stone] = played + NETWORK_SHARE * (seen - played));
        }
        let is_dead = |head| kept[head] < 0.0 || board.has_strayed(head, |it| kept[it] > SAFE);
        board.conclude(bold.owners, is_dead, &cautious)
    }

    /// The survey in which the players have said which chains are dead. Playouts still find the sekis.
    pub(super) fn agreed_survey(&self, is_dead: impl Fn(Point) -> bool) -> Survey {
        let cautious = Side::BOTH.map(|it| self.tally(JURY / 4, true, Some(it)));
        self.board.conclude(cautious[0].owners.clone(), is_dead, &cautious)
    }
}

impl Board {
    /// The survey in which a chain `is_dead`, given the playouts in which each side was `cautious`.
    fn conclude(
        &self,
        owners: PerPoint<f32>,
        is_dead: impl Fn(Point) -> bool,
        cautious: &[Tally; 2],
    ) -> Survey {
        let mut fates = PerPoint([Fate::Alive; POINTS]);
        for head in self.heads().filter(|&it| is_dead(it)) {
            self.chain(head).for_each(|stone| fates[stone] = Fate::Dead);
        }
        let living = PerPoint(std::array::from_fn(|point| match fates.0[point] {
            Fate::Dead => Content::Empty,
            _ => self.at(point as Point),
        }));
        let areas = self.areas(|point| living[point]);

        // A seki has a liberty that neither side dares to fill. It includes the chains around its eyes.
        let is_shared = |&&point: &&Point| {
            areas[point] == Content::Empty && cautious.iter().any(|it| it.neutral[point] > 0.5)
        };
        let mut is_seki_eye = PerPoint([false; POINTS]);
        for stone in self.empties().iter().filter(is_shared).flat_map(|&point| self.beside(point)) {
            if sign(living[stone]) != 0 && fates[stone] != Fate::Seki {
                self.flood(stone, |point| {
                    let is_own = areas[point] == living[stone];
                    if is_own && living[point] == Content::Empty {
                        is_seki_eye[point] = true;
                    } else if is_own {
                        fates[point] = Fate::Seki;
                    }
                    is_own
                });
            }
        }
        Survey { fates, areas, is_seki_eye, owners }
    }
}
