//! Threads with room for a deep search. Where there are none, as in a browser, work stays on the
//! caller's thread.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{LazyLock, OnceLock, mpsc};
use std::{io, thread};

use super::pages::Pages;

/// Whether this platform can start threads.
pub const ARE_AVAILABLE: bool = cfg!(not(target_family = "wasm"));
/// The bytes of stack that the deepest search needs.
pub const STACK: usize = 32 << 20;
/// The address space that a thread may take: its stack, and a heap of its own.
const ADDRESS_SPACE: usize = STACK + (128 << 20);
/// The most threads per core. More only keep each other from finishing.
const MOST_PER_CORE: usize = 4;

/// A builder for threads whose stack holds the deepest search.
pub fn builder() -> thread::Builder {
    thread::Builder::new().name("search".into()).stack_size(STACK)
}

/// Runs some work on a thread that an interpreter has been told of.
pub type Host = fn(&mut (dyn FnMut() + Send));

/// Set once there are rules that run in an interpreter. Each call into Python from a thread that
/// it does not know would make a new thread state, which takes longer than most rules do.
pub static HOST: OnceLock<Host> = OnceLock::new();

/// Runs `work`, which may ask the rules many times.
pub fn hosted<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let (mut work, mut result) = (Some(work), None);
    HOST.get().unwrap_or(&((|run| run()) as Host))(&mut || result = work.take().map(|it| it()));
    result.expect("a host runs its work once")
}

/// The number of cores, or 1 if the system does not tell.
pub fn cores() -> usize {
    thread::available_parallelism().map_or(1, usize::from)
}

/// How many of the `wanted` threads are worth starting.
pub fn usable(wanted: usize) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(usize::MAX, usize::from));
    match wanted {
        _ if !ARE_AVAILABLE => 1,
        ..=MOST_PER_CORE => wanted,
        _ => wanted.min(CORES.saturating_mul(MOST_PER_CORE)),
    }
}

/// Runs `work` on a stack that holds the deepest search, and waits for it.
pub fn with_big_stack<T: Send>(work: impl FnOnce() -> T + Send) -> io::Result<T> {
    if !ARE_AVAILABLE {
        return Ok(work());
    }
    thread::scope(|scope| {
        Ok(builder().spawn_scoped(scope, work)?.join().unwrap_or_else(|panic| resume_unwind(panic)))
    })
}

/// Work for another thread.
pub type Helper<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Runs `lead` on this thread and each helper on a new one, and waits for them all. A helper is left out if
/// the system has no room for it. A panic on any thread is resumed on this one.
pub fn run_together<'a>(lead: Box<dyn FnOnce() + '_>, mut helpers: Vec<Helper<'a>>) {
    if helpers.is_empty() {
        return lead();
    }
    // A thread that found no address space would abort the process.
    let room: Vec<_> = helpers.iter().map_while(|_| Pages::<u8>::new(ADDRESS_SPACE).ok()).collect();
    helpers.truncate(room.len());
    drop(room);

    let result = thread::scope(|scope| {
        let (starting, all_started) = mpsc::channel::<()>();
        let start = move |helper: Helper<'a>| {
            let starting = starting.clone();
            let started = builder().spawn_scoped(scope, move || {
                drop(starting);
                thread::park();
                hosted(helper)
            });
            started.inspect_err(|error| log::warn!("searching with fewer threads: {error}")).ok()
        };
        let started: Vec<_> = helpers.into_iter().map_while(start).collect();
        // A new thread may queue for its parent's core for a whole short search, but one that is
        // woken gets a free core. So each helper parks first.
        _ = all_started.recv();
        started.iter().for_each(|helper| helper.thread().unpark());
        let led = catch_unwind(AssertUnwindSafe(lead));
        started.into_iter().fold(led, |result, helper| result.and(helper.join()))
    });
    result.unwrap_or_else(|panic| resume_unwind(panic));
}
