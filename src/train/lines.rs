//! Walking along a game that was played, and off it at random.

use crate::game::{Move, Probe, Random, Score};
use crate::network::Network;
use crate::search::{AnyGame, evaluator};

/// The plies of a random walk.
pub const WALK: usize = 8;

/// Whether `moves` can be played from `start`.
pub fn is_playable(start: &dyn AnyGame, moves: &[Move]) -> bool {
    let mut game = start.duplicate();
    moves.iter().all(|&mv| game.can_replay(mv).then(|| game.play(mv)).is_some())
}

/// Calls `visit` with the position before each of `moves`, which must be legal.
pub fn replay(start: &dyn AnyGame, moves: &[Move], mut visit: impl FnMut(usize, &dyn AnyGame)) {
    let mut game = start.duplicate();
    for (ply, &mv) in moves.iter().enumerate() {
        visit(ply, &*game);
        game.play(mv);
    }
}

/// Takes `walks` random walks off the line of `moves`, and calls `visit` with the positions on them,
/// as `teacher` scores them.
pub fn random_walks(
    start: &dyn AnyGame,
    moves: &[Move],
    walks: usize,
    teacher: Option<&Network>,
    random: &mut Random,
    mut visit: impl FnMut(Score, &dyn AnyGame),
) {
    let (mut evaluator, mut choices) = (evaluator(start, teacher), Vec::new());
    let branches = Vec::from_iter((0..walks).map(|_| random.below(moves.len())));
    replay(start, moves, |ply, game| {
        for _ in branches.iter().filter(|&&branch| branch == ply) {
            let mut walk = game.duplicate();
            for _ in 0..WALK {
                choices.clear();
                walk.noisy_moves(&mut |mv, _| choices.push(mv));
                // Captures are favoured, as they are in a search.
                if choices.is_empty() || random.below(3) > 0 {
                    choices.clear();
                    walk.push_moves(&mut choices);
                }
                walk.play(choices[random.below(choices.len())]);
                if walk.outcome().is_some() {
                    break;
                } else if walk.probe() == Probe::Open {
                    visit(walk.unadjusted(&mut evaluator), &*walk);
                }
            }
        }
    });
}
