//! What Connect Four gets from the solver: the weights of its move order, and its opening book.

use std::collections::{HashMap, HashSet, VecDeque};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, Result, bail};

use crate::game::{Candidates, Derived, Move, Notation, Probe, Proof, Random, Rules};
use crate::games::Connect4;
use crate::platform::Instant;
use crate::search;
use crate::search::{Algorithm, Goal, Limits, Memory, Request, Settings, Signals};

/// The positions that an order is judged on, the random moves that lead to each, and the nodes that
/// each may take to solve.
const POSITIONS: usize = 100;
const RANDOM_PLIES: usize = 10;
const NODES: RangeInclusive<u64> = 20_000..=150_000;
/// A change is kept if it saves this share of the nodes. Less may be chance.
const LEAST_GAIN: f64 = 0.004;

/// The result, the move that gets it, and the nodes that it took.
fn solve<G: Rules>(
    game: &G,
    goal: Goal,
    nodes: Option<u64>,
    memory: &mut Memory,
) -> Result<(Option<Proof>, Move, u64)> {
    let settings = Settings { algorithm: Algorithm::AlphaBeta, ..Settings::default() };
    let limits = Limits { goal, nodes, ..Limits::default() };
    let (request, signals) =
        (Request { settings, limits, ..Request::default() }, &Signals::default());
    let context = search::Context { signals, start: Instant::now(), memory, observer: None };
    let answer = search::search(
        &*search::boxed(game.clone()),
        &search::Kernels::of::<G>(),
        &request,
        context,
    )?;
    Ok((answer.bounds.result(), answer.report.lines[0].moves[0], answer.report.nodes))
}

/// Changes one weight at a time for as long as that makes proofs smaller, and prints them as Rust.
pub fn order(start: Connect4<u64>) -> Result<()> {
    let size = |game: &Connect4<u64>, most| {
        solve(game, Goal::Solve, most, &mut Memory::new(4)).map(|it| it.2)
    };
    let (mut random, mut positions) = (Random::new(0), Vec::new());
    while positions.len() < POSITIONS {
        if let Some(game) = opening(start, &mut random)
            && NODES.contains(&size(&game, Some(NODES.end() + 1))?)
        {
            positions.push(game);
        }
    }
    let cost = |weights| {
        let logs = positions
            .iter()
            .map(|it| Ok((size(&it.with_order_weights(weights), None)? as f64).ln()));
        logs.sum::<Result<f64>>().map(|sum| sum / POSITIONS as f64)
    };
    let (mut weights, mut before) = (*start.order_weights(), None);
    let mut least = cost(weights)?;
    while before.replace(weights) != Some(weights) {
        for (index, sign) in (0..weights.len()).flat_map(|index| [(index, 1), (index, -1)]) {
            let mut trial = weights;
            trial[index] += sign * (3 + weights[index].abs() / 4);
            let found = cost(trial)?;
            if found < least - LEAST_GAIN {
                (weights, least) = (trial, found);
                eprintln!("{weights:?}: {:.0} nodes", least.exp());
            }
        }
    }
    println!("//! Written by `plyad tune order`, from the solver's own proofs.\n");
    println!("pub const WEIGHTS: [i16; {}] = {weights:?};", weights.len());
    Ok(())
}

/// The position after some random moves that do not lose at once, unless it is decided.
fn opening(mut game: Connect4<u64>, random: &mut Random) -> Option<Connect4<u64>> {
    for _ in 0..RANDOM_PLIES {
        let mut moves = Vec::new();
        game.candidates().proof_moves(|mv, _| moves.push(mv));
        game.apply(moves[random.below(moves.len())]);
        if matches!(game.probe(), Probe::Decided(_)) {
            return None;
        }
    }
    Some(game)
}

/// Adds to the book at `path` each position that the first player can meet in which the solver, with
/// an empty table, needs over `nodes` to find a win. What is there already is not solved again.
pub fn book<G: Rules>(start: &G, path: &Path, nodes: u64) -> Result<()> {
    let mut file = crate::platform::files::Appender::open(path)?;
    let text = std::fs::read_to_string(path)?;
    let entries = text.lines().filter_map(|line| line.split_once('\t'));
    let known: HashMap<&str, &str> = entries
        .filter_map(|(moves, _)| moves.split_at_checked(moves.len().checked_sub(1)?))
        .collect();

    let (mut waiting, mut seen) =
        (VecDeque::from([(String::new(), start.clone())]), HashSet::new());
    let mut memory = Memory::new(1024);
    while let Some((line, mut game)) = waiting.pop_front() {
        let name = match known.get(line.as_str()) {
            Some(name) => name.to_string(),
            None if solve(&game, Goal::SolveWdl, Some(nodes), &mut Memory::new(16))?
                .0
                .is_some() =>
            {
                continue;
            }
            None => {
                let (Some(Proof::Win(plies)), mv, _) =
                    solve(&game, Goal::SolveWdl, None, &mut memory)?
                else {
                    bail!("the first player does not win after '{line}'");
                };
                let (name, left) = (game.move_name(mv), game.plies_left());
                file.append(&format!(
                    "{line}{name}\t{}\n",
                    plies.min(left.context("the game has an end")?)
                ))?;
                name
            }
        };
        game.apply(game.notation().read_move(&name)?);
        let mut replies = Vec::new();
        game.list_moves(&mut replies);
        for reply in replies {
            let next = game.after(reply, |next| next.clone());
            // So early in the game, only mirror images share a key.
            if seen.insert(next.distance_key()) {
                let reply = game.move_name(reply);
                waiting.push_back((format!("{line}{name}{reply}"), next));
            }
        }
    }
    Ok(())
}
