//! `plyad tune`: fits an evaluation to Plyad's own games. It is built with `--features tune`.
//!
//! A line of data is a FEN, the search's score and the game's result in half points, both for the
//! side to move, with tabs between.

mod fit;
mod imitate;
mod records;
mod self_play;

use std::path::PathBuf;

use anyhow::Result;
use clap::Subcommand;

use crate::game::Imitable;
use crate::games::{Chess, Go};

#[derive(Subcommand)]
pub enum Call {
    /// Play chess against itself, and print the quiet positions
    Play(self_play::Plan),
    /// Fit the weights to such positions, and print them as Rust
    Fit {
        /// The output of `tune play`
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
    /// Fit Go's priors to the moves in its games, and print them as Rust
    Imitate {
        /// SGF files from `plyad match`
        #[arg(required = true)]
        files: Vec<PathBuf>,
    },
}

pub fn run(call: &Call) -> Result<()> {
    match call {
        Call::Play(plan) => self_play::run(&Chess::new(), plan),
        Call::Fit { files } => fit::run(&Chess::new(), files),
        Call::Imitate { files } => imitate::run(records::read(files)?, Go::MOVE_TERMS),
    }
}

fn threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
