//! What the solver does without its table: static bounds, cheap nodes near the end of the game, and
//! shallow searches far from it.

use super::null_window::Test;
use crate::game::score::{INFINITY, MAX_MARGIN, margin_score};
use crate::game::{Derived, Inputs, Move, Probe, Rules, Score, Solving};
use crate::network::Evaluator;
use crate::platform::cpu;
use crate::search::control::budget::{Aborted, Meter};
use crate::search::control::objective::Objective;
use crate::search::params::{
    LIKELY_FAIL_LOW, MOST_SHALLOW_DEPTH, PLIES_PER_SHALLOW_DEPTH, SHALLOW_PERCENT,
    SHALLOW_PERCENT_PER_PLY,
};

/// A bound that answers `test` without a search.
#[inline(always)]
pub fn static_bound<G: Rules>(game: &G, probe: Probe, test: Test) -> Option<Score> {
    match (probe, test.is_margin && game.margin().is_some()) {
        (Probe::Decided(_), true) => game.bounded_margin(),
        (Probe::Decided(proof), false) => Some(proof.score(test.ply)),
        (_, true) => match game.final_margin().map(|it| it.clamp(-MAX_MARGIN, MAX_MARGIN)) {
            None => (!game.can_reach(test.beta)).then_some(test.beta - 1),
            margin => margin,
        },
        (_, false) => {
            let (worst, best) = game.solving().bounds(test.beta > 0);
            let (low, high) = (worst.score(test.ply), best.score(test.ply));
            (high < test.beta || low >= test.beta).then_some(if high < test.beta {
                high
            } else {
                low
            })
        }
    }
}

/// Whether so little is left that a table and sorting would cost more than they save.
pub fn is_cheap<G: Rules>(game: &G) -> bool {
    G::SHORTCUTS.endgame.cheap > 0
        && game.plies_left().is_some_and(|plies| plies <= G::SHORTCUTS.endgame.cheap)
}

/// Answers `test` by trying the moves as they come, in a position that has no static bound.
#[inline]
pub fn search_cheaply<G: Rules>(game: &G, test: Test, meter: &mut Meter) -> Result<Score, Aborted> {
    let mut nodes = 0;
    let score = cheap_node(game, test, &mut nodes);
    meter.tick_many(nodes).map(|()| score)
}

#[inline(always)]
fn cheap_node<G: Rules>(game: &G, test: Test, nodes: &mut u64) -> Score {
    cpu::fast(
        #[inline(always)]
        move || {
            let (mover, mut best) = (game.side_to_move(), -INFINITY);
            *nodes += 1;
            game.moves(
                #[inline(always)]
                |mv| {
                    if best < test.beta {
                        let mut child = game.clone();
                        child.play(mv);
                        let next = test.after(1, !child.has_extra_turn(mover));
                        let score = match static_bound(&child, child.probe(), next) {
                            Some(score) => score,
                            None => cheap_node(&child, next, nodes),
                        };
                        best = best.max(child.for_mover(mover, score));
                    }
                },
            );
            best
        },
    )
}

/// The plies left beyond the threshold for shallow searches, capped where their depth stops growing.
fn plies_beyond<G: Rules>(game: &G) -> Option<u32> {
    let beyond = game.plies_left()?.checked_sub(G::SHORTCUTS.endgame.shallow_search?)?;
    Some(beyond.min(MOST_SHALLOW_DEPTH * PLIES_PER_SHALLOW_DEPTH))
}

/// The plies to search after each move to order them, if that is worth it here.
pub fn shallow_depth<G: Rules>(game: &G) -> Option<u32> {
    Some(plies_beyond(game)? / PLIES_PER_SHALLOW_DEPTH)
}

/// The [`shallow_depth`] at a node of a proof. It is one less at a likely fail low, where every move must be
/// tried and order matters less.
#[inline]
pub fn ordering_depth<G: Rules>(game: &G, test: Test, evaluator: &mut Evaluator) -> Option<u32> {
    let depth = shallow_depth(game)?;
    let fails_low =
        test.is_margin && evaluator.evaluate(game) < margin_score(test.beta) - LIKELY_FAIL_LOW;
    depth.checked_sub(fails_low.into())
}

/// What the `score` of a shallow search adds to a move's rank. It counts for more far from the end, where a
/// good move saves more than one that merely leaves few replies.
pub fn shallow_rank<G: Rules>(game: &G, score: Score) -> i32 {
    let beyond = plies_beyond(game).unwrap_or(0) as i32;
    score * (SHALLOW_PERCENT + SHALLOW_PERCENT_PER_PLY * beyond) / 100
}

/// The score of `mv`, by a plain alpha-beta search of `depth` more plies.
pub fn shallow_score<G: Rules>(
    game: &G,
    mv: Move,
    depth: u32,
    meter: &mut Meter,
    evaluator: &mut Evaluator,
) -> Result<Score, Aborted> {
    shallow_move(game, mv, depth, [-INFINITY, INFINITY], meter, evaluator)
}

#[inline(always)]
fn shallow_move<G: Rules>(
    game: &G,
    mv: Move,
    depth: u32,
    [alpha, beta]: [Score; 2],
    meter: &mut Meter,
    evaluator: &mut Evaluator,
) -> Result<Score, Aborted> {
    cpu::fast(
        #[inline(always)]
        move || {
            meter.tick()?;
            let (mover, mut child) = (game.side_to_move(), game.clone());
            child.play(mv);
            let [alpha, beta] =
                if child.has_extra_turn(mover) { [alpha, beta] } else { [-beta, -alpha] };
            let mut best = Ok(alpha);
            match child.probe() {
                Probe::Decided(proof) => best = Ok(Objective::Margin.score(&child, proof, 0)),
                _ if depth == 0 => best = Ok(child.inputs().adjust(evaluator.unadjusted(&child))),
                _ => child.moves(
                    #[inline(always)]
                    |reply| {
                        if let Ok(alpha) = best
                            && alpha < beta
                        {
                            best = shallow_move(
                                &child,
                                reply,
                                depth - 1,
                                [alpha, beta],
                                meter,
                                evaluator,
                            )
                            .map(|it| it.max(alpha));
                        }
                    },
                ),
            }
            Ok(child.for_mover(mover, best?))
        },
    )
}
