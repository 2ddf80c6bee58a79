//! The protocol inside a program, with no process and no pipe.

use std::sync::Mutex;

use super::Mode;
use super::conversation::Conversation;
use super::dialect::{Next, Work};
use super::input::{Input, Line, read_lines};
use super::output::Output;
use crate::engine::{Engine, Game, Registry};
use crate::game::Error;
use crate::platform::lock::lock;
use crate::platform::{Instant, threads};
use crate::search::Signals;

/// An engine that speaks the protocol of `protocol.md` inside your own program, even in WebAssembly.
///
/// It behaves as `plyad --batch` does: each command is answered before the next is read, so a
/// search needs a limit. The first command chooses the dialect.
///
/// ```
/// let (mut session, mut replies) = (plyad::Session::new(), Vec::new());
/// session.send("position fen 6k1/8/6K1/8/8/8/8/R7 w", |line| panic!("{line}"));
/// session.send("go depth 2", |line| replies.push(line.to_owned()));
/// assert_eq!(replies.last().unwrap(), "bestmove a1a8");
/// ```
pub struct Session {
    talk: Conversation,
    has_quit: bool,
    /// Asked during a search.
    wants_stop: fn() -> bool,
}

impl Session {
    /// An engine that has the built-in games, and starts on chess.
    pub fn new() -> Self {
        Self::with(Engine::new(&Registry::default()))
    }

    /// An engine with only your `game`. It starts on `name`, like [`Position::of`](crate::Position::of).
    ///
    /// # Errors
    ///
    /// As for `Position::of`.
    pub fn of(game: &Game, name: &str) -> Result<Self, Error> {
        Ok(Self::with(Engine::for_game(&Registry::of(game)?, name)?))
    }

    fn with(engine: Engine) -> Self {
        Self {
            talk: Conversation::new(engine, Mode { protocol: None, batch: true }),
            has_quit: false,
            wants_stop: || false,
        }
    }

    /// One whose games vary, and whose searches end when `wants_stop` says so.
    #[cfg(site)]
    pub(crate) fn live(engine: Engine, wants_stop: fn() -> bool) -> Self {
        let talk = Conversation::new(engine, Mode { protocol: None, batch: false });
        Self { talk, has_quit: false, wants_stop }
    }

    /// Carries out `commands`, one to a line, and calls `reply` with each line of the answers as
    /// soon as it is known. After `quit`, commands are ignored.
    pub fn send(&mut self, commands: &str, mut reply: impl FnMut(&str) + Send) {
        read_lines(commands.as_bytes(), |input| {
            let Input::Line(line) = input else { return None };
            (!self.has_quit).then(|| self.execute(&line, &mut reply))
        });
    }

    fn execute(&mut self, line: &Line, reply: &mut (dyn FnMut(&str) + Send)) {
        let mut out = Output::default();
        let next = self.talk.execute(line, &mut out);
        out.hand_over(reply);
        match next {
            Next::Listen => {}
            Next::Start(work) => self.run(&work, reply),
            Next::Quit => self.has_quit = true,
        }
        while let Some(errand) = self.talk.dialect.next_errand(&self.talk.engine) {
            self.run(&Work::Search(errand.task), reply);
        }
    }

    fn run(&mut self, work: &Work, reply: &mut (dyn FnMut(&str) + Send)) {
        let (mut out, signals) = (Output::default(), Signals::polling(self.wants_stop));
        let shared = Mutex::new((&mut self.talk, &mut out, &mut *reply));
        let observer = |report| {
            let (Conversation { engine, dialect, .. }, out, reply) = &mut *lock(&shared);
            dialect.progress(work.task(), &report, engine, out);
            out.hand_over(reply);
        };
        let done = threads::with_big_stack(|| work.run(&signals, Instant::now(), &observer));
        let done = done.unwrap_or_else(|error| work.failed(error.into()));
        self.talk.dialect.finish(work.task(), done, &mut self.talk.engine, &mut out);
        out.hand_over(reply);
    }
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}
