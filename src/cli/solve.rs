//! `plyad solve`: the exact value of each position in a file.

use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result};
use clap::Args;

use super::{Options, positions, warn, wrong_call};
use crate::engine::Engine;
use crate::game::Proof;
use crate::search::{Goal, Limits, Signals};

#[derive(Args)]
pub struct Call {
    /// The game, such as tictactoe, mnk:5x5x4 or connect4
    #[arg(value_name = "G")]
    game: String,
    /// One position a line: a FEN, or moves from the start [default: stdin]
    file: Option<PathBuf>,
    /// Find only win, draw or loss, which is faster
    #[arg(long)]
    wdl: bool,
    #[command(flatten)]
    options: Options,
}

pub fn run(call: &Call) -> Result<ExitCode> {
    let mut engine = call.options.engine(Some(&call.game), None)?;
    let goal = if call.wdl { Goal::SolveWdl } else { Goal::Solve };
    let limits = Limits { goal, ..Limits::default() };
    engine.task(limits, "").map_err(wrong_call)?;

    let mut status = ExitCode::SUCCESS;
    positions::for_each_line(call.file.as_deref(), |number, line| {
        let row = line.and_then(|text| {
            positions::read(text, |it| {
                engine.set_position(it.fen.as_deref(), &it.moves).map(drop)
            })?;
            Ok(format!("{text}\t{}", solve(&engine, limits)?))
        });
        match row {
            Ok(row) => writeln!(io::stdout(), "{row}")?,
            Err(error) => {
                warn(&error.context(format!("line {number}")));
                status = ExitCode::FAILURE;
            }
        }
        Ok(true)
    })?;
    Ok(status)
}

/// The columns after the position.
fn solve(engine: &Engine, limits: Limits) -> Result<String> {
    let task = engine.task(limits, "")?;
    let answer = task.run(&Signals::default(), Instant::now(), None)?;
    let proof =
        if limits.goal == Goal::Solve { answer.bounds.exact() } else { answer.bounds.result() };
    let proof = proof.context("this algorithm could not solve it within Hash")?;
    let plies = match proof {
        Proof::Win(plies) | Proof::Loss(plies) if limits.goal == Goal::Solve => plies.to_string(),
        _ => "-".into(),
    };
    let names = task.position.name_line(&answer.report.lines[0].moves, engine.style());
    let best = names.first().map_or("-", String::as_str);
    Ok(format!("{}\t{plies}\t{best}\t{}", proof.word(), answer.report.nodes))
}
