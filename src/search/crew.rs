//! Running one search on several threads.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::budget::{Budget, Meter};

/// A builder for threads whose stack holds the deepest search.
pub fn thread_builder() -> thread::Builder {
    thread::Builder::new().name("search".into()).stack_size(32 << 20)
}

/// Dismisses the crew when a member leaves, even by a panic.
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
        let (_leaving, meter) = join();
        for helper in helpers {
            let started = thread_builder().spawn_scoped(scope, || {
                let (_leaving, meter) = join();
                help(helper, meter);
            });
            if let Err(error) = started {
                log::warn!("searching with fewer threads: {error}");
                break;
            }
        }
        lead(meter)
    })
}
