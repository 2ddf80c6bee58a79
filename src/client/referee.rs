//! A Plyad engine as the keeper of a game: it knows the rules, so that its client need not.

use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::process::{Launch, Process};
use crate::game::{Outcome, Side, quote};

/// How long any reply may take, besides the time allowed for thinking.
const PATIENCE: Duration = Duration::from_secs(10);
const ERROR: &str = "info string error: ";

/// Whether the engine accepted something, and if not, why.
pub type Ruling = Result<(), String>;

/// An engine, and the moves of the game that it is keeping.
pub struct Referee {
    process: Process,
    /// The command that sets up the game so far.
    position: String,
}

impl Referee {
    /// Starts an engine.
    pub fn start(launch: &Launch) -> Result<Self> {
        let process = Process::start(launch)?;
        let mut referee = Self { process, position: "position startpos moves".into() };
        referee.exchange("uci")?;
        Ok(referee)
    }

    /// Sets an option.
    pub fn set_option(&mut self, name: &str, value: &str) -> Result<Ruling> {
        self.command(&format!("setoption name {name} value {value}"))
    }

    /// Plays a move, given as one word. The reason for a refusal does not repeat the move.
    pub fn play(&mut self, mv: &str) -> Result<Ruling> {
        let next = format!("{} {mv}", self.position);
        let Err(error) = self.command(&next)? else {
            self.position = next;
            return Ok(Ok(()));
        };
        self.exchange(&self.position.clone())?;
        let reason = error.rsplit_once(" at ply ").and_then(|(_, rest)| rest.split_once(": "));
        Ok(Err(reason.map_or(error.as_str(), |(_, reason)| reason).into()))
    }

    /// Has the engine think for `time`, and plays its move.
    pub fn think(&mut self, time: Duration) -> Result<String> {
        self.process.send(&format!("go movetime {}", time.as_millis()))?;
        let deadline = Instant::now() + time + PATIENCE;
        loop {
            let line = self.process.receive(deadline)?;
            if let ["bestmove", mv, ..] = line.split_whitespace().collect::<Vec<_>>()[..] {
                let context = || format!("the engine's move {} is illegal", quote(mv));
                self.play(mv)?.map_err(anyhow::Error::msg).with_context(context)?;
                return Ok(mv.into());
            }
        }
    }

    /// The board, as the engine draws it.
    pub fn diagram(&mut self) -> Result<Vec<String>> {
        let mut rows = self.exchange("d")?;
        rows.retain(|row| !row.starts_with("Fen:"));
        Ok(rows)
    }

    /// Whose turn it is.
    pub fn side_to_move(&mut self) -> Result<Side> {
        Ok(if self.query("p1turn")? == "true" { Side::First } else { Side::Second })
    }

    /// How the game ended, if it has.
    pub fn outcome(&mut self) -> Result<Option<Outcome>> {
        Ok(match self.query("result")?.as_str() {
            "p1win" => Some(Outcome::Win(Side::First)),
            "p2win" => Some(Outcome::Win(Side::Second)),
            "draw" => Some(Outcome::Draw),
            "none" => None,
            other => bail!("the engine gave {} as the result", quote(other)),
        })
    }

    fn query(&mut self, what: &str) -> Result<String> {
        let lines = self.exchange(&format!("query {what}"))?;
        let response = lines.iter().find_map(|line| line.strip_prefix("response"));
        Ok(response
            .with_context(|| format!("the engine does not answer 'query {what}'"))?
            .trim()
            .into())
    }

    fn command(&mut self, command: &str) -> Result<Ruling> {
        let lines = self.exchange(command)?;
        Ok(lines.iter().find_map(|line| line.strip_prefix(ERROR)).map_or(Ok(()), |e| Err(e.into())))
    }

    /// Sends a command that starts no search, and returns all of its reply.
    fn exchange(&mut self, command: &str) -> Result<Vec<String>> {
        const MOST_LINES: usize = 1000;
        self.process.send(&format!("{command}\nisready"))?;
        let (deadline, mut lines) = (Instant::now() + PATIENCE, Vec::new());
        loop {
            match self.process.receive(deadline)? {
                line if line == "readyok" => return Ok(lines),
                _ if lines.len() == MOST_LINES => bail!("the engine will not stop talking"),
                line => lines.push(line),
            }
        }
    }
}
