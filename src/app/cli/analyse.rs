//! `plyad analyse`: the best moves of each position in a file.

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::value_parser;
use serde::Serialize;

use super::batch::{Batch, Mode, json_line, read_positions};
use super::{Options, wrong_call};
use crate::engine::{AnyPosition, Engine, Registry};
use crate::game::{Proof, Style, Value};
use crate::search::{Answer, Limits, Line, Memory};
use crate::text::printable;

const EXAMPLES: &str = "\
Examples:
  echo 'e4 e5 Nf3' | plyad analyse chess --lines 3
  plyad analyse chess book.epd --nodes 100000 --option Threads=4 > labels.tsv
  plyad analyse go:9 positions.txt --nodes 400 --json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game, such as chess, go:9 or connect4
    #[arg(value_name = "G")]
    game: String,
    /// One position a line: a FEN, or moves from the start [default: stdin]
    file: Option<PathBuf>,
    /// The milliseconds for each position [default: 1000]
    #[arg(long, value_name = "MS", group = "limit", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// The nodes or simulations for each position
    #[arg(long, value_name = "N", group = "limit", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The plies to look ahead; for montecarlo and mcts, 100 N² simulations
    #[arg(long, value_name = "N", group = "limit", value_parser = value_parser!(u32).range(1..=256))]
    depth: Option<u32>,
    /// The best moves to give for each position [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=500))]
    lines: Option<u16>,
    /// Print an object of JSON for each position
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

#[derive(Serialize)]
struct Analysis {
    position: String,
    nodes: u64,
    depth: u32,
    lines: Vec<Variation>,
}

#[derive(Serialize)]
struct Variation {
    #[serde(rename = "move")]
    mv: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cp: Option<i32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    mate: Option<i32>,
    pv: Vec<String>,
    #[serde(skip)]
    value: Value,
}

impl Analysis {
    fn new(text: String, position: &AnyPosition, answer: &Answer, style: Style) -> Self {
        let variation = |line: &Line| {
            let value = match (line.value, answer.exact_margin()) {
                (Value::Proven(_), Some(margin)) if line.moves.is_empty() => Value::Margin(margin),
                // `mate 0` is a loss.
                (Value::Proven(Proof::Win(0)), _) => Value::Decided { wins: true },
                (value, _) => value,
            };
            let (pv, mate) = (position.name_line(&line.moves, style), value.mate_moves());
            Variation {
                mv: pv.first().cloned(),
                cp: mate.is_none().then(|| value.score()),
                mate,
                pv,
                value,
            }
        };
        let (nodes, depth) = (answer.report.nodes, answer.report.depth);
        Self {
            position: text,
            nodes,
            depth,
            lines: answer.report.lines.iter().map(variation).collect(),
        }
    }

    fn rows(&self) -> String {
        let row = |Variation { mv, value, pv, .. }: &Variation| {
            let mv = mv.as_deref().unwrap_or("-");
            format!(
                "{}\t{mv}\t{value}\t{}\t{}\n",
                printable(&self.position),
                self.nodes,
                pv.join(" ")
            )
        };
        self.lines.iter().map(row).collect()
    }
}

pub fn run(args: &Args, games: &Registry) -> Result<ExitCode> {
    let engine = args.options.engine(games, Some(&args.game), None)?;
    let movetime = args.movetime.or((args.nodes.is_none() && args.depth.is_none()).then_some(1000));
    let movetime = movetime.map(|time| Duration::from_millis(time.into()));
    let limits = Limits { movetime, nodes: args.nodes, depth: args.depth, ..Limits::default() };
    let settings = engine.task(limits, Vec::new()).map_err(wrong_call)?.request.settings;
    let (path, style, lines) =
        (args.file.clone(), engine.style(), args.lines.map_or(settings.lines, Into::into));

    let prepare = move |engine: &Engine, text| {
        let mut task = engine.task(limits, Vec::new())?;
        (task.request.settings.threads, task.request.settings.lines) = (1, lines);
        task.request.wants_variations = true;
        Ok(((text, task.position.clone()), vec![task]))
    };
    let describe = |(text, position): (String, Arc<AnyPosition>), answers: Vec<Answer>| {
        let analysis = Analysis::new(text, &position, &answers[0], style);
        Ok(if args.json { json_line(analysis) } else { analysis.rows() })
    };
    let memories = Memory::for_fresh_searches(engine.hash(), settings.threads, &limits);
    let batch = Batch { memories, mode: Mode::Apart, reads_stdin: path.is_none() };
    batch.run(move |submit| read_positions(path, engine, prepare, submit), describe)
}
