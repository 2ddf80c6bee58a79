//! The solver's search: alpha-beta with a null window, and no horizon.

use super::abdada::Abdada;
use super::endgame;
use super::history::History;
use super::null_window::Test;
use super::table::{Part, Place, ProofTable};
use crate::game::score::{INFINITY, MAX_PLY};
use crate::game::{Move, NO_MOVE, Probe, Score, Searchable};
use crate::network::Evaluator;
use crate::platform::cpu;
use crate::search::Job;
use crate::search::control::budget::{Aborted, Meter};
use crate::search::control::objective::Objective;
use crate::search::params::{NEAR_END_PLIES, SHARED_PLIES, SMALL_PROOF};

/// A move that only a search can settle.
#[derive(Clone, Copy)]
struct Child {
    mv: Move,
    /// One for the move, and one for each forced reply that follows.
    plies: u8,
    /// Whether the move gave an extra turn.
    moves_again: bool,
    rank: i32,
    /// Where the position after all those belongs in the table.
    place: Place,
}

impl Child {
    #[inline(always)]
    fn turn_changes<G: Searchable>(&self) -> bool {
        (self.plies % 2 == 1) != (!G::ALTERNATES && self.moves_again)
    }

    /// The parent's test, as it is put to the child.
    #[inline(always)]
    fn test<G: Searchable>(&self, parent: Test) -> Test {
        parent.after(self.plies, self.turn_changes::<G>())
    }

    /// The child's score, as the parent sees it.
    #[inline(always)]
    fn for_parent<G: Searchable>(&self, score: Score) -> Score {
        if self.turn_changes::<G>() { -score } else { score }
    }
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
/// if it is `beta` or more, and otherwise an upper one.
pub struct Prover<'a, G: Searchable> {
    pub meter: Meter<'a>,
    pub deepest: usize,
    /// It only orders moves, in a game that has a shallow search.
    pub evaluator: Evaluator<'a>,
    /// The plies from the root at which it gives up.
    horizon: usize,
    table: Option<&'a ProofTable>,
    parts: [Part; 2],
    abdada: Option<Abdada<'a>>,
    history: History,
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
    let (mut only, mut count) = (NO_MOVE, 0);
    game.proof_moves(
        #[inline(always)]
        |mv, _| (only, count) = (mv, count + 1),
    );
    (count == 1).then_some(only)
}

impl<'a, G: Searchable> Prover<'a, G> {
    /// There is a `thread_id` if others use the table at the same time.
    pub fn new(
        job: &Job<'a, G>,
        table: Option<&'a ProofTable>,
        thread_id: Option<usize>,
        meter: Meter<'a>,
    ) -> Self {
        let abdada = thread_id.and(table).map(Abdada::new);
        if let Some(table) = thread_id.and(table) {
            table.grow();
        }
        let parts = table.map(|table| table.parts(thread_id.unwrap_or(0))).unwrap_or_default();
        let (moves, children, replies) = Default::default();
        Self {
            meter,
            deepest: 0,
            evaluator: match G::ENDGAME.shallow_search {
                Some(_) => job.evaluator(),
                None => Evaluator::new(job.game, None),
            },
            // A test of a distance looks no further than that distance, but one of a margin has no such end.
            horizon: job
                .request
                .limits
                .depth
                .filter(|_| job.objective.is_margin::<G>())
                .map_or(MAX_PLY, |it| MAX_PLY.min(it as usize)),
            table,
            parts,
            abdada,
            history: History::new(),
            moves,
            children,
            replies,
        }
    }

    /// The bound for `mv`, in the position of `test`.
    #[cold]
    pub fn test(&mut self, game: &mut G, mv: Move, test: Test) -> Result<Score, Aborted> {
        self.children.clear();
        match self.glance(game, mv, 0, test) {
            Ok(score) => Ok(score),
            Err(child) => {
                self.probe_table(&child, test).map_or_else(|| self.search(game, &child, test), Ok)
            }
        }
    }

    /// The bound that the game itself gives for `mv`, if that is enough. A position with only one
    /// move is not worth a node, so the glance goes on past it.
    #[inline(always)]
    fn glance(&mut self, game: &mut G, mv: Move, rank: i32, from: Test) -> Result<Score, Child> {
        let (mover, undo) = (game.side_to_move(), game.make(mv));
        let moves_again = game.has_extra_turn(mover);
        let mut child = Child { mv, plies: 1, moves_again, rank, place: Place::NONE };
        let height = self.replies.len();
        let seen = loop {
            match self.look(game, child.test::<G>(from), child.plies < u8::MAX) {
                Sight::Forced(reply) => self.replies.push((reply, game.make(reply))),
                seen => break seen,
            }
            child.plies += 1;
        };
        self.take_back_replies(game, height);
        if !moves_again && !matches!(seen, Sight::Settled(_)) {
            child.rank += game.order_bonus(mv);
        }
        game.unmake(mv, undo);
        match seen {
            Sight::Settled(score) => Ok(child.for_parent::<G>(score)),
            Sight::Open(place) => Err(Child { place, ..child }),
            Sight::Forced(_) => unreachable!("the reply was played"),
        }
    }

    #[inline(always)]
    fn look(&self, game: &G, test: Test, may_go_on: bool) -> Sight {
        let probe = game.probe();
        if let Some(score) = endgame::static_bound(game, probe, test) {
            return Sight::Settled(score);
        }
        if probe == Probe::Forced
            && may_go_on
            && let Some(reply) = only_move(game)
        {
            return Sight::Forced(reply);
        }
        if endgame::is_cheap(game) {
            return Sight::Open(Place::NONE);
        }
        let is_near_end = game.plies_left().is_some_and(|plies| plies <= NEAR_END_PLIES);
        let key = match G::MAY_HAVE_MARGIN && test.is_margin {
            true => game.margin_key().map(|key| key ^ Objective::Margin.salt::<G>()),
            false => game.key(),
        };
        match (self.table, key) {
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
    fn probe_table(&self, child: &Child, from: Test) -> Option<Score> {
        Some(child.for_parent::<G>(self.table?.get::<G>(child.place, child.test::<G>(from))?))
    }

    /// Searches a child that neither a glance nor the table settles, and stores the result.
    #[inline(always)]
    fn search(&mut self, game: &mut G, child: &Child, from: Test) -> Result<Score, Aborted> {
        let (undo, height) = (game.make(child.mv), self.replies.len());
        for _ in 1..child.plies {
            let reply = only_move(game).expect("the glance found it");
            self.replies.push((reply, game.make(reply)));
        }
        let score = match const { G::ENDGAME.cheap > 0 } && endgame::is_cheap(game) {
            true => endgame::search_cheaply(game, child.test::<G>(from), &mut self.meter),
            false => cpu::fast(
                #[inline(always)]
                || self.node(game, child.place, child.test::<G>(from)),
            ),
        };
        self.take_back_replies(game, height);
        game.unmake(child.mv, undo);
        Ok(child.for_parent::<G>(score?))
    }

    #[inline(always)]
    fn node(&mut self, game: &mut G, place: Place, test: Test) -> Result<Score, Aborted> {
        let (first, nodes_before) = (self.children.len(), self.meter.nodes());
        let is_shared =
            self.abdada.is_some() && game.plies_left().is_some_and(|n| n > SHARED_PLIES);
        if let Some(abdada) = self.abdada.as_mut().filter(|_| is_shared) {
            abdada.enter::<G>(place, test)?;
        }
        let mut score = self.expand(game, test, is_shared);
        self.children.truncate(first);
        let work = self.meter.nodes() - nodes_before;
        if let (Some(table), Ok(score)) = (self.table, score) {
            table.put::<G>(place, test, score, work);
            if work > SMALL_PROOF {
                self.parts[0] = table.grow();
            }
        }
        if let Some(abdada) = self.abdada.as_mut().filter(|_| is_shared) {
            score = abdada.leave(score, work);
        }
        score
    }

    /// Looks at all the children in the cheap ways before it searches any.
    #[inline(always)]
    fn expand(&mut self, game: &mut G, test: Test, is_shared: bool) -> Result<Score, Aborted> {
        self.meter.tick()?;
        if test.ply >= self.horizon {
            return Err(Aborted);
        }
        self.deepest = self.deepest.max(test.ply + 1);
        self.moves.clear();
        game.proof_moves(
            #[inline(always)]
            |mv, rank| self.moves.push((mv, rank)),
        );
        if self.moves.is_empty() {
            return Ok(game.final_result().score(test.ply));
        }

        // Step 1. Static bounds.
        let (mut best, first) = (-INFINITY, self.children.len());
        for index in 0..self.moves.len() {
            let (mv, rank) = self.moves[index];
            match self.glance(game, mv, rank + self.history.of(game, mv), test) {
                Ok(score) if score >= test.beta => return Ok(score),
                Ok(score) => best = best.max(score),
                Err(child) => self.children.push(child),
            }
        }

        // Step 2. Enhanced transposition cutoffs. By now the table's lines are on their way into
        // the cache, all at once.
        for index in first..self.children.len() {
            if let Some(score) = self.probe_table(&self.children[index], test) {
                (best, self.children[index].rank) = (best.max(score), DONE);
            }
        }

        // Step 3. Far from the end, move ordering by a shallow search.
        if const { G::ENDGAME.shallow_search.is_some() }
            && best < test.beta
            && self.children[first..].iter().filter(|child| child.rank != DONE).count() > 1
            && let Some(depth) = endgame::ordering_depth(game, test, &mut self.evaluator)
        {
            for child in self.children[first..].iter_mut().filter(|child| child.rank != DONE) {
                let (meter, evaluator) = (&mut self.meter, &mut self.evaluator);
                let score = endgame::shallow_score(game, child.mv, depth, meter, evaluator)?;
                child.rank += endgame::shallow_rank(game, score);
            }
        }

        // Step 4. The search. The first child is likely to settle the node, so all threads search
        // it together, and ABDADA divides the others.
        let (mut is_first, nodes_before) = (true, self.meter.nodes());
        while best < test.beta
            && let Some(index) = self.best_child(first)
        {
            let child = self.children[index];
            if is_shared && !is_first && child.rank != PUT_OFF && self.is_taken(&child) {
                self.children[index].rank = PUT_OFF;
                continue;
            }
            self.children[index].rank = DONE;
            // The search of a sibling may have met it.
            let known = if is_first { None } else { self.probe_table(&child, test) };
            best = best.max(match known {
                Some(score) => score,
                None => self.search(game, &child, test)?,
            });
            if const { G::ENDGAME.history > 0 } && best >= test.beta && !is_first {
                let nodes = self.meter.nodes() - nodes_before;
                for other in self.children[first..].iter().filter(|it| it.rank == DONE) {
                    self.history.update(game, other.mv, other.mv == child.mv, nodes);
                }
            }
            is_first = false;
        }
        Ok(best)
    }

    #[inline(always)]
    fn is_taken(&self, child: &Child) -> bool {
        self.abdada.as_ref().is_some_and(|abdada| abdada.is_taken(child.place))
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
