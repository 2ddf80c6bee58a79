//! The solver's search: alpha-beta with a null window, and no horizon.

use crate::search::{AnyGame, root};
use smallvec::SmallVec;

use super::abdada::Abdada;
use super::endgame;
use super::history::History;
use super::null_window::Test;
use super::table::{Part, Place, ProofTable};
use crate::game::score::{INFINITY, MAX_PLY};
use crate::game::{Candidates, Derived, Move, NO_MOVE, Probe, Rules, Score, Solving};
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
    /// One for the move, and one for each forced reply that follows. It is 0 until the move has had its glance.
    plies: u8,
    /// Whether it is the other side's turn after those plies.
    turn_changes: bool,
    rank: i32,
    /// The table place of the position after those plies.
    place: Place,
}

impl Child {
    /// The parent's test, as it is put to the child.
    #[inline]
    fn test(&self, parent: Test) -> Test {
        parent.after(self.plies, self.turn_changes)
    }

    /// The child's score, as the parent sees it.
    #[inline]
    fn for_parent(&self, score: Score) -> Score {
        if self.turn_changes { -score } else { score }
    }
}

/// What can be told of a position without a search.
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

/// The parts of the solver that are compiled for one game.
#[derive(Clone, Copy)]
pub struct Kernel {
    test: fn(&mut Prover, &mut dyn AnyGame, Move, Test) -> Result<Score, Aborted>,
    guess: fn(&mut Prover, &dyn AnyGame, Move) -> Guess,
}

type Guess = Result<Option<Score>, Aborted>;

impl Kernel {
    pub const fn of<G: Rules>() -> Self {
        Self {
            test: |prover, game, mv, test| prover.typed_test::<G>(game.typed_mut(), mv, test),
            guess: |prover, game, mv| prover.typed_guess::<G>(game.typed(), mv),
        }
    }
}

/// One thread's solver. Its methods return a bound on the score for the side to move: a lower one
/// if it is `beta` or more, and otherwise an upper one.
pub struct Prover<'a> {
    kernel: Kernel,
    pub meter: Meter<'a>,
    pub deepest: usize,
    /// Used only to order moves, in a game that has a shallow search.
    pub evaluator: Evaluator<'a>,
    /// The ply at which the search aborts.
    horizon: usize,
    /// The count of nodes at which it aborts too.
    pub most_nodes: u64,
    table: Option<&'a ProofTable>,
    parts: [Part; 2],
    abdada: Option<Abdada<'a>>,
    history: History,
    /// The moves of the node that is being expanded, with their ranks.
    moves: Vec<(Move, i32)>,
    /// The children of every node on the current path, end to end.
    children: Vec<Child>,
}

/// The undo closures of a run of forced replies. Most runs are short.
type Replies<Undo> = SmallVec<[Undo; 4]>;

fn take_back<G>(game: &mut G, replies: &mut Replies<impl FnOnce(&mut G)>) {
    while let Some(undo) = replies.pop() {
        undo(game);
    }
}

/// The only move that need be tried, in a position that the probe calls forced.
#[inline(always)]
fn only_move<G: Rules>(game: &G) -> Option<Move> {
    let (mut only, mut count) = (NO_MOVE, 0);
    game.candidates().proof_moves(|mv, _| (only, count) = (mv, count + 1));
    (count == 1).then_some(only)
}

impl<'a> Prover<'a> {
    /// `thread_id` is given if other threads use the table at the same time.
    pub fn new(
        job: &Job<'a>,
        kernel: Kernel,
        table: Option<&'a ProofTable>,
        thread_id: Option<usize>,
        meter: Meter<'a>,
    ) -> Self {
        let abdada = thread_id.and(table).map(Abdada::new);
        if let Some(table) = thread_id.and(table) {
            table.grow();
        }
        let parts = table.map(|table| table.parts(thread_id.unwrap_or(0))).unwrap_or_default();
        let (moves, children) = Default::default();
        Self {
            kernel,
            meter,
            deepest: 0,
            evaluator: match job.game.shortcuts().endgame.shallow_search {
                Some(_) => job.evaluator(),
                None => root::evaluator(job.game, None),
            },
            // A distance test limits its own depth, but a margin test needs an explicit horizon.
            horizon: job
                .request
                .limits
                .depth
                .filter(|_| job.objective.is_margin())
                .map_or(MAX_PLY, |it| MAX_PLY.min(it as usize)),
            most_nodes: u64::MAX,
            table,
            parts,
            abdada,
            history: History::new(),
            moves,
            children,
        }
    }

    /// The bound for `mv`, in the position of `test`.
    pub fn test(&mut self, game: &mut dyn AnyGame, mv: Move, test: Test) -> Result<Score, Aborted> {
        self.children.clear();
        (self.kernel.test)(self, game, mv, test)
    }

    /// The score of a short search after `mv`, or `None` where the game wants no such search.
    pub fn guess(&mut self, game: &dyn AnyGame, mv: Move) -> Guess {
        (self.kernel.guess)(self, game, mv)
    }

    fn typed_guess<G: Rules>(&mut self, game: &G, mv: Move) -> Guess {
        if const { G::SHORTCUTS.endgame.shallow_search.is_none() } {
            return Ok(None);
        }
        let (meter, evaluator) = (&mut self.meter, &mut self.evaluator);
        endgame::shallow_depth(game)
            .map(|depth| endgame::shallow_score(game, mv, depth + 2, meter, evaluator))
            .transpose()
    }

    #[cold]
    fn typed_test<G: Rules>(
        &mut self,
        game: &mut G,
        mv: Move,
        test: Test,
    ) -> Result<Score, Aborted> {
        match self.glance(game, mv, 0, test) {
            Ok(score) => Ok(score),
            Err(child) => self
                .probe_table::<G>(&child, test)
                .map_or_else(|| self.search(game, &child, test), Ok),
        }
    }

    /// Tries to settle `mv` by the game's static bounds, and else returns the child to search. Forced replies
    /// are played out, as a position with one move is not worth a node.
    #[inline(always)]
    fn glance<G: Rules>(
        &mut self,
        game: &mut G,
        mv: Move,
        rank: i32,
        from: Test,
    ) -> Result<Score, Child> {
        let (mover, undo) = (game.side_to_move(), game.play_undoably(mv));
        let moves_again = game.has_extra_turn(mover);
        let mut child =
            Child { mv, plies: 1, turn_changes: !moves_again, rank, place: Place::NONE };
        let mut replies = Replies::new();
        let seen = loop {
            match self.look(game, child.test(from), child.plies < u8::MAX) {
                Sight::Forced(reply) => replies.push(game.play_undoably(reply)),
                seen => break seen,
            }
            child.plies += 1;
            child.turn_changes =
                if G::ALTERNATES { !child.turn_changes } else { game.side_to_move() != mover };
        };
        if child.plies > 1 {
            take_back(game, &mut replies);
        }
        if !moves_again && !matches!(seen, Sight::Settled(_)) {
            child.rank += game.solving().order_bonus(mv);
        }
        undo(game);
        match seen {
            Sight::Settled(score) => Ok(child.for_parent(score)),
            Sight::Open(place) => Err(Child { place, ..child }),
            Sight::Forced(_) => unreachable!("the reply was played"),
        }
    }

    #[inline(always)]
    fn look<G: Rules>(&self, game: &G, test: Test, may_go_on: bool) -> Sight {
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
        let key = match test.is_margin && game.margin().is_some() {
            true => game.margin_key().map(|key| key ^ Objective::Margin.salt()),
            false => game.distance_key(),
        };
        match (self.table, key) {
            (Some(table), Some(key)) => {
                Sight::Open(table.place::<G>(key, self.parts[usize::from(is_near_end)]))
            }
            _ => Sight::Open(Place::NONE),
        }
    }

    /// The table's bound for a child, if that is enough.
    #[inline(always)]
    fn probe_table<G: Rules>(&self, child: &Child, from: Test) -> Option<Score> {
        Some(child.for_parent(self.table?.get::<G>(child.place, child.test(from))?))
    }

    /// Searches a child that neither a glance nor the table settles, and stores the result.
    #[inline(always)]
    fn search<G: Rules>(
        &mut self,
        game: &mut G,
        child: &Child,
        from: Test,
    ) -> Result<Score, Aborted> {
        let (undo, mut replies) = (game.play_undoably(child.mv), Replies::new());
        for _ in 1..child.plies {
            let reply = only_move(game).expect("the glance found it");
            replies.push(game.play_undoably(reply));
        }
        let score = match const { G::SHORTCUTS.endgame.cheap > 0 } && endgame::is_cheap(game) {
            true => endgame::search_cheaply(game, child.test(from), &mut self.meter),
            false => cpu::fast(
                #[inline(always)]
                || self.node(game, child.place, child.test(from)),
            ),
        };
        take_back(game, &mut replies);
        undo(game);
        Ok(child.for_parent(score?))
    }

    #[inline(always)]
    fn node<G: Rules>(&mut self, game: &mut G, place: Place, test: Test) -> Result<Score, Aborted> {
        // In a game with no margin, this lets the compiler drop all that is for margins.
        let test = Test { is_margin: test.is_margin && game.margin().is_some(), ..test };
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

    /// Searches a node, trying the cheap tests on all its children before searching any.
    #[inline(always)]
    fn expand<G: Rules>(
        &mut self,
        game: &mut G,
        test: Test,
        is_shared: bool,
    ) -> Result<Score, Aborted> {
        self.meter.tick()?;
        if test.ply >= self.horizon || self.meter.nodes() > self.most_nodes {
            return Err(Aborted);
        }
        self.deepest = self.deepest.max(test.ply + 1);
        self.moves.clear();
        game.candidates().proof_moves(|mv, rank| self.moves.push((mv, rank)));
        if self.moves.is_empty() {
            return Ok(game.final_result().score(test.ply));
        }

        // Step 1. Static bounds.
        let (mut best, first) = (-INFINITY, self.children.len());
        for index in 0..self.moves.len() {
            let (mv, rank) = self.moves[index];
            let rank = rank + self.history.of(game, mv);
            if !game.solving().is_cheap_to_play(mv) {
                let (plies, turn_changes, place) = (0, true, Place::NONE);
                self.children.push(Child { mv, plies, turn_changes, rank, place });
                continue;
            }
            match self.glance(game, mv, rank, test) {
                Ok(score) if score >= test.beta => return Ok(score),
                Ok(score) => best = best.max(score),
                Err(child) => self.children.push(child),
            }
        }

        // Step 2. Enhanced transposition cutoffs. Step 1 prefetched all the children's buckets, so they load
        // in parallel.
        for index in first..self.children.len() {
            if let Some(score) = self.probe_table::<G>(&self.children[index], test) {
                (best, self.children[index].rank) = (best.max(score), DONE);
            }
        }

        // Step 3. Far from the end, move ordering by a shallow search.
        if const { G::SHORTCUTS.endgame.shallow_search.is_some() }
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
            // The search of a sibling may have settled this child by transposition.
            let known = if is_first { None } else { self.probe_table::<G>(&child, test) };
            best = best.max(match known {
                Some(score) => score,
                None if child.plies == 0 => self.typed_test(game, child.mv, test)?,
                None => self.search(game, &child, test)?,
            });
            if const { G::SHORTCUTS.endgame.history > 0 } && best >= test.beta && !is_first {
                let nodes = self.meter.nodes() - nodes_before;
                for other in self.children[first..].iter().filter(|it| it.rank == DONE) {
                    self.history.update(game, other.mv, other.mv == child.mv, nodes);
                }
            }
            is_first = false;
        }
        Ok(best)
    }

    #[inline]
    fn is_taken(&self, child: &Child) -> bool {
        self.abdada.as_ref().is_some_and(|abdada| abdada.is_taken(child.place))
    }

    #[inline]
    fn best_child(&self, first: usize) -> Option<usize> {
        let (mut best, mut highest) = (0, DONE);
        for (child, index) in self.children[first..].iter().zip(first..) {
            best = std::hint::select_unpredictable(child.rank > highest, index, best);
            highest = highest.max(child.rank);
        }
        (highest > DONE).then_some(best)
    }
}
