//! `plyad train`: from its arguments to self-play, a fit, or rounds of both.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Options, warn, wrong_call};
use crate::app::client::exit_on_interrupt;
use crate::engine::{Engine, Registry};
use crate::network::nnue::{MOST_HIDDEN, TILE};
use crate::network::resnet::Shape;
use crate::platform::files::with_suffix;
use crate::platform::panics::catch;
use crate::search::Algorithm;
use crate::train::{Design, Output, Plan, Start, State, Subject, Teacher, Trainer};

const EXAMPLES: &str = "\
Examples:
  plyad train othello --from zero --minutes 10 --output othello.safetensors
  plyad play othello --option EvalFile=othello.safetensors
  plyad train go:9 --algorithm mcts --records sgf --minutes 60 --output go.safetensors
  plyad train chess --only self-play --minutes 60 --data games
  plyad train chess --only fit --data games --output chess.safetensors";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game, such as chess, othello or connect4:9x7
    #[arg(value_name = "G")]
    game: String,
    /// The search that the network is for [default: alphabeta, or in Go mcts]
    #[arg(long, value_name = "A")]
    algorithm: Option<Search>,
    /// How long to run. Not needed to fit only
    #[arg(long, value_name = "N", value_parser = minutes)]
    minutes: Option<Duration>,
    /// With --only self-play: stop after so many games
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    games: Option<u32>,
    /// The network to write. One that is there stays until it is beaten. The learning curve goes to FILE.svg
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// The network to start from, or zero for no evaluation at all [default: the output if it is there, or else the game's own]
    #[arg(long, value_name = "FILE|zero")]
    from: Option<PathBuf>,
    /// Start again: move the output to FILE.old-N without a match, and resume nothing
    #[arg(long)]
    restart: bool,
    /// The folder for the games [default: FILE.data]
    #[arg(long, value_name = "FOLDER", required_unless_present = "output")]
    data: Option<PathBuf>,
    /// A PGN or an SGF file, or a folder of them, to add to the games
    #[arg(long, value_name = "PATH")]
    records: Vec<PathBuf>,
    /// For mcts: the share of a fit that is to records, once there is self-play too [default: 0.5]
    #[arg(long, value_name = "N", value_parser = up_to(1.0))]
    mix: Option<f32>,
    /// Do one part alone
    #[arg(long, value_name = "PART")]
    only: Option<Part>,
    /// The nodes for a move of self-play [default: 400, or for mcts 32]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..))]
    nodes: Option<u32>,
    /// For mcts: the blocks and channels, such as 6x48 [default: as it starts, or as suits the board]
    #[arg(long, value_name = "BxC")]
    shape: Option<Shape>,
    /// For alphabeta: the hidden units, a multiple of 32 [default: as it starts, or as suits the game]
    #[arg(long, value_name = "N", value_parser = hidden)]
    hidden: Option<usize>,
    /// The passes of each fit over its games
    #[arg(long, value_name = "N", default_value_t = 12, value_parser = value_parser!(u16).range(1..))]
    epochs: u16,
    /// What the usual learning rate is multiplied by
    #[arg(long, value_name = "N", default_value_t = 1.0, value_parser = up_to(10.0))]
    rate: f32,
    /// For alphabeta: for each position, also fit N near it to the built-in evaluation, or EvalFile's
    #[arg(long, value_name = "N", value_parser = up_to(100.0))]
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

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Search {
    /// An NNUE
    Alphabeta,
    /// A convolutional network, for the policy and the value
    Mcts,
}

fn minutes(text: &str) -> Result<Duration> {
    let minutes = text.parse::<f64>().ok().filter(|&it| it > 0.0 && it <= 1e7);
    Ok(Duration::from_secs_f64(
        60.0 * minutes.context("expected a number above 0, up to 10000000")?,
    ))
}

fn up_to(most: f32) -> impl Fn(&str) -> Result<f32> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|it| (0.0..=most).contains(it));
        number.with_context(|| format!("expected a number from 0 to {most}"))
    }
}

fn hidden(text: &str) -> Result<usize> {
    let units: usize = text.parse()?;
    ensure!(
        (1..=MOST_HIDDEN).contains(&units) && units.is_multiple_of(TILE),
        "expected a multiple of {TILE}, up to {MOST_HIDDEN}"
    );
    Ok(units)
}

impl Args {
    /// Refuses flags that would have no effect.
    fn check(&self, search: Search) -> Result<()> {
        let (for_alphabeta, for_mcts) = (
            self.hidden.is_some() || self.distil.is_some(),
            self.shape.is_some() || self.mix.is_some(),
        );
        match search {
            Search::Alphabeta => {
                ensure!(!for_mcts, "--mix and --shape need --algorithm mcts")
            }
            Search::Mcts => ensure!(!for_alphabeta, "--hidden and --distil are only for alphabeta"),
        }
        if self.only == Some(Part::SelfPlay) {
            ensure!(self.records.is_empty(), "self-play alone reads no --records");
            ensure!(!self.restart, "self-play alone has nothing to --restart");
        } else {
            ensure!(self.games.is_none(), "--games needs --only self-play");
        }
        Ok(())
    }

    fn design(&self, engine: &Engine, subject: &Subject, start: &Start) -> Design {
        let old = start.evaluation.as_deref();
        match subject.algorithm {
            Algorithm::AlphaBeta => Design::Nnue {
                hidden: self
                    .hidden
                    .or(old.and_then(|it| Some(it.nnue()?.hidden())))
                    .unwrap_or(subject.layout.hidden),
                teacher: self.distil.map(|ratio| Teacher {
                    evaluation: engine.network_for(subject.algorithm),
                    ratio,
                }),
            },
            _ => Design::Resnet {
                shape: self
                    .shape
                    .or(old.and_then(|it| Some(it.resnet()?.shape)))
                    .unwrap_or(subject.shape()),
                records_share: self.mix.unwrap_or(0.5),
            },
        }
    }
}

pub fn run(args: &Args, games: &Registry) -> Result<()> {
    let engine = args.options.engine(games, Some(&args.game), None)?;
    let is_guided = engine.network().is_some_and(|it| it.resnet().is_some());
    let search = args.algorithm.unwrap_or(if is_guided { Search::Mcts } else { Search::Alphabeta });
    let (algorithm, nodes) = match search {
        Search::Alphabeta => (Algorithm::AlphaBeta, 400),
        Search::Mcts => (Algorithm::Mcts, 32),
    };
    let subject = catch(|| Subject::new(&engine, algorithm)).map_err(wrong_call)?;
    args.check(search).map_err(wrong_call)?;
    let has_other_end = args.only == Some(Part::Fit) || args.games.is_some();
    let time = args.minutes.or(has_other_end.then_some(Duration::MAX));
    let time = time.ok_or_else(|| wrong_call("--minutes is needed"))?;
    let output = args.output.as_deref().filter(|_| args.only != Some(Part::SelfPlay));
    if output.is_none() && (args.only != Some(Part::SelfPlay) || args.data.is_none()) {
        return Err(wrong_call("self-play alone needs --data, and anything else needs --output"));
    }
    let data =
        args.data.clone().or(output.map(|path| with_suffix(path, ".data"))).expect("one is given");

    let output = output.map(|path| Output::open(path, &engine, algorithm)).transpose()?;
    let of_rounds = output.as_ref().filter(|_| args.only.is_none());
    let state = of_rounds.map(|output| State::open(&data, output)).transpose()?;
    let from = args.from.as_deref();
    let start = match of_rounds.zip(state.as_ref()).filter(|_| !args.restart) {
        Some((output, state)) => Start::of_rounds(&engine, algorithm, from, output, state)?,
        None => Start::new(&engine, algorithm, from)?,
    };
    let plan = Plan {
        time,
        data,
        design: args.design(&engine, &subject, &start),
        start,
        restarts: args.restart,
        records: args.records.clone(),
        nodes: args.nodes.unwrap_or(nodes).into(),
        epochs: args.epochs.into(),
        rate: args.rate,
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
    catch(|| match (output, state) {
        (None, _) => trainer.self_play(args.games.map_or(usize::MAX, |it| it as usize)),
        (Some(output), None) => trainer.fit_once(output),
        (Some(output), Some(state)) => trainer.run(output, state),
    })
}
