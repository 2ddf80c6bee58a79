//! The root in a tablebase. The search chooses among the moves that keep the result, and its choice
//! stands if it is a mate, or makes progress as quickly as any.

use std::cmp::Reverse;

use super::Line;
use crate::traits::score::{TABLEBASE_WIN, is_decisive};
use crate::traits::{Lookup, Move, Proof, Score, TablebaseMove, Value, Wdl};

/// The score of a result that is `plies` away.
#[inline(always)]
pub fn score(result: Wdl, plies: usize) -> Score {
    result as Score / 2 * (TABLEBASE_WIN - plies as Score)
}

/// What a tablebase says of the root moves.
pub struct Ranking(Vec<TablebaseMove>);

impl Ranking {
    /// Leaves in `root` only the moves with the best result, and more if they are fewer than `lines`.
    pub fn new(game: &impl Lookup, root: &mut Vec<Line>, lines: usize) -> Option<Self> {
        let mut moves = game.tablebase_moves()?;
        // A tablebase knows nothing of the positions that have occurred.
        for line in root.iter().filter(|it| it.value == Value::Proven(Proof::Draw)) {
            moves.iter_mut().find(|it| it.mv == line.moves[0])?.result = Wdl::Draw;
        }
        let ranking = Self(moves);
        root.sort_by_key(|line| Reverse(ranking.rank(line)));
        let best = ranking.of(root.first()?.moves[0]).result;
        let count = root.iter().filter(|it| ranking.of(it.moves[0]).result == best).count();
        root.truncate(count.max(lines));
        Some(ranking)
    }

    /// The probes that it took.
    pub fn hits(&self) -> u64 {
        self.0.len() as u64
    }

    /// Whether it can make progress by itself.
    pub fn has_distances(&self) -> bool {
        self.0.iter().all(|it| it.distance.is_some())
    }

    fn of(&self, mv: Move) -> &TablebaseMove {
        self.0.iter().find(|it| it.mv == mv).expect("it has every legal move")
    }

    /// By the result, then a mate's length, and then the distance: short for a win, and long for a loss.
    fn rank(&self, line: &Line) -> (Wdl, Score, Score) {
        let (TablebaseMove { result, distance, .. }, score) =
            (*self.of(line.moves[0]), line.value.score());
        let mate = if is_decisive(score) { score } else { 0 };
        (result, mate, -(result as Score).signum() * distance.unwrap_or(0) as Score)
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
            line.value = match score(result, distance.unwrap_or(0) as usize) {
                0 => Value::Proven(Proof::Draw),
                score => Value::Estimate(score),
            };
        }
    }
}
