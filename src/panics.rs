//! Turning a panic into an error that says whose it was.

use std::any::Any;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};

thread_local! {
    /// Whether a panic on this thread has come out of a library user's game.
    static IS_IN_RULES: Cell<bool> = const { Cell::new(false) };
}

/// Such a panic, once it is caught.
struct InRules(Box<dyn Any + Send>);

/// Is dropped only by a panic. A `catch_unwind` in its place would keep the rules from being inlined.
struct Blame;

impl Drop for Blame {
    #[cold]
    fn drop(&mut self) {
        IS_IN_RULES.set(true);
    }
}

/// Runs a library user's code, and marks a panic in it as theirs.
#[inline(always)]
pub fn in_rules<T>(work: impl FnOnce() -> T) -> T {
    let blame = Blame;
    let result = work();
    std::mem::forget(blame);
    result
}

/// The result of `work`, or its panic in a form that keeps the blame on another thread.
pub fn intercept<T>(work: impl FnOnce() -> T) -> std::thread::Result<T> {
    let blame = |panic| if IS_IN_RULES.take() { Box::new(InRules(panic)) } else { panic };
    catch_unwind(AssertUnwindSafe(work)).map_err(blame)
}

/// The result of `work`, or an error if it panics.
pub fn catch<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    intercept(work).unwrap_or_else(|panic| Err(describe(&*panic)))
}

fn describe(panic: &dyn Any) -> anyhow::Error {
    let Some(InRules(cause)) = panic.downcast_ref() else {
        return anyhow!("the search failed through a bug in Plyad");
    };
    let text = cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref().copied());
    anyhow!("the game's rules panicked: {}", text.unwrap_or("no message").replace('\n', " "))
}
