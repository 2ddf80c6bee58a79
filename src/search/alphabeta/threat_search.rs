//! Threat-space search: wins by threats alone, such as gomoku's VCF (victory by continuous fours).
//! Each threat leaves so few replies that a long run of them is cheap to try.

use super::worker::Worker;
use crate::game::score::{INFINITY, MAX_PLY};
use crate::game::{Candidates, Move, NO_MOVE, Probe, Proof, Rules, Score, Threats};
use crate::platform::cpu;
use crate::search::control::budget::Aborted;
use crate::search::params::{LONGEST_THREAT_RUN, MOST_THREAT_NODES};
use crate::search::ranked::{Ranked, take_best};

/// The state of a sequence of threats.
#[derive(Clone, Copy)]
struct Run {
    ply: usize,
    /// The last threat, or `NO_MOVE`.
    last: Move,
    /// The most threats that may follow.
    room: usize,
    is_pv: bool,
}

impl Worker<'_> {
    /// The score of a win by threats, if one is found.
    #[inline(always)]
    pub fn threat_search<G: Rules>(
        &mut self,
        game: &mut G,
        ply: usize,
        is_pv: bool,
    ) -> Result<Option<Score>, Aborted> {
        const { assert!(G::ALTERNATES || !G::SHORTCUTS.threat_runs, "`threat_runs` needs `ALTERNATES`") };
        self.threat_search_ends = self.meter.nodes() + MOST_THREAT_NODES;
        self.attack(game, Run { ply, last: NO_MOVE, room: LONGEST_THREAT_RUN, is_pv })
    }

    /// Tries each threat that continues `run`, and returns the score of a win if it finds one.
    #[inline(always)]
    fn attack<G: Rules>(&mut self, game: &mut G, run: Run) -> Result<Option<Score>, Aborted> {
        let (first, mut win) = (self.moves.len(), None);
        if run.room > 0 && self.meter.nodes() < self.threat_search_ends && run.ply + 2 < MAX_PLY {
            game.threats()
                .forcing_moves(run.last, |mv, rank| self.moves.push(Ranked::new(mv, rank)));
        }
        while win.is_none()
            && let Some(threat) = take_best(&mut self.moves, first)
        {
            let next = Run { ply: run.ply + 2, last: threat, room: run.room - 1, ..run };
            win = cpu::fast(
                #[inline(always)]
                || self.defend(game, next),
            )?;
            if run.is_pv && win.is_some() {
                self.variations.extend(run.ply, threat);
            }
        }
        self.moves.truncate(first);
        Ok(win)
    }

    /// Plays the last threat of `run`. Gives the attacker's score, if it wins against every reply.
    #[inline(always)]
    fn defend<G: Rules>(&mut self, game: &mut G, run: Run) -> Result<Option<Score>, Aborted> {
        self.enter(run.ply - 1, run.is_pv)?;
        let (undo, first) = (game.play_undoably(run.last), self.moves.len());
        let mut slowest = match game.probe() {
            Probe::Decided(loss @ Proof::Loss(_)) => Some(-loss.score(run.ply - 1)),
            Probe::Forced => {
                game.candidates().all_moves(|mv, rank| self.moves.push(Ranked::new(mv, rank)));
                Some(INFINITY)
            }
            _ => None,
        };
        while let Some(so_far) = slowest
            && let Some(reply) = take_best(&mut self.moves, first)
        {
            self.enter(run.ply, run.is_pv)?;
            let undo = game.play_undoably(reply);
            let win = match game.probe() {
                Probe::Decided(win @ Proof::Win(_)) => Some(win.score(run.ply)),
                Probe::Decided(_) => None,
                _ => self.attack(game, run)?,
            };
            undo(game);
            if run.is_pv && win.is_some_and(|score| score < so_far) {
                self.variations.extend(run.ply - 1, reply);
            }
            slowest = win.map(|score| score.min(so_far));
        }
        self.moves.truncate(first);
        undo(game);
        Ok(slowest.filter(|&score| score < INFINITY))
    }
}
