//! Running the binary.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::thread;
use std::time::Duration;

use rand::rngs::Xoshiro256PlusPlus;
use rand::{RngExt, SeedableRng};

pub const BINARY: &str = env!("CARGO_BIN_EXE_plyad");
pub const ALGORITHMS: [&str; 5] = ["auto", "minimax", "alphabeta", "montecarlo", "mcts"];
/// Only a hang takes this long. No test measures time.
const HANG: Duration = Duration::from_secs(120);

fn command(program: impl AsRef<OsStr>, args: &[impl AsRef<OsStr>], stderr: Stdio) -> Command {
    let mut command = Command::new(program);
    command.args(args).env_remove("RUST_LOG").env_remove("CLICOLOR_FORCE").env("LANGUAGE", "en");
    // Games vary by default, and tests must repeat. `Plyad::unseeded` has the default.
    command.env("PLYAD_SEED", "0");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(stderr);
    command
}

pub fn spawn(program: impl AsRef<OsStr>, args: &[&str], stderr: Stdio) -> Child {
    command(program, args, stderr).spawn().unwrap()
}

/// How a whole run went.
#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

/// Runs the binary on `input`, to its end.
pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Run {
    run_program(BINARY, args, input)
}

pub fn run_program(program: impl AsRef<OsStr>, args: &[&str], input: impl AsRef<[u8]>) -> Run {
    run_to_end(spawn(program, args, Stdio::piped()), input)
}

/// Runs the binary with `folder` as its working directory.
pub fn run_in(folder: &str, args: &[impl AsRef<OsStr>], input: impl AsRef<[u8]>) -> Run {
    run_to_end(command(BINARY, args, Stdio::piped()).current_dir(folder).spawn().unwrap(), input)
}

fn run_to_end(mut child: Child, input: impl AsRef<[u8]>) -> Run {
    let (mut stdin, input) = (child.stdin.take().unwrap(), input.as_ref().to_vec());
    thread::spawn(move || stdin.write_all(&input));
    let output = child.wait_with_output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Run { status: output.status.code().expect("no signal ended it"), out, err }
}

/// A running binary to converse with.
pub struct Plyad {
    pub child: Child,
    stdin: Option<ChildStdin>,
    lines: Receiver<String>,
}

impl Plyad {
    pub fn start(args: &[&str]) -> Self {
        Self::start_program(BINARY, args)
    }

    pub fn start_program(program: &str, args: &[&str]) -> Self {
        Self::attach(spawn(program, args, Stdio::inherit()))
    }

    /// The binary as users start it, with no seed in its environment.
    pub fn unseeded(args: &[&str]) -> Self {
        Self::with(args, |command| command.env_remove("PLYAD_SEED"))
    }

    /// The binary, once `adjust` has changed how it is started.
    pub fn with(args: &[&str], adjust: impl FnOnce(&mut Command) -> &mut Command) -> Self {
        Self::attach(adjust(&mut command(BINARY, args, Stdio::inherit())).spawn().unwrap())
    }

    fn attach(mut child: Child) -> Self {
        let (stdout, (sender, lines)) = (child.stdout.take().unwrap(), channel());
        thread::spawn(move || {
            BufReader::new(stdout).lines().try_for_each(|line| sender.send(line.unwrap()))
        });
        Self { stdin: child.stdin.take(), child, lines }
    }

    /// An engine with small tables.
    pub fn engine(game: &str, algorithm: &str) -> Self {
        Self::start(&["--game", game, "--algorithm", algorithm, "--option", "Hash=4"])
    }

    pub fn send(&mut self, text: &str) {
        self.send_bytes(format!("{text}\n").as_bytes());
    }

    pub fn send_bytes(&mut self, bytes: &[u8]) {
        self.stdin.as_mut().unwrap().write_all(bytes).unwrap();
    }

    pub fn set(&mut self, name: &str, value: impl std::fmt::Display) {
        self.send(&format!("setoption name {name} value {value}"));
    }

    fn line(&mut self) -> Option<String> {
        let line = self.lines.recv_timeout(HANG);
        assert_ne!(line, Err(RecvTimeoutError::Timeout), "it hangs");
        line.ok()
    }

    /// The lines up to and including the first that starts with `prefix`.
    pub fn until(&mut self, prefix: &str) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        while lines.last().is_none_or(|line| !line.starts_with(prefix)) {
            lines.push(self.line().unwrap_or_else(|| panic!("no '{prefix}' in {lines:#?}")));
        }
        lines
    }

    pub fn ask(&mut self, command: &str, prefix: &str) -> Vec<String> {
        self.send(command);
        self.until(prefix)
    }

    pub fn query(&mut self, what: &str) -> String {
        let lines = self.ask(&format!("query {what}"), "response");
        assert_eq!(lines.len(), 1, "{lines:#?}");
        lines[0]["response".len()..].trim().into()
    }

    pub fn moves(&mut self) -> Vec<String> {
        self.query("moves").split_whitespace().map(Into::into).collect()
    }

    /// Searches with these limits, which must not be refused.
    pub fn go(&mut self, limits: &str) -> Reply {
        let lines = self.ask(&format!("go {limits}"), "bestmove");
        assert!(!lines.iter().any(|line| line.contains("error")), "{lines:#?}");
        Reply(lines)
    }

    /// Sets up a random unfinished position of at most `plies` moves, and returns its command.
    pub fn wander(&mut self, plies: usize, dice: &mut Dice) -> String {
        let mut position = String::from("position startpos moves");
        self.send(&position);
        for _ in 0..plies {
            let next = format!("{position} {}", dice.pick(&self.moves()));
            self.send(&next);
            if self.query("gameover") == "false" {
                position = next;
            }
            self.send(&position);
        }
        position
    }

    /// The KiB that the process holds, where the system tells.
    pub fn resident_kib(&self) -> Option<u64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.child.id())).ok()?;
        status.split("VmRSS:").nth(1)?.split_whitespace().next()?.parse().ok()
    }

    /// Closes the input, and returns the exit status and the rest of the output.
    pub fn finish(mut self) -> (Option<i32>, Vec<String>) {
        self.stdin = None;
        let rest = std::iter::from_fn(|| self.line()).collect();
        (self.child.wait().unwrap().code(), rest)
    }
}

impl Drop for Plyad {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// The lines that answered a `go`.
#[derive(Debug)]
pub struct Reply(pub Vec<String>);

impl Reply {
    pub fn best(&self) -> &str {
        self.0.last().unwrap().split(' ').nth(1).unwrap()
    }

    /// The words after `name` in the last `info` line.
    pub fn after(&self, name: &str) -> Vec<&str> {
        let info = self.0.iter().rfind(|line| line.starts_with("info depth")).unwrap();
        info.split(' ').skip_while(|&word| word != name).skip(1).collect()
    }

    pub fn number(&self, name: &str) -> u64 {
        self.after(name)[0].parse().unwrap()
    }

    pub fn score(&self) -> String {
        self.after("score")[..2].join(" ")
    }

    /// What `go solve` said.
    pub fn verdict(&self) -> &str {
        self.0[self.0.len() - 2].strip_prefix("info string ").unwrap()
    }
}

/// Seeded random choices.
pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.random_range(0..bound)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())].clone()
    }
}

/// Sends the signal `name`, and says whether there was such a process.
#[cfg(unix)]
pub fn signal(name: &str, pid: impl std::fmt::Display) -> bool {
    let output = Command::new("sh").args(["-c", &format!("kill -{name} {pid}")]).output();
    output.unwrap().status.success()
}

/// A path for a test's own file.
pub fn scratch(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"))
}

/// A file of a test's own, with these contents.
pub fn file(name: &str, contents: impl AsRef<[u8]>) -> String {
    let path = scratch(name);
    std::fs::write(&path, contents).unwrap();
    path
}

/// The objects in some lines of JSON.
pub fn objects(lines: &str) -> Vec<serde_json::Value> {
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// An empty folder of a test's own.
pub fn folder(name: &str) -> String {
    let path = scratch(name);
    let _ = std::fs::remove_dir_all(&path);
    std::fs::create_dir(&path).unwrap();
    path
}
