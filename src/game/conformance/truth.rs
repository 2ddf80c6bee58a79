//! Reference values, computed by brute force from the rules alone.

use crate::game::{Derived, Outcome, Probe, Proof, Rules, Score};

/// A walk of the tree is given up after this many nodes.
const MOST_NODES: u32 = 20_000;

/// The minimax value, where `leaf` scores the positions at which the walk ends. `None` if it is too
/// much work.
fn walk<G: Rules>(
    game: &mut G,
    ply: usize,
    nodes: &mut u32,
    leaf: &impl Fn(&G, usize) -> Option<Score>,
) -> Option<Score> {
    *nodes = nodes.checked_sub(1).filter(|_| ply < 100)?;
    let (mover, mut best) = (game.side_to_move(), leaf(game, ply));
    for mv in if best.is_none() { game.move_list() } else { Vec::new() } {
        let score = game.after(mv, |next| {
            walk(next, ply + 1, nodes, leaf).map(|it| next.for_mover(mover, it))
        })?;
        best = best.max(Some(score));
    }
    best
}

/// The true score of a position that is `ply` plies from the root. Endings beyond `horizon` count as draws.
pub fn score<G: Rules>(game: &mut G, ply: usize, horizon: usize) -> Option<Score> {
    let leaf = |game: &G, ply| {
        let ending = game.outcome().map(|it| Proof::of(it, game.side_to_move()).score(ply));
        ending.or((ply == horizon).then_some(0))
    };
    walk(game, ply, &mut { MOST_NODES }, &leaf)
}

/// The true final margin.
pub fn margin<G: Rules>(game: &mut G) -> Option<i32> {
    game.bounded_margin()?;
    walk(game, 0, &mut { MOST_NODES / 100 }, &|game, _| game.outcome().and(game.bounded_margin()))
}

/// Whether some moves lead to `outcome`.
pub fn can_end<G: Rules>(game: &mut G, outcome: Outcome) -> bool {
    game.outcome() == Some(outcome)
        || game.move_list().into_iter().any(|mv| game.after(mv, |next| can_end(next, outcome)))
}

/// Whether the side to move wins within `plies` against every legal reply. The probe only picks
/// which of its own moves are tried, and the rules say when it has won.
pub fn can_force<G: Rules>(game: &mut G, plies: u32) -> bool {
    let win = Some(Outcome::Win(game.side_to_move()));
    let goes_on_winning = |game: &mut G| {
        matches!(game.probe(), Probe::Decided(Proof::Win(left)) if left + 2 <= plies)
            && can_force(game, plies - 2)
    };
    let wins = |game: &mut G| match game.outcome() {
        None => plies > 2 && game.move_list().into_iter().all(|mv| game.after(mv, goes_on_winning)),
        outcome => outcome == win,
    };
    game.move_list().into_iter().any(|mv| game.after(mv, wins))
}
