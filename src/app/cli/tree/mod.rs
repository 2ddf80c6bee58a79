//! `plyad tree`: what a search did, as text or as a picture.

pub mod board;
mod dot;
mod figure;
mod svg;
mod text;
mod trace;

use std::io;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::value_parser;

use super::{Options, algorithms, positions, wrong_call};
use crate::engine::{Engine, Registry, Task};
use crate::game::Look;
use crate::platform::Instant;
use crate::search::{Algorithm, Limits, Report, Settings, Signals};
use figure::Figure;

/// The limits when none is given.
const DEPTH: u32 = 3;
const NODES: u64 = 1_000_000;
const BOARDS: usize = 40;
/// The simulations that text describes when no limit is given, and at most.
const TRACED: u64 = 20;
const MOST_TRACED: usize = 200;

const EXAMPLES: &str = "\
Examples:
  plyad tree 'tree:((3,12,8),(2,4,6),(14,5,2))'
  plyad tree 'tree:min random(3,2,7)' --option MoveOrder=right-to-left
  plyad tree tictactoe --algorithm uct --position b2 --nodes 12
  plyad tree tictactoe --algorithm minimax --position 'xo1/1x1/o1o x' --output tree.svg
  plyad tree connect4 --position 4453 --depth 2 --output tree.dot";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game, such as tictactoe, connect4 or 'tree:((3,12),(2,4))'
    #[arg(value_name = "G")]
    game: String,
    /// How to search [default: alphabeta-plain, or in Go and Hex mcts]
    #[arg(long, value_name = "A", value_parser = algorithms())]
    algorithm: Option<String>,
    /// A FEN, or moves from the start
    #[arg(long, value_name = "P", allow_hyphen_values = true)]
    position: Option<String>,
    #[command(flatten)]
    extent: Extent,
    /// The file to write: NAME.txt, NAME.svg, or NAME.dot for Graphviz [default: text on stdout]
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

// How much is searched and shown. A doc comment here would replace the command's summary in its help.
#[derive(clap::Args)]
pub struct Extent {
    /// The plies to look ahead; for those that simulate, 100 N² simulations [default: 3, or all of a typed tree]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=256))]
    pub depth: Option<u32>,
    /// The nodes to search, or the simulations to run [default for uct and mcts as text: 20]
    #[arg(long, value_name = "N", conflicts_with = "depth", value_parser = value_parser!(u64).range(1..))]
    pub nodes: Option<u64>,
    /// The most positions to show, roughly [default: 40, or all of a typed tree]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(10..=2000))]
    pub boards: Option<u16>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Text,
    Svg,
    Dot,
}

impl Args {
    fn format(&self) -> Result<Format> {
        let Some(path) = &self.output else { return Ok(Format::Text) };
        match path.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("txt") => Ok(Format::Text),
            Some("svg") => Ok(Format::Svg),
            Some("dot") => Ok(Format::Dot),
            _ => Err(wrong_call("the name of the output must end in .txt, .svg or .dot")),
        }
    }

    fn engine(&self, games: &Registry, format: Format) -> Result<Engine> {
        // Only the textbook's MCTS can be followed with a pencil.
        let textbook = (format == Format::Text).then(|| ("Playout".into(), "uniform".into()));
        let pairs = textbook.into_iter().chain(self.options.pairs.clone()).collect();
        let mut engine =
            Options { pairs }.engine(games, Some(&self.game), self.algorithm.as_deref())?;
        choose_algorithm(&mut engine, self.algorithm.is_some()).map_err(wrong_call)?;
        if let Some(text) = &self.position {
            positions::set_up(&mut engine, text).map_err(wrong_call)?;
        }
        Ok(engine)
    }
}

/// Turns `auto` into the algorithm to show. `is_named` says whether the user has asked for it.
pub fn choose_algorithm(engine: &mut Engine, is_named: bool) -> Result<()> {
    let is_guided = engine.network().is_some_and(|it| it.resnet().is_some());
    match engine.algorithm() {
        Algorithm::Auto if is_guided => engine.set_option("Algorithm", Algorithm::Mcts.name()),
        Algorithm::Auto if !is_named => {
            engine.set_option("Algorithm", Algorithm::PlainAlphaBeta.name())
        }
        Algorithm::Random => bail!("random does not search, so there is nothing to show"),
        _ => Ok(()),
    }
}

impl Extent {
    fn task(&self, engine: &Engine, format: Format) -> Result<Task> {
        let is_typed = engine.description().look == Look::Tree;
        let is_traced = format == Format::Text
            && matches!(engine.algorithm(), Algorithm::Uct | Algorithm::Mcts);
        let simulates = engine.algorithm().simulates();
        let (depth, nodes) = match (self.depth, self.nodes) {
            (None, None) if is_traced => (None, Some(TRACED)),
            (None, None) if is_typed && !simulates => (Some(u32::MAX), None),
            (None, None) => (Some(DEPTH), Some(NODES)),
            given => given,
        };
        let mut task = engine.task(Limits { depth, nodes, ..Limits::default() }, Vec::new())?;
        ensure!(task.fallback().is_some(), "the game is over, so there is nothing to search");
        task.request.settings = Settings {
            sketch: Some(
                self.boards.map_or(if is_typed { usize::MAX } else { BOARDS }, Into::into),
            ),
            traced: if is_traced { MOST_TRACED } else { 0 },
            ..task.request.settings.by_the_book()
        };
        Ok(task)
    }
}

/// A walk that runs out of nodes leaves no sketch, and is tried again a ply less deep.
fn search(task: &mut Task, signals: &Signals) -> Result<Report> {
    loop {
        let report = task.run(signals, Instant::now(), None)?.report;
        match &mut task.request.limits.depth {
            Some(depth @ 2..=DEPTH) if report.sketch.is_none() => *depth -= 1,
            _ => return Ok(report),
        }
    }
}

/// Searches the engine's position, and shows what the search did.
pub fn draw(engine: &Engine, extent: &Extent, format: Format, signals: &Signals) -> Result<String> {
    let mut task = extent.task(engine, format)?;
    let report = search(&mut task, signals)?;
    let figure = Figure::new(engine, &task, &report)
        .context("the search did not finish its first depth: give it more nodes")?;
    Ok(match format {
        Format::Text => text::render(&figure, &trace::describe(engine, &task, &report)),
        Format::Svg => svg::render(&figure),
        Format::Dot => dot::render(&figure),
    })
}

pub fn run(args: &Args, games: &Registry) -> Result<()> {
    let format = args.format()?;
    let text = draw(&args.engine(games, format)?, &args.extent, format, &Signals::default())?;
    match &args.output {
        Some(path) => crate::platform::files::replace(path, text.as_bytes())
            .with_context(|| format!("cannot write {}", path.display())),
        None => Ok(io::stdout().write_all(text.as_bytes())?),
    }
}
