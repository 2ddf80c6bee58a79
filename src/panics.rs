//! Turning a panic into an error that says whose it was.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use anyhow::{Result, anyhow};

/// A panic that began in a library user's game.
struct InRules(Box<dyn Any + Send>);

/// Runs a library user's code, and marks a panic in it as theirs.
#[inline(always)]
pub fn in_rules<T>(work: impl FnOnce() -> T) -> T {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| blame_rules(panic))
}

#[cold]
fn blame_rules(panic: Box<dyn Any + Send>) -> ! {
    resume_unwind(if panic.is::<InRules>() { panic } else { Box::new(InRules(panic)) })
}

/// The result of `work`, or an error if it panics.
pub fn catch<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let Some(InRules(cause)) = panic.downcast_ref() else {
            return Err(anyhow!("the search failed through a bug in Plyad"));
        };
        let text =
            cause.downcast_ref::<String>().map(String::as_str).or(cause.downcast_ref().copied());
        Err(anyhow!(
            "the game's rules panicked: {}",
            text.unwrap_or("no message").replace('\n', " ")
        ))
    })
}
