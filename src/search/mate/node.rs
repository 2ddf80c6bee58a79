//! One node of the mate search: the attacker needs one winning move, the defender one that does not lose.

use std::sync::LazyLock;

use super::MateFinder;
use super::attempt::{Attempt, Finding};
use super::ordering::{
    EXPECTED_SLOWNESS, SURPRISE_SLOWNESS, TABLE_BONUS, THREAT_BONUS, WIN_SLOWNESS,
};
use super::record::Failure;
use crate::game::{
    Candidates, Derived, Move, NO_MOVE, Outcome, Probe, Proof, Repetition, Rules, Solving, Threats,
};
use crate::search::control::budget::{Aborted, Meter};
use crate::search::params::*;
use crate::search::ranked::{Ranked, take_best};

/// 100 ln(`count`), scaled by `percent`.
fn log(count: usize, percent: i32) -> i32 {
    static LOGS: LazyLock<[i32; 256]> =
        LazyLock::new(|| std::array::from_fn(|n| (100.0 * libm::log(n.max(1) as f64)) as i32));
    LOGS[count.min(255)] * percent / 100
}

/// The result of a position that needs no search, with its plies.
pub fn ending<G: Rules>(game: &G, has_moves: bool) -> Option<(Outcome, u32)> {
    let proof = match game.probe() {
        Probe::Decided(proof) => proof,
        _ if has_moves => return None,
        _ => game.final_result(),
    };
    let (Proof::Win(plies) | Proof::Loss(plies)) = proof else { return Some((Outcome::Draw, 0)) };
    Some((proof.outcome(game.side_to_move()), plies))
}

impl MateFinder<'_> {
    fn node<G: Rules>(
        &mut self,
        game: &mut G,
        mut attempt: Attempt,
        meter: &mut Meter,
    ) -> Result<Finding, Aborted> {
        meter.tick()?;
        // Step 1. Static bounds, and the table.
        let is_decided = matches!(game.probe(), Probe::Decided(_));
        let mut failure = Failure::NONE;
        if !is_decided && attempt.plies > 0 {
            if game.side_to_move() == self.attacker
                && game.solving().bounds(true).1.score(0) < Proof::Win(attempt.plies).score(0)
            {
                return Ok(Finding::NoWin);
            }
            if let Some((_, length)) = self.probe_win(game, attempt.plies) {
                return Ok(Finding::Win(length));
            }
            attempt.depth -=
                REPETITION_COST * i32::from(game.repetition().repeats_within(attempt.ply));
            failure = self.probe_failure(game, attempt.plies);
            if let Some(finding) = failure.answer(attempt) {
                return Ok(finding);
            }
        }

        // Step 2. The end of the game, or of the plies.
        let first = self.moves.len();
        if !is_decided {
            game.candidates().all_moves(|mv, rank| self.moves.push(Ranked::new(mv, rank)));
        }
        let ending = ending(game, self.moves.len() > first);
        if ending.is_some() || attempt.plies == 0 {
            self.moves.truncate(first);
            let win =
                ending.filter(|it| it.0 == Outcome::Win(self.attacker) && it.1 <= attempt.plies);
            return Ok(win.map_or(Finding::NoWin, |(_, plies)| Finding::Win(plies)));
        }

        // Step 3. The moves.
        let (mv, finding) = match game.side_to_move() == self.attacker {
            true => self.attack(game, attempt, first, meter)?,
            false => self.defend(game, attempt, first, &mut failure, meter)?,
        };
        self.moves.truncate(first);
        match finding {
            Finding::Win(length) => self.store_win(game, mv, length),
            _ if mv == NO_MOVE && game.side_to_move() != self.attacker => {}
            _ => self.store_failure(game, attempt, finding, mv, failure.beaten),
        }
        Ok(finding)
    }

    /// Tries the attacker's moves from `first` on. Quiet moves need enough depth for their likely replies.
    pub(super) fn attack<G: Rules>(
        &mut self,
        game: &mut G,
        attempt: Attempt,
        first: usize,
        meter: &mut Meter,
    ) -> Result<(Move, Finding), Aborted> {
        let is_last = game.threats().wins_only_by_threat() && attempt.plies <= 2;
        let tries_quiet = !is_last && attempt.depth >= QUIET_COST + attempt.freedom;
        let (mut result, mut kept) = (Finding::NoWin, first);
        for index in first..self.moves.len() {
            let (ranked, mv) = (self.moves[index], self.moves[index].mv());
            let is_threat = game.threats().is_threat(mv);
            if is_threat || tries_quiet {
                let bonus =
                    self.ordering.of(attempt, mv, true) + THREAT_BONUS * i32::from(is_threat);
                (self.moves[kept], kept) = (ranked.plus(bonus), kept + 1);
            } else if !is_last {
                result = Finding::Unknown;
            }
        }
        self.moves.truncate(kept);
        while let Some(mv) = take_best(&mut self.moves, first) {
            let next = attempt
                .after(mv, if game.threats().is_threat(mv) { THREAT_COST } else { QUIET_COST });
            match game.after(mv, |game| self.node(game, next, meter))? {
                Finding::Win(length) => {
                    self.ordering.reward(attempt, mv, true, WIN_SLOWNESS);
                    return Ok((mv, Finding::Win(length + 1)));
                }
                Finding::Unknown => result = Finding::Unknown,
                Finding::NoWin => {}
            }
        }
        Ok((NO_MOVE, result))
    }

    /// Tries the defender's replies from `first` on. More replies cost more depth, and each refuted reply
    /// refunds some. Returns no move if there is no depth for any.
    fn defend<G: Rules>(
        &mut self,
        game: &mut G,
        mut attempt: Attempt,
        first: usize,
        failure: &mut Failure,
        meter: &mut Meter,
    ) -> Result<(Move, Finding), Aborted> {
        let (replies, is_free) = (&mut self.moves[first..], game.probe() == Probe::Open);
        let flights = replies.iter().filter(|it| game.threats().is_flight(it.mv())).count() as i32;
        let cost =
            log(replies.len(), if is_free { FREE_REPLIES_COST } else { FORCED_REPLIES_COST })
                + FLIGHT_COST * flights;
        attempt.freedom = if is_free { cost } else { attempt.freedom };
        if attempt.depth < cost && failure.beaten == 0 {
            return Ok((NO_MOVE, Finding::Unknown));
        }
        for reply in replies {
            let bonus = TABLE_BONUS * i32::from(reply.mv() == failure.mv);
            *reply = reply.plus(bonus + self.ordering.of(attempt, reply.mv(), false));
        }
        let (mut longest, mut tried) = ((NO_MOVE, 0), 0);
        while let Some(mv) = take_best(&mut self.moves, first) {
            failure.beaten = failure.beaten.max(tried);
            let credit = log(usize::from(failure.beaten) + 1, BEATEN_CREDIT).min(cost);
            match game.after(mv, |game| self.node(game, attempt.after(mv, cost - credit), meter))? {
                Finding::Win(length) if length >= longest.1 => longest = (mv, length + 1),
                Finding::Win(_) => {}
                finding => {
                    self.ordering.reward(
                        attempt,
                        mv,
                        false,
                        if tried > 0 { SURPRISE_SLOWNESS } else { EXPECTED_SLOWNESS },
                    );
                    return Ok((mv, finding));
                }
            }
            self.ordering.punish(mv);
            tried = tried.saturating_add(1);
        }
        Ok((longest.0, Finding::Win(longest.1)))
    }
}
