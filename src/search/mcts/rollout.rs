//! Playing a game to its end at random, for flat Monte Carlo and for MCTS.

use crate::game::{Move, Outcome, Playouts, Policy, Random, Rules};
use crate::platform::cpu;
use crate::search::AnyGame;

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
pub fn traced_playout(game: &mut dyn AnyGame, random: &mut Random) -> (Vec<Move>, Outcome) {
    let mut played = Vec::new();
    loop {
        if let Some(outcome) = game.outcome() {
            return (played, outcome);
        }
        let moves = game.move_list();
        let mv = moves[random.below(moves.len())];
        game.play_plainly(mv);
        played.push(mv);
    }
}
