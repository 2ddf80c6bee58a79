//! Turning a panic into an error, so that a bug in one game's rules does not end the engine.

use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::Result;

use crate::game::{Error, ErrorKind};

/// The result of `work`, or an error if it panics. The panic's place is on stderr by then.
pub fn catch<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or(panic.downcast_ref().copied()).unwrap_or("no message");
        let message =
            format!("the search or the game's rules panicked: {}", text.replace('\n', " "));
        Err(Error::new(ErrorKind::Panic, message).into())
    })
}
