//! Watching a depth-first search.

use super::sketch::{Finding, Sketch};
use crate::game::{Move, NO_MOVE, Score};
use crate::search::any_game::AnyGame;

/// Records the steps of minimax or alpha-beta as a sketch, in bounded memory.
pub struct Sketcher {
    most: usize,
    /// By ply, the last move that led there.
    moves: Vec<Move>,
    /// The nodes that have been entered and not left, with their plies.
    path: Vec<(usize, Sketch)>,
    finished: Option<Sketch>,
}

impl Sketcher {
    /// A sketcher whose sketches have about `most` nodes.
    pub fn new(most: usize) -> Self {
        Self { most, moves: vec![NO_MOVE], path: Vec::new(), finished: None }
    }

    /// The next node to be entered at `ply` follows `mv`, or the null move if that is [`NO_MOVE`].
    pub fn step(&mut self, ply: usize, mv: Move) {
        self.moves.resize(self.moves.len().max(ply + 1), NO_MOVE);
        self.moves[ply] = mv;
    }

    /// Begins the search of a node. The same node may be entered again before this search leaves it.
    pub fn enter(&mut self, ply: usize, window: Option<(Score, Score)>) {
        self.path.push((ply, Sketch::new(self.moves[ply], Finding::Value(0, window), Vec::new())));
    }

    /// Ends the search of the last node entered. An aborted search does not call this.
    pub fn leave(&mut self, game: &dyn AnyGame, score: Score) {
        let (ply, mut node) = self.path.pop().expect("it was entered");
        if let Finding::Value(value, _) = &mut node.finding {
            *value = score;
        }
        if let Some((_, outer)) = self.path.last_mut().filter(|(above, _)| *above == ply) {
            // One search of this node has called another, and will return its result.
            outer.branches = node.branches;
            return;
        }
        add_untried(&mut node, game);
        match self.path.last_mut() {
            None => self.finished = Some(node),
            // A null move is not a move of the game, so it is not drawn.
            Some(_) if node.mv == NO_MOVE => {}
            Some((_, parent)) => {
                let node = node.trimmed(self.most, &[]);
                match parent.branches.iter_mut().find(|earlier| earlier.mv == node.mv) {
                    Some(earlier) => *earlier = node,
                    None => parent.branches.push(node),
                }
            }
        }
    }

    /// The last search of the root that was finished, around its best `line`.
    pub fn sketch(&mut self, line: &[Move]) -> Option<Sketch> {
        Some(self.finished.take()?.trimmed(self.most, line))
    }
}

/// Adds a branch for each untried move, unless the node is a leaf.
fn add_untried(node: &mut Sketch, game: &dyn AnyGame) {
    let tried = node.branches.len();
    let is_pruned = matches!(node.finding, Finding::Value(score, Some((_, beta))) if score >= beta);
    if tried > 0 {
        for mv in game.move_list() {
            if node.branches[..tried].iter().all(|branch| branch.mv != mv) {
                node.branches.push(Sketch::new(mv, Finding::Untried { is_pruned }, Vec::new()));
            }
        }
    }
}
