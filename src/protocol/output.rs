//! The engine's side of the conversation.

use std::fmt::{Display, Write as _};
use std::io::{self, Write};

/// Lines on their way to stdout. A reply goes out in one piece, and only flushing can fail.
#[derive(Default)]
pub struct Output(String);

impl Output {
    pub fn line(&mut self, text: impl Display) {
        log::debug!(">> {text}");
        writeln!(self.0, "{text}").expect("a string takes any text");
    }

    /// Whether the other end of stdout has been closed.
    #[cfg(unix)]
    pub fn is_closed(&self) -> bool {
        use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
        let stdout = io::stdout();
        let mut pipe = [PollFd::new(std::os::fd::AsFd::as_fd(&stdout), PollFlags::POLLOUT)];
        let is_broken =
            |events: PollFlags| events.intersects(PollFlags::POLLERR | PollFlags::POLLHUP);
        poll(&mut pipe, PollTimeout::ZERO).is_ok() && pipe[0].revents().is_some_and(is_broken)
    }

    /// Here only a write can tell.
    #[cfg(not(unix))]
    pub fn is_closed(&self) -> bool {
        false
    }

    pub fn flush(&mut self) -> io::Result<()> {
        let mut stdout = io::stdout().lock();
        stdout.write_all(self.0.as_bytes())?;
        self.0.clear();
        stdout.flush()
    }
}
