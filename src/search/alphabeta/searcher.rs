//! One thread's state, and the ways into the search of a node.

use super::history::{History, Recent};
use super::picker::Ranked;
use super::table::{Entry, Table};
use crate::game::score::{INFINITY, MAX_PLY, WIN, is_decisive};
use crate::game::{Move, Score, Searchable};
use crate::search::budget::Meter;
use crate::search::cpu;
use crate::search::variations::Variations;
use crate::search::watch::Watcher;

/// What a node is asked. Its score is exact if between `alpha` and `beta`, and otherwise a bound.
#[derive(Clone, Copy)]
pub struct Call {
    pub depth: i32,
    pub ply: usize,
    pub alpha: Score,
    pub beta: Score,
    /// Whether the node is expected to reach `beta`.
    pub expects_cut: bool,
}

impl Call {
    /// Asks a child whether the move to it beats `alpha`.
    #[inline(always)]
    pub fn test_child(self, depth: i32, expects_cut: bool) -> Self {
        Self { depth, ply: self.ply + 1, alpha: -self.alpha - 1, beta: -self.alpha, expects_cut }
    }
}

/// What is kept for each ply of the current path.
#[derive(Clone, Copy)]
pub struct Frame {
    /// The evaluation, or `NO_EVALUATION`.
    pub evaluation: Score,
    /// The kinds of the moves that led here.
    pub recent: Recent,
    /// The last quiet move that refuted a node at this ply.
    pub killer: Move,
    /// A move that this node is to do without.
    pub excluded: Move,
}

/// Stands in where a position is too sharp to evaluate, or the game has no use for it.
pub const NO_EVALUATION: Score = -INFINITY;

/// One thread's search. Its methods return `None` when the budget runs out, which unwinds the
/// search without storing anything. `PV` says whether a node may be on the principal variation.
pub struct Searcher<'a, W> {
    pub watcher: W,
    pub meter: Meter<'a>,
    pub variations: Variations,
    pub deepest: usize,
    /// The depth of the root, which bounds the extensions.
    pub root_depth: i32,
    /// The count of nodes at which the present search for threats gives up.
    pub hunt_ends: u64,
    pub table: &'a Table,
    pub history: &'a mut History,
    pub frames: Vec<Frame>,
    /// The moves still to try at every node on the current path, end to end.
    pub moves: Vec<Ranked>,
    /// Likewise, those that were tried in vain.
    pub failed: Vec<Move>,
}

impl<'a, W: Watcher> Searcher<'a, W> {
    pub fn new<G: Searchable>(
        table: &'a Table,
        history: &'a mut History,
        meter: Meter<'a>,
        watcher: W,
    ) -> Self {
        let recent = [G::SELECTIVITY.move_kinds; 2];
        let frame =
            Frame { evaluation: NO_EVALUATION, recent, killer: Move::NONE, excluded: Move::NONE };
        Self {
            watcher,
            meter,
            variations: Variations::new(),
            deepest: 0,
            root_depth: 0,
            hunt_ends: 0,
            table,
            history,
            frames: vec![frame; MAX_PLY + 3],
            moves: Vec::new(),
            failed: Vec::new(),
        }
    }

    /// The score of `mv` in the node that `call` describes, searched to `depth` below the move.
    ///
    /// The first move, which has no `reduction`, is expected to be the best. The others need only
    /// be shown to be no better, which is cheaper, and at first less deeply.
    #[inline(always)]
    pub fn try_move<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        mv: Move,
        call: Call,
        depth: i32,
        reduction: Option<i32>,
    ) -> Option<Score> {
        let undo = self.make(game, mv, call.ply);
        let mut score = INFINITY;
        if let Some(reduction @ 1..) = reduction {
            score = -self.search::<G, false>(game, call.test_child(depth - reduction, true))?;
        }
        if score > call.alpha && (!PV || reduction.is_some()) {
            score = -self.search::<G, false>(game, call.test_child(depth, !call.expects_cut))?;
        }
        if score > call.alpha && PV {
            let full = Call { alpha: -call.beta, ..call.test_child(depth, false) };
            score = -self.search::<G, true>(game, full)?;
        }
        game.unmake(mv, undo);
        Some(score)
    }

    #[inline(always)]
    pub fn make<G: Searchable>(&mut self, game: &mut G, mv: Move, ply: usize) -> G::Undo {
        if G::SELECTIVITY.move_kinds > 0 {
            self.frames[ply + 1].recent = [game.move_kind(mv), self.frames[ply].recent[0]];
        }
        self.watcher.step(ply + 1, mv);
        let undo = game.make(mv);
        self.table.prefetch(game.hash());
        undo
    }

    #[inline(always)]
    pub fn search<G: Searchable, const PV: bool>(
        &mut self,
        game: &mut G,
        call: Call,
    ) -> Option<Score> {
        self.visit(
            game,
            call,
            #[inline(always)]
            |this, game| this.node::<G, PV>(game, call),
        )
    }

    /// Runs the search of a node: under the watcher's eyes, or else as fast as can be.
    #[inline(always)]
    pub fn visit<G: Searchable>(
        &mut self,
        game: &mut G,
        call: Call,
        search: impl FnOnce(&mut Self, &mut G) -> Option<Score>,
    ) -> Option<Score> {
        if !W::IS_ON {
            return cpu::fast(
                #[inline(always)]
                || search(self, game),
            );
        }
        self.watcher.enter(call.ply, Some((call.alpha, call.beta)));
        let score = cpu::plain(|| search(self, game))?;
        self.watcher.leave(game, score);
        Some(score)
    }

    /// Counts a node.
    #[inline(always)]
    pub fn enter<const PV: bool>(&mut self, ply: usize) -> Option<()> {
        if PV {
            self.variations.clear(ply);
            self.deepest = self.deepest.max(ply);
        }
        self.meter.tick()
    }

    /// The table's entry. It loses its depth if the moves that led here may spoil its score.
    #[inline(always)]
    pub fn recall<G: Searchable>(&self, game: &G, ply: usize) -> Option<Entry> {
        let mut entry = self.table.get(game.hash(), ply)?;
        let is_spoiled = match is_decisive(entry.score) {
            true => (WIN - entry.score.abs() - ply as Score) as u32 > game.plies_free_of_past(),
            false => !entry.depends_on_path && meets_past(game, entry.depth),
        };
        if is_spoiled {
            entry.depth = -1;
        }
        Some(entry)
    }

    /// Puts an entry in the table. Where repeating draws, any score of zero may come from that.
    #[inline(always)]
    pub fn store<G: Searchable>(&self, game: &G, ply: usize, mut entry: Entry) {
        let may_be_repetition = entry.score == 0 && game.plies_free_of_past() < u32::MAX;
        entry.depends_on_path = may_be_repetition || meets_past(game, entry.depth);
        self.table.put(game.hash(), ply, entry);
    }
}

/// Whether a search of this depth, with its extensions, can get to where the game's past matters.
#[inline(always)]
fn meets_past<G: Searchable>(game: &G, depth: i32) -> bool {
    (2 * depth + 4) as u32 > game.plies_free_of_past()
}
