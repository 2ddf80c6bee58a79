//! Buffering and writing the engine's replies.

use std::fmt::{Display, Write as _};
use std::io;
use std::io::Write;

use crate::text::os_text;

/// Where replies go.
pub trait Sink: Write {
    /// Whether the client is known to have gone, without a write to show it.
    fn is_closed(&self) -> bool {
        false
    }
}

impl Sink for Vec<u8> {}

impl Sink for io::Stdout {
    #[cfg(unix)]
    fn is_closed(&self) -> bool {
        use nix::poll::{PollFd, PollFlags, PollTimeout, poll};
        let mut pipe = [PollFd::new(std::os::fd::AsFd::as_fd(self), PollFlags::POLLOUT)];
        let is_broken =
            |events: PollFlags| events.intersects(PollFlags::POLLERR | PollFlags::POLLHUP);
        poll(&mut pipe, PollTimeout::ZERO).is_ok() && pipe[0].revents().is_some_and(is_broken)
    }
}

/// A buffer of reply lines. A reply is written in one piece, and only flushing can fail.
#[derive(Default)]
pub struct Output(String);

impl Output {
    pub fn line(&mut self, text: impl Display) {
        log::debug!(">> {text}");
        writeln!(self.0, "{text}").expect("a string takes any text");
    }

    /// Drains the buffer, calling `reply` with each line.
    pub fn hand_over(&mut self, reply: &mut dyn FnMut(&str)) {
        os_text::readable(&std::mem::take(&mut self.0)).lines().for_each(reply);
    }

    pub fn flush(&mut self, sink: &mut dyn Sink) -> io::Result<()> {
        sink.write_all(os_text::readable(&self.0).as_bytes())?;
        self.0.clear();
        sink.flush()
    }
}
