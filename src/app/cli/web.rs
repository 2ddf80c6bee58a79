//! `plyad web`: starts the server, and opens its page.

use std::io;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, anyhow};

use super::{Options, warn};
use crate::app::client::{Launch, exit_on_interrupt};
use crate::app::web::{Launcher, Server, Shelf};
use crate::engine::Registry;

const EXAMPLES: &str = "\
Examples:
  plyad web
  plyad web go:9 --option Threads=4
  plyad web --port 0 --no-open";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game that a new tab starts on [default: chess, or this program's own]
    #[arg(value_name = "G")]
    game: Option<String>,
    /// The port on 127.0.0.1; 0 picks a free one
    #[arg(long, value_name = "N", default_value_t = 7592)]
    port: u16,
    /// Only print the page's URL
    #[arg(long)]
    no_open: bool,
    /// Where the page's games are kept, for every port [default: plyad/shelf among your programs' data]
    #[arg(long, value_name = "FOLDER")]
    shelf: Option<PathBuf>,
    #[command(flatten)]
    options: Options,
}

pub fn run(args: &Args, games: &Registry) -> Result<()> {
    // A library user's own game comes first.
    let game = args.game.as_deref().or(games.descriptions().next().map(|it| it.family.as_str()));
    // A wrong option is told here, and not by each engine that then fails to start.
    args.options.engine(games, game, None)?;
    let flags =
        args.options.with(game, None).map(|(name, value)| format!("--option={name}={value}"));
    let shelf = Shelf::new(args.shelf.clone())?;
    let launcher = Launcher::default();
    let server =
        Server::bind(args.port, Launch::plyad()?.with(flags), games, launcher.clone(), shelf)?;
    let on_interrupt = launcher.clone();
    exit_on_interrupt(move || on_interrupt.remove())?;
    writeln!(io::stdout(), "{}", server.url())?;
    let _ = writeln!(io::stderr(), "Plyad is serving that page. Ctrl-C stops it.");
    if !args.no_open {
        let url = server.url().to_owned();
        // A browser in the terminal returns only when it is closed.
        std::thread::Builder::new().spawn(move || {
            if let Err(error) = launcher.write(&url).and_then(open::that) {
                launcher.remove();
                warn(&anyhow!(error).context("cannot start a browser, so open the URL by hand"));
            }
        })?;
    }
    server.run()
}
