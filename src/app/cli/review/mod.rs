//! `plyad review`: what each move of a game cost.
//!
//! A move's loss is the expected result before it, less that after it.  `review/judge.rs` has the method.

mod chart;
mod games;

mod output;
mod report;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;

use super::{Options, batch, positions, warn};
use crate::engine::Registry;
use crate::records::{Format, Reader};
use crate::review::Judge;
use crate::search::{Limits, Memory};
use crate::text::is_same_option;

use output::Output;

const EXAMPLES: &str = "\
Examples:
  plyad review game.pgn
  plyad review game.sgf --movetime 1000 --output reviewed.sgf
  plyad review plyad-match.txt --nodes 50000 --output chart.svg
  plyad review games.pgn --json > losses.jsonl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A PGN, an SGF, a server's own record, a saved game or a match's output; - for stdin
    file: PathBuf,
    /// The milliseconds for each position
    #[arg(long, value_name = "MS", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    movetime: u32,
    /// The nodes or simulations for each position, in place of a time. The review then repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "movetime", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Also write the games with notes, as NAME.pgn, NAME.pdn or NAME.sgf, or draw them as NAME.svg
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print an object of JSON for each move
    #[arg(long)]
    json: bool,
    /// The game, for a file that does not name it
    #[arg(long, value_name = "G")]
    game: Option<String>,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args, games: &Registry) -> Result<ExitCode> {
    let movetime = args.nodes.is_none().then(|| Duration::from_millis(args.movetime.into()));
    let limits = Limits { movetime, nodes: args.nodes, ..Limits::default() };
    let cores = std::thread::available_parallelism().map_or(1, usize::from).min(256);
    let mut options = args.options.clone();
    options.pairs.insert(0, ("Threads".into(), cores.to_string()));
    // A network is checked once its game is known.
    let mut general = options.clone();
    general.pairs.retain(|(name, _)| !is_same_option(name, "EvalFile"));
    let mut engine = general.engine(games, args.game.as_deref(), None)?;
    let threads = engine.task(limits, Vec::new())?.request.settings.threads;

    let mut output =
        args.output.as_deref().map(|path| Output::new(path, &args.file, games)).transpose()?;
    let (input, name) = positions::open(Some(&args.file))?;
    let mut reader = Reader::new(input, games).with_context(|| format!("cannot read {name}"))?;
    (reader.game, reader.folder) = (args.game.clone(), args.file.parent().map(Into::into));
    reader
        .check(|it| engine.set_position(it.fen.as_deref(), &it.moves).map(drop))
        .with_context(|| format!("cannot read {name}"))?;
    let format = args.output.as_deref().and_then(Format::of_path);
    let source = games::Source { reader, name, games: games.clone(), options, format };

    let memories = Memory::for_fresh_searches(engine.hash(), threads, &limits);
    let mut has_failed = false;
    let status = batch::run_in_turn(
        memories,
        move |submit| source.read(submit),
        |(game, stretches, engine), searches| {
            let judge = Judge {
                model: engine.task(limits, Vec::new())?,
                run: &|tasks| searches.run(tasks),
            };
            let (number, plies) = (game.number, game.plies);
            let show = |ply| searches.show(&format!("game {number}, move {ply} of {plies}"));
            let review = judge.review(game, &stretches, show)?;
            if review.verdicts.is_empty() && review.game.plies > 0 {
                // An interrupt came before it.
                return Ok(String::new());
            }
            if let Some(Err(error)) = output.as_mut().map(|output| output.add(&review)) {
                warn(&error);
                has_failed = true;
            }
            Ok(if args.json { report::json(&review) } else { report::table(&review) })
        },
    )?;
    output.map_or(Ok(()), Output::finish)?;
    Ok(if has_failed { ExitCode::FAILURE } else { status })
}
