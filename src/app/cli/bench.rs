//! `plyad bench`: fixed searches whose node count is a signature of the search code.

use std::io;
use std::io::Write;
use std::time::Instant;

use self::Until::{Depth, Simulations, Solved};
use anyhow::Result;

use crate::engine::{Engine, Registry};
use crate::search::{Goal, Limits};

enum Until {
    Depth(u32),
    Simulations(u64),
    Solved,
}

/// The game, the algorithm, the moves from the start, and the limit. A search that uses all its
/// simulations adds only a constant to the signature, and is there to show the speed.
const SEARCHES: &[(&str, &str, &str, Until)] = &[
    ("chess", "alphabeta", "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6 b5a4 g8f6 e1g1 f8e7", Depth(14)),
    ("chess", "alphabeta", "d2d4 d7d5 c2c4 e7e6 b1c3 g8f6 c4d5 e6d5 c1g5 c7c6 d1c2", Depth(14)),
    ("chess", "alphabeta", "e2e4 e7e5 d2d4 e5d4 d1d4 d8f6 d4f6 g8f6 c1g5 f8e7", Depth(14)),
    ("tictactoe", "minimax", "", Solved),
    ("mnk:5x4x4", "auto", "", Solved),
    ("mnk:4x4x3", "mcts", "", Solved),
    ("mnk:7x7x5", "alphabeta", "d4 c3", Depth(6)),
    ("mnk:15x15x6", "alphabeta", "h8 i9 g9", Depth(5)),
    ("gomoku", "alphabeta", "h8 i9 k8 h10 e5", Depth(11)),
    ("connect4", "alphabeta", "4 4", Depth(16)),
    ("connect4", "auto", "4 4 4 4 4 1 5 3", Solved),
    ("connect4:9x7", "alphabeta", "5", Depth(12)),
    ("connect4:5x4", "mcts", "3 3 3 3", Simulations(1_000_000)),
    ("go:9", "mcts", "E5", Simulations(5_000)),
    ("connect4", "montecarlo", "", Simulations(200_000)),
];

pub fn run() -> Result<()> {
    let (mut out, mut total, start) = (io::stdout(), 0, Instant::now());
    for (game, algorithm, moves, until) in SEARCHES {
        let mut engine = Engine::new(&Registry::default());
        engine.set_option("Game", game)?;
        engine.set_option("Algorithm", algorithm)?;
        engine.set_position(None, moves)?;
        let limits = match *until {
            Depth(depth) => Limits { depth: Some(depth), ..Limits::default() },
            Simulations(nodes) => Limits { nodes: Some(nodes), ..Limits::default() },
            Solved => Limits { goal: Goal::Solve, ..Limits::default() },
        };
        let report = engine.task(limits, Vec::new())?.run_now()?.report;
        let (nodes, time) = (report.nodes, report.elapsed.as_millis());
        writeln!(out, "{game:<14}{algorithm:<12}{nodes:>10} nodes {time:>6} ms")?;
        total += nodes;
    }
    let nps = u128::from(total) * 1_000_000 / start.elapsed().as_micros().max(1);
    Ok(writeln!(out, "{total} nodes {nps} nps")?)
}
