//! Running one search on several threads.

use std::panic::resume_unwind;
use std::sync::LazyLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::budget::{Budget, Meter};
use super::pages::Pages;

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

/// As many of `helpers` as there is address space for. A thread that found none would abort.
fn with_room<H>(helpers: impl IntoIterator<Item = H>) -> Vec<H> {
    let room = std::iter::from_fn(|| Pages::<u8>::new(ADDRESS_SPACE).ok());
    helpers.into_iter().zip(room).collect::<(Vec<H>, Vec<_>)>().0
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
    let dismissed = AtomicBool::new(false);
    let join = || (Leaving(&dismissed), Meter::new(budget, Some(&dismissed)));
    thread::scope(|scope| {
        let (leaving, meter) = join();
        let start = |helper| {
            let work = || {
                let (_leaving, meter) = join();
                help(helper, meter);
            };
            let started = thread_builder().spawn_scoped(scope, work);
            started.inspect_err(|error| log::warn!("searching with fewer threads: {error}")).ok()
        };
        let started: Vec<_> = with_room(helpers).into_iter().map_while(start).collect();
        let result = lead(meter);
        drop(leaving);
        for helper in started {
            helper.join().unwrap_or_else(|panic| resume_unwind(panic));
        }
        result
    })
}
