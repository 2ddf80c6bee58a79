//! The results of the root moves, allowing for the fifty-move clock and for repetitions.

use std::collections::HashMap;
use std::ops::Range;

use cozy_chess::{Board, Move};

use super::Syzygy;
use super::probe::{after, is_zeroing, moves};
use crate::game::{Outcome, Rules, TablebaseMove, TablebaseRoot, Wdl, WdlRange};
use crate::games::chess::moves::encode;
use crate::games::chess::{Chess, FIFTY_MOVES};

/// How many plies after a move to look for a threefold repetition. Without a DTZ table, this is also how far
/// ahead the fifty-move limit is seen.
const SIGHT: u32 = 3;
/// Without a DTZ table, a win may come too late once the clock passes this, so the search scores it.
const DOUBTFUL_CLOCK: u16 = FIFTY_MOVES / 2;
/// The lookups for one root before the time is first checked, and the most in all.
const LOOKUPS: Range<u32> = 300..400_000;

impl Syzygy {
    /// What the tables say of each legal move, if they say anything.
    pub fn root(&self, game: &Chess, has_time: &dyn Fn() -> bool) -> Option<TablebaseRoot> {
        let whole = self.result(game.cozy());
        let mut check = WinCheck {
            tables: self,
            known: HashMap::new(),
            lookups: 0,
            has_time,
            has_guessed: false,
        };
        let mut position = game.clone();
        let look_up = |mv| {
            let is_zeroing = is_zeroing(game.cozy(), mv);
            let undo = position.play_undoably(encode(mv));
            let (result, distance) = check.judge(&mut position, is_zeroing, whole.best);
            undo(&mut position);
            TablebaseMove { mv: encode(mv), result, distance }
        };
        let moves = Vec::from_iter(moves(game.cozy()).into_iter().map(look_up));
        let is_covered = whole != WdlRange::UNKNOWN;
        is_covered.then_some(TablebaseRoot { at_least: whole.worst, moves })
    }
}

/// Finds out whether the tables' wins survive the rules of draws.
///
/// The distance nearly always tells. If it is rounded and one ply decides, or a third repetition
/// is near, the moves are searched until it does tell.
struct WinCheck<'a> {
    tables: &'a Syzygy,
    /// Cached answers that do not depend on repetitions, by the position's hash and its clock.
    known: HashMap<(u64, u16), bool>,
    lookups: u32,
    has_time: &'a dyn Fn() -> bool,
    /// Whether time or lookups have run out, so that the answers are no longer certain.
    has_guessed: bool,
}

impl WinCheck<'_> {
    /// The result and the distance of the move that led to `next`, from a position worth `at_most`.
    fn judge(
        &mut self,
        next: &mut Chess,
        is_zeroing: bool,
        at_most: Wdl,
    ) -> (WdlRange, Option<u32>) {
        let mut result = -self.tables.result(next.cozy());
        // No move is better than the position, and so every move loses a lost one.
        result.best = result.best.min(at_most).max(result.worst);
        let distance = match result.known() {
            _ if is_zeroing => return (result, Some(1)),
            Some(Wdl::Draw) => return (result, Some(0)),
            Some(known) => self.tables.distance(next.cozy(), -known).map(|it| it.least + 1),
            None => None,
        };
        let may_be_late = distance.is_none() && next.now.clock > DOUBTFUL_CLOCK;
        let result = match result.known() {
            Some(Wdl::Win) if !self.holds(next, Wdl::Loss, SIGHT) => {
                WdlRange::exactly(Wdl::CursedWin)
            }
            Some(Wdl::Loss) if !self.holds(next, Wdl::Win, SIGHT) => {
                WdlRange::exactly(Wdl::BlessedLoss)
            }
            Some(Wdl::Win) if may_be_late => WdlRange { worst: Wdl::CursedWin, ..result },
            Some(Wdl::Loss) if may_be_late => WdlRange { best: Wdl::BlessedLoss, ..result },
            _ => result,
        };
        // A win that is proven comes before one that is only likely.
        let doubt = u32::from(self.has_guessed && result.worst == Wdl::Win);
        (result, distance.map(|it| it + doubt))
    }

    /// Whether `result`, a win or a loss for the side to move, comes before any draw. Where that
    /// takes too long to settle, the likely distance decides.
    fn holds(&mut self, game: &mut Chess, result: Wdl, sight: u32) -> bool {
        if let Some(outcome) = game.outcome() {
            return outcome != Outcome::Draw;
        }
        let key = (game.zobrist(), game.now.clock);
        let may_repeat = game.now.has_repeats && can_repeat(game, sight);
        if let Some(&holds) = self.known.get(&key).filter(|_| !may_repeat) {
            return holds;
        }
        // If finding the distance means trying every move, search them here instead, and stop early.
        let must_step = sight < SIGHT && self.tables.stores_other_side(game.cozy());
        let told = if must_step { None } else { self.by_distance(game, result, sight, may_repeat) };
        let holds = told.unwrap_or_else(|| {
            let mut moves = moves(game.cozy()).into_iter();
            let keeps = |mv| self.keeps(game, mv, result, sight.saturating_sub(1));
            if result == Wdl::Win { moves.any(keeps) } else { moves.all(keeps) }
        });
        if !may_repeat {
            self.known.insert(key, holds);
        }
        holds
    }

    /// Answers [`holds`](Self::holds) from the distance alone, or `None` if the moves must be searched.
    fn by_distance(
        &mut self,
        game: &Chess,
        result: Wdl,
        sight: u32,
        may_repeat: bool,
    ) -> Option<bool> {
        let plies_left = u32::from(FIFTY_MOVES - game.now.clock);
        self.lookups += 1;
        match self.tables.distance(game.cozy(), result) {
            Some(distance) if distance.least > plies_left => Some(false),
            Some(distance) if distance.most <= plies_left && !may_repeat => Some(true),
            None if plies_left > sight && !may_repeat => Some(true),
            _ if self.lookups < LOOKUPS.start => None,
            _ if self.lookups < LOOKUPS.end && (self.has_time)() => None,
            distance => {
                self.has_guessed = true;
                Some(distance.is_none_or(|it| it.likely(result) <= plies_left))
            }
        }
    }

    /// Whether `result` still holds after `mv`.
    fn keeps(&mut self, game: &mut Chess, mv: Move, result: Wdl, sight: u32) -> bool {
        let is_zeroing = is_zeroing(game.cozy(), mv);
        let undo = game.play_undoably(encode(mv));
        let may_keep = result == Wdl::Loss || self.tables.result(game.cozy()).worst == Wdl::Loss;
        let keeps = may_keep && (is_zeroing || self.holds(game, -result, sight));
        undo(game);
        keeps
    }
}

/// Whether any play leads to a third repetition within so many `plies`.
fn can_repeat(game: &Chess, plies: u32) -> bool {
    fn reaches(board: &Board, hashes: &[u64], plies: u32) -> bool {
        let leads_there = |mv| {
            let next = after(board, mv);
            hashes.contains(&next.hash()) || reaches(&next, hashes, plies - 1)
        };
        plies > 0
            && board.generate_moves(|set| {
                set.into_iter().any(|mv| !is_zeroing(board, mv) && leads_there(mv))
            })
    }
    let recent = &game.past[game.past.len() - usize::from(game.now.comparable)..];
    let repeated = recent.iter().filter(|(_, occurrences)| *occurrences > 0);
    reaches(game.cozy(), &Vec::from_iter(repeated.map(|it| it.0)), plies)
}
