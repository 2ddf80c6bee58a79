//! A line on the terminal that tells how far `plyad solve` has got.

use std::io;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use anyhow::Result;

use crate::cli::status::StatusLine;
use crate::lock::lock;

const INTERVAL: Duration = Duration::from_millis(200);

#[derive(Default)]
struct State {
    done: u64,
    /// The line that is being solved. Between lines nothing is drawn, as somebody may be typing.
    line: Option<u64>,
    status: StatusLine,
}

pub struct Progress {
    state: Arc<Mutex<State>>,
    /// Whether the rows may reach the terminal too, so that the line must make way for each.
    makes_way: bool,
}

impl Progress {
    pub fn start() -> Result<Self> {
        let (state, start) = (Arc::<Mutex<State>>::default(), Instant::now());
        let watched = Arc::downgrade(&state);
        std::thread::Builder::new().spawn(move || {
            while let Some(state) = watched.upgrade() {
                std::thread::sleep(INTERVAL);
                let mut state = lock(&state);
                if let State { done, line: Some(line), .. } = *state {
                    let time =
                        humantime::format_duration(Duration::from_secs(start.elapsed().as_secs()));
                    state.status.show(
                        &mut io::stderr(),
                        &format!("{done} done in {time}, solving line {line}"),
                    );
                }
            }
        })?;
        Ok(Self {
            state,
            makes_way: !std::fs::metadata("/dev/stdout").is_ok_and(|it| it.is_file()),
        })
    }

    pub fn begin(&self, line: u64) {
        lock(&self.state).line = Some(line);
    }

    pub fn end(&self) {
        let mut state = lock(&self.state);
        (state.done, state.line) = (state.done + 1, None);
        drop(state);
        if self.makes_way {
            self.hide();
        }
    }

    pub fn hide(&self) {
        lock(&self.state).status.show(&mut io::stderr(), "");
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.hide();
    }
}
