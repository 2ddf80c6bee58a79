//! The search of one node.

use super::picker::{Picker, Ranked};
use super::table::{Bound, Entry, Table};
use crate::game::score::{INFINITY, MAX_ESTIMATE, MAX_PLY};
use crate::game::{Move, Probe, Proof, Score, Searchable};
use crate::search::budget::Meter;
use crate::search::cpu;
use crate::search::variations::Variations;

/// One thread's search. Its methods return `None` when the budget runs out, which unwinds the
/// search without storing anything.
pub struct Searcher<'a> {
    pub meter: Meter<'a>,
    pub variations: Variations,
    pub deepest: usize,
    table: &'a Table,
    /// The moves of every node on the current path, end to end.
    moves: Vec<Ranked>,
}

impl<'a> Searcher<'a> {
    pub fn new(table: &'a Table, meter: Meter<'a>) -> Self {
        Self { meter, variations: Variations::new(), deepest: 0, table, moves: Vec::new() }
    }

    /// The score of the move that led to `game`, for the side that made it. The first move of a
    /// node is expected to be the best, so the others need only be shown to be no better.
    #[inline(always)]
    pub fn child<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        depth: i32,
        ply: usize,
        alpha: Score,
        beta: Score,
        is_first: bool,
    ) -> Option<Score> {
        self.table.prefetch(game.hash());
        if !PV || !is_first {
            let score = -self.search::<G, false>(game, depth, ply, -alpha - 1, -alpha)?;
            if !PV || score <= alpha {
                return Some(score);
            }
        }
        Some(-self.search::<G, true>(game, depth, ply, -beta, -alpha)?)
    }

    /// The score for the side to move: exact if between `alpha` and `beta`, and otherwise a bound.
    /// `PV` says whether the node may be on the principal variation.
    #[inline(always)]
    fn search<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        depth: i32,
        ply: usize,
        alpha: Score,
        beta: Score,
    ) -> Option<Score> {
        cpu::fast(
            #[inline(always)]
            || self.node::<G, PV>(game, depth, ply, alpha, beta),
        )
    }

    #[inline(always)]
    fn node<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        mut depth: i32,
        ply: usize,
        mut alpha: Score,
        beta: Score,
    ) -> Option<Score> {
        self.meter.tick()?;
        if PV {
            self.variations.clear(ply);
            self.deepest = self.deepest.max(ply);
        }
        match game.probe() {
            Probe::Decided(proof) => return Some(proof.score(ply)),
            // An answer to a threat is no choice, so it costs no depth.
            Probe::Forced => depth += 1,
            Probe::Open => {}
        }
        if depth <= 0 || ply >= MAX_PLY {
            return Some(game.evaluate());
        }
        let (worst, best) = (Proof::Loss(0).score(ply), Proof::Win(1).score(ply));
        if worst >= beta || best <= alpha {
            return Some(if best <= alpha { best } else { worst });
        }
        let plies_left = game.plies_left().map_or(i32::MAX, |plies| plies as i32);
        let exhaustive = depth >= plies_left;
        depth = depth.min(plies_left);

        let entry = self.table.get(game.hash(), ply);
        if let Some(entry) = entry.filter(|entry| !PV && entry.depth >= depth && entry.cuts(beta)) {
            return Some(entry.score);
        }

        let mut best = Entry { mv: Move::NONE, score: -INFINITY, depth, bound: Bound::Upper };
        let mut picker = Picker::new(game, entry.map(|entry| entry.mv), &self.moves);
        let mut is_first = true;
        while let Some(mv) =
            picker.next(game, &mut self.moves, exhaustive || best.score < -MAX_ESTIMATE)
        {
            let undo = game.make(mv);
            let score = self.child::<G, PV>(game, depth - 1, ply + 1, alpha, beta, is_first)?;
            game.unmake(mv, undo);
            is_first = false;
            best.score = best.score.max(score);
            if score > alpha {
                (alpha, best.mv, best.bound) = (score, mv, Bound::Exact);
                if PV {
                    self.variations.extend(ply, mv);
                }
                if score >= beta {
                    best.bound = Bound::Lower;
                    break;
                }
            }
        }
        picker.finish(&mut self.moves);
        if is_first {
            return Some(game.final_result().score(ply));
        }
        self.table.put(game.hash(), ply, best);
        Some(best.score)
    }
}
