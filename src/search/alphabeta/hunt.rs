//! Wins by threats alone. Each threat leaves so few replies that a long run of them is cheap to try.

use super::picker::{Ranked, take_best};
use super::searcher::Searcher;
use crate::game::score::{INFINITY, MAX_PLY};
use crate::game::{Move, Probe, Proof, Score, Searchable};
use crate::search::cpu;
use crate::search::watch::Watcher;

/// The most threats in a run.
const LONGEST_RUN: usize = 12;
/// The most nodes for one position. Many threats that lead nowhere have very many orders.
const MOST_NODES: u64 = 2000;

/// The score of a win, if one is found. As ever, an outer `None` means that the budget ran out.
type Win = Option<Score>;

impl<W: Watcher> Searcher<'_, W> {
    /// The score of a win by threats if one is found, and else `estimate`.
    #[inline(always)]
    pub fn win_or<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        ply: usize,
        estimate: Score,
    ) -> Option<Score> {
        self.hunt_ends = self.meter.nodes() + MOST_NODES;
        Some(self.hunt::<G, PV>(game, ply, Move::NONE, LONGEST_RUN)?.unwrap_or(estimate))
    }

    /// The score of a win by at most `room` threats that follow on from `last`, if one is found.
    #[inline(always)]
    fn hunt<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        ply: usize,
        last: Move,
        room: usize,
    ) -> Option<Win> {
        let (first, mut win) = (self.moves.len(), None);
        if room > 0 && self.meter.nodes() < self.hunt_ends && ply + 2 < MAX_PLY {
            game.threats(last, |mv, rank| self.moves.push(Ranked::new(mv, rank)));
        }
        while win.is_none()
            && let Some(threat) = take_best(&mut self.moves, first)
        {
            win = cpu::fast(
                #[inline(always)]
                || self.follow::<G, PV>(game, ply, threat, room - 1),
            )?;
            if PV && win.is_some() {
                self.variations.extend(ply, threat);
            }
        }
        self.moves.truncate(first);
        Some(win)
    }

    /// The attacker's score, if `threat` wins against every reply.
    #[inline(always)]
    fn follow<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        ply: usize,
        threat: Move,
        room: usize,
    ) -> Option<Win> {
        self.enter::<PV>(ply + 1)?;
        let (undo, first) = (game.make(threat), self.moves.len());
        let mut slowest = match game.probe() {
            Probe::Decided(loss @ Proof::Loss(_)) => Some(-loss.score(ply + 1)),
            Probe::Forced => {
                game.candidates(|mv, rank| self.moves.push(Ranked::new(mv, rank)));
                Some(INFINITY)
            }
            _ => None,
        };
        while let Some(so_far) = slowest
            && let Some(reply) = take_best(&mut self.moves, first)
        {
            self.enter::<PV>(ply + 2)?;
            let undo = game.make(reply);
            let win = match game.probe() {
                Probe::Decided(win @ Proof::Win(_)) => Some(win.score(ply + 2)),
                Probe::Decided(_) => None,
                _ => self.hunt::<G, PV>(game, ply + 2, threat, room)?,
            };
            game.unmake(reply, undo);
            if PV && win.is_some_and(|score| score < so_far) {
                self.variations.extend(ply + 1, reply);
            }
            slowest = win.map(|score| score.min(so_far));
        }
        self.moves.truncate(first);
        game.unmake(threat, undo);
        Some(slowest.filter(|&score| score < INFINITY))
    }
}
