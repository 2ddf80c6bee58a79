//! `plyad tune`: fits weights to Plyad's own games. It is built with `--features tune`.

mod imitate;
mod proofs;

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;

use crate::games::{Connect4, Gomoku};
use crate::search;

#[derive(Subcommand)]
pub enum Args {
    /// Fit gomoku's move order to the moves of self-play, and print its weights as Rust
    Imitate {
        /// Shards of `plyad train gomokufreestyle`
        #[arg(required = true)]
        shards: Vec<PathBuf>,
    },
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

pub fn run(args: &Args) -> Result<()> {
    let connect4 = Connect4::<u64>::new(7, 6)?;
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
        Args::Imitate { shards } => imitate::run(&Gomoku::new(15, 15, false)?, shards),
    }
}
