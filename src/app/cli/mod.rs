//! The command line.

mod analyse;
mod batch;
mod bench;
mod clocks;
mod compare;
#[cfg(fuzzing)]
pub mod fuzz;
mod genfens;
mod matches;
mod play;
mod positions;
mod review;
mod solve;
mod train;
pub mod tree;
mod values;
mod web;

use std::ffi::OsString;
use std::io;
use std::io::Write;
use std::path::Path;
use std::process::ExitCode;
use std::sync::OnceLock;

use anyhow::{Context, Result};
use clap::builder::{OsStringValueParser, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{CommandFactory, Parser, Subcommand};

use super::client::SEED_VARIABLE;
use crate::engine::{Engine, Registry};
use crate::network::Network;
use crate::platform::threads;
use crate::protocol;
use crate::protocol::{Mode, Protocol};
use crate::search::Algorithm;
use crate::text::{is_same_option, os_text, printable};

const EXAMPLES: &str = "\
Examples:
  plyad web                                 play, analyse and learn in a browser
  plyad play connect4                       play in the terminal
  plyad review game.pgn                     find the mistakes in a game
  echo 4453 | plyad solve connect4          find a position's exact value
  plyad match connect4 mcts alphabeta       find out which is stronger
  plyad tree tictactoe --output tree.svg    draw a search
  echo 'go movetime 500' | plyad            speak the protocol (see protocol.md)";

/// One fast search for many board games.
///
/// With no command, Plyad is an engine that speaks its protocol on stdin and stdout.
#[derive(Default, Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    engine: EngineArgs,
}

// Building every command's arguments would delay the engine's start.
#[derive(Subcommand)]
#[command(defer = true)]
enum Command {
    /// Play against the engine or a friend, or watch two algorithms play
    Play(play::Args),
    /// Play, analyse and watch the search in a browser
    Web(web::Args),
    /// Judge each move of the games in a PGN, an SGF or a saved game
    Review(review::Args),
    /// Find the best moves of each position in a file
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    /// Find the exact value of each position in a file
    Solve(solve::Args),
    /// Play engines against each other, and measure the difference
    Match(Box<matches::Args>),
    /// Show what a search does, as text, SVG or DOT
    Tree(tree::Args),
    /// Run every algorithm on one position, and tabulate their answers and their work
    Compare(compare::Args),
    /// Teach a game to itself, and write the network that it learns
    Train(train::Args),
    /// Run fixed searches, and print their node count and speed
    Bench,
    /// Print random openings of chess, for OpenBench
    Genfens(genfens::Args),
    /// Print a script that completes Plyad's arguments in a shell
    #[command(after_help = "Example:\n  source <(plyad completions bash)")]
    Completions { shell: clap_complete::Shell },
    /// Tune the orders of moves, the book and the search's constants
    #[cfg(feature = "tune")]
    #[command(subcommand)]
    Tune(crate::train::tune::Args),
}

#[derive(clap::Args, Default)]
struct EngineArgs {
    /// The game to start on, such as tictactoe, mnk:5x5x4 or connect4 [default: chess]
    #[arg(long, value_name = "G")]
    game: Option<String>,
    /// How to search
    #[arg(long, value_name = "A", value_parser = algorithms())]
    algorithm: Option<String>,
    #[command(flatten)]
    options: Options,
    /// Finish each command before the next, and print nothing that depends on time
    #[arg(long)]
    batch: bool,
    /// Speak this dialect, whatever the first command is
    #[arg(long)]
    protocol: Option<Protocol>,
}

#[derive(clap::Args, Clone, Default)]
struct Options {
    /// Set an engine option; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE", value_parser = name_and_value())]
    pairs: Vec<(String, String)>,
}

fn algorithms() -> PossibleValuesParser {
    PossibleValuesParser::new(Algorithm::ALL.map(|(name, _)| name))
}

/// The parser of an argument that may hold a path, and so need not be UTF-8.
fn any_text() -> impl TypedValueParser<Value = String> {
    OsStringValueParser::new().map(|text| os_text::from_os(&text))
}

fn name_and_value() -> impl TypedValueParser<Value = (String, String)> {
    any_text().try_map(|text| {
        let (name, value) = text.split_once('=').context("expected NAME=VALUE")?;
        anyhow::Ok((name.trim().into(), value.trim().into()))
    })
}

/// An error in the call itself, which exits with status 2.
fn wrong_call(cause: impl std::fmt::Display) -> anyhow::Error {
    clap::Error::raw(ErrorKind::InvalidValue, printable(format_args!("{cause:#}")) + "\n").into()
}

impl Options {
    /// The pairs to set: the game and the algorithm, if given, and then the rest.
    fn with<'a>(
        &'a self,
        game: Option<&'a str>,
        algorithm: Option<&'a str>,
    ) -> impl Iterator<Item = (&'a str, &'a str)> {
        let named = [Some("Game").zip(game), Some("Algorithm").zip(algorithm)];
        let pairs = self.pairs.iter().map(|(name, value)| (&**name, &**value));
        // A network is checked against the game, which a later option may set.
        let (networks, others): (Vec<_>, Vec<_>) =
            pairs.partition(|(name, _)| is_same_option(name, "EvalFile"));
        named.into_iter().flatten().chain(others).chain(networks)
    }

    fn engine(
        &self,
        games: &Registry,
        game: Option<&str>,
        algorithm: Option<&str>,
    ) -> Result<Engine> {
        let mut engine = Engine::new(games);
        for (name, value) in self.with(game, algorithm) {
            engine.set_option(name, value).map_err(|error| {
                let is_sound =
                    is_same_option(name, "EvalFile") && Network::load(value.as_ref()).is_ok();
                let hint =
                    if is_sound && game.is_none() { ". Name its game with --game" } else { "" };
                wrong_call(format_args!("{error:#}{hint}"))
            })?;
        }
        Ok(engine)
    }
}

/// The first word of the command line. Under Python, the process's own is the interpreter.
static PROGRAM: OnceLock<OsString> = OnceLock::new();

fn program() -> &'static Path {
    PROGRAM.get().map_or(Path::new("plyad"), Path::new)
}

fn program_name() -> String {
    let path = program();
    path.file_stem().map_or("plyad".into(), |name| name.to_string_lossy().into())
}

fn run(args: Args, games: &Registry) -> Result<ExitCode> {
    match args.command {
        Some(Command::Play(args)) => play::run(&args, games)?,
        Some(Command::Web(args)) => web::run(&args, games)?,
        Some(Command::Review(args)) => return review::run(&args, games),
        Some(Command::Analyse(args)) => return analyse::run(&args, games),
        Some(Command::Solve(args)) => return solve::run(&args, games),
        Some(Command::Match(args)) => matches::run(*args, games)?,
        Some(Command::Tree(args)) => tree::run(&args, games)?,
        Some(Command::Compare(args)) => compare::run(&args, games)?,
        Some(Command::Train(args)) => train::run(&args, games)?,
        Some(Command::Bench) => bench::run()?,
        Some(Command::Genfens(args)) => genfens::run(&args, games)?,
        Some(Command::Completions { shell }) => {
            // The generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Args::command(), program_name(), &mut script);
            io::stdout().write_all(&script)?;
        }
        #[cfg(feature = "tune")]
        Some(Command::Tune(args)) => crate::train::tune::run(&args)?,
        None => {
            let EngineArgs { game, algorithm, mut options, batch, protocol } = args.engine;
            let seed = std::env::var(SEED_VARIABLE).ok().filter(|it| !it.is_empty());
            options.pairs.splice(0..0, seed.map(|it| ("Seed".into(), it)));
            // Piskvork looks for such a name, and passes no arguments.
            let protocol =
                protocol.or(program_name().starts_with("pbrain-").then_some(Protocol::Pbrain));
            // `EvalFile` is checked against the game, so that must be known by now.
            let game = game.or_else(|| protocol?.usual_game(games));
            let engine = options.engine(games, game.as_deref(), algorithm.as_deref())?;
            protocol::serve(engine, Mode { protocol, batch }, io::stdin(), &mut io::stdout())?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Reports an error on stderr. If that is closed too, there is nobody left to tell.
fn warn(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "plyad: {}", printable(format_args!("{error:#}")));
}

/// The arguments, or else an exit with help or an error.
fn parse(words: &[OsString]) -> Args {
    Args::try_parse_from(words).unwrap_or_else(|error| {
        // The error quotes an argument as it is, so it is made again from one that is safe to show.
        let shown = words.iter().map(|word| printable(word.display()));
        let is_about_same = |it: &clap::Error| it.kind() == error.kind();
        Args::try_parse_from(shown).err().filter(is_about_same).unwrap_or(error).exit()
    })
}

/// Runs the command line `words`, of which the first names the program.
pub fn main(games: Registry, words: Vec<OsString>) -> ExitCode {
    // The caller may have a logger of its own.
    let _ = env_logger::try_init();
    PROGRAM.get_or_init(|| words.first().cloned().unwrap_or_default());
    let words = genfens::respell(words);
    // A GUI passes no arguments, and should not wait for their parser to be built.
    let args = if words.len() > 1 { parse(&words) } else { Args::default() };
    // Some commands search on the thread that they are called on, which needs a big stack.
    let thread = threads::builder().name("plyad".into()).spawn(move || run(args, &games));
    let result = match thread.context("cannot start a thread").map(|thread| thread.join()) {
        Ok(joined) => joined.unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
        Err(error) => Err(error),
    };
    result.unwrap_or_else(fail)
}

pub fn fail(error: anyhow::Error) -> ExitCode {
    if let Some(wrong_call) = error.downcast_ref::<clap::Error>() {
        wrong_call.exit();
    }
    // Whoever closes a pipe, as `head` does, has all that they want.
    if error.downcast_ref::<io::Error>().is_none_or(|e| e.kind() != io::ErrorKind::BrokenPipe) {
        warn(&error);
    }
    ExitCode::FAILURE
}
