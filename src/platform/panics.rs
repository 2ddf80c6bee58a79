//! Turning a panic into an error, so that a bug in one game's rules does not end the engine.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;

/// Why the rules or the search gave up. Rules that know why can unwind with one of these.
#[derive(Debug)]
pub struct Panic(pub String);

impl std::fmt::Display for Panic {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0.replace('\n', " "))
    }
}

impl std::error::Error for Panic {}

/// The result of `work`, or an error if it panics. The panic's place is on stderr by then.
pub fn catch<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref().copied()).unwrap_or("no message");
        let plain = Panic(format!("the search or the game's rules panicked: {text}"));
        Err(panic.downcast().map_or(plain, |own| *own).into())
    })
}
