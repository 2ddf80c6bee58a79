//! An engine's process, which never outlives ours.

use std::io::Write;
use std::process::{Child, Command, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel, sync_channel};
use std::sync::{Arc, Mutex, OnceLock, Weak};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use anyhow::{Context, Result};

use crate::game::quote;
use crate::platform::lock::lock;
use crate::text::lines::{LONGEST_LINE, Lines};
use crate::text::{os_text, printable};

/// The environment variable that gives a Plyad engine its first `Seed`.
pub const SEED_VARIABLE: &str = "PLYAD_SEED";

/// How long an engine has to exit by itself once its input is closed.
const TIME_TO_LEAVE: Duration = Duration::from_millis(200);

/// Every child that may still be running.
static CHILDREN: Mutex<Vec<Weak<Mutex<Option<Child>>>>> = Mutex::new(Vec::new());

fn end(child: &Mutex<Option<Child>>) {
    let mut slot = lock(child);
    let Some(mut child) = slot.take() else { return };
    // These fail only if the child is gone already. Its group holds whatever a wrapper started.
    #[cfg(unix)]
    let _ = nix::sys::signal::killpg(
        nix::unistd::Pid::from_raw(child.id() as i32),
        nix::sys::signal::SIGKILL,
    );
    #[cfg(windows)]
    let _ = Command::new("taskkill").args(["/T", "/F", "/PID", &child.id().to_string()]).output();
    let _ = child.kill();
    let _ = child.wait();
}

/// Calls `farewell`, ends every engine, and exits with status 130.
pub fn interrupt(farewell: impl Fn()) -> ! {
    // The lock is never released, so no engine is started or mourned from here on.
    let children = lock(&CHILDREN);
    farewell();
    children.iter().filter_map(Weak::upgrade).for_each(|child| end(&child));
    std::process::exit(130)
}

/// Makes Ctrl-C do the same.
pub fn exit_on_interrupt(farewell: impl Fn() + Send + 'static) -> Result<()> {
    crate::platform::signals::on_interrupt(move || interrupt(&farewell))
}

/// A program and its arguments.
#[derive(Clone, Debug)]
pub struct Launch(pub Vec<std::ffi::OsString>);

/// How to start this program again, if it is a script and not an executable.
pub static SCRIPT: OnceLock<Launch> = OnceLock::new();

impl Launch {
    /// The same, with more arguments.
    pub fn with(mut self, arguments: impl Iterator<Item = String>) -> Self {
        self.0.extend(arguments.map(|it| os_text::to_os(&it)));
        self
    }

    /// This very program.
    pub fn plyad() -> Result<Self> {
        if let Some(script) = SCRIPT.get() {
            return Ok(script.clone());
        }
        Ok(Self(vec![std::env::current_exe().context("cannot find my own program")?.into()]))
    }
}

/// The words of a command. On Windows a backslash is part of a path, and escapes nothing.
fn split(command: &str, keeps_backslashes: bool) -> Option<Vec<String>> {
    let hidden = command.replace('\\', if keeps_backslashes { "\0" } else { "\\" });
    Some(shlex::split(&hidden)?.iter().map(|word| word.replace('\0', "\\")).collect())
}

impl FromStr for Launch {
    type Err = anyhow::Error;

    /// Splits a command as a shell would. The name of a file is taken whole, spaces and all.
    fn from_str(command: &str) -> Result<Self> {
        let is_file = os_text::to_path(command).is_file();
        let words =
            if is_file { Some(vec![command.into()]) } else { split(command, cfg!(windows)) };
        let words = words.filter(|words| !words.is_empty()).context("that is not a command")?;
        Ok(Self(words.iter().map(|it| os_text::to_os(it)).collect()))
    }
}

/// How an engine can fail to answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Silence {
    /// It exited, or closed a pipe.
    Died,
    /// It took too long.
    Hung,
}

impl fmt::Display for Silence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Died => "the engine exited unexpectedly",
            Self::Hung => "the engine did not answer in time",
        })
    }
}

impl std::error::Error for Silence {}

/// A running engine.
pub struct Process {
    child: Arc<Mutex<Option<Child>>>,
    /// A thread does the writing, so that an engine that does not read cannot block us.
    stdin: Option<Sender<String>>,
    lines: Receiver<String>,
    /// The command that asks it to exit.
    farewell: &'static str,
}

impl Process {
    pub fn start(launch: &Launch, farewell: &'static str) -> Result<Self> {
        Self::start_with(launch, farewell, LONGEST_LINE)
    }

    /// One whose lines may have up to `longest` bytes.
    pub fn start_with(
        Launch(words): &Launch,
        farewell: &'static str,
        longest: usize,
    ) -> Result<Self> {
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).stdin(Stdio::piped()).stdout(Stdio::piped());
        // Our commands choose their own seeds, and promise to repeat. This reaches a Plyad in any
        // dialect, and behind any wrapper.
        command.env(SEED_VARIABLE, "0");
        // The terminal's Ctrl-C is for us. If it reached the engine first, that would look a crash.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(windows)]
        {
            const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
            std::os::windows::process::CommandExt::creation_flags(
                &mut command,
                CREATE_NEW_PROCESS_GROUP,
            );
        }

        let mut children = lock(&CHILDREN);
        let context = || format!("cannot start {}", quote(&words[0].to_string_lossy()));
        let mut child = command.spawn().with_context(context)?;
        let (mut stdin, stdout) =
            child.stdin.take().zip(child.stdout.take()).expect("they are piped");
        let child = Arc::new(Mutex::new(Some(child)));
        children.retain(|child| child.strong_count() > 0);
        children.push(Arc::downgrade(&child));
        drop(children);

        let (sender, lines) = sync_channel(1024);
        let (commands, outbox) = channel::<String>();
        let process = Self { child, stdin: Some(commands), lines, farewell };
        thread::Builder::new().spawn(move || {
            outbox.iter().try_for_each(|line| stdin.write_all(&os_text::to_bytes(&line)))
        })?;
        thread::Builder::new().spawn(move || {
            let mut lines = Lines::up_to(stdout, longest).map_while(Result::ok);
            // An engine's name, moves and errors end up on the terminal.
            lines.try_for_each(|(line, _)| sender.send(printable(line.replace('\t', " "))))
        })?;
        Ok(process)
    }

    /// Hands its lines to `deliver`, on another thread, until that returns `None` or they end.
    /// Dropping the process then ends it at once.
    pub fn forward(
        &mut self,
        deliver: impl FnMut(String) -> Option<()> + Send + 'static,
    ) -> Result<()> {
        let lines = std::mem::replace(&mut self.lines, channel().1);
        thread::Builder::new().spawn(move || lines.into_iter().try_for_each(deliver))?;
        Ok(())
    }

    pub fn send(&mut self, line: &str) -> Result<(), Silence> {
        log::debug!("to engine: {line}");
        let stdin = self.stdin.as_mut().expect("it is open until the drop");
        stdin.send(format!("{line}\n")).map_err(|_| died())
    }

    /// The next line, if it comes by `deadline`.
    pub fn receive(&mut self, deadline: Instant) -> Result<String, Silence> {
        let patience = deadline.checked_duration_since(Instant::now()).ok_or(Silence::Hung)?;
        self.lines.recv_timeout(patience).map_err(|error| match error {
            RecvTimeoutError::Timeout => Silence::Hung,
            RecvTimeoutError::Disconnected => died(),
        })
    }
}

/// If it was Ctrl-C that ended the engine, this waits for the exit instead of reporting a death.
fn died() -> Silence {
    drop(lock(&CHILDREN));
    Silence::Died
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.send(self.farewell);
        self.stdin = None;
        let deadline = Instant::now() + TIME_TO_LEAVE;
        while self.receive(deadline).is_ok() {}
        end(&self.child);
    }
}

#[test]
fn a_windows_command_keeps_its_backslashes() {
    let command = r#""C:\Program Files\x.exe" --config \\host\a.cfg"#;
    assert_eq!(
        split(command, true).unwrap(),
        [r"C:\Program Files\x.exe", "--config", r"\\host\a.cfg"]
    );
    assert_eq!(split(r"my\ engine -v", false).unwrap(), ["my engine", "-v"]);
}
