//! The solver's search: alpha-beta with a window of no width, and no horizon.

use super::table::{Place, ProofTable};
use crate::game::score::{INFINITY, MAX_PLY};
use crate::game::{Move, Probe, Score, Searchable};
use crate::search::budget::Meter;
use crate::search::cpu;

/// Positions with at most this many plies left use the small part of the table.
const NEAR_END: u32 = 20;

/// A move that only a search can settle.
#[derive(Clone, Copy)]
struct Child {
    mv: Move,
    rank: i32,
    place: Option<Place>,
}

/// One thread's solver. Its methods return a bound on the score for the side to move: a lower one
/// if it is `beta` or more, and otherwise an upper one. `None` means that the budget ran out.
pub struct Prover<'a> {
    pub meter: Meter<'a>,
    pub deepest: usize,
    table: Option<&'a ProofTable>,
    /// The children of every node on the current path, end to end.
    children: Vec<Child>,
}

/// The bound that the game itself gives, if that is enough.
#[inline(always)]
fn glance<G: Searchable>(game: &G, ply: usize, beta: Score) -> Option<Score> {
    if let Probe::Decided(proof) = game.probe() {
        return Some(proof.score(ply));
    }
    let (worst, best) = game.bounds();
    let (low, high) = (worst.score(ply), best.score(ply));
    (high < beta).then_some(high).or((low >= beta).then_some(low))
}

impl<'a> Prover<'a> {
    pub fn new(table: Option<&'a ProofTable>, meter: Meter<'a>) -> Self {
        Self { meter, deepest: 0, table, children: Vec::new() }
    }

    /// Tests whether the score of `game`, `ply` plies from the root, is at least `beta`.
    pub fn test<G: Searchable>(&mut self, game: &mut G, ply: usize, beta: Score) -> Option<Score> {
        self.children.clear();
        let place = self.place(game);
        let known = glance(game, ply, beta).or_else(|| self.recall::<G>(place, ply, beta));
        known.or_else(|| self.search(game, place, ply, beta))
    }

    #[inline(always)]
    fn place<G: Searchable>(&self, game: &G) -> Option<Place> {
        let is_near_end = game.plies_left().is_some_and(|plies| plies <= NEAR_END);
        Some(self.table?.place::<G>(game.key()?, is_near_end))
    }

    #[inline(always)]
    fn recall<G: Searchable>(
        &self,
        place: Option<Place>,
        ply: usize,
        beta: Score,
    ) -> Option<Score> {
        self.table?.get::<G>(place?, ply, beta)
    }

    /// Searches a position that neither a glance nor the table settles, and stores the result.
    #[inline(always)]
    fn search<G: Searchable>(
        &mut self,
        game: &mut G,
        place: Option<Place>,
        ply: usize,
        beta: Score,
    ) -> Option<Score> {
        cpu::fast(
            #[inline(always)]
            || {
                let (first, nodes_before) = (self.children.len(), self.meter.nodes());
                let score = self.expand(game, ply, beta)?;
                self.children.truncate(first);
                if let Some((table, place)) = self.table.zip(place) {
                    let work = self.meter.nodes() - nodes_before;
                    table.put::<G>(place, ply, score, score >= beta, work);
                }
                Some(score)
            },
        )
    }

    /// Looks at all the children in the cheap ways before it searches any.
    #[inline(always)]
    fn expand<G: Searchable>(&mut self, game: &mut G, ply: usize, beta: Score) -> Option<Score> {
        self.meter.tick().filter(|()| ply < MAX_PLY)?;
        self.deepest = self.deepest.max(ply + 1);
        let first = self.children.len();
        game.candidates(
            #[inline(always)]
            |mv, rank| self.children.push(Child { mv, rank, place: None }),
        );
        if self.children.len() == first {
            return Some(game.final_result().score(ply));
        }

        let (mut best, mut end) = (-INFINITY, first);
        for index in first..self.children.len() {
            let mut child = self.children[index];
            let undo = game.make(child.mv);
            let known = glance(game, ply + 1, 1 - beta);
            if known.is_none() {
                child.place = self.place(game);
                self.children[end] = child;
                end += 1;
            }
            game.unmake(child.mv, undo);
            best = best.max(known.map_or(-INFINITY, |score| -score));
            if best >= beta {
                return Some(best);
            }
        }
        self.children.truncate(end);

        // By now the table's lines are on their way into the cache, all at once.
        end = first;
        for index in first..self.children.len() {
            let child = self.children[index];
            match self.recall::<G>(child.place, ply + 1, 1 - beta) {
                Some(score) if -score >= beta => return Some(-score),
                Some(score) => best = best.max(-score),
                None => {
                    self.children[end] = child;
                    end += 1;
                }
            }
        }
        self.children.truncate(end);

        while let Some(child) = self.take_best(first) {
            let undo = game.make(child.mv);
            let score = self.search(game, child.place, ply + 1, 1 - beta);
            game.unmake(child.mv, undo);
            best = best.max(-score?);
            if best >= beta {
                break;
            }
        }
        Some(best)
    }

    #[inline(always)]
    fn take_best(&mut self, first: usize) -> Option<Child> {
        let (index, _) = self.children[first..].iter().enumerate().max_by_key(|(_, c)| c.rank)?;
        Some(self.children.swap_remove(first + index))
    }
}
