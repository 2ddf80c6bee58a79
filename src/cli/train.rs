//! `plyad train`: its arguments.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Options, warn, wrong_call};
use crate::client::exit_on_interrupt;
use crate::engine::Registry;
use crate::files::with_suffix;
use crate::network::{MOST_HIDDEN, TILE};
use crate::panics::catch;
use crate::train::{Plan, Start, Subject, Teacher, Trainer};

const EXAMPLES: &str = "\
Examples:
  plyad train othello --from zero --minutes 10 --output othello.safetensors
  plyad play othello --option EvalFile=othello.safetensors
  plyad train chess --only self-play --minutes 60 --data games
  plyad train chess --only fit --data games --output chess.safetensors";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game, such as chess, othello or connect4:9x7
    #[arg(value_name = "G")]
    game: String,
    /// How long to run. Not needed to fit only
    #[arg(long, value_name = "N", value_parser = minutes)]
    minutes: Option<Duration>,
    /// The network to write. Its learning curve goes to FILE.svg
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The network to start from, or zero for no evaluation at all [default: the game's own]
    #[arg(long, value_name = "FILE|zero")]
    from: Option<PathBuf>,
    /// The folder for the games [default: FILE.data]
    #[arg(long, value_name = "FOLDER", required_unless_present = "output")]
    data: Option<PathBuf>,
    /// Do one part alone
    #[arg(long, value_name = "PART")]
    only: Option<Part>,
    /// The nodes after which a move of self-play begins no new depth
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = value_parser!(u32).range(1..))]
    nodes: u32,
    /// The hidden units, a multiple of 32 [default: as it starts, or as suits the game]
    #[arg(long, value_name = "N", value_parser = hidden)]
    hidden: Option<usize>,
    /// The passes of each fit over its games
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u16).range(1..))]
    epochs: u16,
    /// For each position of the games, also fit N near it to the built-in evaluation, or EvalFile's
    #[arg(long, value_name = "N", value_parser = ratio)]
    distil: Option<f32>,
    /// The threads [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The seed of the openings and the first weights [default: a new one each time]
    #[arg(long, value_name = "N")]
    seed: Option<u32>,
    #[command(flatten)]
    options: Options,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Part {
    /// Add games to the folder
    SelfPlay,
    /// Fit a network to the folder's games
    Fit,
}

fn minutes(text: &str) -> Result<Duration> {
    let minutes = text.parse::<f64>().ok().filter(|&it| it > 0.0 && it <= 1e7);
    Ok(Duration::from_secs_f64(60.0 * minutes.context("expected a number above 0")?))
}

fn ratio(text: &str) -> Result<f32> {
    text.parse()
        .ok()
        .filter(|it| (0.0..=100.0).contains(it))
        .context("expected a number from 0 to 100")
}

fn hidden(text: &str) -> Result<usize> {
    let units: usize = text.parse()?;
    ensure!(
        (1..=MOST_HIDDEN).contains(&units) && units.is_multiple_of(TILE),
        "expected a multiple of {TILE}, up to {MOST_HIDDEN}"
    );
    Ok(units)
}

pub fn run(args: &Args, games: &Registry) -> Result<()> {
    let engine = args.options.engine(games, Some(&args.game), None)?;
    let subject = catch(|| Subject::new(&engine)).map_err(wrong_call)?;
    let time = args.minutes.or((args.only == Some(Part::Fit)).then_some(Duration::MAX));
    let time = time.ok_or_else(|| wrong_call("--minutes is needed"))?;
    let output = args.output.as_deref().filter(|_| args.only != Some(Part::SelfPlay));
    if output.is_none() && (args.only != Some(Part::SelfPlay) || args.data.is_none()) {
        return Err(wrong_call("self-play alone needs --data, and anything else needs --output"));
    }
    let data =
        args.data.clone().or(output.map(|path| with_suffix(path, ".data"))).expect("one is given");

    let from = args.from.as_deref();
    let start = match (output, args.only) {
        (Some(output), None) => Start::of_rounds(&engine, from, output, &data)?,
        (Some(output), _) => Start::existing(&engine, output).and(Start::new(&engine, from))?,
        (None, _) => Start::new(&engine, from)?,
    };
    let hidden = start.evaluation.as_ref().map(|it| it.hidden());
    let plan = Plan {
        time,
        data,
        hidden: args.hidden.or(hidden).unwrap_or(subject.layout.hidden),
        start,
        nodes: args.nodes.into(),
        epochs: args.epochs.into(),
        teacher: args.distil.map(|ratio| Teacher { evaluation: engine.network(), ratio }),
        threads: args.threads.map_or_else(
            || std::thread::available_parallelism().map_or(1, usize::from),
            usize::from,
        ),
        seed: args.seed.map_or_else(|| RandomState::new().hash_one(()), u64::from),
    };

    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{elapsed_precise}  {wide_msg}")?);
    let (bar, shown) = (bar.clone().with_finish(ProgressFinish::AndClear), bar.downgrade());
    exit_on_interrupt(move || shown.upgrade().iter().for_each(ProgressBar::finish_and_clear))?;
    let trainer = Trainer::new(plan, &subject, bar, warn);
    catch(|| match (output, args.only) {
        (None, _) => trainer.self_play(),
        (Some(output), Some(_)) => trainer.fit_once(output),
        (Some(output), None) => trainer.run(output),
    })
}
