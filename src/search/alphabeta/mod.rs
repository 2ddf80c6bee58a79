//! Alpha-beta: iterative deepening around a principal variation search.
//!
//! Every thread runs the same search. They share the table, and so do part of each other's work.

mod deepen;
mod node;
mod picker;
mod table;

use anyhow::Result;

use super::budget::{Budget, Meter};
use super::{Answer, Job, Memory, crew};
use crate::game::Searchable;
use deepen::Deepening;
use node::Searcher;
use table::Table;

/// What alpha-beta keeps between searches.
pub struct Knowledge {
    table: Table,
}

impl Knowledge {
    pub fn new(bytes: usize) -> std::io::Result<Self> {
        Ok(Self { table: Table::new(bytes)? })
    }
}

/// Searches with the whole budget and all the memory.
pub fn search<G: Searchable>(job: &Job<G>, memory: &mut Memory) -> Result<Answer> {
    memory.share(false);
    run(job, job.budget(), job.depth_limit(), memory)
}

/// Searches to `depth` at most.
pub fn run<G: Searchable>(
    job: &Job<G>,
    budget: Budget,
    depth: usize,
    memory: &mut Memory,
) -> Result<Answer> {
    let Knowledge { table } = memory.knowledge()?;
    table.grow_older();
    let table = &*table;
    let help = |thread: usize, meter: Meter| {
        Deepening::new(job, Searcher::new(table, meter)).help(thread, depth);
    };
    let lead = |meter: Meter| Deepening::new(job, Searcher::new(table, meter)).lead(budget, depth);
    Ok(Answer::unproven(crew::run(budget, 1..job.request.settings.threads, help, lead)))
}
