//! `plyad compare`: every algorithm on one position.

use std::io;
use std::io::Write;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;

use super::values::score_text;
use super::{Options, positions, wrong_call};
use crate::engine::{Engine, Registry};
use crate::game::{Look, Proof, Score, Value};
use crate::search::{Algorithm, Limits, Report};

/// With no limit given, the depth is the greatest that minimax reaches within these.
const NODES: u64 = 3_000_000;
const TIME: Duration = Duration::from_secs(2);
/// A depth that is given may be out of an algorithm's reach.
const PATIENCE: Duration = Duration::from_secs(10);

const ORDER: [Algorithm; 8] = {
    use Algorithm::*;
    [Minimax, PlainAlphaBeta, AlphaBeta, MonteCarlo, Uct, Mcts, Random, Auto]
};

const EXAMPLES: &str = "\
Examples:
  plyad compare tictactoe
  plyad compare connect4 --position 4453 --depth 7
  plyad compare 'tree:((3,12,8),(2,4,6),(14,5,2))'
  plyad compare chess --movetime 500";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game, such as tictactoe, connect4 or 'tree:((3,12),(2,4))'
    #[arg(value_name = "G")]
    game: String,
    /// A FEN, or moves from the start
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    position: Option<String>,
    /// The plies to look ahead; for those that simulate, 100 N² simulations [default: what minimax soon reaches]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=256))]
    depth: Option<u32>,
    /// The nodes or simulations for each
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The milliseconds for each [default: 10000 at most, unless there are --nodes]
    #[arg(long, value_name = "MS", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    #[command(flatten)]
    options: Options,
}

impl Args {
    fn engine(&self, games: &Registry, algorithm: Algorithm) -> Result<Engine> {
        let mut engine = self.options.engine(games, Some(&self.game), None)?;
        engine.set_option("Algorithm", algorithm.name())?;
        if let Some(text) = &self.position {
            positions::set_up(&mut engine, text).map_err(wrong_call)?;
        }
        Ok(engine)
    }
}

fn search(engine: &Engine, limits: Limits) -> Result<Report> {
    let mut task = engine.task(limits, Vec::new())?;
    task.request.settings.walks_once = true;
    Ok(task.run_now()?.report)
}

pub fn run(args: &Args, games: &Registry) -> Result<()> {
    let movetime = args.movetime.map(|time| Duration::from_millis(time.into()));
    let mut limits = Limits { depth: args.depth, nodes: args.nodes, movetime, ..Limits::default() };
    let minimax = args.engine(games, Algorithm::Minimax)?;
    ensure!(
        !minimax.position()?.moves().is_empty(),
        "the game is over, so there is nothing to search"
    );
    if limits == Limits::default() {
        let trial = Limits { nodes: Some(NODES), movetime: Some(TIME), ..limits };
        limits.depth = Some(search(&minimax, trial)?.depth);
    }
    limits.movetime = movetime.or(args.nodes.is_none().then_some(PATIENCE));

    let mut out = io::stdout();
    let mut row = |[name, mv, value, depth, nodes, time]: [&str; 6]| {
        writeln!(out, "{name:<16} {mv:<6} {value:>9} {depth:>6} {nodes:>11} {time:>11}")
    };
    row(["algorithm", "move", "value", "depth", "nodes", "time"])?;
    for algorithm in ORDER {
        let engine = args.engine(games, algorithm)?;
        let report = search(&engine, limits)?;
        let [mv, value, depth] = findings(&engine, algorithm, limits, &report)?;
        let time = format!("{:.2} ms", 1e3 * report.elapsed.as_secs_f64());
        row([algorithm.name(), &mv, &value, &depth, &report.nodes.to_string(), &time])?;
    }
    Ok(())
}

/// The move, its value and the depth.
fn findings(
    engine: &Engine,
    algorithm: Algorithm,
    limits: Limits,
    report: &Report,
) -> Result<[String; 3]> {
    let is_spent = Some(report.nodes) == limits.nodes
        || limits.movetime.is_some_and(|it| report.elapsed >= it);
    let walks_once = matches!(algorithm, Algorithm::Minimax | Algorithm::PlainAlphaBeta);
    if walks_once && is_spent && limits.depth.is_some_and(|depth| report.depth < depth) {
        return Ok(["-", "gave up", "-"].map(Into::into));
    }
    let (line, look) = (&report.lines[0], engine.description().look);
    let value = match line.value {
        _ if algorithm == Algorithm::Random => "-".into(),
        // Simulations know only who wins.
        Value::Proven(proof) if !report.visits.is_empty() => proof.word().into(),
        value if !report.visits.is_empty() => format!("{:.0}%", 100.0 * value.win_rate()),
        Value::Proven(Proof::Draw) if look != Look::Tree => "draw".into(),
        Value::Margin(margin) if look != Look::Tree => format!("by {margin:+}"),
        Value::Decided { wins } => if wins { "win" } else { "loss" }.into(),
        Value::Presumed { wins } => if wins { "win?" } else { "loss?" }.into(),
        // A typed tree's values are MAX's, whoever is to move.
        value if look == Look::Tree => {
            score_text(engine.position()?.side_to_move().sign() as Score * value.score(), look)
        }
        value => score_text(value.score(), look),
    };
    let has_depth = report.visits.is_empty() && algorithm != Algorithm::Random;
    let depth = if has_depth { report.depth.to_string() } else { "-".into() };
    Ok([engine.position()?.recorded_name(line.moves[0]), value, depth])
}
