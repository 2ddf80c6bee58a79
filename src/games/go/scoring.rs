//! Counting: strictly, quickly, roughly, and as people do, with the dead stones taken off.

use super::board::{Board, Content, POINTS, PerPoint, Point};
use super::{Go, PASS};
use crate::traits::{
    Fate, Heuristics, Judgement, Move, Outcome, Policy, Probe, Proof, Random, Scoring,
};

/// The playouts that decide which stones are dead.
const JURY: i32 = if cfg!(fuzzing) { 2 } else { 1000 };
/// Those that a search can spare for it.
const QUICK_JURY: i32 = 48;
/// A region's wall must have this many stones for each stray one inside.
const WALL_PER_STRAY: usize = 3;

/// 1 for Black, -1 for White.
#[inline(always)]
fn sign(content: Content) -> i32 {
    i32::from(content == Content::Black) - i32::from(content == Content::White)
}

impl Board {
    /// Black's area less White's: stones, and empty regions that touch only one colour.
    pub fn area_lead(&self) -> i32 {
        self.area_lead_with(|point| self.at(point))
    }

    fn area_lead_with(&self, content: impl Fn(Point) -> Content) -> i32 {
        let (mut seen, mut region, mut lead) =
            (PerPoint([false; POINTS]), PerPoint([0; POINTS]), 0);
        for start in self.points() {
            lead += sign(content(start));
            if content(start) != Content::Empty || seen[start] {
                continue;
            }
            let (mut size, mut index, mut touches) = (1, 0, [0; 4]);
            (seen[start], region[0]) = (true, start);
            while index < size {
                for next in self.beside(region[index]) {
                    touches[content(next) as usize] = 1;
                    if content(next) == Content::Empty && !std::mem::replace(&mut seen[next], true)
                    {
                        region[size] = next;
                        size += 1;
                    }
                }
                index += 1;
            }
            lead += i32::from(size)
                * (touches[Content::Black as usize] - touches[Content::White as usize]);
        }
        lead
    }

    /// Whether `stone` is one of a few unsafe ones behind a safe wall. Given room, playouts often
    /// let such a stone live, but no player would leave it there and still claim it.
    fn has_strayed(&self, stone: Point, is_safe: impl Fn(Point) -> bool) -> bool {
        let (mut seen, mut waiting) = (PerPoint([false; POINTS]), vec![stone]);
        let (mut strays, mut wall) = (0, 0);
        while let Some(point) = waiting.pop() {
            if self.at(point) == Content::Edge || std::mem::replace(&mut seen[point], true) {
                continue;
            }
            let is_friend = self.at(point) == self.at(stone);
            match is_safe(point) {
                true if is_friend => return false,
                true => wall += 1,
                false => waiting.extend(self.beside(point)),
            }
            strays += usize::from(is_friend);
        }
        wall >= WALL_PER_STRAY * strays
    }

    /// The sign of the one colour beside the empty `point`, or else 0.
    #[inline(always)]
    fn eye_owner(&self, point: Point) -> i32 {
        let touches = |colour| i32::from(self.count(self.beside(point), colour) > 0);
        touches(Content::Black) - touches(Content::White)
    }

    /// The lead after a playout, where every empty point is an eye or neutral.
    #[inline(always)]
    pub fn settled_lead(&self) -> i32 {
        self.empties()
            .iter()
            .fold(self.stone_lead.into(), |lead, &point| lead + self.eye_owner(point))
    }

    /// A rough lead: a point goes to the colour with more stones around it, and a chain in atari
    /// counts for nothing.
    pub fn influence_lead(&self) -> i32 {
        let strength = |point| sign(self.at(point)) * i32::from(!self.is_atari(point));
        let owner = |point| match self.at(point) {
            Content::Empty => {
                let sum = |points: [Point; 4]| points.into_iter().map(strength).sum::<i32>();
                (2 * sum(self.beside(point)) + sum(self.diagonal(point))).signum()
            }
            _ => strength(point),
        };
        self.points().map(owner).sum()
    }
}

impl Go {
    /// A chain is dead if it is mostly lost in `jury` playouts or has strayed, and in seki if it
    /// mostly keeps a liberty that neither side dares to fill.
    pub(super) fn judge_by_playouts(&self, jury: i32) -> Judgement {
        let board = &self.board;
        let (mut owners, mut neutral) = (PerPoint([0; POINTS]), PerPoint([0; POINTS]));
        let (mut game, mut random, mut moves) = (self.clone(), Random::new(0), Vec::new());
        for _ in 0..jury {
            game.clone_from(self);
            game.play_out(Policy::Informed, i32::MAX, &mut random, &mut moves);
            for point in board.points() {
                let content = game.board.at(point);
                let owner = if content == Content::Empty {
                    game.board.eye_owner(point)
                } else {
                    sign(content)
                };
                owners[point] += owner;
                neutral[point] += i32::from(owner == 0);
            }
        }
        let kept = |stone: Point| owners[stone] * sign(board.at(stone));
        let is_safe = |stone: Point| 5 * kept(stone) > 2 * jury;
        let fate = |stone: Point| {
            let kept: i32 = board.chain(stone).map(kept).sum();
            let mut around = board.chain(stone).flat_map(|stone| board.beside(stone));
            if 3 * kept < -jury * i32::from(board.chain_size(stone))
                || board.has_strayed(stone, is_safe)
            {
                Fate::Dead
            } else if around.any(|point| 2 * neutral[point] > jury) {
                Fate::Seki
            } else {
                Fate::Alive
            }
        };
        let heads = board.heads();
        let chains: Vec<(Fate, Vec<Move>)> =
            heads.map(|head| (fate(head), board.chain(head).map(Move).collect())).collect();
        let mut is_dead = PerPoint([false; POINTS]);
        chains.iter().for_each(|(fate, stones)| {
            stones.iter().for_each(|stone| is_dead[stone.0] = *fate == Fate::Dead)
        });
        let lead = board
            .area_lead_with(|point| if is_dead[point] { Content::Empty } else { board.at(point) });
        Judgement { half_points: 2 * lead - self.komi, chains }
    }
}

impl Scoring for Go {
    fn set_komi(&mut self, half_points: i32) {
        self.komi = half_points;
    }

    fn judge(&self) -> Option<Judgement> {
        Some(self.judge_by_playouts(JURY))
    }

    /// A second pass, when it wins only because dead stones count as alive.
    fn hollow_win(&self) -> Option<Move> {
        let loses = || {
            let lead = self.judge_by_playouts(QUICK_JURY).half_points;
            Outcome::of_lead(lead) == Outcome::Win(!self.now.side)
        };
        (self.probe() == Probe::Decided(Proof::Win(1)) && loses()).then_some(PASS)
    }

    /// Early on, as in a handicap game, even a hopeless estimate is no reason to give up.
    fn concession(&self) -> Option<Move> {
        (4 * self.board.empties().len() <= 3 * usize::from(self.board.size).pow(2)).then_some(PASS)
    }
}
