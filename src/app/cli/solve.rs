//! `plyad solve`: the exact value of each position in a file.

use std::cmp::Reverse;
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, ensure};
use clap::value_parser;
use serde::Serialize;

use super::batch::{Batch, Mode, json_line, read_positions};
use super::{Options, wrong_call};
use crate::engine::{Engine, Registry, Task};
use crate::game::{Proof, Style};
use crate::search::{Answer, Goal, Limits, Memory, Request, Settings};
use crate::text::printable;

const EXAMPLES: &str = "\
Examples:
  echo 4453 | plyad solve connect4
  echo b2 | plyad solve tictactoe --all --json
  echo startpos | plyad solve mnk:6x6x4 --wdl
  plyad solve connect4 positions.txt --movetime 10000 --option Threads=4 > values.tsv";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game, such as tictactoe, mnk:5x5x4 or connect4
    #[arg(value_name = "G")]
    game: String,
    /// One position a line: a FEN, or moves from the start [default: stdin]
    file: Option<PathBuf>,
    /// Find only win, draw or loss, which is faster
    #[arg(long)]
    wdl: bool,
    /// Find the final margin, in a game that ends with a score
    #[arg(long, conflicts_with = "wdl")]
    margin: bool,
    /// Give a row to each legal move, the best first
    #[arg(long)]
    all: bool,
    /// Give up on a row after this many milliseconds, and report it as unsolved
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    /// The same after this many nodes
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Print each row as an object of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: Options,
}

impl Args {
    fn limits(&self) -> Limits {
        let goal = match (self.wdl, self.margin) {
            (true, _) => Goal::SolveWdl,
            (_, true) => Goal::SolveMargin,
            _ => Goal::Solve,
        };
        let movetime = self.movetime.map(|time| Duration::from_millis(time.into()));
        Limits { goal, movetime, nodes: self.nodes, ..Limits::default() }
    }
}

#[derive(Serialize)]
struct Row<'a> {
    position: &'a str,
    result: &'static str,
    plies: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    margin: Option<i32>,
    #[serde(rename = "move")]
    mv: Option<String>,
    nodes: u64,
    /// Higher for a better move. What is unsolved ranks between a draw and a loss.
    #[serde(skip)]
    rank: i32,
}

impl<'a> Row<'a> {
    fn new(position: &'a str, task: &Task, answer: &Answer, style: Style) -> Result<Self> {
        let (Answer { report, bounds, .. }, Request { limits, search_moves, .. }) =
            (answer, &task.request);
        let margin = answer.exact_margin().filter(|_| limits.goal == Goal::SolveMargin);
        let proof = match limits.goal {
            Goal::Solve => bounds.exact(),
            Goal::SolveMargin => margin.and(bounds.result()),
            _ => bounds.result(),
        };
        let is_limited = limits.movetime.is_some() || limits.nodes.is_some();
        ensure!(proof.is_some() || is_limited, "this algorithm could not solve it within Hash");
        let plies = match proof {
            Some(Proof::Win(plies) | Proof::Loss(plies)) if limits.goal == Goal::Solve => {
                Some(plies)
            }
            _ => None,
        };
        let score =
            |proof: Proof| if plies.is_some() { proof.score(0) } else { proof.score(0).signum() };
        let mv = search_moves.first().or(proof.and(report.lines[0].moves.first()));
        Ok(Self {
            position,
            result: proof.map_or("unsolved", Proof::word),
            plies,
            margin,
            mv: task.position.name_each(mv.copied().as_slice(), style).pop(),
            nodes: report.nodes,
            rank: margin.or(proof.map(score)).map_or(-1, |score| 2 * score),
        })
    }

    fn columns(&self) -> String {
        let (Self { result, nodes, .. }, position) = (self, printable(self.position));
        let extent =
            self.margin.map(|it| format!("{it:+}")).or(self.plies.map(|it| it.to_string()));
        let [extent, mv] = [&extent, &self.mv].map(|it| it.as_deref().unwrap_or("-"));
        format!("{position}\t{result}\t{extent}\t{mv}\t{nodes}\n")
    }
}

/// One search of the engine's position, or one for each move.
fn tasks(engine: &Engine, limits: Limits, is_for_each_move: bool) -> Result<Vec<Task>> {
    let mut task = engine.task(limits, Vec::new())?;
    (task.request.settings.threads, task.request.settings.lines) = (1, 1);
    if !is_for_each_move || task.position.outcome().is_some() {
        return Ok(vec![task]);
    }
    let only = |mv| {
        let mut task = task.clone();
        task.request.search_moves = vec![mv];
        task
    };
    Ok(task.position.moves().into_iter().map(only).collect())
}

pub fn run(args: &Args, games: &Registry) -> Result<ExitCode> {
    let (engine, limits) = (args.options.engine(games, Some(&args.game), None)?, args.limits());
    let settings = engine.task(limits, Vec::new()).map_err(wrong_call)?.request.settings;
    let mut memories = Memory::for_solvers(engine.hash(), settings.threads);
    if args.movetime.is_some() {
        let request =
            Request { settings: Settings { threads: 1, ..settings }, ..Request::default() };
        engine.position()?.warm_up(&mut memories[0], &request);
    }
    let (path, all, style) = (args.file.clone(), args.all, engine.style());
    let prepare =
        move |engine: &Engine, text| tasks(engine, limits, all).map(|it| ((text, it.clone()), it));
    let describe = |(text, tasks): (String, Vec<Task>), answers: Vec<Answer>| {
        let rows =
            tasks.iter().zip(&answers).map(|(task, answer)| Row::new(&text, task, answer, style));
        let mut rows = rows.collect::<Result<Vec<_>>>()?;
        rows.sort_by_key(|row| Reverse(row.rank));
        Ok(rows.iter().map(|row| if args.json { json_line(row) } else { row.columns() }).collect())
    };
    let batch = Batch { memories, mode: Mode::Together, reads_stdin: path.is_none() };
    batch.run(move |submit| read_positions(path, engine, prepare, submit), describe)
}
