//! Turning a panic into an error, so that a bug in one game's rules does not end the engine.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;

/// A panic's message.
#[derive(Debug)]
pub struct Panic(String);

impl std::fmt::Display for Panic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "the search or the game's rules panicked: {}", self.0)
    }
}

impl std::error::Error for Panic {}

/// The result of `work`, or an error if it panics. The panic's place is on stderr by then.
pub fn catch<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref().copied()).unwrap_or("no message");
        Err(Panic(text.replace('\n', " ")).into())
    })
}
