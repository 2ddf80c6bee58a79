//! Speaking UCI or UGI to any engine.

use std::time::{Duration, Instant};

use anyhow::{Result, bail};

use super::process::{Launch, Process, Silence};

/// Whether the engine accepted something, and if not, why.
pub type Ruling = Result<(), String>;

/// The end of an engine's search.
pub struct Choice {
    /// The word after `bestmove`.
    pub best: String,
    /// The last score that it reported, for itself. A mate is beyond any other.
    pub score: Option<i32>,
    /// The time from `go` to `bestmove`.
    pub time: Duration,
}

/// An engine that has shaken hands.
pub struct Speaker {
    process: Process,
    /// What it calls itself.
    pub name: Option<String>,
    options: Vec<String>,
}

impl Speaker {
    /// How long any reply may take, besides the time allowed for thinking.
    pub const PATIENCE: Duration = Duration::from_secs(10);

    /// Starts an engine, and greets it with `uci` or `ugi`.
    pub fn start(launch: &Launch, greeting: &str) -> Result<Self> {
        let mut speaker =
            Self { process: Process::start(launch, "quit")?, name: None, options: Vec::new() };
        speaker.process.send(greeting)?;
        for line in speaker.lines_before(&format!("{greeting}ok"))? {
            if let Some(name) = line.strip_prefix("id name ") {
                speaker.name = Some(name.trim().into());
            } else if let Some((name, _)) =
                line.strip_prefix("option name ").and_then(|rest| rest.split_once(" type "))
            {
                speaker.options.push(name.trim().into());
            }
        }
        Ok(speaker)
    }

    /// The engine's own spelling of the option `name`, if it has one.
    pub fn option(&self, name: &str) -> Option<&str> {
        self.options.iter().map(String::as_str).find(|option| option.eq_ignore_ascii_case(name))
    }

    /// Sets an option.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<Ruling> {
        match self.option(name) {
            Some(name) => self.command(&format!("setoption name {name} value {value}")),
            None => Ok(Err(format!("unknown option {}", crate::game::quote(name)))),
        }
    }

    /// Sends a command that has no reply unless it is refused.
    pub fn command(&mut self, command: &str) -> Result<Ruling> {
        let lines = self.exchange(command)?;
        let error = lines.iter().find_map(|line| line.strip_prefix("info string error: "));
        Ok(error.map_or(Ok(()), |error| Err(error.into())))
    }

    /// Sends a command that starts no search, and returns all of its reply.
    pub fn exchange(&mut self, command: &str) -> Result<Vec<String>> {
        self.process.send(&format!("{command}\nisready"))?;
        self.lines_before("readyok")
    }

    /// Sends commands that end in a `go`, and waits for the move.
    pub fn search(&mut self, commands: &str, patience: Duration) -> Result<Choice, Silence> {
        let (start, mut score) = (Instant::now(), None);
        self.process.send(commands)?;
        loop {
            let line = self.process.receive(start + patience)?;
            let mut words = line.split_whitespace();
            match words.next() {
                Some("bestmove") => {
                    let best = words.next().unwrap_or("(none)").into();
                    return Ok(Choice { best, score, time: start.elapsed() });
                }
                Some("info") => score = read_score(words).or(score),
                _ => {}
            }
        }
    }

    fn lines_before(&mut self, end: &str) -> Result<Vec<String>> {
        const MOST_LINES: usize = 1000;
        let (deadline, mut lines) = (Instant::now() + Self::PATIENCE, Vec::new());
        loop {
            match self.process.receive(deadline)? {
                line if line.trim() == end => return Ok(lines),
                _ if lines.len() == MOST_LINES => bail!("the engine will not stop talking"),
                line => lines.push(line),
            }
        }
    }
}

/// The score in the words of an `info` line, unless it is that of a lesser line.
fn read_score<'a>(words: impl Iterator<Item = &'a str>) -> Option<i32> {
    let words: Vec<&str> = words.take_while(|&word| word != "string").collect();
    if words.windows(2).any(|pair| pair[0] == "multipv" && pair[1] != "1") {
        return None;
    }
    words.windows(3).find_map(|triple| {
        match (triple[0], triple[1], triple[2].parse::<i32>().ok()?) {
            ("score", "cp", score) => Some(score.max(-i32::MAX)),
            ("score", "mate", moves) => Some(if moves > 0 { i32::MAX } else { -i32::MAX }),
            _ => None,
        }
    })
}
