//! `plyad solve`: the exact value of each position in a file.

mod pool;
mod rows;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};

use super::{Options, positions, wrong_call};
use crate::engine::{Engine, Registry, Task};
use crate::search::{Goal, Limits, Memory, Request, Settings, Signals};
use pool::{Order, Pool};
use rows::Rows;

/// The most lines that are read ahead of the one that is printed next.
const READ_AHEAD: usize = 1024;

const EXAMPLES: &str = "\
Examples:
  echo 4453 | plyad solve connect4
  echo startpos | plyad solve mnk:6x6x4 --wdl
  plyad solve connect4 positions.txt --movetime 10000 --option Threads=4 > values.tsv";

#[derive(clap::Args, Clone)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The game, such as tictactoe, mnk:5x5x4 or connect4
    #[arg(value_name = "G")]
    game: String,
    /// One position a line: a FEN, or moves from the start [default: stdin]
    file: Option<PathBuf>,
    /// Find only win, draw or loss, which is faster
    #[arg(long)]
    wdl: bool,
    /// Find the final margin, in a game that ends with a score
    #[arg(long, conflicts_with = "wdl")]
    margin: bool,
    /// Give up on a position after this many milliseconds, and report it as unsolved
    #[arg(long, value_name = "MS")]
    movetime: Option<u32>,
    #[command(flatten)]
    options: Options,
}

impl Args {
    fn limits(&self) -> Limits {
        let goal = match (self.wdl, self.margin) {
            (true, _) => Goal::SolveWdl,
            (_, true) => Goal::SolveMargin,
            _ => Goal::Solve,
        };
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
                let mut task = engine.task(self.limits(), Vec::new())?;
                (task.request.settings.threads, task.request.settings.lines) = (1, 1);
                Ok((text.into(), task))
            });
            visit(number, task).map(|()| true)
        })
    }
}

pub fn run(args: &Args, games: &Registry) -> Result<ExitCode> {
    let mut engine = args.options.engine(games, Some(&args.game), None)?;
    let settings = engine.task(args.limits(), Vec::new()).map_err(wrong_call)?.request.settings;
    let (mut memories, mut rows) = (
        Memory::for_solvers(engine.hash(), settings.threads),
        Rows::new(engine.style(), args.file.is_some())?,
    );
    if args.movetime.is_some() {
        let request =
            Request { settings: Settings { threads: 1, ..settings }, ..Request::default() };
        engine.position()?.warm_up(&mut memories[0], &request);
    }
    let [memory] = memories.as_mut_slice() else {
        return run_together(args.clone(), engine, Pool::start(memories)?, rows);
    };
    args.read(&mut engine, |number, line| match line {
        Ok((text, task)) => rows.add(number, &text, &task, || {
            Some(task.run_in(memory, &Signals::default(), Instant::now(), None))
        }),
        Err(error) => {
            rows.refuse(number, &error);
            Ok(())
        }
    })?;
    Ok(rows.status())
}

/// What the printing thread is told, in the order of the input.
enum Event {
    Line(u64, Result<(String, Arc<Order>)>),
    End(Result<()>),
    Interrupt,
}

/// The reader is not waited for, since its input may never end.
fn run_together(
    args: Args,
    mut engine: Engine,
    pool: Arc<Pool>,
    mut rows: Rows,
) -> Result<ExitCode> {
    let (sender, events) = sync_channel(READ_AHEAD);
    let (halted, from_handler) = (pool.clone(), sender.clone());
    // Rows that are finished may be waiting behind one that is not, and are still to be printed.
    crate::signals::on_interrupt(move || {
        halted.halt();
        // Whoever reads the rows may have stopped reading.
        std::thread::spawn(|| {
            std::thread::sleep(Duration::from_secs(2));
            std::process::exit(130)
        });
        let _ = from_handler.send(Event::Interrupt);
    })?;
    std::thread::Builder::new().spawn(move || {
        let result = args.read(&mut engine, |number, line| {
            let order = line.map(|(text, task)| (text, pool.order(task)));
            sender.send(Event::Line(number, order)).map_err(|_| anyhow!("nobody is listening"))
        });
        let _ = sender.send(Event::End(result));
    })?;
    let mut is_whole = true;
    loop {
        match events.recv().expect("the handler holds a sender") {
            Event::Line(number, Ok((text, order))) => {
                rows.add(number, &text, &order.task, || {
                    let answer = order.answer.wait().as_ref();
                    is_whole &= answer.is_some();
                    Some(answer?.as_ref().cloned().map_err(|error| anyhow!("{error:#}")))
                })?
            }
            Event::Line(number, Err(error)) => rows.refuse(number, &error),
            Event::End(result) if is_whole => return result.map(|()| rows.status()),
            Event::End(_) | Event::Interrupt => return Ok(ExitCode::from(130)),
        }
    }
}
