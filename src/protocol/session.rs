//! The loop that keeps commands in order while searches run.

use std::collections::VecDeque;
use std::io::{ErrorKind, Read};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, anyhow};

use super::dialect::{Dialect, Done, Next, Urgent, Work};
use super::gtp::Gtp;
use super::input::{Input, Line, read_lines};
use super::output::{Output, Sink};
use super::pbrain::Pbrain;
use super::uci::Uci;
use super::{Mode, Protocol, gtp, pbrain, uci};
use crate::engine::{Engine, Task};
use crate::platform::{Instant, threads};
use crate::search::{Goal, Report, Request, Signals};

/// How often a search looks whether anyone is still there to answer.
const CLIENT_CHECK: Duration = Duration::from_millis(200);

enum Event {
    Input(Input),
    Progress(Report),
    Done(Done),
}

/// Work that has started and has not been answered.
struct Running {
    task: Arc<Task>,
    signals: Arc<Signals>,
    /// The result, while it is being held back.
    done: Option<Done>,
}

impl Running {
    /// Whether the client must speak before this can be answered.
    fn is_held(&self) -> bool {
        let limits = self.task.request.limits;
        !self.signals.is_stopped() && (limits.infinite || (limits.ponder && !self.signals.is_hit()))
    }
}

struct Session {
    engine: Engine,
    dialect: Box<dyn Dialect>,
    /// The dialect's name, once the command line or a command that only one dialect has chooses it.
    protocol: Option<Protocol>,
    batch: bool,
    out: Output,
    events: Sender<Event>,
    waiting: VecDeque<Line>,
    running: Option<Running>,
    /// When the last work ended. A search that had to wait is not charged for that.
    idle_since: Instant,
    /// Searches asked for before this line are stopped.
    stop_line: u64,
    /// Those before this line have had their `ponderhit`.
    hit_line: u64,
    /// Whether the reader has paused, so that no `stop` can arrive.
    flooded: bool,
    /// Whether no more input will be heeded.
    closed: bool,
}

pub(super) fn dialect(mode: Mode, engine: &mut Engine) -> Box<dyn Dialect> {
    match mode.protocol {
        Some(Protocol::Gtp) => Box::new(Gtp::new(engine, mode.batch)),
        Some(Protocol::Pbrain) => Box::new(Pbrain::new(engine, mode.batch)),
        _ => Box::new(Uci::new(mode)),
    }
}

/// Serves a client until it quits or its `input` ends. The thread that reads is not waited for.
pub fn serve(
    mut engine: Engine,
    mode: Mode,
    input: impl Read + Send + 'static,
    sink: &mut dyn Sink,
) -> Result<()> {
    if !mode.batch {
        engine.allow_variety();
    }
    let (events, inbox) = channel();
    let from_reader = events.clone();
    let read = move || read_lines(input, |input| from_reader.send(Event::Input(input)).ok());
    thread::Builder::new().name("reader".into()).spawn(read)?;
    let session = Session {
        dialect: dialect(mode, &mut engine),
        engine,
        protocol: mode.protocol,
        batch: mode.batch,
        out: Output::default(),
        events,
        waiting: VecDeque::new(),
        running: None,
        idle_since: Instant::now(),
        stop_line: 0,
        hit_line: 0,
        flooded: false,
        closed: false,
    };
    session.run(&inbox, sink).context("cannot write to stdout")
}

impl Session {
    fn run(mut self, inbox: &Receiver<Event>, sink: &mut dyn Sink) -> std::io::Result<()> {
        loop {
            self.answer_if_due();
            self.out.flush(sink)?;
            if self.running.is_none() {
                if let Some(line) = self.waiting.pop_front() {
                    self.execute(&line);
                    continue;
                }
                if self.closed {
                    return Ok(());
                }
            }
            let Some(event) = self.next_event(inbox, sink) else {
                return Err(ErrorKind::BrokenPipe.into());
            };
            match event {
                Event::Input(_) if self.closed => {}
                Event::Input(Input::Line(line)) => self.receive(line),
                Event::Input(Input::Flood) => self.flooded = true,
                Event::Input(Input::End) => self.closed = true,
                Event::Progress(report) => {
                    let task = &self.running.as_ref().expect("only work reports").task;
                    self.dialect.progress(task, &report, &self.engine, &mut self.out);
                }
                Event::Done(done) => {
                    self.running.as_mut().expect("only work ends").done = Some(done)
                }
            }
        }
    }

    /// `None` if the client has gone. A search that prints nothing would not notice that itself.
    fn next_event(&self, inbox: &Receiver<Event>, sink: &dyn Sink) -> Option<Event> {
        while self.running.is_some() {
            match inbox.recv_timeout(CLIENT_CHECK) {
                Ok(event) => return Some(event),
                Err(_) if sink.is_closed() => return None,
                Err(_) => {}
            }
        }
        inbox.recv().ok()
    }

    fn receive(&mut self, line: Line) {
        self.flooded = false;
        let running = self.running.as_ref().filter(|_| !self.batch);
        match running.zip(self.dialect.urgency(&line)) {
            None => self.waiting.push_back(line),
            Some((_, Urgent::Harmless)) => self.execute(&line),
            Some((running, Urgent::PonderHit)) => {
                running.signals.ponderhit(line.arrived);
                self.hit_line = line.number;
            }
            Some((running, urgent @ (Urgent::Stop | Urgent::Quit))) => {
                running.signals.stop();
                self.stop_line = line.number;
                self.closed = urgent == Urgent::Quit;
            }
        }
    }

    fn execute(&mut self, line: &Line) {
        if self.protocol.is_none() && !line.is_remark() {
            let protocol = match &line.text {
                text if gtp::recognises(text) => Some(Protocol::Gtp),
                text => pbrain::recognises(text).then_some(Protocol::Pbrain),
            };
            self.protocol = protocol.or(uci::recognises(&line.text).then_some(Protocol::Uci));
            if protocol.is_some() {
                self.dialect = dialect(Mode { protocol, batch: self.batch }, &mut self.engine);
            }
        }
        match self.dialect.execute(line, &mut self.engine, &mut self.out) {
            Next::Listen => {}
            Next::Start(work) => self.start(work, line),
            Next::Quit => {
                self.waiting.clear();
                self.closed = true;
            }
        }
    }

    /// Whether `task` is a move in a game, and not analysis, a proof or a trace, which repeat.
    fn may_vary(&self, task: &Task) -> bool {
        let Request { limits, settings, .. } = task.request;
        // In GTP only `plyad-nodes` limits the nodes, and its purpose is games that repeat.
        let is_to_repeat = self.protocol == Some(Protocol::Gtp) && limits.nodes.is_some();
        limits.goal == Goal::Play && !limits.infinite && !settings.walks_once && !is_to_repeat
    }

    fn start(&mut self, work: Work, line: &Line) {
        let start = line.arrived.max(self.idle_since);
        let signals = Arc::new(Signals::default());
        if line.number < self.stop_line {
            signals.cancel();
        }
        if line.number < self.hit_line {
            signals.ponderhit(start);
        }
        let (task, perft_depth) = match work {
            Work::Search(mut task) => {
                if self.may_vary(&task) {
                    Arc::make_mut(&mut task).request.settings.seed = self.engine.seed_for_move();
                }
                (task, None)
            }
            Work::Perft(task, depth) => (task, Some(depth)),
        };
        let mut running = Running { task: task.clone(), signals: signals.clone(), done: None };
        let events = self.events.clone();
        // Sending fails only once the session is over, and then nobody is listening.
        let started = threads::builder().spawn(move || {
            let observer = |report| drop(events.send(Event::Progress(report)));
            let done = match perft_depth {
                Some(depth) => Done::Perft(task.perft(depth, &signals)),
                None => Done::Search(task.run(&signals, start, Some(&observer))),
            };
            // The memory must be the engine's alone by the time that the answer is out.
            drop(task);
            drop(events.send(Event::Done(done)));
        });
        running.done =
            started.context("cannot start a thread").err().map(|error| match perft_depth {
                Some(_) => Done::Perft(Err(error)),
                None => Done::Search(Err(error)),
            });
        self.running = Some(running);
    }

    fn answer_if_due(&mut self) {
        let Some(running) = &mut self.running else { return };
        if running.is_held() && self.dialect.yields_to_any_input() && !self.waiting.is_empty() {
            running.signals.stop();
        }
        if running.is_held() && (self.closed || self.flooded) {
            if !self.closed {
                let error = anyhow!("over 8 MiB of commands are waiting, so the search is stopped");
                self.dialect.complain(&error, &mut self.out);
            }
            running.signals.stop();
        }
        if !running.is_held()
            && let Some(done) = running.done.take()
        {
            self.dialect.finish(&running.task, done, &mut self.engine, &mut self.out);
            self.running = None;
            self.idle_since = Instant::now();
        }
    }
}

#[test]
fn it_serves_any_reader_and_writer() {
    let (engine, mut replies) = (Engine::new(&crate::engine::Registry::of_chess()), Vec::new());
    let input = "position startpos moves e2e4\nquery p1turn".as_bytes();
    serve(engine, Mode { protocol: None, batch: true }, input, &mut replies).unwrap();
    assert_eq!(replies, b"response false\n");
}
