//! The root in self-play, by sequential halving: a few moves are drawn from the priors, and the worse half
//! of them is dropped in each round. That improves the policy even with few simulations.

use std::sync::Mutex;

use super::growth::Growth;
use crate::game::Random;
use crate::platform::lock::lock;

const MOST_DRAWN: usize = 16;
/// One root move is sampled per this many simulations.
const SIMULATIONS_PER_MOVE: usize = 4;

/// Calls `simulate` with root moves until it gives `None`, which should be after about `simulations`.
pub fn search(
    growth: &Mutex<Growth>,
    simulations: usize,
    random: &mut Random,
    simulate: &mut dyn FnMut(usize) -> Option<()>,
) -> Option<()> {
    // Gumbel-top-k: the greatest logits plus Gumbel noise are a sample without replacement.
    let moves = lock(growth).tree.root().child_count();
    let mut drawn = Vec::from_iter(
        (0..moves).map(|index| (index, -libm::logf(-libm::logf(random.fraction())))),
    );
    let mut count = (simulations / SIMULATIONS_PER_MOVE).clamp(2, MOST_DRAWN).min(moves);
    let per_round = simulations / count.max(2).next_power_of_two().ilog2() as usize;
    loop {
        let logits = lock(growth).choice().improved_logits();
        drawn.sort_by(|a, b| (logits[b.0] + b.1).total_cmp(&(logits[a.0] + a.1)));
        drawn.truncate(count);
        for _ in 0..(per_round / count).max(1) {
            drawn.iter().try_for_each(|&(index, _)| simulate(index))?;
        }
        count = count.div_ceil(2).max(2);
    }
}
