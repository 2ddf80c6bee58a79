//! The engine of the static page: a session in WebAssembly, which `web/site/plyad.js` drives.

use std::process::ExitCode;
use std::sync::Mutex;

use anyhow::Result;

use crate::engine::{DEFAULT_GAME, Engine, Registry};
use crate::platform::lock::lock;
use crate::protocol::Session;

static SESSION: Mutex<Option<Session>> = Mutex::new(None);

#[link(wasm_import_module = "worker")]
unsafe extern "C" {
    /// Writes the command, whose length `execute` was given, at `bytes`.
    fn read_command(bytes: *mut u8);
    /// Takes a line of the reply.
    safe fn reply(bytes: *const u8, length: usize);
    /// Takes the reason why the engine is about to end.
    safe fn fail(bytes: *const u8, length: usize);
    /// Whether the page has said `stop` since this command.
    safe fn wants_stop() -> bool;
}

fn report(cause: impl std::fmt::Display) {
    let text = format!("{cause:#}");
    fail(text.as_ptr(), text.len());
}

/// Starts the engine on the first of the `games`, which is a library user's own if there is one.
pub fn start(games: Result<Registry>) -> ExitCode {
    std::panic::set_hook(Box::new(|panic| report(panic)));
    let engine = games.and_then(|games| {
        Engine::for_game(&games, games.descriptions().next().map_or(DEFAULT_GAME, |it| &it.family))
    });
    let Ok(engine) = engine.map_err(report) else { return ExitCode::FAILURE };
    *lock(&SESSION) = Some(Session::live(engine, || wants_stop()));
    ExitCode::SUCCESS
}

/// Carries out the command of `length` bytes that the worker holds.
#[unsafe(no_mangle)]
extern "C" fn execute(length: usize) {
    let mut command = vec![0; length];
    // SAFETY: there is room for `length` bytes.
    unsafe { read_command(command.as_mut_ptr()) };
    let mut session = lock(&SESSION);
    let session = session.as_mut().expect("`main` has started the engine");
    session.send(&String::from_utf8_lossy(&command), |line| reply(line.as_ptr(), line.len()));
}
