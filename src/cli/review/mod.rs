//! `plyad review`: what each move of a game cost.
//!
//! Each position is searched once. A move's loss is the expected result before it, less that after it.

mod chart;
mod games;
mod output;
mod report;
mod verdict;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result};
use clap::value_parser;

use super::batch::{Batch, Mode};
use super::{Options, positions};
use crate::engine::Registry;
use crate::records::{Format, Reader};
use crate::search::{Answer, Limits, Memory};
use games::Step;
use output::Output;
use verdict::{Outlook, Review, Verdict};

const EXAMPLES: &str = "\
Examples:
  plyad review game.pgn
  plyad review game.sgf --movetime 1000 --output reviewed.sgf
  plyad review plyad-match.txt --nodes 50000 --output chart.svg
  plyad review games.pgn --json > losses.jsonl";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A PGN, an SGF, a saved game or a match's output; - for stdin
    file: PathBuf,
    /// The milliseconds for each position
    #[arg(long, value_name = "MS", default_value_t = 300, value_parser = value_parser!(u32).range(1..))]
    movetime: u32,
    /// The nodes or simulations for each position, in place of a time. The review then repeats exactly
    #[arg(long, value_name = "N", conflicts_with = "movetime", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// Also write the games with notes, as NAME.pgn or NAME.sgf, or draw them as NAME.svg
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

struct Reviewer {
    is_json: bool,
    output: Option<Output>,
    review: Option<Review>,
}

impl Reviewer {
    /// Returns the text to print.
    fn take(&mut self, step: Step, answers: &[Answer]) -> String {
        let (mut text, is_json) = (String::new(), self.is_json);
        match (step, &mut self.review) {
            (Step::Begin(game), _) => {
                text.extend((!is_json && game.plies == 0).then(|| report::heading(&game)));
                let verdicts = (0..game.plies).map(|_| None).collect();
                self.review = Some(Review { game, verdicts, last: None });
            }
            (Step::Turn(turn), Some(Review { game, verdicts, last })) => {
                text.extend((!is_json && last.is_none()).then(|| report::heading(game)));
                let outlook = Outlook::new(&turn, &answers[0].report);
                let before = last.take().filter(|(before, _)| before.serial + 1 == turn.serial);
                if let Some(verdict) =
                    before.and_then(|(turn, before)| Verdict::new(game, &turn, before, &outlook))
                {
                    text += &if is_json {
                        report::json(game, &verdict)
                    } else {
                        report::row(game, &verdict)
                    };
                    let index = verdict.ply - 1;
                    verdicts[index] = Some(verdict);
                }
                *last = Some((turn, outlook));
            }
            (Step::End, Some(review)) if !is_json && review.is_begun() => {
                text = report::summary(review).join("\n") + "\n\n"
            }
            _ => {}
        }
        text
    }

    /// Hands the game to the output.
    fn close(&mut self) -> Result<()> {
        let both = self.review.take().filter(Review::is_begun).zip(self.output.as_mut());
        both.map_or(Ok(()), |(review, output)| output.add(&review))
    }
}

pub fn run(args: &Args, games: &Registry) -> Result<ExitCode> {
    let movetime = args.nodes.is_none().then(|| Duration::from_millis(args.movetime.into()));
    let limits = Limits { movetime, nodes: args.nodes, ..Limits::default() };
    let cores = std::thread::available_parallelism().map_or(1, usize::from).min(256);
    let mut options = args.options.clone();
    options.pairs.insert(0, ("Threads".into(), cores.to_string()));
    // A network is checked once its game is known.
    let mut general = options.clone();
    general.pairs.retain(|(name, _)| !name.eq_ignore_ascii_case("EvalFile"));
    let engine = general.engine(games, args.game.as_deref(), None)?;
    let threads = engine.task(limits, Vec::new())?.request.settings.threads;

    let output = args.output.as_deref().map(|path| Output::new(path, &args.file)).transpose()?;
    let (input, name) = positions::open(Some(&args.file))?;
    let mut reader = Reader::new(input).with_context(|| format!("cannot read {name}"))?;
    reader.game = args.game.clone();
    let format = args.output.as_deref().and_then(Format::of_path);
    let source = games::Source { reader, name, games: games.clone(), options, limits, format };

    let mut reviewer = Reviewer { is_json: args.json, output, review: None };
    let memories = Memory::for_fresh_searches(engine.hash(), threads, &limits);
    let batch = Batch { memories, mode: Mode::Apart, reads_stdin: false, tidies_up: true };
    let status = batch.run(
        move |submit| source.read(submit),
        |step, answers| {
            let is_end = matches!(step, Step::End);
            let text = reviewer.take(step, &answers);
            if is_end { reviewer.close().map(|()| text) } else { Ok(text) }
        },
    )?;
    reviewer.close()?;
    reviewer.output.map_or(Ok(()), Output::finish)?;
    Ok(status)
}
