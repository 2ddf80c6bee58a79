//! Running one search on several threads.

use std::panic::resume_unwind;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{LazyLock, mpsc};
use std::thread;

use super::budget::{Budget, Meter};
use super::pages::Pages;
use crate::panics::intercept;

const STACK: usize = 32 << 20;
/// The address space that a thread may take: its stack, and a heap of its own.
const ADDRESS_SPACE: usize = STACK + (128 << 20);
/// Beyond this, threads only keep each other from finishing.
const MOST_PER_CORE: usize = 4;

/// A builder for threads whose stack holds the deepest search.
pub fn thread_builder() -> thread::Builder {
    thread::Builder::new().name("search".into()).stack_size(STACK)
}

/// How many of the `wanted` threads are worth starting.
pub fn usable(wanted: usize) -> usize {
    static CORES: LazyLock<usize> =
        LazyLock::new(|| thread::available_parallelism().map_or(usize::MAX, usize::from));
    if wanted <= MOST_PER_CORE { wanted } else { wanted.min(CORES.saturating_mul(MOST_PER_CORE)) }
}

/// Dismisses the threads when one leaves, even by a panic.
struct Leaving<'a>(&'a AtomicBool);

impl Drop for Leaving<'_> {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Runs `lead` on this thread, and `help` on a thread for each of `helpers`.
/// When any of them returns, the meters of the others run out.
pub fn run<H: Send, T>(
    budget: Budget,
    helpers: impl IntoIterator<Item = H>,
    help: impl Fn(H, Meter) + Sync,
    lead: impl FnOnce(Meter) -> T,
) -> T {
    let (help, mut result) = (&help, None);
    let helpers = helpers
        .into_iter()
        .map(|helper| Box::new(move |meter: Meter| help(helper, meter)) as Helper);
    run_boxed(budget, helpers.collect(), Box::new(|meter| result = Some(lead(meter))));
    result.expect("the leader has returned")
}

type Helper<'a> = Box<dyn FnOnce(Meter) + Send + 'a>;

/// This part is compiled only once.
fn run_boxed<'a>(budget: Budget, mut helpers: Vec<Helper<'a>>, lead: Box<dyn FnOnce(Meter) + '_>) {
    // A thread that found no address space would abort.
    let room: Vec<_> = helpers.iter().map_while(|_| Pages::<u8>::new(ADDRESS_SPACE).ok()).collect();
    helpers.truncate(room.len());
    drop(room);
    let dismissed = AtomicBool::new(false);
    let work = |task: Box<dyn FnOnce(Meter) + '_>| {
        let _leaving = Leaving(&dismissed);
        intercept(|| task(Meter::new(budget, Some(&dismissed))))
    };
    let result = thread::scope(|scope| {
        let (starting, all_started) = mpsc::channel::<()>();
        let start = move |helper: Helper<'a>| {
            let starting = starting.clone();
            let started = thread_builder().spawn_scoped(scope, move || {
                drop(starting);
                thread::park();
                work(helper)
            });
            started.inspect_err(|error| log::warn!("searching with fewer threads: {error}")).ok()
        };
        let started: Vec<_> = helpers.into_iter().map_while(start).collect();
        // A new thread may queue for its parent's core for a whole short search, but one that is
        // woken gets a free core. So each helper parks first.
        _ = all_started.recv();
        started.iter().for_each(|helper| helper.thread().unpark());
        let led = work(lead);
        started.into_iter().fold(led, |result, helper| result.and(helper.join().flatten()))
    });
    result.unwrap_or_else(|panic| resume_unwind(panic));
}
