//! The reader thread, and the bound on how much input may wait.

use std::io::Read;
use std::sync::{Arc, Condvar, Mutex};

use crate::platform::Instant;
use crate::text::lines::{Flaw, Lines};

/// The most bytes of input that may be queued.
const MOST_WAITING: usize = 8 << 20;
/// The bytes charged for a queued line besides its text.
const LINE_OVERHEAD: usize = 128;

/// The bytes that have been read but not yet dealt with.
#[derive(Default)]
struct Backlog {
    bytes: Mutex<usize>,
    shrunk: Condvar,
}

/// A line from the client. It counts towards the backlog until it is dropped.
pub struct Line {
    pub text: String,
    pub flaw: Option<Flaw>,
    pub arrived: Instant,
    /// The line's place in the input, from 1.
    pub number: u64,
    backlog: Arc<Backlog>,
}

impl Line {
    /// Whether the line is blank or a `#` comment.
    pub fn is_remark(&self) -> bool {
        self.text.is_empty() || self.text.trim_start().starts_with('#')
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        let mut bytes = self.backlog.bytes.lock().expect("nothing panics under this lock");
        *bytes -= self.text.len() + LINE_OVERHEAD;
        if *bytes <= MOST_WAITING / 2 {
            self.backlog.shrunk.notify_one();
        }
    }
}

/// A message from the reader thread.
pub enum Input {
    Line(Line),
    /// Too much is waiting, so the reader pauses until half of it is dealt with.
    Flood,
    End,
}

/// Whether the command may hold a path, whose bytes need not be UTF-8. GTP may put an id first.
fn takes_path(line: &str) -> bool {
    const COMMANDS: [&str; 4] = ["setoption", "loadsgf", "printsgf", "info"];
    let command = line.split_whitespace().find(|word| word.parse::<u64>().is_err());
    command.is_some_and(|word| COMMANDS.iter().any(|it| it.eq_ignore_ascii_case(word)))
}

/// Reads `input` to its end, for as long as `deliver` returns `Some`.
pub fn read_lines(input: impl Read, mut deliver: impl FnMut(Input) -> Option<()>) -> Option<()> {
    let backlog = Arc::new(Backlog::default());
    let lines =
        Lines::new(input).map_while(|line| line.inspect_err(|e| log::error!("stdin: {e}")).ok());
    for ((text, flaw), number) in lines.zip(1..) {
        let arrived = Instant::now();
        log::debug!("<< {text}");
        let flaw = flaw.filter(|&it| it != Flaw::NotText || !takes_path(&text));
        let waiting = {
            let mut bytes = backlog.bytes.lock().ok()?;
            *bytes += text.len() + LINE_OVERHEAD;
            *bytes
        };
        deliver(Input::Line(Line { text, flaw, arrived, number, backlog: backlog.clone() }))?;
        if waiting > MOST_WAITING {
            deliver(Input::Flood)?;
            let bytes = backlog.bytes.lock().ok()?;
            drop(backlog.shrunk.wait_while(bytes, |bytes| *bytes > MOST_WAITING / 2));
        }
    }
    deliver(Input::End)
}
