//! `plyad solve`: the exact value of each position in a file.

mod pool;
mod progress;
mod rows;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::mpsc::sync_channel;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use clap::Args;

use super::{Options, positions, wrong_call};
use crate::engine::{Engine, Registry, Task};
use crate::search::{Goal, Limits, Memory, Signals};
use pool::Pool;
use rows::Rows;

/// The most lines that are read ahead of the one that is printed next.
const READ_AHEAD: usize = 1024;

const EXAMPLES: &str = "\
Examples:
  echo 4453 | plyad solve connect4
  echo startpos | plyad solve mnk:6x6x4 --wdl
  plyad solve connect4 positions.txt --movetime 10000 --option Threads=4 > values.tsv";

#[derive(Args, Clone)]
#[command(after_help = EXAMPLES)]
pub struct Call {
    /// The game, such as tictactoe, mnk:5x5x4 or connect4
    #[arg(value_name = "G")]
    game: String,
    /// One position a line: a FEN, or moves from the start [default: stdin]
    file: Option<PathBuf>,
    /// Find only win, draw or loss, which is faster
    #[arg(long)]
    wdl: bool,
    /// Give up on a position after this many milliseconds, and report it as unsolved
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    #[command(flatten)]
    options: Options,
}

impl Call {
    fn limits(&self) -> Limits {
        let goal = if self.wdl { Goal::SolveWdl } else { Goal::Solve };
        let movetime = self.movetime.map(|time| Duration::from_millis(time.into()));
        Limits { goal, movetime, ..Limits::default() }
    }

    /// Calls `visit` with each line's number, and its text and search or else its fault.
    fn read(
        &self,
        engine: &mut Engine,
        mut visit: impl FnMut(u64, Result<(String, Task)>) -> Result<()>,
    ) -> Result<()> {
        positions::for_each_line(self.file.as_deref(), |number, line| {
            let task = line.and_then(|text| {
                positions::set_up(engine, text)?;
                let mut task = engine.task(self.limits(), "")?;
                (task.settings.threads, task.settings.lines) = (1, 1);
                Ok((text.into(), task))
            });
            visit(number, task).map(|()| true)
        })
    }
}

pub fn run(call: &Call, games: &Registry) -> Result<ExitCode> {
    let mut engine = call.options.engine(games, Some(&call.game), None)?;
    let threads = engine.task(call.limits(), "").map_err(wrong_call)?.settings.threads;
    let (mut memories, mut rows) =
        (Memory::for_solvers(engine.hash(), threads), Rows::new(engine.style())?);
    if let [memory] = memories.as_mut_slice() {
        call.read(&mut engine, |number, line| match line {
            Ok((text, task)) => rows.add(number, &text, &task, || {
                task.run_in(memory, &Signals::default(), Instant::now(), None)
            }),
            Err(error) => {
                rows.refuse(number, &error);
                Ok(())
            }
        })?;
        return Ok(rows.status());
    }

    // The reader is not waited for if printing fails, since its input may never end.
    let (pool, (sender, orders), call) =
        (Pool::start(memories)?, sync_channel(READ_AHEAD), call.clone());
    let reader = std::thread::Builder::new().spawn(move || {
        call.read(&mut engine, |number, line| {
            let order = line.map(|(text, task)| (text, pool.order(task)));
            sender.send((number, order)).map_err(|_| anyhow!("nobody is listening"))
        })
    })?;
    for (number, order) in orders {
        match order {
            Ok((text, order)) => rows.add(number, &text, &order.task, || {
                order.answer.wait().as_ref().cloned().map_err(|error| anyhow!("{error:#}"))
            })?,
            Err(error) => rows.refuse(number, &error),
        }
    }
    reader.join().expect("reading does not panic").map(|()| rows.status())
}
