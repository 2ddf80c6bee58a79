//! The solver's search: alpha-beta with a window of no width, and no horizon.

use super::table::{Part, Place, ProofTable};
use super::team::Teammate;
use crate::game::score::{INFINITY, MAX_PLY};
use crate::game::{Move, Probe, Score, Searchable};
use crate::search::budget::Meter;
use crate::search::cpu;

/// Positions with at most this many plies left use the small part of the table.
const NEAR_END: u32 = 21;
/// Threads divide the work only where there are more plies left than this.
const SHARED: u32 = 24;

/// What is asked of a position: whether its score, `ply` plies from the root, is at least `beta`.
#[derive(Clone, Copy)]
pub struct Test {
    pub ply: usize,
    pub beta: Score,
}

impl Test {
    /// The same question, `plies` moves later.
    #[inline(always)]
    fn after(self, plies: u16) -> Self {
        let beta = if plies.is_multiple_of(2) { self.beta } else { 1 - self.beta };
        Self { ply: self.ply + usize::from(plies), beta }
    }
}

/// `score` as it looks from `plies` moves earlier.
#[inline(always)]
fn view(score: Score, plies: u16) -> Score {
    if plies.is_multiple_of(2) { score } else { -score }
}

/// A move that only a search can settle.
#[derive(Clone, Copy)]
struct Child {
    mv: Move,
    /// One for the move, and one for each forced reply that follows.
    plies: u16,
    rank: i32,
    /// Where the position after all those belongs in the table.
    place: Place,
}

/// What a position shows without a search.
#[derive(Clone, Copy)]
enum Sight {
    Settled(Score),
    /// Only this move need be tried.
    Forced(Move),
    Open(Place),
}

/// The rank of a child that is settled.
const DONE: i32 = i32::MIN;
/// The rank of a child that was put off, because another thread was at work on it.
const PUT_OFF: i32 = DONE + 1;

/// One thread's solver. Its methods return a bound on the score for the side to move: a lower one
/// if it is `beta` or more, and otherwise an upper one. `None` means that the budget ran out.
pub struct Prover<'a, G: Searchable> {
    pub meter: Meter<'a>,
    pub deepest: usize,
    table: Option<&'a ProofTable>,
    parts: [Part; 2],
    teammate: Option<Teammate<'a>>,
    /// The moves of the node that is being expanded, with their ranks.
    moves: Vec<(Move, i32)>,
    /// The children of every node on the current path, end to end.
    children: Vec<Child>,
    /// The forced replies on the current path.
    replies: Vec<(Move, G::Undo)>,
}

/// The only move that need be tried, in a position that the probe calls forced.
#[inline(always)]
fn only_move<G: Searchable>(game: &G) -> Option<Move> {
    let (mut only, mut count) = (Move::NONE, 0);
    game.proof_moves(
        #[inline(always)]
        |mv, _| (only, count) = (mv, count + 1),
    );
    (count == 1).then_some(only)
}

impl<'a, G: Searchable> Prover<'a, G> {
    /// `seat` is this thread's number, if others use the table at the same time.
    pub fn new(table: Option<&'a ProofTable>, seat: Option<usize>, meter: Meter<'a>) -> Self {
        let teammate = seat.and(table).map(Teammate::new);
        let parts = table.map(|table| table.parts(seat.unwrap_or(0))).unwrap_or_default();
        let (moves, children, replies) = Default::default();
        Self { meter, deepest: 0, table, parts, teammate, moves, children, replies }
    }

    /// The bound for `mv`, in the position of `test`.
    pub fn test(&mut self, game: &mut G, mv: Move, test: Test) -> Option<Score> {
        self.children.clear();
        cpu::fast(
            #[inline(always)]
            || match self.glance(game, mv, 0, test) {
                Ok(score) => Some(score),
                Err(child) => self.recall(&child, test).or_else(|| self.search(game, &child, test)),
            },
        )
    }

    /// The bound that the game itself gives for `mv`, if that is enough. A position with only one
    /// move is not worth a node, so the glance goes on past it.
    #[inline(always)]
    fn glance(&mut self, game: &mut G, mv: Move, rank: i32, from: Test) -> Result<Score, Child> {
        let undo = game.make(mv);
        let mut child = Child { mv, plies: 1, rank: rank + game.promise(mv), place: Place::NONE };
        let mut seen = self.look(game, from.after(1));
        if let Sight::Forced(_) = seen {
            let height = self.replies.len();
            while let Sight::Forced(reply) = seen {
                self.replies.push((reply, game.make(reply)));
                child.plies += 1;
                seen = self.look(game, from.after(child.plies));
            }
            self.take_back_replies(game, height);
        }
        game.unmake(mv, undo);
        match seen {
            Sight::Settled(score) => Ok(view(score, child.plies)),
            Sight::Open(place) => Err(Child { place, ..child }),
            Sight::Forced(_) => unreachable!("the reply was played"),
        }
    }

    #[inline(always)]
    fn look(&self, game: &G, test: Test) -> Sight {
        let probe = game.probe();
        if let Probe::Decided(proof) = probe {
            return Sight::Settled(proof.score(test.ply));
        }
        let (worst, best) = game.bounds(test.beta > 0);
        let (low, high) = (worst.score(test.ply), best.score(test.ply));
        if high < test.beta || low >= test.beta {
            return Sight::Settled(if high < test.beta { high } else { low });
        }
        if probe == Probe::Forced
            && test.ply < MAX_PLY
            && let Some(reply) = only_move(game)
        {
            return Sight::Forced(reply);
        }
        let is_near_end = game.plies_left().is_some_and(|plies| plies <= NEAR_END);
        match (self.table, game.key()) {
            (Some(table), Some(key)) => {
                Sight::Open(table.place::<G>(key, self.parts[usize::from(is_near_end)]))
            }
            _ => Sight::Open(Place::NONE),
        }
    }

    #[inline(always)]
    fn take_back_replies(&mut self, game: &mut G, height: usize) {
        while self.replies.len() > height
            && let Some((reply, undo)) = self.replies.pop()
        {
            game.unmake(reply, undo);
        }
    }

    /// The table's bound for a child, if that is enough.
    #[inline(always)]
    fn recall(&self, child: &Child, from: Test) -> Option<Score> {
        Some(view(self.table?.get::<G>(child.place, from.after(child.plies))?, child.plies))
    }

    /// Searches a child that neither a glance nor the table settles, and stores the result.
    #[inline(always)]
    fn search(&mut self, game: &mut G, child: &Child, from: Test) -> Option<Score> {
        let (undo, height) = (game.make(child.mv), self.replies.len());
        for _ in 1..child.plies {
            let reply = only_move(game).expect("the glance found it");
            self.replies.push((reply, game.make(reply)));
        }
        let score = cpu::fast(
            #[inline(always)]
            || self.node(game, child.place, from.after(child.plies)),
        );
        self.take_back_replies(game, height);
        game.unmake(child.mv, undo);
        Some(view(score?, child.plies))
    }

    #[inline(always)]
    fn node(&mut self, game: &mut G, place: Place, test: Test) -> Option<Score> {
        let (first, nodes_before) = (self.children.len(), self.meter.nodes());
        let is_shared = self.teammate.is_some() && game.plies_left().is_some_and(|n| n > SHARED);
        if let Some(teammate) = self.teammate.as_mut().filter(|_| is_shared) {
            teammate.enter::<G>(place, test)?;
        }
        let mut score = self.expand(game, test, is_shared);
        self.children.truncate(first);
        let work = self.meter.nodes() - nodes_before;
        if let (Some(table), Some(score)) = (self.table, score) {
            table.put::<G>(place, test, score, work);
        }
        if let Some(teammate) = self.teammate.as_mut().filter(|_| is_shared) {
            score = teammate.leave(score, work);
        }
        score
    }

    /// Looks at all the children in the cheap ways before it searches any.
    #[inline(always)]
    fn expand(&mut self, game: &mut G, test: Test, is_shared: bool) -> Option<Score> {
        self.meter.tick().filter(|()| test.ply < MAX_PLY)?;
        self.deepest = self.deepest.max(test.ply + 1);
        self.moves.clear();
        game.proof_moves(
            #[inline(always)]
            |mv, rank| self.moves.push((mv, rank)),
        );
        if self.moves.is_empty() {
            return Some(game.final_result().score(test.ply));
        }

        let (mut best, first) = (-INFINITY, self.children.len());
        for index in 0..self.moves.len() {
            let (mv, rank) = self.moves[index];
            match self.glance(game, mv, rank, test) {
                Ok(score) if score >= test.beta => return Some(score),
                Ok(score) => best = best.max(score),
                Err(child) => self.children.push(child),
            }
        }

        // By now the table's lines are on their way into the cache, all at once.
        for index in first..self.children.len() {
            if let Some(score) = self.recall(&self.children[index], test) {
                (best, self.children[index].rank) = (best.max(score), DONE);
            }
        }

        let mut is_first = true;
        while best < test.beta
            && let Some(index) = self.best_child(first)
        {
            let child = self.children[index];
            // The first child is likely to settle the node, so all threads search it together.
            if is_shared && !is_first && child.rank != PUT_OFF && self.is_taken(&child) {
                self.children[index].rank = PUT_OFF;
                continue;
            }
            self.children[index].rank = DONE;
            // The search of a sibling may have met it.
            let known = if is_first { None } else { self.recall(&child, test) };
            best = best.max(match known {
                Some(score) => score,
                None => self.search(game, &child, test)?,
            });
            is_first = false;
        }
        Some(best)
    }

    #[inline(always)]
    fn is_taken(&self, child: &Child) -> bool {
        self.teammate.as_ref().is_some_and(|teammate| teammate.is_taken(child.place))
    }

    #[inline(always)]
    fn best_child(&self, first: usize) -> Option<usize> {
        let (mut best, mut highest) = (0, DONE);
        for (child, index) in self.children[first..].iter().zip(first..) {
            best = std::hint::select_unpredictable(child.rank > highest, index, best);
            highest = highest.max(child.rank);
        }
        (highest > DONE).then_some(best)
    }
}
