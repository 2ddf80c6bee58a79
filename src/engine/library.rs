//! A search as a plain function, for library users.

use std::time::{Duration, Instant};

use super::position::start;
use crate::games::{Guest, Rules};
use crate::search::{Algorithm, Context, Limits, Memory, Settings, Signals, thread_builder};

const MEBIBYTES: usize = 16;

/// The move that `algorithm` chooses in at most `time`, or `None` if the game is over.
///
/// It runs on one thread with 16 MiB, and remembers nothing from one call to the next. For more than
/// that, speak the protocol to a [`Program`](crate::Program).
///
/// # Panics
///
/// If the rules do, or if the system will not give it a thread or its memory.
pub fn best_move(position: &impl Rules, algorithm: Algorithm, time: Duration) -> Option<u16> {
    let search = || {
        let (signals, memory) = (&Signals::default(), &mut Memory::new(MEBIBYTES));
        let context = Context { signals, start: Instant::now(), memory, observer: None };
        let settings = Settings { algorithm, ..Settings::default() };
        let limits = Limits { movetime: Some(time), ..Limits::default() };
        let answer = start(Guest(position.clone())).search(settings, limits, &[], context);
        Some(answer.expect("there is memory").report.lines[0].moves.first()?.0)
    };
    std::thread::scope(|scope| {
        let thread = thread_builder().spawn_scoped(scope, search).expect("there is a thread");
        thread.join().unwrap_or_else(|panic| crate::panics::resume(panic))
    })
}
