//! Speaking pbrain to any engine.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};

use super::process::{Launch, Process, Silence};
use super::uci::{Choice, UciClient};
use crate::game::Cell;

/// Some engines drop a command that comes the instant after their move.
const BREATHER: Duration = Duration::from_millis(3);

/// A gomoku engine, and how much of the game it has been told.
pub struct PbrainClient {
    process: Process,
    height: u8,
    moves_known: usize,
    moved_at: Instant,
}

impl PbrainClient {
    /// Starts an engine.
    pub fn start(launch: &Launch) -> Result<Self> {
        let process = Process::start(launch, "END")?;
        Ok(Self { process, height: 0, moves_known: 0, moved_at: Instant::now() })
    }

    /// What the engine calls itself. Some ignore the question.
    pub fn name(&mut self) -> Result<Option<String>, Silence> {
        let about = match self.ask("ABOUT", Duration::from_secs(1), |line| line.contains("=\"")) {
            Err(Silence::Hung) => return Ok(None),
            about => about?,
        };
        let name = about.split_once("name=\"").and_then(|(_, rest)| rest.split_once('"'));
        Ok(name.map(|(name, _)| name.into()))
    }

    /// Sets up an empty board, and sends `infos`, which are keys with their values.
    pub fn new_game(&mut self, [width, height]: [u8; 2], infos: &[String]) -> Result<()> {
        (self.height, self.moves_known) = (height, 0);
        let command = match width == height {
            true => format!("START {width}"),
            false => format!("RECTSTART {width},{height}"),
        };
        let reply = self.ask(&command, UciClient::PATIENCE, |line| line.starts_with("OK"))?;
        ensure!(reply.starts_with("OK"), "it refuses '{command}': {reply}");
        Ok(infos.iter().try_for_each(|info| self.process.send(&format!("INFO {info}")))?)
    }

    /// Tells the engine those of `moves` that it does not know, and asks for the next. An engine
    /// that refuses gives its reason as its move.
    pub fn search(
        &mut self,
        moves: &str,
        time_left: Duration,
        patience: Duration,
    ) -> Result<Choice, Silence> {
        let places =
            moves.split_whitespace().filter_map(|mv| Cell::place_from_top(mv, self.height));
        let places: Vec<String> = places.map(|(x, y)| format!("{x},{y}")).collect();
        let request = match places.last() {
            None => "BEGIN".into(),
            Some(last) if places.len() == self.moves_known + 1 => format!("TURN {last}"),
            Some(_) => {
                let stone = |(ply, place)| format!("{place},{}\n", 1 + (places.len() - ply) % 2);
                format!("BOARD\n{}DONE", places.iter().enumerate().map(stone).collect::<String>())
            }
        };
        self.moves_known = places.len() + 1;
        let command = format!("INFO time_left {}\n{request}", time_left.as_millis());
        let is_move = |line: &str| line.starts_with(|symbol: char| symbol.is_ascii_digit());
        self.catch_breath();
        let start = Instant::now();
        let reply = self.ask(&command, patience, is_move)?;
        self.moved_at = Instant::now();
        let best = reply.replace(char::is_whitespace, if is_move(&reply) { "" } else { "-" });
        Ok(Choice { best, score: None, time: start.elapsed() })
    }

    fn catch_breath(&self) {
        std::thread::sleep(BREATHER.saturating_sub(self.moved_at.elapsed()));
    }

    /// The first line that `is_reply`, or that refuses. Chatter before it is skipped.
    fn ask(
        &mut self,
        command: &str,
        patience: Duration,
        is_reply: impl Fn(&str) -> bool,
    ) -> Result<String, Silence> {
        self.catch_breath();
        let deadline = Instant::now() + patience;
        self.process.send(command)?;
        loop {
            let line = self.process.receive(deadline)?;
            // The engine leaves the choice to the manager, and then answers with the move imposed.
            if let Some((word, place)) = line.split_once(' ')
                && word.eq_ignore_ascii_case("SUGGEST")
            {
                self.process.send(&format!("PLAY {place}"))?;
            }
            if is_reply(&line) || line.starts_with("ERROR") || line.starts_with("UNKNOWN") {
                return Ok(line);
            }
        }
    }
}
