//! `plyad match`: engine against engine, with a Plyad process as the referee.

mod args;
mod crosstable;
mod game;
mod openings;
mod player;
mod record;
mod schedule;
mod sprt;
mod standings;
mod terms;

use std::io;
use std::io::Write;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use crate::app::client::exit_on_interrupt;
use crate::engine::Registry;
use crate::platform::lock::lock;
use crate::text::printable;
use crosstable::Crosstable;
use game::{Played, Table};
use openings::Openings;
use player::Player;
use record::Archive;
use terms::{Terms, start_referee};

pub use args::Args;
#[cfg(fuzzing)]
pub use openings::Offsets;

/// All that the finished games go into.
struct Results {
    standings: Crosstable,
    archive: Archive,
    bar: ProgressBar,
}

impl Results {
    fn add(&mut self, played: &Played) -> Result<()> {
        self.archive.save(played, &self.standings.names)?;
        self.standings.add(played);
        if let Some(forfeit) = played.termination.forfeit() {
            let name = &self.standings.names[played.fixture.engines[played.loser()]];
            self.bar.suspend(|| {
                super::warn(&anyhow::anyhow!(
                    "game {}: {name} {}",
                    played.fixture.serial + 1,
                    forfeit.1
                ))
            });
        }
        self.bar.set_message(self.standings.brief());
        self.bar.inc(1);
        Ok(())
    }

    fn announce(&self) -> io::Result<()> {
        self.bar.finish_and_clear();
        let path = printable(self.archive.path().display());
        writeln!(io::stdout(), "{}Games: {path}", self.standings)
    }
}

pub fn run(args: Args, registry: &Registry) -> Result<()> {
    let shared = Arc::new(std::sync::OnceLock::<Mutex<Results>>::new());
    let on_interrupt = shared.clone();
    exit_on_interrupt(move || {
        if let Some(results) = on_interrupt.get().map(lock) {
            drop(results.announce());
            // The lock is kept, so that no game is half written at the exit.
            std::mem::forget(results);
        }
    })?;

    let mut referee = start_referee(&args)?;
    let terms = &Terms::new(args, &mut referee, registry)?;
    let engines = terms.args.engines.len();
    let games = terms.games() * schedule::pairings(engines).len();
    let mut first = Table::new(terms, referee)?;
    let openings = Openings::new(terms, &mut first.referee, registry)?;
    let names = first.players.iter().map(Player::name).collect();
    let style = ProgressStyle::with_template("{bar:30} {pos}/{len}  {msg}  {elapsed}")?;
    let bar = ProgressBar::new(games as u64).with_style(style);
    bar.tick();
    let results = Results {
        standings: Crosstable::new(names, terms.args.sprt),
        archive: Archive::open(terms, registry)?,
        bar,
    };
    let results = shared.get_or_init(|| Mutex::new(results));

    let (fixtures, is_over) =
        (Mutex::new(schedule::fixtures(engines, terms.games())), AtomicBool::new(false));
    let next = || lock(&fixtures).next().filter(|_| !is_over.load(Relaxed));
    let work = |table: Result<Table>| {
        let outcome = table.and_then(|mut table| {
            while let Some(fixture) = next() {
                openings.set_up(fixture.number / 2, &mut table.referee)?;
                let played = game::play(terms, fixture, &mut table)?;
                let mut results = lock(results);
                results.add(&played)?;
                is_over.fetch_or(results.standings.is_over(), Relaxed);
            }
            Ok(())
        });
        outcome.inspect_err(|_| is_over.store(true, Relaxed))
    };
    let outcome = std::thread::scope(|scope| {
        let spawn = |_| {
            std::thread::Builder::new()
                .spawn_scoped(scope, || work(Table::new(terms, start_referee(&terms.args)?)))
        };
        let others: Vec<_> = (1..games.min(terms.args.concurrency.into())).map(spawn).collect();
        work(Ok(first))?;
        others.into_iter().try_for_each(|other| {
            other.context("cannot start a thread")?.join().expect("no table panics")
        })
    });
    lock(results).announce()?;
    outcome
}
