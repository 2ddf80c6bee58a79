//! Running one search on several threads.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::budget::{Budget, Meter};
use crate::platform::threads::{Helper, run_together};

/// A guard that dismisses the other threads when one returns or panics.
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
    let (help, dismissed, mut result) = (&help, &AtomicBool::new(false), None);
    let helpers = helpers.into_iter().map(|helper| -> Helper {
        Box::new(move || {
            let _leaving = Leaving(dismissed);
            help(helper, Meter::new(budget, Some(dismissed)));
        })
    });
    let lead = Box::new(|| {
        let _leaving = Leaving(dismissed);
        result = Some(lead(Meter::new(budget, Some(dismissed))));
    });
    run_together(lead, helpers.collect());
    result.expect("the leader has returned")
}
