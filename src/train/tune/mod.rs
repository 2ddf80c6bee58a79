//! `plyad tune`: fits weights to Plyad's own games. It is built with `--features tune`.
//!
//! A line of data is a FEN, the search's score and the game's result in half points, both for the
//! side to move, and the moves of the game up to the one chosen there, with tabs between.

mod imitate;
mod proofs;
mod records;
mod self_play;

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::{Subcommand, ValueEnum};

use crate::engine::Registry;
use crate::game::Rules;
use crate::games::{Chess, Connect4, Gomoku, Imitable, Term};
use crate::network::Network;
use crate::platform::Instant;
use crate::search;
use crate::search::{Algorithm, Answer, Context, Limits, Memory, Request, Settings, Signals};

#[derive(Subcommand)]
pub enum Args {
    /// Play a game against itself, and print the quiet positions
    Play {
        #[arg(long, default_value = "chess")]
        game: Tuned,
        #[command(flatten)]
        plan: self_play::Plan,
    },
    /// Fit the rating of moves to those that were chosen, and print its weights as Rust
    Imitate(Data),
    /// Tune the order of the solver's moves in Connect Four, and print its weights as Rust
    Order,
    /// Print the search's constants as OpenBench's input for SPSA
    Spsa,
    /// Make Connect Four's opening book, or go on with it
    Book {
        /// The book so far, which is added to
        file: PathBuf,
        /// Leave out the positions that are solved within this many nodes
        #[arg(long)]
        nodes: u64,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Tuned {
    Chess,
    Gomoku,
}

#[derive(clap::Args)]
pub struct Data {
    #[arg(long, default_value = "gomoku")]
    game: Tuned,
    /// Shards of `plyad train`, or the output of `tune play`
    #[arg(required = true)]
    files: Vec<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let gomoku = Gomoku::new(15, 15, false)?;
    let connect4 = Connect4::<u64>::new(7, 6)?;
    let network = |name| {
        let games = Registry::default();
        games.look_up(name).map(|(start, description)| games.networks(&description, &*start).next())
    };
    match args {
        Args::Book { file, nodes } => proofs::book(&connect4, file, *nodes),
        Args::Spsa => {
            for tunable in search::TUNABLES {
                let (name, value, [least, most]) = (tunable.name, tunable.get(), tunable.range);
                let step = ((most - least) as f64 / 20.0).max(0.5);
                println!("{name}, int, {value}, {least}, {most}, {step}, 0.002");
            }
            Ok(())
        }
        Args::Order => proofs::order(connect4),
        Args::Play { game: Tuned::Chess, plan } => {
            self_play::run(&Chess::new(), network("chess")?, plan)
        }
        Args::Play { game: Tuned::Gomoku, plan } => {
            self_play::run(&gomoku, network("gomoku")?, plan)
        }
        Args::Imitate(Data { game: Tuned::Gomoku, files }) => {
            imitate::run(records::read(&gomoku, files)?, Gomoku::MOVE_TERMS)
        }
        _ => bail!("that game has no such weights"),
    }
}

/// Searches by alpha-beta or the solver.
fn think<G: Rules>(
    game: &G,
    network: Option<Arc<Network>>,
    limits: Limits,
    memory: &mut Memory,
) -> Result<Answer> {
    let settings = Settings { algorithm: Algorithm::AlphaBeta, ..Settings::default() };
    let request = Request { settings, limits, network, ..Request::default() };
    let context =
        Context { signals: &Signals::default(), start: Instant::now(), memory, observer: None };
    search::search(&*search::boxed(game.clone()), &search::Kernels::of::<G>(), &request, context)
}

fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Prints a table of single weights as Rust.
fn print(command: &str, weights: Vec<f32>, terms: &[Term]) {
    println!("//! Written by `plyad tune {command}`, from Plyad's own games.\n");
    println!("#[rustfmt::skip]\npub static WEIGHTS: [i16; {}] = [", weights.len());
    for term in terms {
        println!("    // {}", term.name);
        let rows = weights[term.start..term.end()].chunks(term.shape[1]);
        for row in rows.flat_map(|row| row.chunks(16)) {
            let numbers = row.iter().map(|weight| format!("{},", weight.round() as i16));
            println!("    {}", numbers.collect::<Vec<_>>().join(" "));
        }
    }
    println!("];");
}
