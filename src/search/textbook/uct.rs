//! Monte Carlo tree search as the textbook has it: select, expand, simulate, and back up.
//! It proves nothing, and never stops early.

use super::growth::{Growth, Node};
use crate::game::Outcome;
use crate::search::AnyGame;

/// Runs one simulation down from `node`, whose position is `game`, and returns how the game ended.
pub fn simulate(growth: &mut Growth, node: &mut Node, game: &mut dyn AnyGame) -> Outcome {
    if !growth.has_children(node, game) {
        return growth.play_out(game);
    }
    // Expansion adds an untried move, at random. Until there is one, selection goes down the tree.
    let untried = node.untried();
    let index = match untried.len() {
        0 => node.best_child(|child| score(child, node, growth.exploration)),
        count => untried[growth.random.below(count)],
    };
    growth.note_choice(node, index);
    let (mover, child) = (game.side_to_move(), &mut node.children[index]);
    game.play(child.mv);

    // Simulation plays the game out at random, from the node that is new.
    let outcome =
        if child.visits == 0 { growth.play_out(game) } else { simulate(growth, child, game) };

    // Backing up counts the result at each node on the way, for the side that moved there.
    child.visits += 1;
    child.half_points += u64::from(outcome.half_points(mover));
    outcome
}

/// The upper confidence bound: w/n + c √(ln N / n).
fn score(child: &Node, parent: &Node, exploration: f64) -> f64 {
    child.win_rate() + exploration * bonus(child, parent)
}

/// It is large for a child that has had few of its parent's visits.
pub fn bonus(child: &Node, parent: &Node) -> f64 {
    (libm::log(parent.visits as f64) / child.visits as f64).sqrt()
}
