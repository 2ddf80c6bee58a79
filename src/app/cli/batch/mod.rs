//! Many searches, whose results are printed in the order of the input: what `solve`, `analyse` and
//! `review` share. Memory stays flat however long the input is.

mod pool;
mod printer;

use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::mpsc::sync_channel;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::positions;
use crate::engine::{Engine, Task};
use crate::records::line::{Entry, entries};
use crate::search::{Answer, Memory, Signals};
use pool::{Order, Pool};
use printer::Printer;

pub use pool::Mode;

/// The most items that are read ahead of the one that is printed next.
const READ_AHEAD: usize = 1024;

/// A piece of the input.
pub struct Item<L, S = Task> {
    /// Such as `line 3`.
    pub place: String,
    /// A label and the searches that it needs, or else what is wrong with it.
    pub work: Result<(L, Vec<S>)>,
}

/// Takes the items as they are read.
pub type Submit<'a, L> = &'a mut dyn FnMut(Item<L>) -> Result<()>;

/// A command that works in this way.
pub struct Batch {
    /// One for each thread.
    pub memories: Vec<Memory>,
    pub mode: Mode,
    /// Whether the input is stdin, where someone may be typing.
    pub reads_stdin: bool,
}

/// What the printing thread is told.
enum Event<L> {
    Item(Item<L, Arc<Order>>),
    End(Result<()>),
    Interrupt,
}

impl Batch {
    /// Runs the searches that `read` submits, and prints what `describe` makes of their answers.
    pub fn run<L: Send + 'static>(
        mut self,
        read: impl FnOnce(Submit<L>) -> Result<()> + Send + 'static,
        mut describe: impl FnMut(L, Vec<Answer>) -> Result<String>,
    ) -> Result<ExitCode> {
        let (mut printer, mode) = (Printer::new(self.reads_stdin)?, self.mode);
        let [memory] = &mut self.memories[..] else {
            let pool = Pool::start(self.memories, mode)?;
            return run_together(pool, printer, READ_AHEAD, read, |label, answers, _| {
                describe(label, answers)
            });
        };
        read(&mut |Item { place, work }| {
            printer.begin(&place);
            let text = work.and_then(|(label, tasks)| {
                let answers = tasks.iter().map(|task| mode.run(task, memory, &Signals::default()));
                describe(label, answers.collect::<Result<_>>()?)
            });
            printer.print(text.context(place))
        })?;
        Ok(printer.status())
    }
}

/// Runs searches for an item that is being described.
pub struct Searches<'a> {
    pool: &'a Pool,
    printer: &'a Printer,
}

impl Searches<'_> {
    /// Runs `tasks` side by side. After an interrupt, only the first have answers.
    pub fn run(&self, tasks: Vec<Task>) -> Result<Vec<Answer>> {
        let orders = Vec::from_iter(tasks.into_iter().map(|task| self.pool.order(task)));
        orders.iter().map_while(|order| order.wait()).collect()
    }

    /// Shows how far the item has come.
    pub fn show(&self, place: &str) {
        self.printer.begin(place);
    }
}

/// Like [`Batch::run`], for large items whose searches depend on each other. `describe` runs those
/// itself, and after an interrupt it has time to finish.
pub fn run_in_turn<L: Send + 'static>(
    memories: Vec<Memory>,
    read: impl FnOnce(Submit<L>) -> Result<()> + Send + 'static,
    mut describe: impl FnMut(L, &Searches) -> Result<String>,
) -> Result<ExitCode> {
    let (pool, printer) = (Pool::start(memories, Mode::Apart)?, Printer::new(false)?);
    run_together(pool, printer, 1, read, |label, _, searches| describe(label, searches))
}

/// The reader is not waited for, since its input may never end.
fn run_together<L: Send + 'static>(
    pool: Arc<Pool>,
    mut printer: Printer,
    read_ahead: usize,
    read: impl FnOnce(Submit<L>) -> Result<()> + Send + 'static,
    mut describe: impl FnMut(L, Vec<Answer>, &Searches) -> Result<String>,
) -> Result<ExitCode> {
    let (sender, events) = sync_channel(read_ahead);
    let (halted, from_handler) = (pool.clone(), sender.clone());
    // Items that are finished may be waiting behind one that is not, and are still to be printed.
    crate::platform::signals::on_interrupt(move || {
        halted.halt();
        // Whoever reads the output may have stopped reading.
        std::thread::spawn(|| {
            std::thread::sleep(Duration::from_secs(2));
            std::process::exit(130)
        });
        let _ = from_handler.send(Event::Interrupt);
    })?;
    let readers_pool = pool.clone();
    std::thread::Builder::new().spawn(move || {
        let result = crate::platform::panics::catch(|| {
            read(&mut |Item { place, work }| {
                let work = work.map(|(label, tasks)| {
                    (label, tasks.into_iter().map(|it| readers_pool.order(it)).collect())
                });
                sender
                    .send(Event::Item(Item { place, work }))
                    .map_err(|_| anyhow!("nobody is listening"))
            })
        });
        let _ = sender.send(Event::End(result));
    })?;
    loop {
        match events.recv().expect("the handler holds a sender") {
            Event::Item(Item { place, work: Ok((label, orders)) }) => {
                printer.begin(&place);
                if let Some(answers) =
                    orders.iter().map(|order| order.wait()).collect::<Option<Result<_>>>()
                {
                    let searches = Searches { pool: &pool, printer: &printer };
                    let text = answers.and_then(|it| describe(label, it, &searches));
                    printer.print(text.context(place))?;
                }
            }
            Event::Item(Item { place, work: Err(error) }) => {
                printer.print(Err(error.context(place)))?
            }
            Event::End(result) if !pool.is_halted() => return result.map(|()| printer.status()),
            Event::End(_) | Event::Interrupt => return Ok(ExitCode::from(130)),
        }
    }
}

/// Submits each position of the file at `path`, with what `prepare` makes of it and its text.
pub fn read_positions<L>(
    path: Option<PathBuf>,
    mut engine: Engine,
    mut prepare: impl FnMut(&Engine, String) -> Result<(L, Vec<Task>)>,
    submit: Submit<L>,
) -> Result<()> {
    let (input, name) = positions::open(path.as_deref())?;
    entries(input).try_for_each(|entry| {
        let Entry { number, text, .. } = entry.with_context(|| format!("cannot read {name}"))?;
        let work = text.and_then(|text| {
            positions::set_up(&mut engine, &text)?;
            prepare(&engine, text)
        });
        submit(Item { place: format!("line {number}"), work })
    })
}

/// `value` as a line of JSON.
pub fn json_line(value: impl serde::Serialize) -> String {
    let json = serde_json::to_string(&value).expect("it is plain data");
    // JSON allows the control characters from U+007F on as they are, but a terminal would obey them.
    let escaped = |symbol: char| match symbol.is_control() {
        true => format!("\\u{:04x}", u32::from(symbol)),
        false => symbol.into(),
    };
    String::from_iter(json.chars().map(escaped)) + "\n"
}
