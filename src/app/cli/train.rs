//! `plyad train`: its arguments, and how it shows a trainer's progress.

use std::borrow::Cow;
use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use clap::{ValueEnum, value_parser};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::{Options, warn, wrong_call};
use crate::app::client::exit_on_interrupt;
use crate::engine::Registry;
use crate::game::ErrorKind;
use crate::network::nnue::{MOST_HIDDEN, TILE};
use crate::network::resnet::Shape;
use crate::search::Algorithm;
use crate::text::{is_same_option, printable};
use crate::train;
use crate::train::{Plan, Progress, Source, Trainer};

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
    /// The search that the network is for [default: that of the network to start from, or else the winner of a match]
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
    /// One round on the folder's games, with no self-play of its own
    Round,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Search {
    /// An NNUE
    Alphabeta,
    /// A convolutional network, for the policy and the value
    Mcts,
}

impl Search {
    fn algorithm(self) -> Algorithm {
        if self == Self::Mcts { Algorithm::Mcts } else { Algorithm::AlphaBeta }
    }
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
    fn check(&self, algorithm: Algorithm) -> Result<()> {
        let (for_alphabeta, for_mcts) = (
            self.hidden.is_some() || self.distil.is_some(),
            self.shape.is_some() || self.mix.is_some(),
        );
        match algorithm {
            Algorithm::Mcts => {
                ensure!(!for_alphabeta, "--hidden and --distil are only for alphabeta")
            }
            _ => ensure!(!for_mcts, "--mix and --shape need --algorithm mcts"),
        }
        if self.only == Some(Part::SelfPlay) {
            ensure!(self.records.is_empty(), "self-play alone reads no --records");
            ensure!(!self.restart, "self-play alone has nothing to --restart");
        } else {
            ensure!(self.games.is_none(), "--games needs --only self-play");
        }
        Ok(())
    }

    /// The command that plays the game, under the same options, against the network at `output`.
    fn command_to_play(&self, output: &Path) -> String {
        let program = super::program();
        let network = format!("EvalFile={}", output.display());
        let options = self.options.pairs.iter().filter(|it| !is_same_option(&it.0, "EvalFile"));
        let options = options.map(|(name, value)| format!("{name}={value}"));
        let mut words =
            vec![program.to_string_lossy().into_owned(), "play".into(), self.game.clone()];
        words.extend(options.chain([network]).flat_map(|it| ["--option".into(), it]));
        Vec::from_iter(words.iter().map(|it| shell_word(it))).join(" ")
    }

    /// The search that the flags name or imply, where the game's `usual` one is known.
    fn asked_algorithm(&self, usual: Algorithm) -> Algorithm {
        let is_implied = self.hidden.is_some()
            || self.distil.is_some()
            || self.shape.is_some()
            || self.mix.is_some();
        if self.algorithm.is_some() || is_implied { usual } else { Algorithm::Auto }
    }

    fn plan(&self, algorithm: Algorithm) -> Result<Plan> {
        self.check(algorithm)?;
        let has_other_end = self.only == Some(Part::Fit) || self.games.is_some();
        let time = self.minutes.or(has_other_end.then_some(Duration::MAX));
        let time = time.context("--minutes is needed")?;
        let only_plays = self.only == Some(Part::SelfPlay);
        ensure!(
            if only_plays { self.data.is_some() } else { self.output.is_some() },
            "self-play alone needs --data, and anything else needs --output"
        );
        Ok(Plan {
            only: self.only.map(|part| match part {
                Part::SelfPlay => train::Part::SelfPlay,
                Part::Fit => train::Part::Fit,
                Part::Round => train::Part::Round,
            }),
            algorithm: Some(self.asked_algorithm(algorithm)),
            time,
            rounds: (self.only == Some(Part::Round)).then_some(1),
            games: self.games.map(|it| it as usize),
            from: self.from.clone().map(|path| match path == Path::new("zero") {
                true => Source::Zero,
                false => Source::File(path),
            }),
            output: self.output.clone().filter(|_| !only_plays),
            data: self.data.clone(),
            restarts: self.restart,
            records: self.records.clone(),
            nodes: self.nodes.map(u64::from),
            hidden: self.hidden,
            distil: self.distil,
            shape: self.shape,
            mix: self.mix,
            epochs: Some(self.epochs.into()),
            rate: Some(self.rate),
            threads: self.threads.map(usize::from),
            seed: self.seed.map(u64::from),
        })
    }
}

/// `word`, in quotes if a shell needs them.
fn shell_word(word: &str) -> Cow<'_, str> {
    let is_plain = word.chars().all(|it| it.is_alphanumeric() || "=:/._-".contains(it));
    shlex::try_quote(word).ok().filter(|_| !is_plain).unwrap_or(word.into())
}

/// Results go to stdout and warnings to stderr. The rest replaces the message of the `bar`.
fn show(progress: &Progress, bar: &ProgressBar) -> io::Result<()> {
    match progress {
        Progress::Round(_) | Progress::Note(_) => {
            bar.suspend(|| writeln!(io::stdout(), "{}", printable(progress)))?;
        }
        Progress::Skipped(error) => bar.suspend(|| warn(&error.clone().into())),
        _ => bar.set_message(progress.to_string()),
    }
    Ok(())
}

pub fn run(args: &Args, games: &Registry) -> Result<()> {
    let engine = args.options.engine(games, Some(&args.game), None)?;
    let algorithm = args.algorithm.map_or(Algorithm::Auto, Search::algorithm);
    let usual =
        engine.algorithm_to_train(algorithm, engine.network().as_deref()).map_err(wrong_call)?;
    let trainer = Trainer::with_plan(engine, args.plan(usual).map_err(wrong_call)?);

    let bar = ProgressBar::no_length()
        .with_style(ProgressStyle::with_template("{elapsed_precise}  {wide_msg}")?);
    let (bar, shown) = (bar.clone().with_finish(ProgressFinish::AndClear), bar.downgrade());
    exit_on_interrupt(move || {
        shown.upgrade().iter().for_each(ProgressBar::finish_and_clear);
        _ = writeln!(io::stderr(), "stopped: the same command goes on from what was last saved");
    })?;
    let (stopper, mut written) = (trainer.stopper(), Ok(()));
    let trained = trainer.train_with(|progress| {
        if let Err(error) = show(progress, &bar) {
            written = Err(error);
            stopper.stop();
        }
    });
    written?;
    trained.map_err(|error| match error.kind() {
        ErrorKind::BadRequest => wrong_call(error),
        _ => error.into(),
    })?;
    if let Some(output) = args.output.as_ref().filter(|_| args.only.is_none()) {
        bar.finish_and_clear();
        writeln!(
            io::stdout(),
            "to play against the best: {}",
            printable(args.command_to_play(output))
        )?;
    }
    Ok(())
}
