//! Playing a game to its end at random, for flat Monte Carlo and for MCTS.

use crate::game::{Derived, Move, Outcome, Playouts, Policy, Random, Rules};
use crate::platform::cpu;

/// The game's playout. Both searches share this one copy.
#[inline(never)]
pub fn play_out<G: Rules>(
    game: &mut G,
    policy: Policy,
    random: &mut Random,
    moves: &mut Vec<Move>,
) -> Outcome {
    cpu::fast(
        #[inline(always)]
        || game.playouts().playout(policy, random, moves),
    )
}

/// A uniform playout that keeps its moves, which the games' faster ones do not.
pub fn traced_playout(game: &mut impl Rules, random: &mut Random) -> (Vec<Move>, Outcome) {
    let (mut played, mut moves) = (Vec::new(), Vec::new());
    loop {
        if let Some(outcome) = game.outcome() {
            return (played, outcome);
        }
        game.list_moves(&mut moves);
        let mv = moves[random.below(moves.len())];
        game.playouts().play_plainly(mv);
        played.push(mv);
    }
}
