//! What the session needs from a dialect.

use std::sync::Arc;

use anyhow::{Result, anyhow};

use super::input::Line;
use super::output::Output;
use crate::engine::{Engine, Task};
use crate::game::Move;
use crate::platform::Instant;
use crate::platform::panics::catch;
use crate::review::{Appraisal, Judge, Outlook};
use crate::search::{Answer, Observer, Report, Signals};

/// A command that does not wait for a search to end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgent {
    /// Runs at once, as it changes nothing.
    Harmless,
    /// Ends the searches asked for so far.
    Stop,
    /// Starts the clock of the pondering searches asked for so far.
    PonderHit,
    /// Ends the searches, and then the session.
    Quit,
}

/// Work that takes too long for the session's own thread.
#[derive(Clone)]
pub enum Work {
    Search(Arc<Task>),
    Perft(Arc<Task>, u32),
    /// Appraises a move, given any outlook of the position after it.
    Review(Arc<Task>, Move, Option<Outlook>),
}

impl Work {
    pub fn task(&self) -> &Arc<Task> {
        let (Self::Search(task) | Self::Perft(task, _) | Self::Review(task, ..)) = self;
        task
    }

    /// Runs the work, on a clock that began at `start`. The thread needs a big stack.
    pub fn run(&self, signals: &Signals, start: Instant, observer: Observer) -> Done {
        match self {
            Self::Search(task) => Done::Search(task.run(signals, start, Some(observer))),
            Self::Perft(task, depth) => Done::Perft(task.perft(*depth, signals)),
            Self::Review(task, played, later) => {
                // A search that was cut short would give a false verdict.
                let search = |it: &Task| {
                    Some(it.run(signals, Instant::now(), None)).filter(|_| !signals.is_stopped())
                };
                let judge = Judge {
                    model: Task::clone(task),
                    run: &|tasks| tasks.iter().map_while(search).collect(),
                };
                let found = catch(|| judge.appraise(task.position.clone(), *played, later.clone()));
                Done::Review(if signals.is_stopped() {
                    Err(anyhow!("the review was stopped"))
                } else {
                    found
                })
            }
        }
    }

    /// The result to report if the work could not be started.
    pub fn failed(&self, error: anyhow::Error) -> Done {
        match self {
            Self::Search(_) => Done::Search(Err(error)),
            Self::Perft(..) => Done::Perft(Err(error)),
            Self::Review(..) => Done::Review(Err(error)),
        }
    }
}

/// A search that runs beside the commands and beside other errands. Its dialect stops it by its signals.
#[derive(Clone)]
pub struct Errand {
    pub task: Arc<Task>,
    pub signals: Arc<Signals>,
}

/// The result of [`Work`].
pub enum Done {
    Search(Result<Answer>),
    /// The count after each move, unless it was stopped.
    Perft(Result<Option<Vec<(Move, u64)>>>),
    Review(Result<Appraisal>),
}

/// What the session is to do after a command.
pub enum Next {
    Listen,
    Start(Work),
    Quit,
}

/// A protocol's commands and replies.
pub trait Dialect: Send {
    /// Whether `line` acts at once during a search.
    fn urgency(&self, line: &Line) -> Option<Urgent>;

    /// Whether any line at all ends a search that has no end of its own.
    fn yields_to_any_input(&self) -> bool {
        false
    }

    /// Carries out a command whose turn has come.
    fn execute(&mut self, line: &Line, engine: &mut Engine, out: &mut Output) -> Next;

    /// An errand to start now. This is asked after each command and each result, until there is none.
    fn next_errand(&mut self, _: &Engine) -> Option<Errand> {
        None
    }

    /// Passes on a report from a search that is still running.
    fn progress(&mut self, task: &Task, report: &Report, engine: &Engine, out: &mut Output);

    /// Answers the command that started some work or an errand.
    fn finish(&mut self, task: &Task, done: Done, engine: &mut Engine, out: &mut Output);

    /// Tells the client of an error that no command asked about.
    fn complain(&mut self, error: &anyhow::Error, out: &mut Output);
}
