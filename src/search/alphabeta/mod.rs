//! Alpha-beta: iterative deepening around a principal variation search.
//!
//! Every thread runs the same search. They share the table, and so do part of each other's work.

mod deepen;
mod history;
mod hunt;
mod node;
mod picker;
mod quiesce;
mod searcher;
mod shortcuts;
mod table;

use std::sync::Mutex;

use anyhow::Result;

use super::budget::{Budget, Meter};
use super::watch::Watcher;
use super::{Answer, Job, Memory, Report, threads};
use crate::game::Searchable;
use crate::lock::lock;
use deepen::Deepening;
use history::History;
use searcher::Searcher;
use table::Table;

/// What alpha-beta keeps between searches.
pub struct Knowledge {
    table: Table,
    /// One for each thread.
    histories: Vec<History>,
}

impl Knowledge {
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        Ok(Self { table: Table::new(bytes)?, histories: Vec::new() })
    }

    /// Makes the system provide every page.
    pub fn touch(&self) {
        self.table.touch();
    }
}

pub fn search<G: Searchable>(job: &Job<G>, memory: &mut Memory) -> Result<Answer> {
    Ok(run(job, job.budget(), memory.tables(job.game, job.allowance().hard)?.0, |_| false))
}

/// The same search, on one thread and under a watcher.
pub fn watch<G: Searchable>(
    job: &Job<G>,
    memory: &mut Memory,
    watcher: impl Watcher,
) -> Result<Answer> {
    let (table, mut history) =
        (&mut memory.tables(job.game, job.allowance().hard)?.0.table, History::new::<G>());
    table.grow_older();
    let searcher = Searcher::new::<G>(table, &mut history, Meter::new(job.budget(), None), watcher);
    Ok(Answer::unproven(Deepening::new(job, searcher).lead(job.budget(), |_| false)))
}

/// Searches, and after each depth calls `interlude` with the nodes so far. True ends the search.
pub fn run<G: Searchable>(
    job: &Job<G>,
    budget: Budget,
    Knowledge { table, histories }: &mut Knowledge,
    interlude: impl FnMut(u64) -> bool,
) -> Answer {
    table.grow_older();
    histories.resize_with(job.threads(), History::new::<G>);
    let (table, (first, others)) =
        (&*table, histories.split_first_mut().expect("there is a thread"));
    let deepest = Mutex::new(Report::default());
    let help = |(history, thread): (&mut History, usize), meter: Meter| {
        Deepening::new(job, Searcher::new::<G>(table, history, meter, ())).help(thread, &deepest);
    };
    let lead = |meter: Meter| {
        Deepening::new(job, Searcher::new::<G>(table, first, meter, ())).lead(budget, interlude)
    };
    let (led, helped) =
        (threads::run(budget, others.iter_mut().zip(1..), help, lead), lock(&deepest));
    // A leader that was short of processor time has fallen behind. Its unfinished depth counts too.
    let is_behind = helped.depth > led.depth + 1 && !led.lines[0].value.is_certain();
    Answer::unproven(if is_behind { helped.clone() } else { led })
}
