//! The root in a tablebase. The search chooses among the moves that keep the result, and its choice
//! stands if it is a mate, or makes progress as quickly as any. Where a missing table leaves a good
//! move in doubt, the search's choice always stands.

use crate::search::any_game::AnyGame;
use std::cmp::Reverse;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use crate::game::score::{TABLEBASE_WIN, is_decisive};
use crate::game::{Move, Proof, Score, TablebaseMove, TablebaseRoot, Value, Wdl, WdlRange};
use crate::search::{AnyTablebase, Line, Request};

/// Stands in for an unknown distance. A distance of 1, for immediate progress, is always known.
const LEAST_UNKNOWN_DISTANCE: u32 = 2;

/// The score of a result that is `plies` away.
#[inline]
pub fn score(result: Wdl, plies: usize) -> Score {
    result as Score / 2 * (TABLEBASE_WIN - plies as Score)
}

/// A user's tablebase, as one search uses it.
pub struct Probing<'a> {
    tables: &'a dyn AnyTablebase,
    most_pieces: u32,
    hits: AtomicU64,
}

impl<'a> Probing<'a> {
    /// `None` unless the request has tables for this game.
    pub fn new(game: &dyn AnyGame, request: &'a Request) -> Option<Self> {
        let tables = request.tablebase.as_deref().filter(|it| it.is_for(game))?;
        Some(Self { tables, most_pieces: request.settings.probe_limit, hits: AtomicU64::new(0) })
    }

    /// The result for the side to move.
    pub fn probe(&self, game: &dyn AnyGame) -> Option<Wdl> {
        let result = self.tables.probe(game, self.most_pieces)?;
        self.hits.fetch_add(1, Relaxed);
        Some(result)
    }

    /// The results of the moves.
    pub fn rank_moves(
        &self,
        game: &dyn AnyGame,
        has_time: &dyn Fn() -> bool,
    ) -> Option<TablebaseRoot> {
        self.tables.rank_moves(game, self.most_pieces, has_time)
    }

    /// The positions that have been found in the tables.
    pub fn hits(&self) -> u64 {
        self.hits.load(Relaxed)
    }
}

/// What a tablebase says of the root moves.
pub struct Ranking {
    moves: Vec<TablebaseMove>,
    /// The moves that may be played.
    wanted: Vec<Move>,
    /// Whether the result of every wanted move is known.
    is_sure: bool,
}

impl Ranking {
    /// Leaves in `root` only the moves that may be played, and more if they are fewer than `lines`.
    pub fn new(
        TablebaseRoot { at_least, mut moves }: TablebaseRoot,
        root: &mut Vec<Line>,
        lines: usize,
    ) -> Option<Self> {
        moves.retain(|it| root.iter().any(|line| line.moves[0] == it.mv));
        // A move that draws on the spot does so whatever the tablebase says.
        for line in root.iter().filter(|it| it.value == Value::Proven(Proof::Draw)) {
            let drawing = moves.iter_mut().find(|it| it.mv == line.moves[0])?;
            (drawing.result, drawing.distance) = (WdlRange::exactly(Wdl::Draw), Some(0));
        }
        let wanted = wanted(&moves, at_least)?;
        let is_sure = wanted.iter().all(|it| it.result.known().is_some());
        let ranking = Self { wanted: wanted.iter().map(|it| it.mv).collect(), is_sure, moves };
        root.sort_by_key(|line| Reverse(ranking.rank(line)));
        root.truncate(ranking.wanted.len().max(lines));
        Some(ranking)
    }

    /// The number of probes behind the ranking.
    pub fn hits(&self) -> u64 {
        self.moves.len() as u64
    }

    /// Whether every wanted move has a known distance, so that the ranking alone makes progress.
    pub fn has_distances(&self) -> bool {
        self.is_sure && self.wanted.iter().all(|&mv| self.of(mv).distance.is_some())
    }

    fn of(&self, mv: Move) -> &TablebaseMove {
        self.moves.iter().find(|it| it.mv == mv).expect("it has every root move")
    }

    /// The sort key: wanted moves first, then by result, mate length and distance (short for a win, long for
    /// a loss).
    fn rank(&self, line: &Line) -> (bool, Option<(Wdl, Score, Score)>) {
        let TablebaseMove { mv, result, distance } = *self.of(line.moves[0]);
        let (is_wanted, score) = (self.wanted.contains(&mv), line.value.score());
        let mate = if is_decisive(score) { score } else { 0 };
        let distance = distance.unwrap_or(LEAST_UNKNOWN_DISTANCE) as Score;
        let order = (result.worst, mate, -(result.worst as Score).signum() * distance);
        (is_wanted, (self.is_sure || !is_wanted).then_some(order))
    }

    /// Gives the search's `lines`, and the rest of the `root`, the tablebase's order and values.
    pub fn apply(&self, root: &[Line], lines: &mut Vec<Line>) {
        // If the search's best move is mated, so are all the others.
        if !lines[0].value.is_lost() {
            let is_new = |line: &&Line| lines.iter().all(|it| it.moves[0] != line.moves[0]);
            lines.extend(Vec::from_iter(root.iter().filter(is_new).cloned()));
            lines.sort_by_key(|line| Reverse(self.rank(line)));
        }
        for line in lines.iter_mut().filter(|it| !is_decisive(it.value.score())) {
            let TablebaseMove { result, distance, .. } = *self.of(line.moves[0]);
            let plies = distance.unwrap_or(LEAST_UNKNOWN_DISTANCE) as usize;
            line.value = match result.known().map(|it| score(it, plies)) {
                None => line.value,
                Some(0) => Value::Proven(Proof::Draw),
                Some(score) => Value::Estimate(score),
            };
        }
    }
}

/// The moves with the best known result, and those in doubt that may do better.
fn wanted(moves: &[TablebaseMove], at_least: Wdl) -> Option<Vec<&TablebaseMove>> {
    let WdlRange { worst: assured, best: possible } =
        moves.iter().map(|it| it.result).reduce(WdlRange::or)?;
    // A won position must make progress at some point, even into a missing table.
    let may_progress = |it: &TablebaseMove| it.result.best == Wdl::Win && it.distance == Some(1);
    let is_stuck = !moves.iter().any(|it| may_progress(it) && it.result.worst == Wdl::Win);
    let is_wanted = |it: &&TablebaseMove| {
        it.result.best >= at_least.min(possible)
            && (it.result.worst == assured
                || it.result.best > assured
                || (is_stuck && may_progress(it)))
    };
    Some(moves.iter().filter(is_wanted).collect())
}
