//! First impressions of moves, as what they add to the chance of winning.

use super::board::{Content, NOWHERE, POINTS, PerPoint, Point};
use super::tactics::Few;
use super::{Go, PASS};
use crate::game::Move;

const CAPTURE: f32 = 0.04;
/// For a move that saves or takes stones, per stone, up to four.
const PER_STONE: f32 = 0.012;
const RESCUE: f32 = 0.04;
const RUN_INTO_LADDER: f32 = -0.12;
const ATARI: f32 = 0.01;
const LADDER_ATARI: f32 = 0.03;
const SELF_ATARI: f32 = -0.06;
const SHAPE: f32 = 0.025;
const OWN_EYE: f32 = -0.5;
const PASSING: f32 = -0.2;
/// By the distance from the last move: both offsets, plus the greater of them.
const NEARNESS: [f32; 8] = [0.0, 0.0, 0.04, 0.04, 0.03, 0.025, 0.015, 0.01];
/// By the distance from the edge, where no stone is near.
const OPEN_LINE: [f32; 5] = [-0.24, -0.12, 0.04, 0.05, 0.01];
const FIRST_LINE: f32 = -0.03;
/// After the opponent's pass, for a move towards taking stones, shared among their liberties.
const CLEARING: f32 = 0.15;

impl Go {
    /// Calls `visit` with every legal move and its prior.
    #[inline(always)]
    pub(super) fn rate_moves(&self, mut visit: impl FnMut(Move, f32)) {
        let (board, side) = (&self.board, self.now.side);
        let fights = self.rate_fights();
        for point in board.points().filter(|&point| self.may_play(point)) {
            let mut prior = fights[point] + self.rate_place(point);
            if board.is_eye(side, point) {
                prior += OWN_EYE;
            } else if board.is_self_atari(side, point) {
                prior += SELF_ATARI * f32::from(board.size_after(side, point).min(3));
            } else if board.is_urgent(point) {
                prior += SHAPE;
            }
            visit(Move(point), prior);
        }
        visit(PASS, PASSING);
    }

    #[inline(always)]
    fn rate_place(&self, point: Point) -> f32 {
        let board = &self.board;
        let (x, y) = board.coordinates(point);
        let nearness = |other: Point| {
            if other == NOWHERE {
                return 0.0;
            }
            let (other_x, other_y) = board.coordinates(other);
            let (across, up) = (x.abs_diff(other_x), y.abs_diff(other_y));
            NEARNESS.get(usize::from(across + up + across.max(up))).copied().unwrap_or(0.0)
        };
        let line = x.min(y).min(board.size - 1 - x).min(board.size - 1 - y);
        let around = |centre: u16| centre.saturating_sub(2)..board.size.min(centre + 3);
        let is_open =
            || around(y).all(|y| around(x).all(|x| board.at(board.point(x, y)) == Content::Empty));
        let height = match OPEN_LINE.get(usize::from(line)) {
            Some(&prior) if board.size > 6 && is_open() => prior,
            _ => FIRST_LINE * f32::from(line == 0),
        };
        height + nearness(self.now.last[0]) + 0.4 * nearness(self.now.last[1])
    }

    /// What each point is worth to the chains that are short of liberties.
    #[inline(always)]
    fn rate_fights(&self) -> PerPoint<f32> {
        let (board, us) = (&self.board, self.now.side);
        let mut priors = PerPoint([0.0; POINTS]);
        for head in board.points().filter(|&point| board.head(point) == point) {
            let stake = PER_STONE * f32::from(board.chain_size(head).min(4));
            let (is_ours, liberties) = (board.at(head) == us.into(), board.breath(head));
            match (is_ours, &*liberties) {
                (false, &[point]) => priors[point] += CAPTURE + stake,
                (true, &[point]) => {
                    let is_doomed = board.dies_in_ladder(us, head, us, point);
                    priors[point] += if is_doomed { RUN_INTO_LADDER } else { RESCUE + stake };
                    let mut remedies = Few::<4>::new();
                    board.counter_captures(us, head, |point| remedies.insert(point));
                    remedies.iter().for_each(|&point| priors[point] += RESCUE + stake);
                }
                (false, &[a, b]) => {
                    for (point, way_out) in [(a, b), (b, a)] {
                        let works = board.is_cramped(!us, way_out)
                            && board.dies_in_ladder(!us, head, us, point);
                        priors[point] += if works { LADDER_ATARI + stake } else { ATARI };
                    }
                }
                (true, &[a, b]) => {
                    for point in [a, b]
                        .into_iter()
                        .filter(|&point| board.liberties_after::<3>(us, point) == 3)
                    {
                        priors[point] += stake / 2.0;
                    }
                }
                _ => {}
            }
            if !is_ours && self.now.passes > 0 {
                liberties
                    .iter()
                    .for_each(|&point| priors[point] += CLEARING / liberties.len() as f32);
            }
        }
        priors
    }
}
