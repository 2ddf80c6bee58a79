//! `plyad tree`: a picture of what a search did.

mod dot;
mod figure;
mod svg;

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use clap::value_parser;

use super::{Options, algorithms, positions, wrong_call};
use crate::engine::Registry;
use crate::search::{FULL_SKILL, Limits, Settings, Signals};
use figure::Figure;

/// The limits when none is given.
const DEPTH: u32 = 3;
const NODES: u64 = 1_000_000;

const EXAMPLES: &str = "\
Examples:
  plyad tree tictactoe --algorithm minimax --position 'xo1/1x1/o1o x' --output tree.svg
  plyad tree connect4 --algorithm alphabeta --position 4453 --depth 2 --output tree.svg
  plyad tree go:5 --algorithm mcts --nodes 500 --output tree.dot";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game, such as tictactoe, mnk:5x5x4 or connect4
    #[arg(value_name = "G")]
    game: String,
    /// How to search [default: alphabeta, or in Go mcts]
    #[arg(long, value_name = "A", value_parser = algorithms())]
    algorithm: Option<String>,
    /// A FEN, or moves from the start
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    position: Option<String>,
    /// The plies to look ahead; for montecarlo and mcts, 100 N² simulations [default: 3]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=256))]
    depth: Option<u32>,
    /// The nodes to search, or the simulations to run
    #[arg(long, value_name = "N", conflicts_with = "depth", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The most boards to draw, roughly
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = value_parser!(u16).range(10..=2000))]
    boards: u16,
    /// The file to write: NAME.svg, or NAME.dot for Graphviz
    #[arg(long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args, games: &Registry) -> Result<()> {
    let render = match args.output.extension().map(|it| it.to_ascii_lowercase()) {
        Some(extension) if extension == "svg" => svg::render,
        Some(extension) if extension == "dot" => dot::render,
        _ => return Err(wrong_call("the name of the output must end in .svg or .dot")),
    };
    let mut engine = args.options.engine(games, Some(&args.game), args.algorithm.as_deref())?;
    if let Some(text) = &args.position {
        positions::set_up(&mut engine, text).map_err(wrong_call)?;
    }
    let limits = match (args.depth, args.nodes) {
        (None, None) => Limits { depth: Some(DEPTH), nodes: Some(NODES), ..Limits::default() },
        (depth, nodes) => Limits { depth, nodes, ..Limits::default() },
    };
    let mut task = engine.task(limits, Vec::new())?;
    ensure!(task.fallback().is_some(), "the game is over, so there is nothing to search");
    task.request.settings = Settings {
        sketch: Some(args.boards.into()),
        threads: 1,
        lines: 1,
        skill: FULL_SKILL,
        uses_book: false,
        ..task.request.settings
    };
    let report = task.run(&Signals::default(), Instant::now(), None)?.report;
    let figure = Figure::new(engine.game(), &task, &report)
        .context("the search did not finish its first depth: give it more nodes")?;
    crate::files::replace(&args.output, render(&figure).as_bytes())
        .with_context(|| format!("cannot write {}", args.output.display()))
}
