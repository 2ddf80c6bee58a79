//! `plyad genfens`: random openings of chess, as OpenBench asks for them.

use std::collections::HashSet;
use std::ffi::OsString;
use std::io;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::{any_text, warn, wrong_call};
use crate::engine::{AnyPosition, Engine, Registry};
use crate::game::{Random, Score, Style, quote};
use crate::records::Reader;
use crate::search::Limits;
use crate::text::os_text;

/// The random moves from the start, and from a book's position. Half the openings have one more.
const RANDOM_PLIES: [usize; 2] = [8, 2];
/// An opening is kept if a search of so many nodes scores it within this.
const NODES: u64 = 2000;
const BALANCED: Score = 300;
/// The most positions that are read from a book.
const LARGEST_BOOK: usize = 100_000;
const TRIES: usize = 1000;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  plyad genfens 10 seed 42 book None")]
pub struct Args {
    /// The number of openings
    #[arg(value_name = "N")]
    count: u32,
    /// `seed S`, and `book FILE` for an EPD or a PGN to start from, or `book None`
    #[arg(value_name = "SETTING", value_parser = any_text())]
    settings: Vec<String>,
}

/// OpenBench gives the whole call as one argument, and `quit` as another. This parts them.
pub fn respell(mut args: Vec<OsString>) -> Vec<OsString> {
    if let Some(call) =
        args.get(1).map(|it| os_text::from_os(it)).filter(|it| it.starts_with("genfens "))
    {
        let words = Vec::from_iter(call.split_whitespace().map(os_text::to_os));
        args.splice(1.., words);
    }
    args
}

impl Args {
    fn seed_and_book(&self) -> Result<(u64, Option<PathBuf>)> {
        let (mut seed, mut book) = (0, None);
        for setting in self.settings.chunks(2) {
            match (setting[0].as_str(), setting.get(1)) {
                ("seed", Some(text)) => {
                    seed = text.parse().context("the seed is a whole number")?
                }
                ("book", Some(path)) => book = (path != "None").then(|| os_text::to_path(path)),
                (other, _) => bail!("expected 'seed S' or 'book FILE', not {}", quote(other)),
            }
        }
        Ok((seed, book))
    }
}

fn read_book(path: &Path, start: &AnyPosition) -> Result<Vec<Arc<AnyPosition>>> {
    let mut reader = Reader::open(path, &Registry::default())?;
    reader.game = Some("chess".into());
    let read = |(record, number): (Result<_>, usize)| {
        let end = record.and_then(|it: crate::records::Record| it.replay(start, |_, _| Ok(())));
        end.with_context(|| format!("opening {number}"))
    };
    let mut records = reader.records();
    let book =
        records.by_ref().take(LARGEST_BOOK).zip(1..).map(read).collect::<Result<Vec<_>>>()?;
    ensure!(!book.is_empty(), "it holds no position");
    if records.next().is_some() {
        warn(&anyhow!("only the first {LARGEST_BOOK} positions of {} are used", path.display()));
    }
    Ok(book)
}

/// A position some random moves on from `start`, unless it is over or one-sided.
fn wander(
    engine: &mut Engine,
    start: &Arc<AnyPosition>,
    plies: usize,
    random: &mut Random,
) -> Result<Option<String>> {
    let mut position = start.clone();
    for _ in 0..plies + random.below(2) {
        let moves = position.moves();
        let Some(&mv) = moves.get(random.below(moves.len())) else { break };
        position = position.after(mv);
    }
    engine.adopt(position.clone());
    let task = engine.task(Limits { nodes: Some(NODES), ..Limits::default() }, Vec::new())?;
    let score = task.run_now()?.report.lines[0].value.score();
    let is_fit = position.outcome().is_none() && score.abs() <= BALANCED;
    Ok(is_fit.then(|| position.fen(Style::default())))
}

pub fn run(args: &Args) -> Result<()> {
    let (seed, book) = args.seed_and_book().map_err(wrong_call)?;
    let (mut engine, mut random) = (Engine::new(&Registry::default()), Random::new(seed));
    let starts = match &book {
        Some(path) => read_book(path, &engine.start())
            .with_context(|| format!("cannot use {}", path.display()))?,
        None => vec![engine.start()],
    };
    let mut printed = HashSet::new();
    for _ in 0..args.count {
        let attempts = (0..TRIES).map(|_| {
            let start = &starts[random.below(starts.len())];
            wander(&mut engine, start, RANDOM_PLIES[usize::from(book.is_some())], &mut random)
        });
        let is_new =
            |fen: &Result<String>| fen.as_ref().map_or(true, |it| printed.insert(it.clone()));
        let fen = attempts.filter_map(Result::transpose).find(is_new);
        let fen = fen.context("there are no more openings that are balanced")??;
        writeln!(io::stdout(), "info string genfens {fen}")?;
    }
    Ok(())
}
