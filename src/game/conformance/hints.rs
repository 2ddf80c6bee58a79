//! The checks on what a game tells the search besides its rules.

use std::collections::{HashMap, HashSet};

use anyhow::{Result, ensure};

use super::truth;
use crate::game::{
    Candidates, Derived, FeatureSet, Features, Inputs, Move, NO_MOVE, Ordering, Playouts, Policy,
    Probe, Proof, Random, Rules, Solving, Threats,
};

/// Positions this near the end are also checked against their true value.
const SOLVED_PLIES: u32 = 7;

fn is_near_end(game: &impl Rules) -> bool {
    game.plies_left().is_some_and(|plies| plies <= SOLVED_PLIES)
}

pub fn check<G: Rules>(
    game: &mut G,
    by_key: &mut HashMap<u128, ([Option<i32>; 2], String)>,
) -> Result<()> {
    if let Probe::Decided(proof) = game.probe() {
        return check_probe(game, proof);
    }

    let candidates = check_candidates(game)?;
    check_capabilities(game)?;
    check_features(game)?;
    let (value, margin) = (
        is_near_end(game).then(|| truth::score(game, 0, usize::MAX)).flatten(),
        truth::margin(game),
    );
    ensure!(
        margin.is_none_or(|it| game.can_reach(it)),
        "`can_reach` must not rule out a margin that best play gets"
    );
    ensure!(
        margin.zip(game.final_margin()).is_none_or(|(truth, claim)| truth == claim),
        "`final_margin` must be the margin that best play gets"
    );
    if let Some(value) = value {
        for (worst, best) in [false, true].map(|needs_win| game.solving().bounds(needs_win)) {
            ensure!(
                (worst.score(0)..=best.score(0)).contains(&value),
                "the bounds must hold the true value"
            );
        }
        let mover = game.side_to_move();
        let score = |&mv: &Move| {
            game.after(mv, |next| {
                truth::score(next, 1, usize::MAX).map(|it| next.for_mover(mover, it))
            })
        };
        ensure!(
            candidates.iter().filter_map(score).max() == Some(value),
            "some candidate must be a best move"
        );
    }
    if let Some(key) = game.margin_key() {
        let (known, fen) = by_key.entry(key).or_insert_with(|| ([value, margin], game.fen()));
        ensure!(
            known
                .iter()
                .zip([value, margin])
                .all(|(known, own)| known.zip(own).is_none_or(|(a, b)| a == b)),
            "positions with one `key` must have the same result, length and margin, and '{fen}' has not"
        );
        if value.is_some() || margin.is_some() {
            (*known, *fen) = ([value.or(known[0]), margin.or(known[1])], game.fen());
        }
    }
    Ok(())
}

fn check_features<G: Rules>(game: &G) -> Result<()> {
    let Some(layout) = game.inputs().feature_set() else { return Ok(()) };
    let (mut features, mut last) = (Features::new(&layout), 0);
    game.inputs().write_features(game.side_to_move(), &mut features);
    features.for_each(layout.counts, |feature, _| last = feature);
    ensure!(last < layout.features, "a feature must be below `FEATURES`, and {last} is not");
    Ok(())
}

pub fn check_symmetries<G: Rules>(game: &G) -> Result<()> {
    let Some(FeatureSet { features, symmetries, .. }) = game.inputs().feature_set() else {
        return Ok(());
    };
    for symmetry in 1..symmetries {
        let images =
            HashSet::<usize>::from_iter((0..features).map(|it| game.mirror_feature(symmetry, it)));
        ensure!(
            images.iter().all(|&it| it < features),
            "a mirrored feature must be below `FEATURES`"
        );
        ensure!(
            images.len() == features,
            "`mirror_feature` must give each feature an image of its own, and symmetry {symmetry} does not"
        );
    }
    Ok(())
}

fn check_probe<G: Rules>(game: &mut G, proof: Proof) -> Result<()> {
    let is_further = !is_near_end(game) && matches!(proof, Proof::Win(3..));
    if is_near_end(game) || game.move_list().len() < 40 {
        let truth =
            truth::score(game, 0, if is_near_end(game) { SOLVED_PLIES as usize } else { 2 });
        ensure!(
            truth.is_none_or(|it| it == if is_further { 0 } else { proof.score(0) }),
            "the probe's {proof:?} must be exact"
        );
    }
    if let Proof::Win(plies @ 1..) = proof {
        ensure!(
            truth::can_force(game, plies),
            "the probe's {proof:?} must stand against every defence"
        );
    }
    Ok(())
}

fn check_candidates<G: Rules>(game: &G) -> Result<Vec<Move>> {
    let (moves, mut candidates, mut noisy, mut rated) =
        (game.move_list(), Vec::new(), Vec::new(), Vec::new());
    game.candidates().all_moves(|mv, _| candidates.push(mv));
    game.candidates().noisy_moves(|mv, _| noisy.push(mv));
    game.candidates().priors(|mv, prior| rated.push((mv, prior)));
    for (index, mv) in candidates.iter().enumerate() {
        ensure!(
            moves.contains(mv) && !candidates[..index].contains(mv),
            "a candidate must be legal, and come once"
        );
        ensure!(
            game.is_noisy(*mv) == noisy.contains(mv),
            "`is_noisy` must agree with the noisy moves"
        );
        ensure!(
            rated.iter().filter(|it| it.0 == *mv).count() == 1,
            "a candidate must have one prior"
        );
    }
    ensure!(
        rated.iter().all(|(mv, prior)| moves.contains(mv) && prior.abs() <= 2.0),
        "a prior must be small, and for a legal move"
    );
    ensure!(
        game.plies_left().is_some() || candidates.len() == moves.len(),
        "every move must be a candidate"
    );
    ensure!(moves.is_empty() || !candidates.is_empty(), "some move must be a candidate");
    Ok(candidates)
}

fn check_capabilities<G: Rules>(game: &mut G) -> Result<()> {
    let (hash, side, mut threats) = (game.zobrist(), game.side_to_move(), Vec::new());
    game.threats().forcing_moves(NO_MOVE, |mv, _| threats.push(mv));
    for mv in threats {
        ensure!(
            game.is_legal(mv) && game.after(mv, |next| next.probe() != Probe::Open),
            "a threat must force the reply"
        );
    }
    if game.probe() == Probe::Open
        && let Some(passed) = game.null_move()
    {
        ensure!(
            passed.side_to_move() != side && passed.zobrist() != hash,
            "`null_move` must change the turn and the hash"
        );
    }
    for mv in game.move_list() {
        let ordering = game.ordering();
        ensure!(
            ordering.move_kind(mv) < G::SHORTCUTS.move_kinds.max(1),
            "`move_kind` must be below `move_kinds`"
        );
        match game.is_noisy(mv) {
            true => ensure!(ordering.noisy_context(mv) < 16, "`noisy_context` must be below 16"),
            false => ensure!(ordering.quiet_context(mv) < 4, "`quiet_context` must be below 4"),
        }
    }
    Ok(())
}

pub fn check_playouts<G: Rules>(game: &mut G, random: &mut Random) -> Result<()> {
    if game.outcome().is_none()
        && let Some(mv) = game.playout_move(random.below(u32::MAX as usize) as u32)
    {
        ensure!(game.is_legal(mv), "`playout_move` must be legal, and {} is not", mv);
    }
    for policy in [Policy::Uniform, Policy::Informed] {
        let outcome = game.clone().playouts().playout(policy, random, &mut Vec::new());
        let can_tell = game.outcome().is_some() || game.plies_left().is_some_and(|plies| plies < 5);
        ensure!(!can_tell || truth::can_end(game, outcome), "a playout must end as the game can");
    }
    Ok(())
}
